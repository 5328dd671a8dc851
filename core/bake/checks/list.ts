import type { Problem } from '../../level/level.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import type { Check, CheckOptions } from './check.ts';
import { floating } from './floating.ts';
import { idleJoints } from './idle-joints.ts';
import { overBudget } from './over-budget.ts';
import { overlapping } from './overlapping.ts';
import { overstressed } from './overstressed.ts';
import { shortRopes } from './short-ropes.ts';
import { strayBlobs } from './stray-blobs.ts';
import { strayJoints } from './stray-joints.ts';
import { weakJoints } from './weak-joints.ts';
import { weldedProps } from './welded-props.ts';

/** By the code of their problems. */
const CHECKS: Readonly<Record<string, Check>> = {
  floating,
  overstressed,
  overlapping,
  'over-budget': overBudget,
  'stray-blob': strayBlobs,
  'idle-joint': idleJoints,
  'stray-joint': strayJoints,
  'short-rope': shortRopes,
  'weak-joint': weakJoints,
  'welded-prop': weldedProps,
};

/** What a designer would want to know before Play. All are warnings: a level may be meant to fall. */
export async function checkScene(scene: BakedScene, options: CheckOptions): Promise<Problem[]> {
  const structure = new Structure(scene);
  const problems: Problem[] = [];
  for (const [code, check] of Object.entries(CHECKS)) {
    for (const finding of await check(structure, options)) problems.push({ severity: 'warning', code, ...finding });
  }
  return problems;
}
