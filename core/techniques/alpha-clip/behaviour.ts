import { boundsAround, boundsCenter, boundsSize } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import { nearestOnConvex } from '../../geometry/convex-queries.ts';
import { applyPose, conjugate, rotate, unapplyPose, type Pose } from '../../geometry/pose.ts';
import type { Random } from '../../geometry/random.ts';
import {
  add,
  addScaled,
  distance,
  normalize,
  scale,
  subtract,
  UP,
  vectorAt,
  type Vec3,
} from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { assetBounds, partTree } from '../../structure/asset-trees.ts';
import { hullAt } from '../../structure/hulls.ts';
import { GRAVITY } from '../../structure/materials.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Behaviour, BehaviourHost, Blow } from '../behaviour.ts';
import { damageEntry, isConsumed, isRazed } from './damage-entry.ts';
import { RESTING_ROW, type AlphaClipData } from './data.ts';

/** A hit on surface in no blob goes to a chunk within this many of the asset's reaches: a tenth of its height. */
const NEAR_REACHES = 5;
const NONE: readonly number[] = [];

export class AlphaClipBehaviour implements Behaviour {
  private readonly host: BehaviourHost<AlphaClipData>;
  private readonly structure: Structure;
  private readonly entries = new Map<number, Float32Array>();
  private readonly changed = new Set<number>();

  constructor(host: BehaviourHost<AlphaClipData>) {
    this.host = host;
    this.structure = host.structure;
  }

  sceneryStruck(object: number, blow: Blow): void {
    const { pose, firstPart } = this.structure.scene.objects[object];
    const asset = this.structure.assetOfObject(object);
    const point = unapplyPose(pose, blow.point);
    let nearest = -1;
    let least = NEAR_REACHES * asset.reach;
    for (const row of partTree(asset).overlapping(boundsAround(point, least))) {
      const gap = distance(point, nearestOnConvex(hullAt(asset.hulls, row), point));
      if (gap >= least || this.structure.isBroken(firstPart + row)) continue;
      nearest = row;
      least = gap;
    }
    if (nearest >= 0) this.host.damage(firstPart + nearest, blow);
  }

  /** A chunk stays whole. One that a demolition takes leaves nothing: the view burns or dissolves it. */
  pieces(part: number): Convex[] | undefined {
    return this.wasConsumed(part) ? [] : undefined;
  }

  /** A chunk sits in a socket, so it must jump out of the building, far enough to clear its own size. */
  launch(part: number, blow: Blow, random: Random): Vec3 {
    const { structure } = this;
    const { pose } = structure.scene.objects[structure.objectOf[part]];
    const middle = applyPose(pose, boundsCenter(assetBounds(structure.assetOf(part))));
    const jump = Math.sqrt(GRAVITY * Math.max(...boundsSize(structure.boxOf(part))));
    const [x, , z] = addScaled(subtract(structure.centroidOf(part), middle), random.direction(), 0.02 * jump * jump);
    const outward = normalize([x, 0, z]);
    if (blow.cause === 'collapse') return scale(outward, random.between(0.5, 0.9) * jump);
    // The way that a shot came in is known to be open.
    const open = blow.cause === 'shot' ? addScaled(scale(outward, 0.5), blow.direction, -1) : outward;
    const way = addScaled(addScaled(normalize(open), UP, 0.5), random.direction(), 0.2);
    return scale(way, random.between(0.9, 1.2) * jump + (blow.blast ? blow.speed / 3 : 0));
  }

  restingPose(part: number): Pose | undefined {
    if (this.wasConsumed(part)) return undefined;
    const { structure } = this;
    const asset = structure.assetOf(part);
    const at = RESTING_ROW * structure.rowOf(part);
    const [x, y, z, ...turn] = this.host.dataOf(structure.objectOf[part]).resting.subarray(at, at + RESTING_ROW);
    const baked: Pose = { position: [x, y, z], rotation: [turn[0], turn[1], turn[2], turn[3]] };

    // It was baked for level ground at the building's base; the real ground may lie higher or lower.
    const { pose, bounds } = structure.scene.objects[structure.objectOf[part]];
    const centre = applyPose(baked, vectorAt(asset.parts.centroids, structure.rowOf(part)));
    const underside = applyPose(pose, [centre[0], assetBounds(asset).min[1], centre[2]]);
    const above = boundsSize(bounds)[1] / 2;
    const drop = this.host.groundDistance(addScaled(underside, UP, above), scale(UP, -1), 100 * above) - above;
    if (drop === Infinity) return baked;
    return { ...baked, position: add(baked.position, rotate(conjugate(pose.rotation), scale(UP, -drop))) };
  }

  demolished(object: number): void {
    const { structure } = this;
    const falls = (part: number): boolean => !structure.isBroken(part) && !structure.isUnbreakable(part);
    const consumed = structure.partsOf(object).map((part) => falls(part) || this.wasConsumed(part));
    this.restore(object, damageEntry(true, consumed));
  }

  razed(object: number): boolean {
    return isRazed(this.entries.get(object));
  }

  repaired(object: number, amount: number): void {
    if (amount === 0 || !this.entries.has(object)) return;
    const { structure } = this;
    const consumed = structure.partsOf(object).map((part) => structure.isBroken(part) && this.wasConsumed(part));
    this.restore(object, damageEntry(false, consumed));
  }

  record(object: number): Float32Array | undefined {
    return this.entries.get(object);
  }

  restore(object: number, entry: Float32Array | undefined): void {
    if (entry && entry.length !== 1 + this.structure.assetOfObject(object).parts.count) {
      throw new InputError(
        `the damage of "${this.structure.scene.objects[object].id}" is for another number of chunks.`,
      );
    }
    if (entry) this.entries.set(object, entry);
    if (entry || this.entries.delete(object)) this.changed.add(object);
  }

  takeChanged(): readonly number[] {
    if (this.changed.size === 0) return NONE;
    const objects = [...this.changed];
    this.changed.clear();
    return objects;
  }

  private wasConsumed(part: number): boolean {
    return isConsumed(this.entries.get(this.structure.objectOf[part]), this.structure.rowOf(part));
  }
}
