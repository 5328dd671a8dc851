import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SPALL = fileURLToPath(new URL('../../dist/core/cli/main.js', import.meta.url));

/** The files of the web game for a level or a GLB, by name. Where there are none, `spall` has said why. */
export function exportGame(level) {
  const folder = mkdtempSync(join(tmpdir(), 'spall-multiplayer-'));
  try {
    const command = [SPALL, 'export', '--target', 'web', '-o', folder, '--', level];
    if (spawnSync(process.execPath, command, { stdio: ['ignore', 'ignore', 'inherit'] }).status !== 0) return undefined;
    const files = new Map(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
    return files.set('game.json', JSON.stringify({ ...JSON.parse(files.get('game.json')), multiplayer: true }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
