import { unapplyPose } from '../../geometry/pose.ts';
import { distance, vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { GRAVITY } from '../../structure/materials.ts';
import type { Behaviour, BehaviourHost, Blow } from '../behaviour.ts';
import { collapseBlow } from '../collapse-blow.ts';
import { partsOfFailedLayer } from './count-rule.ts';
import { Role, type LayeredData } from './data.ts';
import { Spills } from './spills.ts';

/** The speed at which a failing layer spits out its pieces, in m/s. */
export const CRUSH_SPEED = 1.5;
/** A fallen body of this many times a pillar's mass crushes it, once this share of that weight rests on it. */
const CRUSHING_MASS = 3;
const CRUSHING_FORCE = 0.25;

export class LayeredBehaviour implements Behaviour {
  private readonly host: BehaviourHost<LayeredData>;
  private readonly spills: Spills;
  /** A rule is breaking parts, so those breaks need not set it off again. */
  private following = false;

  constructor(host: BehaviourHost<LayeredData>) {
    this.host = host;
    this.spills = new Spills(host);
  }

  struck(part: number, blow: Blow): void {
    if (blow.weight && this.isCrushedBy(this.host.structure.objectOf[part], blow.weight))
      return this.host.shatter(part, blow);
    const role = this.host.structure.roleOf(part);
    const struck = role === Role.tile && blow.cause === 'shot' ? this.tilesAround(part, blow.point) : [part];
    for (const each of struck) this.host.damage(each, blow);
    if (role === Role.bag) this.spills.hole(part, blow);
  }

  broken(part: number, blow: Blow): void {
    if (this.following) return;
    const { host } = this;
    this.following = true;
    if (this.dataOf(part).shatterPieces) {
      for (const other of host.structure.partsOf(host.structure.objectOf[part])) host.shatter(other, blow);
    } else {
      for (const other of partsOfFailedLayer(host.structure, part, this.dataOf(part))) {
        host.shatter(other, collapseBlow(host, other, CRUSH_SPEED), 'count');
      }
    }
    this.following = false;
  }

  private isCrushedBy(object: number, { mass, force }: NonNullable<Blow['weight']>): boolean {
    const { structure } = this.host;
    const { parts } = structure.assetOfObject(object);
    const { tethered, crushable = tethered } = this.host.dataOf(object);
    if (!crushable) return false;
    const { toughness } = structure.scene.objects[object];
    const bearable = CRUSHING_MASS * toughness * parts.masses.reduce((sum, each) => sum + each, 0);
    return mass > bearable && force > CRUSHING_FORCE * GRAVITY * bearable;
  }

  step(): void {
    this.spills.step();
  }

  resume(): void {
    this.spills.recover();
  }

  private dataOf(part: number): LayeredData {
    return this.host.dataOf(this.host.structure.objectOf[part]);
  }

  /** The tile that was hit, then the others of its face, on the same body, that are near the impact. */
  private tilesAround(hit: number, point: Vec3): number[] {
    const { structure } = this.host;
    const { tileCenters, groups, popRadius } = this.dataOf(hit);
    const row = structure.rowOf(hit);
    const impact = unapplyPose(this.host.poseOf(hit), point);
    const tiles = [hit];
    for (let other = 0; 3 * other < tileCenters.length; other++) {
      if (Math.abs(tileCenters[3 * other + 1] - impact[1]) > popRadius) continue;
      if (other === row || groups[other] !== groups[row]) continue;
      if (structure.holders[hit - row + other] !== structure.holders[hit]) continue;
      if (distance(vectorAt(tileCenters, other), impact) <= popRadius) tiles.push(hit - row + other);
    }
    return tiles;
  }
}
