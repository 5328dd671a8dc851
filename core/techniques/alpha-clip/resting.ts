import { boundsCenter, boundsSize, type Bounds } from '../../geometry/bounds.ts';
import { faceNormal, type Convex } from '../../geometry/convex.ts';
import { measureConvexes } from '../../geometry/measure.ts';
import { multiplyRotations, normalizeRotation, rotate, rotationAbout, type Quat } from '../../geometry/pose.ts';
import type { Random } from '../../geometry/random.ts';
import { addScaled, distance, dot, normalize, subtract, UP, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { RESTING_ROW } from './data.ts';

/** Places tried for a chunk, each a little farther out, and the chunks before it that it keeps clear of. */
const TRIES = 12;
const REMEMBERED = 256;
/** Heaped rubble may overlap this much of its radius. */
const NESTLE = 0.45;

/** A chunk lies on the face that is nearest its centre of mass, which is always a stable one. */
function lieDown(hull: Convex, centroid: Vec3): { rotation: Quat; height: number } {
  const heights = hull.tags.map((_, face) => hull.planes[4 * face + 3] - dot(faceNormal(hull, face), centroid));
  const height = Math.min(...heights);
  const [x, y, z] = faceNormal(hull, heights.indexOf(height));
  return { rotation: y > 1 - 1e-9 ? [1, 0, 0, 0] : normalizeRotation([z, 0, -x, 1 - y]), height };
}

/** For each hull, the motion that lays it on the ground outside the building's box, on the side that it fell from. */
export function restingPoses(hulls: readonly Convex[], building: Bounds, random: Random): Float64Array {
  const poses = new Float64Array(RESTING_ROW * hulls.length);
  const middle = boundsCenter(building);
  const [width, , depth] = boundsSize(building);
  const ground = building.min[1];
  const taken: { place: Vec3; radius: number }[] = [];
  hulls.forEach((hull, chunk) => {
    const { centroid } = measureConvexes([hull]);
    const { rotation: lying, height } = lieDown(hull, centroid);
    let radius = 0;
    for (let i = 0; 3 * i < hull.vertices.length; i++)
      radius = Math.max(radius, distance(vectorAt(hull.vertices, i), centroid));
    const crowdingAt = (place: Vec3): number =>
      taken.reduce(
        (most, other) => Math.max(most, (1 - NESTLE) * (radius + other.radius) - distance(place, other.place)),
        0,
      );

    let best = { place: middle, crowding: Infinity };
    for (let attempt = 0; attempt < TRIES && best.crowding > 0; attempt++) {
      const [x, , z] = addScaled(subtract(centroid, middle), random.direction(), radius * (0.5 + attempt / 4));
      const outward = normalize([x || 1e-9 * radius, 0, z]);
      const edge = Math.min((width / 2 + radius) / Math.abs(outward[0]), (depth / 2 + radius) / Math.abs(outward[2]));
      const throwing = random.next() * (0.1 * (centroid[1] - ground) + 0.22 * attempt * radius);
      const place = addScaled([middle[0], ground + height, middle[2]], outward, edge + throwing);
      const crowding = crowdingAt(place);
      if (crowding < best.crowding) best = { place, crowding };
    }
    if (taken.push({ place: best.place, radius }) > REMEMBERED) taken.shift();
    const rotation = multiplyRotations(rotationAbout(UP, random.between(0, 360)), lying);
    poses.set([...subtract(best.place, rotate(rotation, centroid)), ...rotation], RESTING_ROW * chunk);
  });
  return poses;
}
