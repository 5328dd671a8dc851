import { copyFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Techniques load their bakers on demand, and a game never bakes. */
const BAKERS = /\/bake\.ts$/;
const RAPIERS = ['', '-simd', '-deterministic'].map((build) => `@dimforge/rapier3d${build}-compat`);
const rapierFile = (module: string): string => `rapier-${/rapier3d-(\w+)-compat/.exec(module)?.[1] ?? 'standard'}.js`;

/** Bundles the game into the scripts that `--target web` copies. */
export default defineConfig({
  root: here('.'),
  publicDir: false,
  logLevel: 'error',
  resolve: {
    alias: {
      'spall/worker': here('../../core/worker.ts'),
      'spall/network': here('../../core/network.ts'),
      spall: here('../../core/index.ts'),
    },
  },
  base: './',
  plugins: [
    {
      // The command line exports these from Rapier's packages, and the editor must write the same bytes.
      name: 'rapier-as-published',
      writeBundle() {
        for (const id of RAPIERS) copyFileSync(new URL(import.meta.resolve(id)), here(`built/${rapierFile(id)}`));
      },
    },
  ],
  worker: {
    format: 'es',
    rolldownOptions: {
      // It shares the page's copy of Rapier.
      external: [BAKERS, ...RAPIERS],
      output: {
        entryFileNames: 'world.js',
        paths: Object.fromEntries(RAPIERS.map((id) => [id, `./${rapierFile(id)}`])),
      },
    },
  },
  build: {
    outDir: 'built',
    emptyOutDir: false,
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: here('src/main.ts'),
      external: BAKERS,
      output: {
        entryFileNames: 'game.js',
        // The only chunks are Rapier's builds, of which an export takes the one that its level chose.
        chunkFileNames: ({ facadeModuleId }) => rapierFile(facadeModuleId!),
      },
    },
  },
});
