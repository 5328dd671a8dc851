import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { writeWhole } from '../../../core/cli/write-whole.ts';

const EARLIER = '{ "spall": 1, "objects": [] }';
const NOBODY = 65534;

let folder, level;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'spall-write-'));
  level = join(folder, 'hall.spall');
  writeFileSync(level, EARLIER);
});
afterEach(() => {
  chmodSync(folder, 0o700);
  rmSync(folder, { recursive: true });
});

/** Node's arguments for a process that writes files of these sizes, and prints any failure. */
function writer(sizes, before = '') {
  const script = `
    const { writeWhole } = await import('${new URL('../../../core/cli/write-whole.ts', import.meta.url)}');
    ${before}
    const files = Object.entries(${JSON.stringify(sizes)}).map(([path, size]) => ({ path, bytes: Buffer.alloc(size, 'x') }));
    await writeWhole(files).catch((error) => console.log(error.name, error.message));`;
  return ['--import', 'tsx', '--input-type=module', '--eval', script];
}

/** A limit on file size acts as a full disk does: one write comes up short, and the next fails. */
function onSmallDisk(sizes) {
  const command = ['-c', 'ulimit -f 1000 && exec "$@"', 'sh', process.execPath, ...writer(sizes)];
  return spawnSync('sh', command, { encoding: 'utf8' }).stdout;
}

describe.skipIf(process.platform === 'win32')('the earlier file stays whole', () => {
  test('when the disk fills during a save', () => {
    expect(onSmallDisk({ [level]: 4e6 })).toMatch(/^InputError .*hall\.spall: cannot be written: the disk/);
    expect(readFileSync(level, 'utf8')).toBe(EARLIER);
    expect(readdirSync(folder)).toEqual(['hall.spall']);
  });

  test('when the disk fills at a later file of an export', () => {
    expect(onSmallDisk({ [level]: 10, [join(folder, 'scene.glb')]: 4e6 })).toMatch(/scene\.glb: cannot be written/);
    expect(readFileSync(level, 'utf8')).toBe(EARLIER);
    expect(readdirSync(folder)).toEqual(['hall.spall']);
  });

  test.each([
    ['folder', 0o555, 0o666],
    ['file', 0o777, 0o444],
  ])('when the %s is read-only', (_, folderMode, fileMode) => {
    chmodSync(level, fileMode);
    chmodSync(folder, folderMode);
    const asOrdinaryUser = `if (process.getuid() === 0) process.setuid(${NOBODY});`;
    const { stdout } = spawnSync(process.execPath, writer({ [level]: 10 }, asOrdinaryUser), { encoding: 'utf8' });
    expect(stdout).toMatch(/hall\.spall: cannot be written: .*read-only/);
    expect(readFileSync(level, 'utf8')).toBe(EARLIER);
  });

  test.each([
    ['a folder has that name', mkdirSync],
    ['a device or a pipe has that name', (path) => spawnSync('mkfifo', [path])],
  ])('when a later file of an export cannot be written, as %s', async (cause, make) => {
    const taken = join(folder, 'scene.glb');
    make(taken);
    await expect(writeWhole([level, taken].map((path) => ({ path, bytes: 'new' })))).rejects.toThrow(
      `scene.glb: cannot be written: ${cause}`,
    );
    expect([readFileSync(level, 'utf8'), statSync(taken).isFile()]).toEqual([EARLIER, false]);
    expect(readdirSync(folder)).toEqual(['hall.spall', 'scene.glb']);
  });

  test('when the process is killed during a save', async () => {
    const child = spawn(process.execPath, writer({ [level]: 2e8 }));
    const watcher = watch(folder, () => child.kill('SIGKILL'));
    const [, signal] = await once(child, 'exit');
    watcher.close();
    expect(signal).toBe('SIGKILL');
    expect(readFileSync(level, 'utf8')).toBe(EARLIER);
  });
});

test.skipIf(process.platform === 'win32')('saving through a link keeps the link and the permissions', async () => {
  const link = join(folder, 'link.spall');
  symlinkSync(level, link);
  chmodSync(level, 0o640);
  await writeWhole([{ path: link, bytes: 'new' }]);
  expect(readFileSync(level, 'utf8')).toBe('new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(level).mode & 0o777).toBe(0o640);
});
