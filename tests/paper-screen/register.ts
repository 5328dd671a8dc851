import { paperTechnique } from './core/technique.ts';

// A technique that Spall does not know of. It gets its one line in each of core's tables: load the rest only afterwards.
(await import('../../core/techniques/list.ts')).TECHNIQUES.push(paperTechnique);
(await import('../../core/view/techniques/list.ts')).DRAWING_FACETS.set(
  'paper',
  (await import('./view/facet.ts')).paperDrawing,
);
(await import('../../core/export/techniques/list.ts')).EXPORT_FACETS.set(
  'paper',
  (await import('./export/facet.ts')).paperExport,
);
