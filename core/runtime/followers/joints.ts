import type { Body } from '../../physics/body.ts';
import type { Physics } from '../../physics/physics.ts';
import type { Joint } from '../state/joints.ts';
import type { Side } from '../state/port.ts';
import type { Queries } from '../state/queries.ts';
import { ALL_GROUPS, hingedObjects, hingeGroups, type HingeGroups, type Hinged } from './colliders/hinge-groups.ts';
import type { PartColliders } from './colliders/part-colliders.ts';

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
    groups: new Map() as HingeGroups,
    /** Objects whose tethers are out of date. */
    stale: new Set<number>(),
    isStale: true,
  };
  private readonly queries: Queries;
  private readonly physics: Physics;
  private readonly colliders: PartColliders;
  private readonly hinges: ReadonlyMap<number, Hinged>;

  constructor(queries: Queries, physics: Physics, colliders: PartColliders) {
    const { scene } = queries.state;
    this.queries = queries;
    this.physics = physics;
    this.colliders = colliders;
    this.hinges = hingedObjects(scene);
    if (this.hinges.size > 0) colliders.solverGroupsOf = (set) => this.groupsOf(set);
  }

  /** After the object's parts, or with none any joint, have changed. */
  touch(object?: number): void {
    this.state.isStale = true;
    if (object !== undefined && this.queries.formOf(object).tethers) this.state.stale.add(object);
  }

  update(): void {
    if (this.state.isStale) this.catchUp();
  }

  private groupsOf({ object, holder }: Side): number | undefined {
    return this.state.groups.get(object)?.get(holder);
  }

  private regroup(groups: HingeGroups): void {
    const before = this.state.groups;
    this.state.groups = groups;
    for (const [collider, side] of this.colliders.owners) {
      if (before.has(side.object) || groups.has(side.object))
        this.physics.setSolverGroups(collider, this.groupsOf(side) ?? ALL_GROUPS);
    }
  }

  private catchUp(): void {
    const { physics, queries } = this;
    const { made, tethers, stale } = this.state;
    const { state } = queries;
    const wanted = new Map(state.joints().map((joint) => [joint.entity ?? joint, joint]));
    const bodyOf = (part: number): Body | undefined => state.islandOf(part)?.body;
    let hasRehung = false;
    for (const [key, { handle, a, b }] of made) {
      const joint = wanted.get(key);
      if (joint && bodyOf(joint.a) === a && bodyOf(joint.b) === b) continue;
      physics.removeJoint(handle);
      made.delete(key);
      hasRehung ||= this.hinges.has(key as number);
    }
    for (const [key, joint] of wanted) {
      if (made.has(key)) continue;
      const [a, b] = [bodyOf(joint.a), bodyOf(joint.b)];
      made.set(key, { handle: physics.addJoint({ ...joint, a, b }), a, b });
      hasRehung ||= this.hinges.has(key as number);
    }
    if (hasRehung) this.regroup(hingeGroups(state.structure, this.hinges, wanted.values()));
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
