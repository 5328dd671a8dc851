import { boundsAt, boundsSize, boundsVolume } from '../../geometry/bounds.ts';
import { isGlass } from '../../structure/materials.ts';
import { BULLET_SPREAD } from '../../techniques/graph/behaviour.ts';
import { CUT_STEP } from '../../techniques/graph/form.ts';
import { isRoof } from '../../techniques/graph/roof/data.ts';
import { SMALL_SHARD } from '../../techniques/graph/rubble-pool.ts';
import type { ExportFacet } from './facet.ts';

export const graphExport: ExportFacet = {
  features: (asset) => ({ roofs: isRoof(asset), panes: asset.materials.some(isGlass) }),
  godotConstants: { BULLET_SPREAD },
  godotAsset: ({ parts }) => ({
    piece_counts: Int32Array.from(parts.roles, (_, part) => {
      const box = boundsAt(parts.bounds, part);
      const across = Math.max(...boundsSize(box));
      return across >= SMALL_SHARD && boundsVolume(box) > 0 ? across / CUT_STEP : 1;
    }),
  }),
};
