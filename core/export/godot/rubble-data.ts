import { boundsAround } from '../../geometry/bounds.ts';
import { boxConvex, faceNormal, facePolygon, FaceTag, type Convex } from '../../geometry/convex.ts';
import { vertexMean } from '../../geometry/convex-queries.ts';
import { clipConvex } from '../../geometry/cutter.ts';
import { convexVolume } from '../../geometry/measure.ts';
import { Random } from '../../geometry/random.ts';
import { shatterConvex } from '../../geometry/shatter.ts';
import { cross, dot, perpendicular, scale, subtract, ZERO } from '../../geometry/vector.ts';
import { meshArrays } from './mesh-arrays.ts';
import { vector3, vector3s, type Variant } from './variant.ts';

// Godot cuts nothing. A broken cell or shard takes a unit cube that was cut here, stretched to its own box.

const CUT_COUNTS = [4, 8, 14, 22];
const CHAMFERS = 8;
/** Textures across a cut. */
const REPEATS = 0.5;

function pieceData(piece: Convex): Variant {
  const center = vertexMean(piece);
  const corners = piece.tags.flatMap((_, face) => {
    const [first, ...rest] = facePolygon(piece, face);
    const normal = faceNormal(piece, face);
    return rest.slice(1).flatMap((point, i) => [first, rest[i], point].map((corner) => ({ corner, normal })));
  });
  const uvs = corners.flatMap(({ corner, normal }) =>
    [perpendicular(normal), cross(normal, perpendicular(normal))].map((axis) => REPEATS * dot(corner, axis)),
  );
  return {
    center: vector3(center),
    points: vector3s(piece.vertices.map((value, i) => value - center[i % 3])),
    arrays: meshArrays({
      positions: new Float32Array(corners.flatMap(({ corner }) => subtract(corner, center))),
      normals: new Float32Array(corners.flatMap(({ normal }) => normal)),
      uvs: [new Float32Array(uvs)],
      indices: Uint32Array.from(corners.keys()),
    }),
  };
}

/** From the coarsest to the finest. */
export function cutsData(): Variant[] {
  return CUT_COUNTS.map((count) => {
    const random = new Random(count);
    let rock = boxConvex(boundsAround(ZERO, 0.5));
    for (let i = 0; i < CHAMFERS; i++) rock = clipConvex(rock, random.direction(), 0.55, FaceTag.inner) ?? rock;
    const pieces = shatterConvex(rock, scale(random.direction(), 0.5), count, random);
    return { volume: convexVolume(rock), pieces: pieces.map(pieceData) };
  });
}
