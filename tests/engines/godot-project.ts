import { execFile } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { EXPORT_TARGETS, loadLevel, parseLevel } from '../../core/authoring.ts';
import { diskFiles, readResource } from '../../core/cli/disk-files.ts';

export const SHARED = resolve(import.meta.dirname, '../../../shared');
export const CASES = resolve(import.meta.dirname, '../cases');
export const RESULTS = resolve(import.meta.dirname, '../../test-results/godot');

/** Frames come faster than Jolt's threads can tidy up, a virtual screen has no V-Sync, and there are no certificates. */
const MACHINE_NOISE = /^\w+: (Jolt Physics job system|Could not set V-Sync|Cannot open X509).*\n.*\n/gm;

export async function sceneAt(path: string) {
  return (await loadLevel(parseLevel(readFileSync(path), basename(path)), { files: diskFiles(dirname(path)) })).scene;
}

export function scriptAt(path: string) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

export async function exportGodot(scene, name: string, script?) {
  const target = EXPORT_TARGETS.find((each) => each.name === 'godot')!;
  return (await target.write(scene, { name, script, readResource })).files;
}

/** Makes a folder afresh with these files, and one of the scripts beside this file. */
export function makeProject(name: string, files: Iterable<readonly [string, Uint8Array | string]>, script: string) {
  const folder = join(RESULTS, name);
  rmSync(folder, { recursive: true, force: true });
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  copyFileSync(join(import.meta.dirname, script), join(folder, 'check.gd'));
  return folder;
}

/** Every frame is one physics tick, however long it takes. Gives what the script printed after RESULT. */
export async function runGodot(folder: string, flags: readonly string[], { screen = false } = {}) {
  const godot = [join(SHARED, 'tools/godot'), '--fixed-fps', '60', '--quit-after', '30000', ...flags];
  const [command, ...rest] = screen
    ? ['xvfb-run', '-a', ...godot, '--audio-driver', 'Dummy']
    : [...godot, '--headless'];
  const { stdout, stderr } = await promisify(execFile)(command, rest, { cwd: folder, maxBuffer: Infinity });
  return { log: stderr.replace(MACHINE_NOISE, ''), result: JSON.parse(/^RESULT (.*)$/m.exec(stdout)?.[1] ?? 'null') };
}
