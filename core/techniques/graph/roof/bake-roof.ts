import { applyMatrix, diagonal, multiplyMatrices, type Mat3 } from '../../../geometry/affine.ts';
import { transformConvex } from '../../../geometry/convex.ts';
import { Random } from '../../../geometry/random.ts';
import { length, ZERO } from '../../../geometry/vector.ts';
import { Trait } from '../../../structure/parts.ts';
import type { Baked, BakeRequest } from '../../contract.ts';
import { packAsset } from '../../pack-asset.ts';
import { Role, type GraphData } from '../kinds.ts';
import { boardRoof, coverRoof } from './covering.ts';
import { findEaves } from './eaves.ts';
import { frameRoof } from './framing.ts';
import { isCladding, joinRoof } from './joints.ts';
import type { RoofFields } from './kind.ts';
import { planRoof, type Plan } from './plan.ts';

type RoofRequest = BakeRequest<{ roof: RoofFields }>;
type RoofOrder = Pick<RoofRequest, 'fields' | 'stretch' | 'material'>;

const SWAP_X_AND_Z: Mat3 = [
  [0, 0, 1],
  [0, 1, 0],
  [1, 0, 0],
];

/** A roof is framed at its final size, so that scale adds rafters and stretches none. `linear` then mirrors or shears it. */
function layOut({ fields, stretch, material }: RoofOrder): { plan: Plan; linear: Mat3 } {
  const [x, y, z] = stretch.map(length);
  const size = applyMatrix(diagonal([x, y, z]), fields.size);
  const turn = fields.style === 'hip' && size[0] < size[2] ? SWAP_X_AND_Z : diagonal([1, 1, 1]);
  return {
    plan: planRoof(applyMatrix(turn, size), fields, material(fields.material), material(fields.covering)),
    linear: multiplyMatrices(multiplyMatrices(stretch, diagonal([1 / x, 1 / y, 1 / z])), turn),
  };
}

export function bakeRoof(request: RoofRequest): Baked<GraphData> {
  const { fields, seed, material } = request;
  const { plan, linear } = layOut(request);
  const random = new Random(seed);
  const frame = frameRoof(plan, random);
  const pieces = [...frame, ...(fields.closed ? boardRoof(plan) : []), ...coverRoof(plan)].map((piece) => ({
    ...piece,
    hulls: piece.hulls.map((hull) => transformConvex(hull, { linear, offset: ZERO })),
  }));
  const materials = [material(fields.material), material(fields.covering)];
  const drafts = pieces.map((piece) => ({
    role: piece.member === 'tile' ? Role.tile : Role.shard,
    traits: isCladding(piece) ? Trait.cladding | Trait.sheathing : Trait.stressed,
    material: Number(piece.member === 'tile'),
    hulls: piece.hulls,
  }));
  const bonds = joinRoof(pieces, plan);
  const eaves = findEaves(plan, frame, materials[0], random);
  return { asset: packAsset(drafts, bonds, { technique: 'graph', materials, data: { eaves } }) };
}

/** Its patches of tiles, which are about half of its parts. */
export function countRoofParts(order: RoofOrder): number {
  const { size, spacing, course } = layOut(order).plan;
  return Math.ceil((size[0] / spacing) * (size[2] / course.run));
}
