import { cornerOfEdit, type EarlierBake, type Level, type Problem } from '../../../core/authoring.ts';
import type { Change } from '../../state/document.ts';
import { FIXES } from './fixes/list.ts';

/** A remedy that has been seen to work, with what it makes of the level that it was tried on. */
export interface TriedRemedy {
  readonly title: string;
  readonly result: ReturnType<Change>;
}

/** The same for an entry whose figures change. */
export function keyOf({ code, object, field }: Problem): string {
  return JSON.stringify([code, object, field]);
}

function tally(problems: readonly Problem[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of problems.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Bakes each remedy for the problem, and keeps those that clear its entry and add none. */
export async function tryRemedies(
  problem: Problem,
  earlier: EarlierBake,
  problemsOf: (level: Level) => Promise<readonly Problem[]>,
): Promise<TriedRemedy[]> {
  const allowed = tally(earlier.problems);
  allowed.set(keyOf(problem), (allowed.get(keyOf(problem)) ?? 0) - 1);
  const working = new Map<string, TriedRemedy>();
  for (const remedy of FIXES.flatMap((fix) => fix(problem))) {
    if (!('change' in remedy)) continue;
    const { title, aim = title, change } = remedy;
    if (working.has(aim)) continue;
    const result = change(earlier.level);
    const level = 'spall' in result ? result : result.level;
    if (level === earlier.level) continue;
    const left = tally(await problemsOf(cornerOfEdit(earlier, level, problem.object)));
    if ([...left].every(([key, count]) => count <= (allowed.get(key) ?? 0))) working.set(aim, { title, result });
  }
  return [...working.values()];
}
