import { clamp, distance, subtract, type Vec3 } from '../../../geometry/vector.ts';
import type { Frame } from '../../../runtime/frame.ts';
import type { PartState } from '../../part-state.ts';
import { MOST_FLASHES } from './mark-shader.ts';

/** The light of a blast lasts this many seconds, and reaches this many radii of its fireball. */
const LIFE = 0.45;
const REACH = 7;
const POWER = 11;

/** In metres. */
export const fireballRadius = (energy: number): number => clamp(Math.cbrt(energy) / 220, 0.3, 8);

/** The light of the latest blasts. It is uniforms and no lamp, since a new lamp has three.js compile every shader again. */
export class Flashes {
  private readonly state: PartState;
  private lit: { readonly point: Vec3; readonly reach: number; readonly at: number }[] = [];

  constructor(state: PartState) {
    this.state = state;
  }

  /** Tells whether the light has changed. */
  show({ impacts, seconds }: Frame): boolean {
    const { flashCount, flashes, flashPowers } = this.state.marks.uniforms;
    for (const { cause, point: center, energy } of impacts) {
      if (cause !== 'blast') continue;
      const point = subtract(center, this.state.placements.origin.toArray());
      const reach = REACH * fireballRadius(energy);
      // Charges that go off together share a light.
      if (!this.lit.some((other) => other.at === seconds && distance(other.point, point) < 0.3 * other.reach))
        this.lit.push({ point, reach, at: seconds });
    }
    if (this.lit.length === 0) return false;
    this.lit = this.lit.filter(({ at }) => seconds - at < LIFE).slice(-MOST_FLASHES);
    flashCount.value = this.lit.length;
    this.lit.forEach(({ point, reach, at }, index) => {
      flashes.value[index].set(...point, reach);
      flashPowers.value[index] = POWER * (1 - (seconds - at) / LIFE) ** 3;
    });
    return true;
  }

  empty(): void {
    this.lit = [];
    this.state.marks.uniforms.flashCount.value = 0;
  }
}
