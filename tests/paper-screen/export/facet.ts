import type { ExportFacet } from '../../../core/export/techniques/facet.ts';
import type { PaperData } from '../core/kinds.ts';

export const paperExport: ExportFacet<PaperData> = {
  godotAsset: ({ data }) => ({ tear_radius: data.tearRadius }),
  godotTake: (ends) => ({ tears: ends.reduce((sum, { entry }) => sum + entry.length / 3, 0) }),
};
