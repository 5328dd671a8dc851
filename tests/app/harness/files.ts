import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { unzipSync } from 'fflate';
import { PROJECT_FOLDER } from '../../../electron/build/build-app.ts';

export function sharedModel(path: string): string {
  return resolve(PROJECT_FOLDER, '../shared/models', path);
}

export function writeText(path: string, text: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

export function writeLevel(path: string, ...objects: object[]): string {
  return writeText(path, JSON.stringify({ spall: 1, objects }));
}

export function readLevel(path: string): { objects: Record<string, any>[] } {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** Beside the zip. Gives that folder. */
export function unpack(zip: string): string {
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(zip)))) writeText(resolve(zip, '..', name), bytes);
  return dirname(zip);
}

/** Runs the built command line with `--json`, and gives what it prints. */
export function spall(...args: string[]): any {
  const command = ['dist/core/cli/main.js', ...args, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: PROJECT_FOLDER,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`spall ${args.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}
