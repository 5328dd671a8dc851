import { boundsSize } from '../../../geometry/bounds.ts';
import { cosDegrees } from '../../../geometry/portable-math.ts';
import { conjugate, multiplyRotations, NO_ROTATION } from '../../../geometry/pose.ts';
import { addScaled, dot, length, subtract, ZERO } from '../../../geometry/vector.ts';
import { groupBy } from '../../../group-by.ts';
import { rotationOf } from '../../../physics/body.ts';
import { assetBounds } from '../../../structure/asset-trees.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../../structure/holders.ts';
import { ductilityOf } from '../../../structure/materials.ts';
import { budgetsOf } from '../../../structure/scene.ts';
import { weakerEnd } from '../../../structure/stress/verdict.ts';
import type { Island } from '../../state/islands.ts';
import { barOf, type Joint } from '../../state/joints.ts';
import type { State } from '../../state/state.ts';

/**
 * What is left across a crack: the slack in metres, the share of the section's strength that it keeps against pulling
 * and against bending, and the cosine of half the angle at which it parts. A hundredth of reinforced concrete is steel.
 */
const HOLDS = {
  hangs: { length: 0.15, pulling: 1 / 3, bending: 0.03, parting: 0 },
  bends: { length: 0.04, pulling: 0.3, bending: 0.5, parting: cosDegrees(25 / 2) },
  yields: { length: 0.04, pulling: 0.8, bending: 0.8, parting: cosDegrees(70 / 2) },
};
/** Fibres snap sooner than metal, which is tougher than this, in J/m³. */
const METAL = 1e6;
/** No new bars are made while this many hold moving bodies, as a share of the budget of colliders. */
const BUDGET_SHARE = 0.08;
/** A crack longer than this holds at two places, so that a slab swings and does not twirl, in metres. */
const LONG_CRACK = 1.5;
const MOST_CRACKS = 4000;

/** Ties the two sides of a crack together, once they have come apart, in the materials that hang or bend. */
export class Bars {
  /** Cracked bonds whose ends are still one body. */
  cracks = new Set<number>();
  private readonly state: State;

  constructor(state: State) {
    this.state = state;
  }

  crack(bond: number): void {
    const { structure } = this.state;
    const isDuctile = (part: number): boolean =>
      part === GROUND || ductilityOf(structure.materialOf(part)) !== 'brittle';
    if (this.cracks.size < MOST_CRACKS && isDuctile(structure.bondA[bond]) && isDuctile(structure.bondB[bond]))
      this.cracks.add(bond);
  }

  /** After support has been settled. */
  tie(): void {
    const { state, cracks } = this;
    const { holders, bondA, bondB, cut } = state.structure;
    const holderOf = (part: number): number => (part === GROUND ? STANDING : holders[part]);
    const isOver = (a: number, b: number): boolean => holderOf(a) === BROKEN || holderOf(b) === BROKEN;
    for (const bar of state.bars) if (isOver(bar.a, bar.b) || holderOf(bar.a) === holderOf(bar.b)) state.tear(bar);
    const opened: number[] = [];
    for (const bond of cracks) {
      const isLive = cut[bond] && !isOver(bondA[bond], bondB[bond]);
      if (isLive && holderOf(bondA[bond]) === holderOf(bondB[bond])) continue;
      cracks.delete(bond);
      if (isLive) opened.push(bond);
    }
    const sidesOf = (bond: number): string =>
      [holderOf(bondA[bond]), holderOf(bondB[bond])].sort((a, b) => a - b).join();
    const moving = state.bars.filter(({ a, b }) => state.islandOf(a)?.body.awake || state.islandOf(b)?.body.awake);
    const bars = [...groupBy(opened, sidesOf).values()].flatMap((bonds) => this.barsAcross(bonds, true));
    const room = Math.max(BUDGET_SHARE * budgetsOf(state.scene).colliders - moving.length, 0);
    for (const bar of bars.sort((a, b) => b.strength - a.strength).slice(0, room)) state.tie(bar);
  }

  /** Parts those that have been bent too far. */
  bend(): void {
    const { state } = this;
    for (const bar of state.bars) {
      const [a, b] = [bar.a, bar.b]
        .map((part) => state.islandOf(part)?.body)
        .map((body) => (body ? rotationOf(body.state) : NO_ROTATION));
      if (Math.abs(multiplyRotations(conjugate(a), b)[3]) < bar.parting!) state.tear(bar);
    }
  }

  /** Lets go of those whose ends both lie on something: they hold nothing up, and would only fight the contacts. */
  slacken(isLying: (island: Island) => boolean): void {
    const { state } = this;
    for (const bar of state.bars) {
      const ends = [bar.a, bar.b].flatMap((part) => state.islandOf(part) ?? []).filter(({ body }) => body.awake);
      if (ends.length > 0 && ends.every(isLying)) state.tear(bar);
    }
  }

  private barsAcross(bonds: readonly number[], mayDivide: boolean): Joint[] {
    const { structure } = this.state;
    const patches = bonds.map((bond) => structure.patchOf(bond));
    const area = patches.reduce((sum, patch) => sum + patch.area, 0);
    const point = patches.reduce((sum, patch) => addScaled(sum, patch.centroid, patch.area / area), ZERO);
    const offsets = patches.map(({ centroid }) => subtract(centroid, point));
    const order = [...bonds.keys()].sort((a, b) => length(offsets[a]) - length(offsets[b]));
    const farthest = offsets[order.at(-1)!];
    if (mayDivide && length(farthest) > LONG_CRACK / 2) {
      const halves = groupBy(order, (at) => dot(offsets[at], farthest) > 0);
      return [...halves.values()].flatMap((half) =>
        this.barsAcross(
          half.map((at) => bonds[at]),
          false,
        ),
      );
    }
    const bond = bonds[order[0]];
    const material = structure.materialOf(weakerEnd(structure, bond));
    const holds =
      ductilityOf(material) === 'hangs' ? HOLDS.hangs : material.toughness < METAL ? HOLDS.bends : HOLDS.yields;
    const whole = area * structure.bondLimit(bond, 'tension');
    const thickness = Math.min(...boundsSize(assetBounds(structure.assetOf(structure.bondA[bond]))), Math.sqrt(area));
    const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
    return [
      barOf([
        a,
        b,
        ...point,
        holds.length,
        holds.pulling * whole,
        (holds.bending * whole * thickness) / 6,
        holds.parting,
      ]),
    ];
  }
}
