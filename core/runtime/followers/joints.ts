import type { Physics } from '../../physics/physics.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';

/** The joints that stand for each object's tethers. */
export class Joints {
  /** By object. */
  handles = new Map<number, number[]>();
  /** Objects whose joints are out of date. */
  stale = new Set<number>();
  private readonly physics: Physics;

  constructor(physics: Physics) {
    this.physics = physics;
  }

  /** Takes the object's joints away until the next `tie`. */
  untie(object: number): void {
    for (const joint of this.handles.get(object) ?? []) this.physics.removeRope(joint);
    this.handles.delete(object);
    this.stale.add(object);
  }

  tie(state: State, queries: Queries): void {
    for (const object of this.stale) {
      const handles = (queries.formOf(object).tethers?.(object) ?? []).flatMap(({ a, b, from, to, length }) => {
        const [first, second] = [state.islandOf(a)?.body, state.islandOf(b)?.body];
        return first === second ? [] : [this.physics.addRope(first, from, second, to, length)];
      });
      if (handles.length > 0) this.handles.set(object, handles);
    }
    this.stale.clear();
  }
}
