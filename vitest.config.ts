import { defineConfig } from 'vitest/config';
import { ENTRY_ALIASES } from './tests/fixtures/recipes.ts';

const MINUTE = 60_000;

const NEEDS_SHARED = { globalSetup: 'tests/shared-folder.ts' };

function suite(name: string, options: object = {}, folders = name) {
  // The others start programs, and wait for them.
  const limit = (['core', 'editor'].includes(name) ? 2 : 4) * MINUTE;
  const limits = { testTimeout: limit, hookTimeout: limit };
  return { test: { name, include: [`tests/${folders}/**/*.test.{ts,tsx}`], ...limits, ...options } };
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      // Core holds no state between worlds, so its files share a process, and with it compiled code.
      suite('core', {
        isolate: false,
        alias: ENTRY_ALIASES,
      }),
      // The paper screen adds to the tables of techniques, so it too needs modules of its own.
      suite('editor', {}, '{renderer,electron,paper-screen}'),
      suite('models', NEEDS_SHARED),
      suite('engines', NEEDS_SHARED),
      suite('package'),
      // A window with no GPU takes every core.
      suite('app', { ...NEEDS_SHARED, fileParallelism: false }),
    ],
  },
});
