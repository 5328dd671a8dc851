import type { Convex } from './convex.ts';
import { vertexMean } from './convex-queries.ts';
import { splitConvex } from './cutter.ts';
import { convexVolume } from './measure.ts';
import type { Random } from './random.ts';
import { addScaled, clamp, dot, normalize, subtract, vectorAt, type Vec3 } from './vector.ts';

/** How far cracks turn to run out from the impact, and how far they wander. */
const RADIAL_PULL = 0.45;
const WANDER = 0.55;
/** The side that faces the impact gets up to this much more than half of the pieces. */
const NEAR_SHARE = 0.22;

/** Cuts into `count` convex pieces that fill the hull exactly, finer near the impact. */
export function shatterConvex(convex: Convex, impact: Vec3, count: number, random: Random): Convex[] {
  const pieces: Convex[] = [];
  const cut = (piece: Convex, into: number): void => {
    if (into > 1) {
      const center = vertexMean(piece);
      const outward = normalize(subtract(center, impact));
      // Cutting across the longest reach keeps pieces stout.
      let normal = normalize(addScaled(longestReach(piece, center), random.direction(), WANDER));
      normal = normalize(addScaled(normal, outward, -RADIAL_PULL * dot(normal, outward)));
      const [below, above] = splitConvex(piece, normal, dot(normal, center));
      if (below && above) {
        const share = clamp(Math.round(into * (0.5 + NEAR_SHARE * dot(normal, outward))), 1, into - 1);
        cut(below, share);
        cut(above, into - share);
        return;
      }
    }
    pieces.push(piece);
  };
  cut(convex, count);
  return pieces;
}

/** The same for a solid of several hulls, which share the pieces by volume. Each keeps at least one. */
export function shatterConvexes(hulls: readonly Convex[], impact: Vec3, count: number, random: Random): Convex[] {
  if (hulls.length === 1) return shatterConvex(hulls[0], impact, count, random);
  const volumes = hulls.map(convexVolume);
  let volumeLeft = volumes.reduce((sum, volume) => sum + volume);
  let spare = Math.max(count - hulls.length, 0);
  return hulls.flatMap((hull, index) => {
    const extra = Math.min(Math.round((spare * volumes[index]) / volumeLeft) || 0, spare);
    spare -= extra;
    volumeLeft -= volumes[index];
    return shatterConvex(hull, impact, 1 + extra, random);
  });
}

/** One step of power iteration from the farthest vertex: near enough to the long axis, even of a box. */
// prettier-ignore
function longestReach({ vertices }: Convex, center: Vec3): Vec3 {
  const [cx, cy, cz] = center;
  let farthest = 0, reach = 0;
  for (let i = 0; i < vertices.length; i += 3) {
    const x = vertices[i] - cx, y = vertices[i + 1] - cy, z = vertices[i + 2] - cz;
    if (x * x + y * y + z * z > reach) {
      reach = x * x + y * y + z * z;
      farthest = i / 3;
    }
  }
  const [fx, fy, fz] = subtract(vectorAt(vertices, farthest), center);
  let ax = 0, ay = 0, az = 0;
  for (let i = 0; i < vertices.length; i += 3) {
    const x = vertices[i] - cx, y = vertices[i + 1] - cy, z = vertices[i + 2] - cz;
    const along = x * fx + y * fy + z * fz;
    ax += along * x;
    ay += along * y;
    az += along * z;
  }
  return normalize([ax, ay, az]);
}
