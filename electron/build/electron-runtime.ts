import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import electron from 'electron/package.json' with { type: 'json' };
import { PROJECT_FOLDER } from './build-app.ts';

const DOWNLOAD_MS = 5 * 60_000;

/** Chromium refuses to start its sandbox as root. */
export const SANDBOX_SWITCHES = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** Electron's program, downloaded on first use. That happens in a process of its own, which may fail or hang. */
export function findElectron(): string | undefined {
  const { stdout } = spawnSync(process.execPath, ['--print', 'require("electron")'], {
    cwd: PROJECT_FOLDER,
    encoding: 'utf8',
    timeout: DOWNLOAD_MS,
  });
  const program = stdout.trim().split('\n').at(-1);
  return program && existsSync(program) ? program : undefined;
}

/** The library runs on an older Node than Electron's download does. Says so where this Node is such a one. */
export function nodeTooOld(version = process.versions.node): string | undefined {
  const needed = /[\d.]+/.exec(electron.engines.node)![0];
  const isOlder = version.localeCompare(needed, 'en', { numeric: true }) < 0;
  return isOlder ? `Its download needs Node ${needed} or later, and this is Node ${version}.` : undefined;
}
