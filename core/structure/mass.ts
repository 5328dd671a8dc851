import { addMoved, addPoint, MOMENTS } from '../geometry/moments.ts';
import { subtract, type Vec3 } from '../geometry/vector.ts';
import type { Structure } from './structure.ts';

const run = new Float64Array(MOMENTS);

/** Adds the mass of `parts[from]` up to `to`, in rest space about `origin`, to the moments at `at`. Quickest in rising order. */
export function addMasses(
  structure: Structure,
  parts: ArrayLike<number>,
  from: number,
  to: number,
  origin: Vec3,
  sums: Float64Array,
  at: number,
  sign = 1,
): void {
  const { objectOf, scene } = structure;
  while (from < to) {
    const object = objectOf[parts[from]];
    const { pose, firstPart, asset } = scene.objects[object];
    const { masses, centroids, spreads } = scene.assets[asset].parts;
    run.fill(0);
    for (; from < to && objectOf[parts[from]] === object; from++) {
      const row = parts[from] - firstPart;
      addPoint(run, 0, masses[row], centroids[3 * row], centroids[3 * row + 1], centroids[3 * row + 2]);
      for (let i = 0; i < 6; i++) run[4 + i] += masses[row] * spreads[6 * row + i];
    }
    addMoved(sums, at, run, 0, pose.rotation, subtract(pose.position, origin), sign);
  }
}

/** The area across which the part bears a force along this direction of asset space. */
export function bearingArea(structure: Structure, part: number, direction: Vec3): number {
  const { spreads, volumes } = structure.assetOf(part).parts;
  const row = structure.rowOf(part);
  const [x, y, z] = direction;
  const at = 6 * row;
  const spread =
    spreads[at] * x * x +
    spreads[at + 1] * y * y +
    spreads[at + 2] * z * z +
    2 * (spreads[at + 3] * x * y + spreads[at + 4] * x * z + spreads[at + 5] * y * z);
  return volumes[row] / Math.sqrt(12 * Math.max(spread, 1e-10));
}
