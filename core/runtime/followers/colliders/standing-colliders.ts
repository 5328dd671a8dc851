import { poseBounds, unite, type Bounds } from '../../../geometry/bounds.ts';
import { invertPose } from '../../../geometry/pose.ts';
import type { Physics } from '../../../physics/physics.ts';
import { objectTree, partLayout, partTree } from '../../../structure/asset-trees.ts';
import type { DirtySet } from '../../../structure/dirty-set.ts';
import { STANDING } from '../../../structure/holders.ts';
import { isFramed } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import { GroundColliders } from './ground-colliders.ts';
import { exactCost, type ColliderSet, type PartColliders } from './part-colliders.ts';
import { sheetsOf } from './sheets.ts';
import { countSolids } from './solids.ts';
import { EVERYWHERE, Zones } from './zones.ts';

export interface StandingState {
  /** Of the objects that a zone has reached, the one that was needed longest ago first. */
  readonly sets: Map<number, ColliderSet>;
  /** Which parts the sets show. */
  readonly shown: Uint8Array;
  /** Parts whose shape has changed since. */
  readonly reshaped: Set<number>;
  /** Objects with a changed shape, which may lie anywhere, and so are always covered. */
  readonly dented: Set<number>;
  /** Objects that were last damaged in a collapse, oldest first. */
  readonly rough: Set<number>;
}

interface StandingOptions {
  readonly isAlwaysExact?: boolean;
  /** Once new zones have had this many colliders in one update, the others wait for the next. */
  readonly mostAStep?: number;
}

/** Where more parts than this leave in one update, their holes are made rough. */
const MOST_EXACT = 60;
/** A rough object that is shot is made exact again, if that takes no more colliders than this. */
const MOST_REFINED = 600;
/** Outside a collapse, a roof turns rough only where this many of its parts are needed at once. */
const MOST_WHEN_CALM = 250;
/** An object whose parts merge has few colliders, so more zones than this on it are searched as one. */
const FEW_ZONES = 4;
/** With more fixed colliders than this, those that no zone is near are taken away again. */
const MOST_KEPT = 400;

/**
 * The fixed colliders of one physics world: the ground, scenery, and whatever is standing within its zones. Rapier's
 * step costs more for every collider that it holds, so the rest have none.
 */
export class StandingColliders {
  readonly zones = new Zones();
  readonly ground: GroundColliders;
  private state: StandingState;
  private readonly structure: Structure;
  private readonly colliders: PartColliders;
  private readonly changes: DirtySet;
  private readonly isAlwaysExact: boolean;
  private readonly mostAStep: number;
  /** How many of a roof's own hulls this update may make. */
  private mostAtOnce = MOST_WHEN_CALM;

  constructor(
    structure: Structure,
    physics: Physics,
    colliders: PartColliders,
    { isAlwaysExact = false, mostAStep = Infinity }: StandingOptions = {},
  ) {
    const { scene } = structure;
    this.structure = structure;
    this.colliders = colliders;
    this.isAlwaysExact = isAlwaysExact;
    this.mostAStep = mostAStep;
    this.changes = structure.watch();
    this.ground = new GroundColliders(structure, physics, colliders);
    this.state = {
      sets: new Map(),
      shown: new Uint8Array(structure.partCount).map((_, part) => Number(structure.holders[part] === STANDING)),
      reshaped: new Set(),
      dented: new Set(),
      rough: new Set(),
    };
    // Now, or the first shot at each asset, and the first fall of each roof, would wait for them.
    for (const asset of scene.assets) {
      partLayout(asset);
      if (isFramed(asset.parts)) sheetsOf(asset);
    }
  }

  reshape(part: number): void {
    this.state.reshaped.add(part);
    this.state.dented.add(this.structure.objectOf[part]);
    this.changes.add(part);
  }

  /** Catches up with the structure and the zones, before a step. By default, large changes are rough. In a crowd, what is rough stays so. */
  update(isRough?: boolean, isCrowd = false): void {
    this.mostAtOnce = isRough || isCrowd ? MOST_EXACT : MOST_WHEN_CALM;
    if (this.changes.size > 0) this.catchUp(this.isAlwaysExact ? false : isRough, isCrowd);
    if (this.zones.state.fresh.length === 0) return;
    const tree = objectTree(this.structure.scene);
    const reached = new Map<number, Bounds[]>();
    for (const zone of this.zones.state.fresh.splice(0))
      for (const object of tree.overlapping(zone))
        (reached.get(object) ?? reached.set(object, []).get(object)!).push(zone);
    const most = this.colliders.owners.size + this.mostAStep;
    const waiting = new Set<Bounds>();
    for (const [object, zones] of reached) {
      if (this.colliders.owners.size < most) this.cover(object, zones);
      else for (const zone of zones) waiting.add(zone);
    }
    this.zones.state.fresh = [...waiting];
    this.thin();
  }

  private catchUp(isRough: boolean | undefined, isCrowd: boolean): void {
    const { structure, colliders } = this;
    const { sets, shown, reshaped, rough } = this.state;
    const gone: number[] = [];
    const mended = new Set<number>();
    for (const part of this.changes.take()) {
      const standing = Number(structure.holders[part] === STANDING);
      if (standing > shown[part]) mended.add(structure.objectOf[part]);
      else if (standing < shown[part] || (standing && reshaped.has(part))) gone.push(part);
      shown[part] = standing;
    }
    reshaped.clear();
    const losses = structure.groupByObject(gone);
    const isLarge = isRough ?? gone.length > MOST_EXACT;
    for (const object of new Set([...losses.keys(), ...mended])) {
      const set = sets.get(object);
      const zones = structure.standingCounts[object] === 0 ? [] : this.zonesOver(object);
      const roughen = isLarge || (isCrowd && rough.has(object));
      if (roughen) rough.add(object);
      else rough.delete(object);
      if (zones.length === 0) this.forget(object);
      else if (set && !roughen && !set.rough && !mended.has(object)) colliders.update(set, losses.get(object)!);
      else this.layOut(object, isRough);
      if (zones.length > 0) this.cover(object, zones);
    }
  }

  private zonesOver(object: number): Bounds[] {
    return this.state.dented.has(object) ? [EVERYWHERE] : this.zones.over(this.structure.scene.objects[object].bounds);
  }

  private layOut(object: number, mustBeRough = false): ColliderSet {
    const { structure, colliders } = this;
    const { sets, rough } = this.state;
    const members = this.membersOf(object);
    const mayBeRough = !this.isAlwaysExact && members.length < structure.assetOfObject(object).parts.count;
    const isRough =
      mustBeRough ||
      (mayBeRough && exactCost(structure, members) > (rough.has(object) ? MOST_EXACT / 2 : MOST_REFINED));
    if (isRough) rough.add(object);
    const set = sets.get(object) ?? colliders.create(object, STANDING);
    colliders.layOut(set, members, isRough);
    sets.set(object, set);
    return set;
  }

  private cover(object: number, zones: readonly Bounds[]): void {
    if (this.structure.standingCounts[object] === 0) return;
    const { sets } = this.state;
    const set = sets.get(object) ?? this.layOut(object);
    sets.delete(object);
    sets.set(object, set);
    const intoAsset = invertPose(this.structure.scene.objects[object].pose);
    const isMerged = zones.length > FEW_ZONES && countSolids(this.structure.assetOfObject(object)) > 0;
    const boxes = (isMerged ? [zones.reduce(unite)] : zones).map((zone) => poseBounds(intoAsset, zone));
    if (zones[0] !== EVERYWHERE && this.isTooDear(set, boxes)) {
      this.layOut(object, true);
      return this.cover(object, this.zonesOver(object));
    }
    for (const box of boxes) this.colliders.cover(set, box);
  }

  /** A roof has a hull for each tile and timber, and wreckage that comes near would ask for hundreds at once. */
  private isTooDear(set: ColliderSet, boxes: readonly Bounds[]): boolean {
    const asset = this.structure.assetOfObject(set.object);
    if (set.rough || this.isAlwaysExact || !isFramed(asset.parts)) return false;
    const { leaves } = partLayout(asset);
    const rows = new Set(boxes.flatMap((box) => partTree(asset).overlapping(box)));
    return [...rows].filter((row) => !set.colliders.has(leaves[row])).length > this.mostAtOnce;
  }

  private forget(object: number): void {
    const set = this.state.sets.get(object);
    if (set) this.colliders.remove(set);
    this.state.sets.delete(object);
  }

  /** Looks at one set, so that no step takes many away. */
  private thin(): void {
    const { sets } = this.state;
    if (sets.size === 0 || this.colliders.owners.size <= MOST_KEPT) return;
    const [[object, set]] = sets;
    if (this.zonesOver(object).length === 0) return this.forget(object);
    sets.delete(object);
    sets.set(object, set);
  }

  /** Makes the oldest rough object exact. */
  refine(): void {
    const { rough, sets } = this.state;
    for (const object of rough) {
      rough.delete(object);
      if (!sets.get(object)?.isJagged) continue;
      this.colliders.layOut(sets.get(object)!, this.membersOf(object), false);
      return this.cover(object, this.zonesOver(object));
    }
  }

  /** Stops following the structure. */
  dispose(): void {
    this.structure.unwatch(this.changes);
  }

  save() {
    return { ...this.state, sceneries: this.ground.sceneries, zones: this.zones.state, pending: this.changes.peek() };
  }

  load({ pending, sceneries, zones, ...state }: ReturnType<StandingColliders['save']>): void {
    this.state = state;
    this.ground.sceneries = sceneries;
    this.zones.state = zones;
    this.changes.take();
    for (const part of pending) this.changes.add(part);
  }

  private membersOf(object: number): number[] {
    const { structure } = this;
    return structure.partsOf(object).filter((part) => structure.holders[part] === STANDING);
  }
}
