import { cp, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig } from 'vite';
import project from '../../package.json' with { type: 'json' };
import { PACKAGE } from './debian/metadata.ts';
import { watlasWithoutEval } from './watlas-without-eval.ts';

export const PROJECT_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

/** Holds the whole app, with nothing left to load from node_modules. */
export const APP_FOLDER = resolve(PROJECT_FOLDER, process.env.SPALL_APP_FOLDER ?? 'dist/app');

/** What the editor reads of `resources/`. The rest is source, and an example may have its `node_modules` there. */
const RESOURCES = ['icons', 'samples', 'godot', 'web-game/index.html', 'web-game/game.css', 'web-game/built'];

const shared: InlineConfig = { configFile: false, publicDir: false, logLevel: 'error' };

function editorPage(): InlineConfig {
  return {
    ...shared,
    root: join(PROJECT_FOLDER, 'renderer'),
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
  for (const path of RESOURCES) {
    await cp(join(PROJECT_FOLDER, 'resources', path), join(APP_FOLDER, 'renderer', path), { recursive: true });
  }
  const { name, productName, version, description, license } = project;
  // By this name a Linux desktop finds the menu entry and the icon that belong to a window.
  const desktopName = `${PACKAGE}.desktop`;
  const manifest = { name, productName, desktopName, version, description, license, main: 'main.cjs' };
  await writeFile(join(APP_FOLDER, 'package.json'), JSON.stringify(manifest, null, 2));
}
