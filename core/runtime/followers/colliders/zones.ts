import { boundsAround, contains, grow, overlaps, unite, type Bounds } from '../../../geometry/bounds.ts';
import { addScaled, length, type Vec3 } from '../../../geometry/vector.ts';
import { POSITION, SPIN, vectorOf, VELOCITY, type Body } from '../../../physics/body.ts';

/** In metres: more than the gap across which physics makes a contact, with what gravity adds to a step. */
const MARGIN = 0.08;
/** A new zone has room for this many steps, and this many metres more. */
const STEPS_AHEAD = 5;
const SLACK = 0.2;

export const EVERYWHERE: Bounds = { min: [-1e12, -1e12, -1e12], max: [1e12, 1e12, 1e12] };

/** The places in one physics world where something may touch what stands: a box round each body, with room to move. */
export class Zones {
  /** Plain data, for checkpoints. `fresh` has the zones that are new since they were last taken. */
  state = { boxes: new Map<object | string, Bounds>(), fresh: [] as Bounds[] };

  has(body: Body): boolean {
    return this.state.boxes.has(body);
  }

  /** Before each step of so many seconds. `bounds` hold the body now, and no point of it is over `reach` from its centre. */
  follow(body: Body, bounds: Bounds, reach: number, seconds: number): void {
    const velocity = vectorOf(body.state, VELOCITY);
    const swing = Math.min(length(vectorOf(body.state, SPIN)) * seconds, 1) * reach;
    const zone = this.state.boxes.get(body);
    if (zone && contains(zone, grow(swept(bounds, velocity, seconds), MARGIN + swing))) return;
    this.set(body, grow(swept(bounds, velocity, STEPS_AHEAD * seconds), MARGIN + SLACK + 1.5 * swing));
  }

  /** The same for a body that keeps within `radius` of its origin. It allocates nothing while the zone holds it. */
  followRound(body: Body, radius: number, seconds: number): void {
    const { state } = body;
    const zone = this.state.boxes.get(body);
    let isHeld = zone !== undefined;
    for (let axis = 0; axis < 3 && isHeld; axis++) {
      const travel = state[VELOCITY + axis] * seconds;
      isHeld =
        state[POSITION + axis] + Math.min(travel, 0) - radius - MARGIN >= zone!.min[axis] &&
        state[POSITION + axis] + Math.max(travel, 0) + radius + MARGIN <= zone!.max[axis];
    }
    if (!isHeld) this.follow(body, boundsAround(vectorOf(state, POSITION), radius), 0, seconds);
  }

  set(owner: object | string, zone: Bounds): void {
    this.state.boxes.set(owner, zone);
    this.state.fresh.push(zone);
  }

  drop(body: Body): void {
    this.state.boxes.delete(body);
  }

  /** Those that reach into this box. */
  over(bounds: Bounds): Bounds[] {
    const found: Bounds[] = [];
    for (const zone of this.state.boxes.values()) if (overlaps(zone, bounds)) found.push(zone);
    return found;
  }
}

function swept(bounds: Bounds, velocity: Vec3, seconds: number): Bounds {
  return unite(bounds, {
    min: addScaled(bounds.min, velocity, seconds),
    max: addScaled(bounds.max, velocity, seconds),
  });
}
