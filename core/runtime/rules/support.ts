import { poseBounds } from '../../geometry/bounds.ts';
import { add, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { vectorOf, VELOCITY } from '../../physics/body.ts';
import { BondKind, GROUND } from '../../structure/bonds.ts';
import { STANDING } from '../../structure/holders.ts';
import { Trait } from '../../structure/parts.ts';
import type { Structure } from '../../structure/structure.ts';
import { NO_PATH, SupportSearch } from '../../structure/support.ts';
import type { CollapseCause } from '../../techniques/behaviour.ts';
import type { Island } from '../state/islands.ts';
import { hungIslands } from '../state/joints.ts';
import type { State } from '../state/state.ts';

/** The dust where a collapse starts: how many clouds at most, and their radius in metres. */
const COLLAPSE_CLOUDS = 6;
const COLLAPSE_DUST = 0.8;

/** After bonds are cut, works out what falls and how islands split. */
export class Support {
  readonly search: SupportSearch;
  private readonly state: State;
  private readonly structure: Structure;
  /** Breaks a crumbling part that has lost its support. */
  private readonly crumble: (part: number) => void;
  /** How much sheathing may come loose at once. */
  private readonly room: () => number;
  /** Until the first settling, in which what was built to hang on a joint comes loose with no collapse. */
  private isStarting = true;
  /** Sheathing that comes loose at the next settling, and the velocity that it gains. */
  private readonly slipping = new Map<number, Vec3>();

  constructor(state: State, crumble: (part: number) => void, room: () => number) {
    this.room = room;
    this.state = state;
    this.structure = state.structure;
    this.crumble = crumble;
    this.search = new SupportSearch(state.structure);
    this.search.depths.forEach((depth, part) => depth === NO_PATH && state.shake(part, 'unsupported'));
  }

  /** Says whether there was anything to settle. */
  settle(): boolean {
    const { shaken, cracked } = this.state;
    const isShaken = shaken.size + cracked.size + this.slipping.size > 0;
    while (shaken.size + cracked.size > 0) this.settleOnce();
    if (this.slipping.size > 0) this.slip();
    this.isStarting = false;
    return isShaken;
  }

  loosen(part: number, velocity: Vec3 = ZERO): void {
    if (!this.structure.isUnbreakable(part) && !this.slipping.has(part)) this.slipping.set(part, velocity);
  }

  /** Sheathing carries nothing, so nothing else falls with it. What there is no room for stays on its frame. */
  private slip(): void {
    const { state, structure, slipping } = this;
    const shaken = [...slipping.keys()].filter((part) => structure.bondsOf(part).some((bond) => !structure.cut[bond]));
    const every = Math.ceil(shaken.length / this.room());
    const held = shaken.filter((_, at) => at % every === 0);
    for (const [holder, parts] of groupBy(held, (part) => structure.holders[part])) {
      const parent = state.islandOf(parts[0]);
      for (const part of parts) for (const bond of structure.bondsOf(part)) state.cut(bond);
      const groups = parts.map((part) => [part]);
      for (const island of this.release(groups, holder, parent))
        state.push(island, add(vectorOf(island.body.state, VELOCITY), slipping.get(island.parts[0])!));
      if (parent) state.shed(parent);
      else this.tellFall(parts, 'unsupported', new Map());
    }
    slipping.clear();
  }

  private settleOnce(): void {
    const { state } = this;
    for (const [id, seeds] of [...state.cracked].sort(([a], [b]) => a - b)) this.split(state.islands[id]!, seeds);
    state.cracked.clear();
    this.search.beginRound();
    const falls = new Map<CollapseCause, number[][]>();
    // The last cut comes first, since it is the one that names the cause.
    const shaken = new Map([...state.shaken].reverse());
    state.shaken.clear();
    for (const [part, cause] of shaken) {
      const fallen = this.drop(this.search.unsupportedFrom(part));
      if (fallen.length > 0) (falls.get(cause) ?? falls.set(cause, []).get(cause)!).push(fallen);
    }
    for (const [cause, groups] of falls) this.tellFall(groups.flat(), cause, shaken);
  }

  private tellFall(parts: readonly number[], cause: CollapseCause, shaken: ReadonlyMap<number, unknown>): void {
    const { state, structure } = this;
    const hung = this.isStarting ? hungIslands(structure, state.joints()) : undefined;
    const fallen = parts.filter(
      (part) => !(structure.traits[part] & Trait.prop) && !hung?.has(structure.holders[part]),
    );
    for (const [object, members] of structure.groupByObject(fallen)) {
      const bounds = poseBounds(state.scene.objects[object].pose, structure.boxOfParts(members));
      state.note({ type: 'fell', object, bounds, cause, standing: structure.standingCounts[object] });
    }
    const torn = fallen.filter((part) => shaken.has(part));
    for (const part of torn.filter((_, index) => index % Math.ceil(torn.length / COLLAPSE_CLOUDS) === 0))
      state.note({
        type: 'puff',
        puff: { part, point: structure.centroidOf(part), velocity: ZERO, chips: 3, radius: COLLAPSE_DUST },
      });
  }

  private drop(unsupported: readonly number[]): number[] {
    if (unsupported.length === 0) return [];
    const { structure } = this;
    const crumbles = (part: number): boolean =>
      Boolean(structure.traits[part] & Trait.crumbling) && !structure.isUnbreakable(part);
    for (const part of unsupported.filter(crumbles)) this.crumble(part);
    const groups = this.search.weldedGroups(unsupported.filter((part) => !structure.isBroken(part)));
    return this.release(groups, STANDING).flatMap((island) => island.parts);
  }

  /** The largest group keeps the island's body. */
  private split(island: Island, seeds: readonly number[]): void {
    const { structure } = this;
    const groups = this.search.groupsCutOff(seeds.filter((part) => structure.holders[part] === island.id));
    this.release(groups, island.id, island);
    this.state.shed(island);
  }

  /** Makes an island of each group, with the cladding that has nothing else to hang on. */
  private release(groups: readonly number[][], from: number, parent?: Island): Island[] {
    const { structure } = this;
    const { holders, bondKinds, bondA, bondB, cut } = structure;
    const ids = this.state.freeIds(groups.length);
    groups.forEach((group, index) => group.forEach((part) => this.state.move(part, ids[index])));
    const staysBehind = (tile: number): boolean =>
      structure.bedrock[tile] === 1 ||
      structure.bondsOf(tile).some((bond) => !cut[bond] && holders[bondB[bond]] === from);
    groups.forEach((group, index) => {
      // Cladding joins the end of the group, so its other bonds are cut in their turn.
      for (const part of group) {
        for (let at = structure.bondStarts[part]; at < structure.bondStarts[part + 1]; at++) {
          const bond = structure.bondsOfParts[at];
          if (cut[bond]) continue;
          const other = structure.across(bond, part);
          if (
            bondKinds[bond] === BondKind.cladding &&
            bondA[bond] === other &&
            holders[other] === from &&
            !staysBehind(other)
          ) {
            this.state.move(other, ids[index]);
            group.push(other);
          } else if (other === GROUND || holders[other] !== ids[index] || bondKinds[bond] === BondKind.bearing) {
            this.state.cut(bond);
            // Where a frame parts, what was nailed across the gap is torn off.
            if (structure.traits[bondA[bond]] & Trait.sheathing) this.loosen(bondA[bond]);
            if (other !== GROUND && holders[other] === STANDING) this.state.shake(other, 'unsupported');
          }
        }
      }
    });
    return groups.map((group, index) => this.state.form(ids[index], group, parent?.body));
  }
}
