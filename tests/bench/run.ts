import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { build } from 'esbuild';
import { setup as needSharedFolder } from '../shared-folder.ts';

needSharedFolder();

// tsx wraps functions and imports, which distorts timings, so the benchmarks run from a plain bundle.
const root = resolve(import.meta.dirname, '../..');
const outfile = resolve(root, 'test-results/bench/main.js');
await build({
  entryPoints: [resolve(import.meta.dirname, 'main.ts')],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
process.exitCode =
  spawnSync(process.execPath, [outfile, ...process.argv.slice(2)], { cwd: root, stdio: 'inherit' }).status ?? 1;
