import { boundsAt, boundsCenter, boundsSize } from '../geometry/bounds.ts';
import { mixSeed, Random } from '../geometry/random.ts';
import { add, cross, normalize, subtract, type Vec3 } from '../geometry/vector.ts';
import type { Asset } from '../structure/asset.ts';
import { Trait } from '../structure/parts.ts';
import { lookOf, materialOf } from './looks.ts';
import type { SurfaceWriter } from './surface-writer.ts';

const AROUND = 14;
/** Where the rings lie along a sack, from -1 to 1, and how full it is at each. The ends are sewn flat. */
const RINGS = [-1.04, -0.98, -0.9, -0.72, -0.4, 0, 0.4, 0.72, 0.9, 0.98, 1.04];
const FULLNESS = [0, 0.14, 0.6, 0.92, 1.06, 1.1, 1.06, 0.92, 0.6, 0.14, 0];

/** Squares off a circle. */
function swell(value: number): number {
  return Math.sign(value) * Math.abs(value) ** 0.62;
}

export function isSack(asset: Asset, part: number): boolean {
  return Boolean(asset.parts.traits[part] & Trait.stacked && lookOf(materialOf(asset, part), false).sewn);
}

/** Writes the parts as filled sacks in their boxes. Returns how far each vertex moves as its sack empties. */
export function writeSacks(writer: SurfaceWriter, bags: readonly number[]): number[] {
  const sags: number[] = [];
  for (const part of bags) {
    const bounds = boundsAt(writer.asset.parts.bounds, part);
    const center = boundsCenter(bounds);
    const [x, height, z] = boundsSize(bounds);
    const [length, width] = x >= z ? [x, z] : [z, x];
    const random = new Random(mixSeed(part));
    const yaw = random.between(-0.06, 0.06) + (x >= z ? 0 : Math.PI / 2);
    const shade = random.between(0.78, 1.15);
    const phase = random.between(0, 7);
    const turn = (along: number, up: number, across: number): Vec3 => [
      along * Math.cos(yaw) - across * Math.sin(yaw),
      up,
      along * Math.sin(yaw) + across * Math.cos(yaw),
    ];
    const pointAt = (ring: number, step: number): Vec3 => {
      const row = Math.min(Math.max(ring, 0), RINGS.length - 1);
      const angle = (2 * Math.PI * step) / AROUND;
      const lumps = 1 + 0.05 * Math.sin(4 * RINGS[row] + phase + 2 * angle) + 0.03 * Math.sin(9 * RINGS[row] - phase);
      const droop = 0.1 * RINGS[row] * (Math.sin(phase) - RINGS[row]);
      return turn(
        (RINGS[row] * length) / 2,
        ((-swell(Math.cos(angle)) * FULLNESS[row] * lumps + droop) * height) / 2,
        (swell(Math.sin(angle)) * (0.8 + 0.2 * FULLNESS[row]) * lumps * width) / 2,
      );
    };

    const finish = writer.finishOf(part, false);
    for (let ring = 0; ring < RINGS.length; ring++) {
      for (let step = 0; step <= AROUND; step++) {
        const point = pointAt(ring, step);
        const along = subtract(pointAt(ring + 1, step), pointAt(ring - 1, step));
        const around = subtract(pointAt(ring, step + 1), pointAt(ring, step - 1));
        const normal = normalize(cross(along, around));
        const u = (RINGS[ring] * length) / 2 / finish.size + phase;
        const v = ((step / AROUND) * 1.7 * (width + height)) / finish.size;
        // Darker underneath and at the seams, where its neighbours shade it.
        const open = (0.8 + 0.25 * normal[1]) * (0.7 + 0.3 * FULLNESS[ring]);
        const vertex = writer.vertex(part, finish, add(center, point), normal, u, v, shade * open);
        const slump = (point[1] + height / 2) * (0.6 - 0.3 * RINGS[ring] ** 2);
        sags.push(0.04 * point[0], -slump, 0.1 * point[2]);
        if (ring === 0 || step === 0) continue;
        const behind = vertex - AROUND - 1;
        writer.indices.push(behind - 1, vertex - 1, vertex, behind - 1, vertex, behind);
      }
    }
  }
  return sags;
}
