import { readdir, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { EXPORT_MARK, type ExportTarget } from '../export/target.ts';
import { InputError } from '../input-error.ts';
import { extensionOf } from '../models/extensions.ts';
import { readResource } from './disk-files.ts';
import { readScript, readSoundInput } from './inputs.ts';
import { figure, printable, type Terminal } from './terminal.ts';
import { writeWhole } from './write-whole.ts';

export interface ExportFlags {
  readonly output: string;
  readonly take?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** The same for every path to one file, through links or in another letter case. */
async function identityOf(path: string): Promise<string | undefined> {
  const found = await stat(path, { bigint: true }).catch(() => undefined);
  return found && `${found.dev} ${found.ino}`;
}

async function protectInputs(outputs: readonly string[], inputs: readonly string[]): Promise<void> {
  const read = new Set(await Promise.all(inputs.map(identityOf)));
  for (const path of outputs) {
    const identity = await identityOf(path);
    if (identity && read.has(identity)) {
      throw new InputError(`${path}: is an input of this export, and would be overwritten. Choose another output.`);
    }
    if (extensionOf(path) === 'spall') throw new InputError(`${path}: is the name of a level. End the output in .glb.`);
  }
}

async function protectFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((): string[] => []);
  if (names.length === 0 || names.includes(EXPORT_MARK)) return;
  throw new InputError(
    `${folder}: is a folder with files in it that Spall did not make. Choose a new one, or add --force.`,
  );
}

export async function exportLevel(
  path: string,
  target: ExportTarget,
  flags: ExportFlags,
  terminal: Terminal,
): Promise<void> {
  const { output, take } = flags;
  if (target.output === 'folder' && !flags.force) await protectFolder(output);
  const { scene, paths } = await readSoundInput(path, terminal);
  const script = take === undefined ? undefined : await readScript(take, scene, terminal);
  const { files, report } = await target.write(scene, { name: parse(path).name, script, readResource });
  const placed = [...files].map(([name, bytes]) => ({
    path: target.output === 'file' ? output : join(output, name),
    bytes,
  }));
  await protectInputs(
    placed.map((file) => file.path),
    take === undefined ? paths : [...paths, take],
  );
  await writeWhole(placed);

  const written = placed.map((file) => ({ path: file.path, bytes: file.bytes.length }));
  if (flags.json) return terminal.out(`${JSON.stringify({ target: target.name, files: written, report })}\n`);
  const total = written.reduce((sum, file) => sum + file.bytes, 0);
  terminal.out(printable([`Wrote ${output} (${figure(Math.ceil(total / 1000))} kB).`, ...report]));
}
