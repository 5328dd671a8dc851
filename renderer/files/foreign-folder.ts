import { basename } from 'pathe';
import { EXPORT_MARK } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { ask } from '../ui/dialog.tsx';

/** Asks before writing into a folder that holds something and that Spall did not make. */
export async function mayWriteInto(folder: string): Promise<boolean> {
  const names = await host.list(folder);
  if (names.length === 0 || names.includes(EXPORT_MARK)) return true;
  const message = 'It already holds files that Spall did not put there. Any with the same names will be replaced.';
  return (await ask(`Write into ${basename(folder)}?`, message, ['Write here', 'Cancel'])) === 'Write here';
}
