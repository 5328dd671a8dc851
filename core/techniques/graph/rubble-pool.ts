import { diagonal, type Mat3 } from '../../geometry/affine.ts';
import { boxConvex, FaceTag, transformConvex, type Convex } from '../../geometry/convex.ts';
import { clipConvex } from '../../geometry/cutter.ts';
import { measureConvexes } from '../../geometry/measure.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { Random } from '../../geometry/random.ts';
import { shatterConvex } from '../../geometry/shatter.ts';
import { scale, vectorAt, ZERO } from '../../geometry/vector.ts';
import type { Parts } from '../../structure/parts.ts';
import { WHOLE, type Remains } from '../form.ts';

/** A shard smaller across than this, in metres, is rubble as it is. */
export const SMALL_SHARD = 0.08;
const SHAPES = 12;
/** A shard that fills this share of its box is a box, such as a brick. */
const BOXY = 0.8;
/** A shard thinner than this share of its width is a sheet. A rock squashed so flat has no face to lie on. */
const SHEET = 0.15;
const SHEET_DEPTH = 0.001;

interface PreCut {
  readonly pieces: readonly Convex[];
  readonly volume: number;
}

/** A box of 1 × 1 × `depth` about the origin, less some corners, in three to five pieces. Stretched to a cube. */
function preCut(seed: number, chamfers: number, depth = 1): PreCut {
  const random = new Random(seed);
  let shape = boxConvex({ min: [-0.5, -0.5, -depth / 2], max: [0.5, 0.5, depth / 2] });
  for (let i = 0; i < chamfers; i++)
    shape = clipConvex(shape, random.direction(), random.between(0.4, 0.5), FaceTag.inner)!;
  const stretch = { linear: diagonal([1, 1, 1 / depth]), offset: ZERO };
  const pieces = shatterConvex(shape, scale(random.direction(), 0.5), 3 + (seed % 3), random).map((piece) =>
    transformConvex(piece, stretch),
  );
  return { pieces, volume: measureConvexes(pieces).volume };
}

const BOXES = Array.from({ length: SHAPES }, (_, seed) => preCut(seed, 0));
const ROCKS = Array.from({ length: SHAPES }, (_, seed) => preCut(seed, 10));
const SHEETS = Array.from({ length: SHAPES }, (_, seed) => preCut(seed, 4, SHEET_DEPTH));

/**
 * Pre-cut pieces stretched to a shard's box, then shrunk about its centre of mass to its volume. Nothing is cut, and
 * nothing is stretched until it is asked for.
 */
export function pooledRubble({ bounds, volumes, centroids }: Parts, row: number, random: Random): Remains {
  // prettier-ignore
  const x = bounds[6 * row + 3] - bounds[6 * row], y = bounds[6 * row + 4] - bounds[6 * row + 1], z = bounds[6 * row + 5] - bounds[6 * row + 2];
  if (Math.max(x, y, z) < SMALL_SHARD) return WHOLE;
  const filled = volumes[row] / (x * y * z);
  const middling = Math.max(Math.min(x, y), Math.min(Math.max(x, y), z));
  const isSheet = Math.min(x, y, z) < SHEET * middling;
  const shape = (isSheet ? SHEETS : filled > BOXY ? BOXES : ROCKS)[random.integer(0, SHAPES - 1)];
  return {
    pieces: shape.pieces.length,
    cut() {
      const thinnest = [x, y, z].indexOf(Math.min(x, y, z));
      const columns = diagonal(scale([x, y, z], cubeRoot(filled / shape.volume)));
      const linear: Mat3 = [columns[(thinnest + 1) % 3], columns[(thinnest + 2) % 3], columns[thinnest]];
      return shape.pieces.map((piece) => transformConvex(piece, { linear, offset: vectorAt(centroids, row) }));
    },
  };
}
