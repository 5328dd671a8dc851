import type { Body } from '../../physics/body.ts';
import type { Physics } from '../../physics/physics.ts';
import { jointEntities, jointObjects } from '../../structure/joint-entities.ts';
import type { Joint } from '../state/joints.ts';
import type { Queries } from '../state/queries.ts';

/** A joint in the physics world, with what it was made between. */
export interface Made {
  readonly handle: number;
  readonly a?: Body;
  readonly b?: Body;
}

/** Keeps the physics world's joints in step with the state's, and with the tethers that techniques ask for. */
export class Joints {
  /** Plain data, for checkpoints. */
  state = {
    /** Level joints by their entity, and bars by themselves. */
    made: new Map<number | Joint, Made>(),
    tethers: new Map<number, number[]>(),
    /** For each object that a hinge hangs on, a fixed body of its own: a hinge's two bodies pass through each other. */
    posts: new Map<number, Body>(),
    /** Objects whose tethers are out of date. */
    stale: new Set<number>(),
    isStale: true,
  };
  private readonly queries: Queries;
  private readonly physics: Physics;

  constructor(queries: Queries, physics: Physics) {
    const { scene } = queries.state;
    this.queries = queries;
    this.physics = physics;
    for (const hinge of jointEntities(scene).filter(({ kind }) => kind === 'hinge')) {
      const frame = jointObjects(scene, hinge).b.filter((object) => !this.state.posts.has(object));
      const post = frame.length > 0 ? physics.addPost() : undefined;
      for (const object of frame) this.state.posts.set(object, post!);
    }
  }

  /** After the object's parts, or with none any joint, have changed. */
  touch(object?: number): void {
    this.state.isStale = true;
    if (object !== undefined && this.queries.formOf(object).tethers) this.state.stale.add(object);
  }

  update(): void {
    if (this.state.isStale) this.catchUp();
  }

  private catchUp(): void {
    const { physics, queries } = this;
    const { made, tethers, posts, stale } = this.state;
    const { state, structure } = queries;
    const wanted = new Map(state.joints().map((joint) => [joint.entity ?? joint, joint]));
    const bodyOf = (part: number, joint?: Joint): Body | undefined =>
      state.islandOf(part)?.body ?? (joint?.axis && posts.get(structure.objectOf[part]));
    for (const [key, { handle, a, b }] of made) {
      const joint = wanted.get(key);
      if (joint && bodyOf(joint.a, joint) === a && bodyOf(joint.b, joint) === b) continue;
      physics.removeJoint(handle);
      made.delete(key);
    }
    for (const [key, joint] of wanted) {
      const [a, b] = [bodyOf(joint.a, joint), bodyOf(joint.b, joint)];
      if (!made.has(key)) made.set(key, { handle: physics.addJoint({ ...joint, a, b }), a, b });
    }
    for (const object of stale) {
      for (const handle of tethers.get(object) ?? []) physics.removeJoint(handle);
      const handles = queries.formOf(object).tethers!(object).flatMap((tether) => {
        const [a, b] = [bodyOf(tether.a), bodyOf(tether.b)];
        return a === b ? [] : [physics.addJoint({ ...tether, a, b })];
      });
      if (handles.length > 0) tethers.set(object, handles);
      else tethers.delete(object);
    }
    stale.clear();
    this.state.isStale = false;
  }
}
