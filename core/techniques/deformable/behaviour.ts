import { grow, poseBounds } from '../../geometry/bounds.ts';
import type { RayHit } from '../../geometry/convex-queries.ts';
import { poseConvex } from '../../geometry/convex.ts';
import type { Mesh } from '../../geometry/mesh/mesh.ts';
import { conjugate, invertPose, rotate, unapplyPose } from '../../geometry/pose.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import type { Behaviour, BehaviourHost, Blow } from '../behaviour.ts';
import { collisionsOf } from './collisions.ts';
import type { DeformableData } from './data.ts';
import { dentedHulls, dentedPhysicsMesh, raycastMesh } from './dented-shape.ts';
import { Denting, SOLVER_RATE, type Collide, type Motion } from './denting.ts';
import { pushOf } from './push.ts';
import { deepestDent } from './skinning.ts';

interface Dent {
  readonly offsets: Float32Array;
  /** Skinned when a shot next needs it. */
  physics?: Mesh;
}

/** Metal dents and never breaks. An untouched object has no state, and a frozen one only its offsets. */
export class DeformableBehaviour implements Behaviour {
  private readonly host: BehaviourHost<DeformableData>;
  private readonly dents = new Map<number, Dent>();
  private readonly moving = new Map<number, Denting>();
  private readonly changed = new Set<number>();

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
      point: unapplyPose(pose, blow.point),
      direction: rotate(conjugate(pose.rotation), blow.direction),
      blast: blow.blast && { ...blow.blast, center: unapplyPose(pose, blow.blast.center) },
    };
    const dent = this.dentOf(object);
    const push = pushOf(data, dent.offsets, hit, toughness);
    if (!push) return;
    this.dents.set(object, dent);
    if (!this.moving.has(object)) this.moving.set(object, new Denting(data, dent.offsets));
    this.moving.get(object)!.push(push);
  }

  step(): void {
    if (this.moving.size === 0) return;
    const steps = Math.max(Math.round(this.host.timeStep * SOLVER_RATE), 1);
    for (const [object, denting] of this.moving) {
      const part = this.partOf(object);
      let going = !this.host.structure.isBroken(part);
      const collide = going ? this.collisionsAround(object, part) : undefined;
      for (let step = 0; step < steps && going; step++) going = denting.step(collide);
      this.dents.get(object)!.physics = undefined;
      this.changed.add(object);
      if (!going) this.freeze(object);
    }
  }

  raycast(part: number, origin: Vec3, direction: Vec3): RayHit | undefined {
    const object = this.host.structure.objectOf[part];
    const data = this.host.dataOf(object);
    const dent = this.dents.get(object);
    return raycastMesh(
      dent ? (dent.physics ??= dentedPhysicsMesh(data, dent.offsets)) : data.physics,
      origin,
      direction,
    );
  }

  /** Demolished metal leaves only chips: its hulls are not a shape worth drawing. */
  pieces(): [] {
    return [];
  }

  /** Part of the way back to rest stretches no edge more than it was. */
  repaired(object: number, amount: number): void {
    const dent = this.dents.get(object);
    if (dent && amount > 0) this.replace(object, amount < 1 ? dent.offsets.map((x) => x * (1 - amount)) : undefined);
  }

  dent(object: number): number {
    const dent = this.dents.get(object);
    return dent ? deepestDent(this.host.dataOf(object), dent.offsets) : 0;
  }

  record(object: number): Float32Array | undefined {
    const offsets = this.dents.get(object)?.offsets;
    // One that was struck in this tick has not moved yet.
    return offsets?.some((offset) => offset !== 0) ? offsets.slice() : undefined;
  }

  restore(object: number, entry: Float32Array | undefined): void {
    const { skeleton, travel } = this.host.dataOf(object);
    const within = (offset: number, i: number): boolean => Math.abs(offset) <= 2 * travel[i % 3];
    if (entry && !(entry.length === skeleton.positions.length && entry.every(within))) {
      const { id } = this.host.structure.scene.objects[object];
      throw new InputError(
        `the dents of "${id}" do not fit its skeleton. Use a record that was saved from this level.`,
      );
    }
    if (entry || this.dents.has(object)) this.replace(object, entry?.slice());
  }

  takeChanged(): readonly number[] {
    if (this.changed.size === 0) return NONE;
    const objects = [...this.changed];
    this.changed.clear();
    return objects;
  }

  checkpoint(): [object: number, motion: Motion][] {
    return Array.from(this.moving, ([object, { motion }]) => [object, structuredClone(motion)]);
  }

  resume(checkpoint: unknown): void {
    for (const [object, motion] of structuredClone(checkpoint as [number, Motion][])) {
      const dent = this.dentOf(object);
      this.dents.set(object, dent);
      this.moving.set(object, new Denting(this.host.dataOf(object), dent.offsets, motion));
    }
  }

  private dentOf(object: number): Dent {
    return this.dents.get(object) ?? { offsets: new Float32Array(this.host.dataOf(object).skeleton.positions.length) };
  }

  private replace(object: number, offsets: Float32Array | undefined): void {
    if (offsets) this.dents.set(object, { offsets });
    else this.dents.delete(object);
    this.changed.add(object);
    this.freeze(object);
  }

  private freeze(object: number): void {
    this.moving.delete(object);
    if (this.dents.get(object)?.offsets.every((offset) => offset === 0)) this.dents.delete(object);
    const offsets = this.dents.get(object)?.offsets;
    this.host.reshape(this.partOf(object), offsets && dentedHulls(this.host.dataOf(object), offsets));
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

  private partOf(object: number): number {
    return this.host.structure.scene.objects[object].firstPart;
  }
}

const NONE: readonly number[] = [];
