import { GROUND } from '../../../structure/bonds.ts';
import type { DirtySet } from '../../../structure/dirty-set.ts';
import { STANDING } from '../../../structure/holders.ts';
import { Trait } from '../../../structure/parts.ts';
import type { BehaviourHost } from '../../behaviour.ts';
import { collapseBlow } from '../../collapse-blow.ts';
import type { Bay, Eave, RoofData } from './data.ts';

/** So many bays come down as one piece. */
const BAYS_TOGETHER = 3;
const SPLINTER_SPEED = 1.5;

/**
 * Brings a slope down where it has lost the wall under it. Stress alone would not: its joints are rigid, where nailed
 * ones turn, so a frame that can stand on two walls would also hang from three.
 */
export class Sagging {
  private readonly host: BehaviourHost<RoofData>;
  /** Each roof, with itself and the objects that it is bonded to. A cut bond is noted at only one of its ends. */
  private readonly roofs: ReadonlyMap<number, readonly number[]>;
  private readonly changes: DirtySet;
  private isStale = false;

  constructor(host: BehaviourHost<RoofData>, roofs: readonly number[]) {
    this.host = host;
    const { structure } = host;
    const touching = (roof: number): number[] =>
      structure
        .partsOf(roof)
        .flatMap((part) => Array.from(structure.bondsOf(part), (bond) => structure.objectOf[structure.bondA[bond]]));
    this.roofs = new Map(roofs.map((roof) => [roof, [...new Set(touching(roof))]]));
    this.changes = host.structure.watch();
  }

  step(): void {
    if (this.changes.size > 0 || this.isStale) this.review();
  }

  /** What it does follows from the state alone, so it has nothing to save. */
  resume(): void {
    this.isStale = true;
  }

  private review(): void {
    const { structure } = this.host;
    const changed = new Set(this.changes.take().map((part) => structure.objectOf[part]));
    for (const [roof, touching] of this.roofs) {
      const { firstPart, unbreakable } = structure.scene.objects[roof];
      if (unbreakable || structure.standingCounts[roof] === 0) continue;
      if (!this.isStale && !touching.some((object) => changed.has(object))) continue;
      for (const eave of this.host.dataOf(roof).eaves!) {
        for (const gap of this.gapsUnder(eave, firstPart)) {
          for (let at = 0; at < gap.length; at += BAYS_TOGETHER)
            this.drop(gap.slice(at, at + BAYS_TOGETHER), firstPart);
        }
      }
    }
    this.isStale = false;
  }

  /** The runs of bays that rest on nothing, and have lost more wall than they can bridge. */
  private gapsUnder({ bays, bridges }: Eave, firstPart: number): Bay[][] {
    const { structure } = this.host;
    const gaps = [{ bays: [] as Bay[], lost: 0 }];
    for (const bay of bays) {
      const seats = structure.bondsOf(firstPart + bay.plate).filter((bond) => structure.isOuterBond(bond));
      if (seats.some((bond) => !structure.cut[bond])) gaps.push({ bays: [], lost: 0 });
      else {
        gaps.at(-1)!.bays.push(bay);
        if (seats.length > 0) gaps.at(-1)!.lost += bay.length;
      }
    }
    return gaps.filter(({ lost }) => lost > bridges).map((gap) => gap.bays);
  }

  /** Its highest joint bends before it parts, so that it swings into the room. */
  private drop(bays: readonly Bay[], firstPart: number): void {
    const { host } = this;
    const { structure } = host;
    const standing = (rows: readonly number[]): number[] =>
      rows.map((row) => firstPart + row).filter((part) => structure.holders[part] === STANDING);
    for (const strut of standing(bays.flatMap(({ struts }) => struts)))
      host.shatter(strut, collapseBlow(host, strut, SPLINTER_SPEED), 'stress');
    const falling = new Set(standing(bays.flatMap(({ plate, carried }) => [plate, ...carried])));
    const holding: number[] = [];
    for (const part of falling) {
      for (const bond of structure.bondsOf(part)) {
        const other = structure.across(bond, part);
        if (structure.cut[bond] || structure.isOuterBond(bond) || other === GROUND) continue;
        if (!falling.has(other) && !(structure.traits[other] & Trait.cladding)) holding.push(bond);
      }
    }
    const heightOf = (bond: number): number => structure.patchOf(bond).centroid[1];
    holding.sort((a, b) => heightOf(b) - heightOf(a)).forEach((bond, rank) => host.crack(bond, rank === 0));
  }
}
