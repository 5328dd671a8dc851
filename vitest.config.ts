import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const MINUTE = 60_000;

/** Suites that drive another program share the machine, so their files run one at a time. */
function serial(name: string) {
  const limits = { testTimeout: 4 * MINUTE, hookTimeout: 4 * MINUTE, fileParallelism: false };
  return { test: { name, include: [`tests/${name}/**/*.test.ts`], ...limits } };
}

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          alias: { 'spall/network': fileURLToPath(new URL('core/network.ts', import.meta.url)) },
          include: ['tests/{core,renderer,electron}/**/*.test.{ts,tsx}'],
          testTimeout: 2 * MINUTE,
        },
      },
      serial('models'),
      serial('engines'),
      serial('package'),
      serial('app'),
    ],
  },
});
