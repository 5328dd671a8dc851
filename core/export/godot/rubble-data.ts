import { boundsAround, boundsAt, boundsSize, boundsVolume } from '../../geometry/bounds.ts';
import { boxConvex, faceNormal, facePolygon, FaceTag, type Convex } from '../../geometry/convex.ts';
import { vertexMean } from '../../geometry/convex-queries.ts';
import { clipConvex } from '../../geometry/cutter.ts';
import { convexVolume } from '../../geometry/measure.ts';
import { Random } from '../../geometry/random.ts';
import { shatterConvex } from '../../geometry/shatter.ts';
import { cross, dot, perpendicular, scale, subtract, ZERO } from '../../geometry/vector.ts';
import type { Asset } from '../../structure/asset.ts';
import { Role, type LayeredData } from '../../techniques/layered/data.ts';
import { roleName } from '../../techniques/list.ts';
import { meshArrays } from './mesh-arrays.ts';
import { vector3, vector3s, type Variant } from './variant.ts';

// Godot cuts nothing. A broken cell or shard takes a unit cube that was cut here, stretched to its own box.

const CUT_COUNTS = [4, 8, 14, 22];
const CHAMFERS = 8;
/** A shard smaller across than this, in metres, is rubble as it is. A larger one has a piece for each `CUT_STEP`. */
const SMALL_SHARD = 0.08;
const CUT_STEP = 0.035;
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

/** For each part, how many pieces a shot makes of it: 0 leaves only chips, and 1 leaves it whole. */
export function pieceCounts(asset: Asset): Int32Array {
  const { parts, data } = asset;
  return Int32Array.from(parts.roles, (role, part) => {
    const box = boundsAt(parts.bounds, part);
    const across = Math.max(...boundsSize(box));
    if (role === Role.bag || roleName(asset, part) === 'shell') return 0;
    if (role === Role.cell) return (data as LayeredData).cellPieces[1];
    return roleName(asset, part) === 'shard' && across >= SMALL_SHARD && boundsVolume(box) > 0 ? across / CUT_STEP : 1;
  });
}
