import { conjugate, rotate } from '../../../geometry/pose.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import { memoize } from '../../../memoize.ts';
import { rotationOf, SPIN, vectorOf } from '../../../physics/body.ts';
import type { Asset } from '../../../structure/asset.ts';
import { BondKind, GROUND } from '../../../structure/bonds.ts';
import { STANDING } from '../../../structure/holders.ts';
import { GRAVITY, isGlass } from '../../../structure/materials.ts';
import { Trait } from '../../../structure/parts.ts';
import { budgetsOf } from '../../../structure/scene.ts';
import { WORST_SHARE } from '../../../structure/stress/assembly-solver.ts';
import { ClusterModel } from '../../../structure/stress/cluster-model.ts';
import { onBearer, type Load } from '../../../structure/stress/loads.ts';
import type { Failures } from '../../../structure/stress/stress-system.ts';
import { judge, weakerEnd, type Verdict } from '../../../structure/stress/verdict.ts';
import type { Structure } from '../../../structure/structure.ts';
import { collapseBlow } from '../../../techniques/collapse-blow.ts';
import type { Island } from '../../state/islands.ts';
import { Effort } from '../../state/pace.ts';
import type { Rules } from '../rules.ts';

/** The share of the stress budget that goes to islands and to blows, and how many seconds' worth they may owe. */
const BUDGET_SHARE = 0.28;
const MOST_DEBT = 0.035;
/** A blow on what stands is felt by this many parts around it; the rest holds still. */
const BLOW_REGION = 700;
const REGION_CLUSTERS = 40;
/** Past this overload, a blow tears through the bars as well. */
const CLEAN_BREAK = 6;
const CRUSH_SPEED = 2;

/** With `energy`, in joules, loads are a blow. Nothing fails unless a seam is past `threshold` of its limit. */
export interface Strain {
  readonly energy?: number;
  readonly threshold?: number;
}

/** Solves the stress in islands, and round a blow on what stands, at once and on clusters. Breaks what fails. */
export class Cracking {
  /** Operations that may be spent. */
  credit = 0;
  private readonly rules: Rules;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  /** After each step of physics. */
  renew(): void {
    const rate = BUDGET_SHARE * 1e6 * budgetsOf(this.rules.state.scene).stress;
    // The more there is to move, the less of the frame is left to solve in.
    const share = clamp(1 - 4 * this.rules.crowding.share, 0.4, 1);
    this.credit = Math.min(this.credit + share * rate * this.rules.state.pace.stepSeconds, (rate * MOST_DEBT) / 2);
  }

  /** Blows may run into debt, since they cannot wait. */
  canAfford(isBlow: boolean): boolean {
    return this.credit > (isBlow ? -MOST_DEBT * BUDGET_SHARE * 1e6 * budgetsOf(this.rules.state.scene).stress : 0);
  }

  /** In a crowd, small pieces stay whole. */
  canCrack({ parts, objects, inertia }: Island): boolean {
    const { structure, crowding } = this.rules;
    if (inertia.mass < crowding.leastMass) return false;
    const isStressed = (object: number): boolean =>
      !structure.scene.objects[object].unbreakable && hasStressedParts(structure.assetOfObject(object));
    return parts.length > 1 && objects.some(isStressed);
  }

  /** Under these loads and the inertia that balances them. */
  crackIsland(island: Island, loads: readonly Load[], foci: readonly Vec3[], strain: Strain): Verdict {
    const { structure, crowding } = this.rules;
    const parts = island.parts.filter(
      (part) => structure.holders[part] === island.id && !(structure.traits[part] & Trait.cladding),
    );
    if (parts.length < 2) return NO_VERDICT;
    // In a crowd, things fall in larger pieces.
    const count =
      Math.min(Math.max(2.5 * Math.sqrt(parts.length), 16), 40) * clamp(1.6 - 1.3 * crowding.share, 0.35, 1);
    const model = new ClusterModel(structure, parts, { count, foci, reach: island.reach / 2 }, true);
    const { body } = island;
    const spin = rotate(conjugate(rotationOf(body.state)), vectorOf(body.state, SPIN));
    const borne = loads.flatMap((load) => onBearer(structure, load) ?? []);
    return this.crack(model, model.balancedLoadsOf(borne, spin), strain);
  }

  crackStanding(loads: readonly Load[], point: Vec3, energy: number): Verdict {
    const { structure } = this.rules;
    const parts = standingAround(
      structure,
      loads.map(({ part }) => part),
    );
    if (parts.length === 0) return NO_VERDICT;
    const model = new ClusterModel(structure, parts, { count: REGION_CLUSTERS, foci: [point], reach: 1 }, false);
    return this.crack(model, model.loadsOf(loads, GRAVITY), { energy });
  }

  /** `hangs` says whether bars are left across the cracks. */
  fail({ cracked, crushed }: Failures, hangs: boolean): void {
    const { rules } = this;
    const { structure, state } = rules;
    const crush = (part: number): void => rules.shatter(part, collapseBlow(rules, part, CRUSH_SPEED), 'stress');
    for (const part of crushed.filter((bond) => !structure.cut[bond]).map((bond) => weakerEnd(structure, bond)))
      crush(part);
    for (const bond of cracked) {
      if (structure.cut[bond]) continue;
      state.cut(bond, 'stress');
      if (hangs) rules.bars.crack(bond);
      // Glass does not stay whole with a crack in it.
      for (const part of [structure.bondA[bond], structure.bondB[bond]])
        if (part !== GROUND && isGlass(structure.materialOf(part))) crush(part);
    }
  }

  private crack(model: ClusterModel, loads: Float64Array, { energy, threshold = 1 }: Strain): Verdict {
    // Where the clusters form no ring, the first crack parts them, and so relieves the rest.
    const together = model.seams.length < model.count ? 1 : WORST_SHARE;
    const trial =
      energy === undefined ? { threshold, together, rounds: 5 } : { threshold, together: 0, rounds: 3, energy };
    const verdict = judge(this.rules.structure, model, loads, trial);
    this.credit -= verdict.operations;
    this.rules.state.pace.spend(Effort.operation * verdict.operations);
    this.fail(verdict, energy === undefined || verdict.worst < CLEAN_BREAK);
    return verdict;
  }
}

const NO_VERDICT: Verdict = { cracked: [], crushed: [], worst: 0, hot: [], spent: 0, operations: 0 };

const hasStressedParts = memoize(({ parts }: Asset) => parts.traits.some((traits) => traits & Trait.stressed));

/** The standing parts that are the fewest bonds from these, in rising order. None where no bond there could fail. */
function standingAround(structure: Structure, seeds: readonly number[]): Int32Array {
  const { bondStarts, bondsOfParts, cut, bondKinds, bedrock, holders, traits } = structure;
  const found = new Set(seeds.filter((part) => holders[part] === STANDING && !bedrock[part]));
  let isStressed = false;
  for (const part of found) {
    isStressed ||= Boolean(traits[part] & Trait.stressed);
    if (found.size >= BLOW_REGION) break;
    for (let at = bondStarts[part]; at < bondStarts[part + 1]; at++) {
      const bond = bondsOfParts[at];
      const other = structure.across(bond, part);
      if (!cut[bond] && other !== GROUND && !bedrock[other] && bondKinds[bond] !== BondKind.cladding) found.add(other);
    }
  }
  return new Int32Array(isStressed ? found : []).sort();
}
