import { countOf } from '../export/target.ts';
import { InputError } from '../input-error.ts';
import type { Problem } from '../level/level.ts';
import { isError } from '../level/problems.ts';
import { readInput, showProblems } from './inputs.ts';
import { printable, type Terminal } from './terminal.ts';

/** Whether the level is free of errors. */
export async function check(path: string, { json }: { json?: boolean }, terminal: Terminal): Promise<boolean> {
  const report = (problems: readonly Problem[]): void =>
    terminal.out(`${JSON.stringify({ ok: !problems.some(isError), problems })}\n`);
  const { problems } = await readInput(path, true).catch((error: unknown) => {
    if (json && error instanceof InputError) report([{ severity: 'error', code: 'bad-file', message: error.message }]);
    throw error;
  });
  showProblems(problems, path, terminal);
  const errors = problems.filter(isError).length;
  const counts = `${countOf(errors, 'error')}, ${countOf(problems.length - errors, 'warning')}`;
  if (json) report(problems);
  else terminal.out(printable([`${path}: ${problems.length ? counts : 'no problems'}.`]));
  return errors === 0;
}
