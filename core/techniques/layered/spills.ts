import { applyPose, rotate, unapplyPose, conjugate } from '../../geometry/pose.ts';
import { scale, type Vec3 } from '../../geometry/vector.ts';
import { SHOT_DAMAGE, type BehaviourHost, type Blow } from '../behaviour.ts';
import { collapseBlow } from '../collapse-blow.ts';
import type { LayeredData } from './data.ts';

/** Less damage than this, in joules, does not hole a bag. */
export const HOLED = SHOT_DAMAGE / 4;
export const PUFFS_A_SECOND = 15;
/** In m/s. */
export const SPILL_SPEED = 0.5;

/** A holed bag loses sand until it bursts. Its damage is all the state there is, so the damage record has it. */
export class Spills {
  private readonly host: BehaviourHost<LayeredData>;
  /** In rising order, so that a restored world bursts them in the same order. */
  private spilling: number[] = [];
  /** Where the sand comes out, in asset space. Only drawn. */
  private readonly holes = new Map<number, { point: Vec3; outward: Vec3 }>();

  constructor(host: BehaviourHost<LayeredData>) {
    this.host = host;
  }

  hole(bag: number, blow: Blow): void {
    if (!this.isHoled(bag)) return;
    const pose = this.host.poseOf(bag);
    const outward = rotate(conjugate(pose.rotation), scale(blow.direction, -SPILL_SPEED));
    this.holes.set(bag, { point: unapplyPose(pose, blow.point), outward });
    this.start([bag]);
  }

  /** Finds the holed bags of a scene whose damage was restored. */
  recover(): void {
    const { structure } = this.host;
    structure.scene.objects.forEach((_, object) => {
      const asset = structure.assetOfObject(object);
      if (asset.technique === 'layered' && this.host.dataOf(object).spillSeconds !== undefined)
        this.start(structure.partsOf(object).filter((bag) => this.isHoled(bag)));
    });
  }

  step(): void {
    if (this.spilling.length === 0) return;
    const { host } = this;
    const { structure } = host;
    for (const bag of this.spilling) if (!this.isHoled(bag)) this.holes.delete(bag);
    this.spilling = this.spilling.filter((bag) => this.isHoled(bag));
    for (const bag of this.spilling) {
      const { spillSeconds = 1 } = host.dataOf(structure.objectOf[bag]);
      const rate = Math.max(structure.strengthOf(bag) - SHOT_DAMAGE, HOLED) / spillSeconds;
      const puffsAt = (damage: number): number => Math.floor((damage / rate) * PUFFS_A_SECOND);
      const hole = this.holes.get(bag);
      if (hole && puffsAt(structure.damage[bag] + rate * host.timeStep) > puffsAt(structure.damage[bag])) {
        const pose = host.poseOf(bag);
        host.puff(bag, applyPose(pose, hole.point), rotate(pose.rotation, hole.outward), 4);
      }
      host.damage(bag, { ...collapseBlow(host, bag, SPILL_SPEED), damage: rate * host.timeStep });
    }
  }

  private isHoled(bag: number): boolean {
    const { structure } = this.host;
    return !structure.isBroken(bag) && structure.damage[bag] >= HOLED;
  }

  private start(bags: readonly number[]): void {
    this.spilling = [...new Set([...this.spilling, ...bags])].sort((a, b) => a - b);
  }
}
