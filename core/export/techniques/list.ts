import { alphaClipExport } from './alpha-clip.ts';
import { deformableExport } from './deformable.ts';
import type { ExportFacet } from './facet.ts';
import { graphExport } from './graph.ts';
import { layeredExport } from './layered.ts';

/** By the technique's name. */
export const EXPORT_FACETS = new Map<string, ExportFacet>([
  ['layered', layeredExport],
  ['graph', graphExport],
  ['deformable', deformableExport],
  ['alpha-clip', alphaClipExport],
]);
