import { diagonal } from '../../geometry/affine.ts';
import { boundsAround, boundsSize, boundsVolume, type Bounds } from '../../geometry/bounds.ts';
import { boxConvex, FaceTag, transformConvex, type Convex } from '../../geometry/convex.ts';
import { clipConvex } from '../../geometry/cutter.ts';
import { measureConvexes } from '../../geometry/measure.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { Random } from '../../geometry/random.ts';
import { shatterConvex } from '../../geometry/shatter.ts';
import { scale, ZERO, type Vec3 } from '../../geometry/vector.ts';

const SHAPES = 12;
/** A shard that fills this share of its box is a box, such as a brick. */
const BOXY = 0.8;

interface PreCut {
  readonly pieces: readonly Convex[];
  readonly volume: number;
}

/** A unit cube about the origin, less some corners, in three to five pieces. */
function preCut(seed: number, chamfers: number): PreCut {
  const random = new Random(seed);
  let shape = boxConvex(boundsAround(ZERO, 0.5));
  for (let i = 0; i < chamfers; i++)
    shape = clipConvex(shape, random.direction(), random.between(0.4, 0.5), FaceTag.inner)!;
  const pieces = shatterConvex(shape, scale(random.direction(), 0.5), 3 + (seed % 3), random);
  return { pieces, volume: measureConvexes(pieces).volume };
}

const BOXES = Array.from({ length: SHAPES }, (_, seed) => preCut(seed, 0));
const ROCKS = Array.from({ length: SHAPES }, (_, seed) => preCut(seed, 10));

/** Pre-cut pieces stretched to a shard's box, then shrunk about its centre of mass to its volume. Nothing is cut. */
export function pooledRubble(box: Bounds, centroid: Vec3, volume: number, random: Random): Convex[] {
  const filled = volume / boundsVolume(box);
  const shape = (filled > BOXY ? BOXES : ROCKS)[random.integer(0, SHAPES - 1)];
  const linear = diagonal(scale(boundsSize(box), cubeRoot(filled / shape.volume)));
  return shape.pieces.map((piece) => transformConvex(piece, { linear, offset: centroid }));
}
