import { BondKind, GROUND } from '../structure/bonds.ts';
import { BROKEN, STANDING } from '../structure/holders.ts';
import { Trait } from '../structure/parts.ts';
import type { Structure } from '../structure/structure.ts';
import { NO_PATH, SupportSearch } from '../structure/support.ts';
import type { CollapseCause } from '../techniques/behaviour.ts';
import type { Island, Islands } from './islands.ts';

export interface CollapseListener {
  /** A crumbling part has lost its support, and must break. */
  crumble(part: number): void;
  /** Parts that were standing now have these holders. */
  fell(parts: readonly number[], cause: CollapseCause): void;
  /** Before an island's body is changed or removed. */
  changing(island: Island): void;
}

/** After bonds are cut, works out what falls and how islands split. */
export class Collapse {
  readonly search: SupportSearch;
  private readonly structure: Structure;
  private readonly islands: Islands;
  private readonly listener: CollapseListener;
  /** Standing parts that have lost a bond, in order, and islands that have lost a bond or a part. */
  private loosened: { part: number; cause: CollapseCause }[] = [];
  private readonly cracked = new Set<number>();

  constructor(structure: Structure, islands: Islands, listener: CollapseListener) {
    this.structure = structure;
    this.islands = islands;
    this.listener = listener;
    this.search = new SupportSearch(structure);
    this.search.depths.forEach((depth, part) => depth === NO_PATH && this.loosen(part, 'unsupported'));
  }

  get isSettled(): boolean {
    return this.loosened.length === 0 && this.cracked.size === 0;
  }

  cut(bond: number, cause: CollapseCause): void {
    const { structure } = this;
    if (structure.cut[bond]) return;
    structure.setCut(bond, true);
    this.loosen(structure.bondA[bond], cause);
    if (structure.bondKinds[bond] === BondKind.weld) this.loosen(structure.bondB[bond], cause);
  }

  /** Has the part's support, or its island, looked at again. */
  loosen(part: number, cause: CollapseCause): void {
    const holder = part === GROUND ? BROKEN : this.structure.holders[part];
    if (holder === STANDING) this.loosened.push({ part, cause });
    else if (holder >= 0) this.cracked.add(holder);
  }

  /** For a replica, which is told what falls. */
  forget(): void {
    this.loosened = [];
    this.cracked.clear();
  }

  settle(): void {
    while (!this.isSettled) {
      for (const id of [...this.cracked].sort((a, b) => a - b)) this.split(this.islands.all[id]!);
      this.cracked.clear();
      // The last cut comes first, since it is the one that names the cause.
      const loosened = this.loosened.reverse();
      this.loosened = [];
      this.search.beginRound();
      const falls = new Map<CollapseCause, number[][]>();
      for (const { part, cause } of loosened) {
        const fallen = this.drop(this.search.unsupportedFrom(part));
        if (fallen.length > 0) (falls.get(cause) ?? falls.set(cause, []).get(cause)!).push(fallen);
      }
      for (const [cause, parts] of falls) this.listener.fell(parts.flat(), cause);
    }
  }

  private drop(unsupported: readonly number[]): number[] {
    if (unsupported.length === 0) return [];
    const { structure } = this;
    const crumbles = (part: number): boolean =>
      Boolean(structure.traits[part] & Trait.crumbling) && !structure.isUnbreakable(part);
    for (const part of unsupported.filter(crumbles)) this.listener.crumble(part);
    const groups = this.search.weldedGroups(unsupported.filter((part) => !structure.isBroken(part)));
    return this.release(groups, STANDING).flatMap((island) => island.parts);
  }

  /** The largest group keeps the island's body. */
  private split(island: Island): void {
    const { structure } = this;
    this.listener.changing(island);
    const groups = this.search.weldedGroups(island.parts.filter((part) => structure.holders[part] === island.id));
    this.release(groups.slice(1), island.id, island);
    this.islands.shed(island);
  }

  /** Makes an island of each group, with the cladding that has nothing else to hang on. */
  private release(groups: readonly number[][], from: number, parent?: Island): Island[] {
    const { structure } = this;
    const { holders, bondKinds, bondA, bondB, cut } = structure;
    const ids = this.islands.freeIds(groups.length);
    groups.forEach((group, index) => group.forEach((part) => structure.setHolder(part, ids[index])));
    const staysBehind = (tile: number): boolean =>
      structure.bedrock[tile] === 1 ||
      structure.bondsOf(tile).some((bond) => !cut[bond] && holders[bondB[bond]] === from);
    groups.forEach((group, index) => {
      // Cladding joins the end of the group, so its other bonds are cut in their turn.
      for (const part of group) {
        for (const bond of structure.bondsOf(part)) {
          if (cut[bond]) continue;
          const other = structure.across(bond, part);
          if (
            bondKinds[bond] === BondKind.cladding &&
            bondA[bond] === other &&
            holders[other] === from &&
            !staysBehind(other)
          ) {
            structure.setHolder(other, ids[index]);
            group.push(other);
          } else if (other === GROUND || holders[other] !== ids[index] || bondKinds[bond] === BondKind.bearing) {
            structure.setCut(bond, true);
            if (other !== GROUND && holders[other] === STANDING) this.loosen(other, 'unsupported');
          }
        }
      }
    });
    return groups.map((group, index) => this.islands.create(ids[index], group, parent?.body));
  }
}
