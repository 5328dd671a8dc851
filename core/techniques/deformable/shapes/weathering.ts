import { mixSeed } from '../../../geometry/random.ts';
import { clamp, eased, lerp, scale, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import type { Surface } from '../../../models/surface.ts';
import type { Paint } from './metalwork.ts';

const RUST: Paint = [0.13, 0.05, 0.02];

/** Fades the paint in streaks, and rusts it in patches where `exposure`, from 0 to 1, is high. */
export function weather(surface: Surface, exposure: (point: Vec3) => number): Surface {
  const colors = surface.colors!.slice();
  for (let vertex = 0; vertex < colors.length / 4; vertex++) {
    const point = vectorAt(surface.positions, vertex);
    const streaks = noise([14 * point[0], 2.5 * point[1], 14 * point[2]]);
    const rust = clamp(1.6 * (noise(scale(point, 11)) + 0.6 * exposure(point) - 0.92), 0, 0.75);
    const paint = scale([colors[4 * vertex], colors[4 * vertex + 1], colors[4 * vertex + 2]], 0.84 + 0.16 * streaks);
    colors.set(lerp(paint, RUST, rust), 4 * vertex);
  }
  return { ...surface, colors };
}

/** Smooth, from 0 to 1, with features one unit apart. */
function noise(point: Vec3): number {
  const cell = point.map(Math.floor);
  let sum = 0;
  for (let corner = 0; corner < 8; corner++) {
    let weight = 1;
    for (let axis = 0; axis < 3; axis++) {
      const share = eased(point[axis] - cell[axis]);
      weight *= (corner >> axis) & 1 ? share : 1 - share;
    }
    sum += weight * (mixSeed(cell[0] + (corner & 1), cell[1] + ((corner >> 1) & 1), cell[2] + (corner >> 2)) & 0xffff);
  }
  return sum / 0xffff;
}
