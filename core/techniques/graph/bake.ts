import { applyMatrix, diagonal } from '../../geometry/affine.ts';
import { baseCentredBounds, boundsOfPoints, boundsSize } from '../../geometry/bounds.ts';
import { length } from '../../geometry/vector.ts';
import type { Baker, PartCounter } from '../contract.ts';
import { bakeBlock } from './block.ts';
import type { GraphData, GraphFields } from './kinds.ts';
import { bakeModel } from './model/bake-model.ts';
import { countBricks } from './patterns/brick.ts';
import { defaultCount } from './patterns/cut-pattern.ts';
import { bakeRoof, countRoofParts } from './roof/bake-roof.ts';

export const bakeGraph: Baker<GraphFields, GraphData> = (request) =>
  request.kind === 'model'
    ? bakeModel(request, request.model!)
    : request.kind === 'roof'
      ? bakeRoof(request)
      : bakeBlock(request);

export const countShards: PartCounter<GraphFields> = ({ kind, fields, stretch: [x, y, z], material }) => {
  if (kind === 'roof') return countRoofParts({ fields, stretch: [x, y, z], material });
  const pattern = fields.pattern ?? material(fields.material).pattern;
  if (pattern === 'meshes') return 1;
  // A model's default count, and the bricks that fit in it, follow from its size.
  if (kind === 'model') return pattern === 'brick' ? 1 : (fields.pieces ?? 1);
  const corners =
    fields.shape === 'prism' ? fields.outline?.flatMap(([u, v]) => [u, 0, v, u, fields.size[1], v]) : undefined;
  const size = corners ? boundsSize(boundsOfPoints(corners)) : fields.size;
  const bounds = baseCentredBounds(applyMatrix(diagonal([length(x), length(y), length(z)]), size));
  const isBrickWall = pattern === 'brick' && (fields.shape ?? 'box') === 'box';
  return Math.min(fields.pieces ?? defaultCount(pattern, bounds), isBrickWall ? countBricks(bounds) : Infinity);
};
