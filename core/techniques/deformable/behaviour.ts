import { grow, poseBounds } from '../../geometry/bounds.ts';
import { poseConvex } from '../../geometry/convex.ts';
import { conjugate, invertPose, rotate, unapplyPose } from '../../geometry/pose.ts';
import { GRAVITY } from '../../structure/materials.ts';
import type { Behaviour, BehaviourHost, Blow, ObjectAction } from '../behaviour.ts';
import { collisionsOf } from './collisions.ts';
import type { DeformableData } from './data.ts';
import { Denting, SOLVER_RATE, type Collide, type Motion } from './denting.ts';
import { pushOf } from './push.ts';

/** A shell buckles under this many times its own weight: 40 kN for a drum. What is over that acts for this long. */
const BEARABLE_WEIGHTS = 200;
const BUCKLING_SECONDS = 0.01;

/** Metal dents and never breaks. An untouched object has no state, and a frozen one only its offsets. */
export class DeformableBehaviour implements Behaviour {
  private readonly host: BehaviourHost<DeformableData>;
  private readonly moving = new Map<number, Denting>();

  constructor(host: BehaviourHost<DeformableData>) {
    this.host = host;
  }

  struck(part: number, blow: Blow): void {
    const object = this.host.structure.objectOf[part];
    const { unbreakable, toughness } = this.host.structure.scene.objects[object];
    if (unbreakable) return;
    const data = this.host.dataOf(object);
    const pose = this.host.poseOf(part);
    const hit = {
      ...blow,
      impulse: blow.impulse || this.bucklingImpulse(object, blow.weight?.force ?? 0),
      point: unapplyPose(pose, blow.point),
      direction: rotate(conjugate(pose.rotation), blow.direction),
      blast: blow.blast && { ...blow.blast, center: unapplyPose(pose, blow.blast.center) },
    };
    const denting = this.moving.get(object);
    const offsets = denting?.offsets ?? this.offsetsOf(object);
    const push = pushOf(data, offsets, hit, toughness);
    if (!push) return;
    if (!denting) this.moving.set(object, new Denting(data, offsets));
    this.moving.get(object)!.push(push);
  }

  step(): void {
    if (this.moving.size === 0) return;
    const { host } = this;
    const steps = Math.max(Math.round(host.timeStep * SOLVER_RATE), 1);
    for (const [object, denting] of this.moving) {
      const part = host.structure.scene.objects[object].firstPart;
      let going = !host.structure.isBroken(part);
      const collide = going ? this.collisionsAround(object, part) : undefined;
      for (let step = 0; step < steps && going; step++) going = denting.step(collide);
      this.record(object, denting.offsets.slice(), going);
    }
  }

  /** Part of the way back to rest stretches no edge more than it was. */
  acted(object: number, action: ObjectAction, amount: number): void {
    if (action !== 'repair' || amount === 0 || !(this.host.entryOf(object) ?? this.moving.get(object))) return;
    this.record(
      object,
      this.offsetsOf(object).map((offset) => offset * (1 - amount)),
      false,
    );
  }

  checkpoint(): [object: number, motion: Motion][] {
    return Array.from(this.moving, ([object, { motion }]) => [object, motion]);
  }

  resume(checkpoint: unknown = []): void {
    this.moving.clear();
    for (const [object, motion] of checkpoint as [number, Motion][])
      this.moving.set(object, new Denting(this.host.dataOf(object), this.offsetsOf(object), motion));
  }

  /** What a steady force is worth as a blow. Nothing once it has made its dent, or a wreck would never come to rest. */
  private bucklingImpulse(object: number, force: number): number {
    const { metal, travel } = this.host.dataOf(object);
    const bearable = BEARABLE_WEIGHTS * GRAVITY * metal.mass * this.host.structure.scene.objects[object].toughness;
    if (force <= bearable || this.moving.has(object)) return 0;
    const deepest = this.offsetsOf(object).reduce((most, offset) => Math.max(most, Math.abs(offset)), 0);
    return deepest < Math.min(...travel) * (1 - bearable / force) ? (force - bearable) * BUCKLING_SECONDS : 0;
  }

  /** A copy, which the solver may change. */
  private offsetsOf(object: number): Float32Array {
    return this.host.entryOf(object)?.slice() ?? new Float32Array(this.host.dataOf(object).skeleton.positions.length);
  }

  private record(object: number, offsets: Float32Array, isMoving: boolean): void {
    if (!isMoving) this.moving.delete(object);
    this.host.setEntry(object, offsets.some((offset) => offset !== 0) ? offsets : undefined, isMoving);
  }

  private collisionsAround(object: number, part: number): Collide | undefined {
    const { host } = this;
    const data = this.host.dataOf(object);
    if (data.metal.thickness === 0) return undefined;
    const pose = host.poseOf(part);
    const reach = poseBounds(pose, grow(host.structure.boxOf(part), Math.min(...data.travel) + data.metal.thickness));
    const toAsset = invertPose(pose);
    return collisionsOf(data, {
      pose,
      bodies: host.obstacles(reach, object).map((body) => poseConvex(body, toAsset).planes),
      groundDistance: (origin, direction, most) => host.groundDistance(origin, direction, most),
    });
  }
}
