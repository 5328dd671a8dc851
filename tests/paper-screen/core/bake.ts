import { boxConvex, transformConvex } from '../../../core/geometry/convex.ts';
import { ZERO } from '../../../core/geometry/vector.ts';
import { bondNeighbours } from '../../../core/structure/contacts.ts';
import type { Baker } from '../../../core/techniques/contract.ts';
import { packAsset } from '../../../core/techniques/pack-asset.ts';
import { Role, type PaperData, type PaperFields } from './kinds.ts';

export const bakePaper: Baker<PaperFields, PaperData> = ({ fields: { size, columns, rows }, stretch, material }) => {
  const [width, height, depth] = [size[0] / columns, size[1] / rows, size[2]];
  const panes = Array.from({ length: columns * rows }, (_, pane) => {
    const [x, y] = [(pane % columns) * width - size[0] / 2, Math.floor(pane / columns) * height];
    const box = boxConvex({ min: [x, y, -depth / 2], max: [x + width, y + height, depth / 2] });
    return {
      role: Role.pane,
      traits: 0,
      material: 0,
      hulls: [transformConvex(box, { linear: stretch, offset: ZERO })],
    };
  });
  const materials = [{ ...material('wood'), id: 'paper', outer: 'sand', inner: 'sand' }];
  return {
    asset: packAsset(panes, bondNeighbours(panes), { technique: 'paper', materials, data: { tearRadius: width / 4 } }),
  };
};
