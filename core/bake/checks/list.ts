import type { Problem } from '../../level/level.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import { floating } from './floating.ts';
import { overBudget } from './over-budget.ts';
import { overlapping } from './overlapping.ts';
import { overstressed } from './overstressed.ts';
import { strayBlobs } from './stray-blobs.ts';

type Finding = Pick<Problem, 'message' | 'object'>;

/** By the code of their problems. */
const CHECKS: Readonly<Record<string, (structure: Structure) => Finding[]>> = {
  floating,
  overstressed,
  overlapping,
  'over-budget': overBudget,
  'stray-blob': strayBlobs,
};

/** What a designer would want to know before Play. All are warnings: a level may be meant to fall. */
export function checkScene(scene: BakedScene): Problem[] {
  const structure = new Structure(scene);
  return Object.entries(CHECKS).flatMap(([code, check]) =>
    check(structure).map((finding): Problem => ({ severity: 'warning', code, ...finding })),
  );
}
