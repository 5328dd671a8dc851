import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Bundles the game into the scripts that `--target web` copies. */
export default defineConfig({
  root: here('.'),
  publicDir: false,
  logLevel: 'error',
  resolve: { alias: { 'spall/network': here('../../core/network.ts'), spall: here('../../core/index.ts') } },
  build: {
    outDir: 'built',
    emptyOutDir: false,
    target: 'es2023',
    license: { fileName: 'licenses.md' },
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: here('src/main.ts'),
      // Techniques load their bakers on demand, and a game never bakes.
      external: /\/bake\.ts$/,
      output: {
        entryFileNames: 'game.js',
        // The only chunks are Rapier's builds, of which an export takes the one that its level chose.
        chunkFileNames: ({ facadeModuleId }) =>
          `rapier-${/rapier3d-(\w+)-compat/.exec(facadeModuleId!)?.[1] ?? 'standard'}.js`,
      },
    },
  },
});
