import { boundsAt, boundsSize, boundsVolume } from '../../geometry/bounds.ts';
import type { ExportFacet } from './facet.ts';

/** A shard smaller across than this, in metres, is rubble as it is. A larger one has a piece for each `CUT_STEP`. */
const SMALL_SHARD = 0.08;
const CUT_STEP = 0.035;

export const graphExport: ExportFacet = {
  godotAsset: ({ parts }) => ({
    piece_counts: Int32Array.from(parts.roles, (_, part) => {
      const box = boundsAt(parts.bounds, part);
      const across = Math.max(...boundsSize(box));
      return across >= SMALL_SHARD && boundsVolume(box) > 0 ? across / CUT_STEP : 1;
    }),
  }),
};
