import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';
import { runSpall } from '../../../core/cli/program.ts';

export let folder;

export function useFolderForEachTest() {
  beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'spall é '))));
  afterEach(() => rmSync(folder, { recursive: true }));
}

export const at = (name) => join(folder, name);

/** Text and bytes as they are, and anything else as JSON. */
export function write(name, content) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(
    at(name),
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
  );
  return at(name);
}

export const level = (...objects) => write('a.spall', { spall: 1, objects });

export async function spall(...args) {
  let [out, err] = ['', ''];
  const status = await runSpall(args, { out: (text) => (out += text), err: (text) => (err += text) });
  return { status, out, err };
}

export const json = async (...args) => JSON.parse((await spall(...args, '--json')).out);
