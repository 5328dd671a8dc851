import type { Vec3 } from '../../geometry/vector.ts';
import { GRAVITY } from '../materials.ts';
import type { Structure } from '../structure.ts';
import { WORST_SHARE } from './assembly-solver.ts';
import { ClusterModel } from './cluster-model.ts';
import type { Grading } from './clusters.ts';
import type { Load } from './loads.ts';
import { judge, type Verdict } from './verdict.ts';

/** So few standing parts are solved at once, and exactly. */
export const FEW_PARTS = 100;
/** Clusters in the first look, and in the second, which resolves single parts where the first found the most strain. */
const COARSE = 48;
const FINE = 120;
/** Rigid clusters misjudge a stress by up to about these factors. Past them, a glance is believed. */
const COARSE_ERROR = 3;
const FINE_ERROR = 1.35;
/** A structure that is failing already needs less proof. */
const FAILING_ERROR = 1.25;

export interface Glance extends Verdict {
  /** Nothing is to be learnt from a solve of every part. */
  readonly isExact: boolean;
  /** Something is near its limit at `hot`, which a closer look should follow up. */
  readonly isNear: boolean;
}

/** What is known of an assembly before a glance. */
export interface Suspicion {
  /** Where it was last damaged or loaded, or for a close look where the last found the most strain. In rest space. */
  readonly foci: readonly Vec3[];
  readonly isClose: boolean;
  readonly isFailing: boolean;
  /** No solve of every part will follow, so the glance must decide. */
  readonly isFinal: boolean;
}

/** Judges standing parts, in rising order, within one tick however many they are: on clusters first, and on parts near the limit. */
export function glance(
  structure: Structure,
  parts: readonly number[],
  loads: readonly Load[],
  { foci, isClose, isFailing, isFinal }: Suspicion,
): Glance {
  const look = (grading: Grading, threshold: number, rounds: number): Verdict => {
    const model = new ClusterModel(structure, parts, grading, false);
    return judge(structure, model, model.loadsOf(loads, GRAVITY), {
      threshold,
      together: isFailing ? 0.5 : WORST_SHARE,
      rounds,
    });
  };
  if (parts.length <= FEW_PARTS)
    return { ...look({ count: FEW_PARTS, foci: [], reach: 0 }, 1, isFailing ? 4 : 1), isExact: true, isNear: false };
  if (isClose) {
    const fine = look({ count: FINE, foci, reach: 0.3 }, isFinal || isFailing ? 1.1 : FINE_ERROR, 2);
    return { ...fine, isExact: false, isNear: false };
  }
  const coarse = look({ count: COARSE, foci, reach: 2 }, isFailing ? FAILING_ERROR : COARSE_ERROR, 6);
  return {
    ...coarse,
    isExact: false,
    isNear: coarse.cracked.length + coarse.crushed.length === 0 && coarse.worst > 1 / (2 * COARSE_ERROR),
  };
}
