import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig } from 'vite';
import project from '../../package.json' with { type: 'json' };
import { watlasWithoutEval } from './watlas-without-eval.ts';

export const PROJECT_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

/** Holds the whole app, with nothing left to load from node_modules. */
export const APP_FOLDER = resolve(PROJECT_FOLDER, process.env.SPALL_APP_FOLDER ?? 'dist/app');

const shared: InlineConfig = { configFile: false, logLevel: 'error' };

function editorPage(): InlineConfig {
  return {
    ...shared,
    root: join(PROJECT_FOLDER, 'renderer'),
    publicDir: join(PROJECT_FOLDER, 'resources'),
    base: './',
    plugins: [react()],
    worker: { format: 'es', plugins: () => [watlasWithoutEval()] },
    build: { outDir: join(APP_FOLDER, 'renderer'), emptyOutDir: true, target: 'es2023', reportCompressedSize: false },
  };
}

/** One CommonJS file each, as a sandboxed preload can load no other. */
function desktopScript(name: string): InlineConfig {
  return {
    ...shared,
    root: PROJECT_FOLDER,
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: `electron/${name}.ts`,
      outDir: APP_FOLDER,
      emptyOutDir: false,
      rolldownOptions: { external: ['electron'], output: { format: 'cjs', entryFileNames: `${name}.cjs` } },
    },
  };
}

export async function buildApp(): Promise<void> {
  // First, as the editor carries a copy of the game for its web target.
  await build({ configFile: join(PROJECT_FOLDER, 'resources/web-game/vite.config.ts') });
  await Promise.all([editorPage(), desktopScript('main'), desktopScript('preload')].map((config) => build(config)));
  const { name, productName, version, description, license } = project;
  const manifest = { name, productName, version, description, license, main: 'main.cjs' };
  await writeFile(join(APP_FOLDER, 'package.json'), JSON.stringify(manifest, null, 2));
}
