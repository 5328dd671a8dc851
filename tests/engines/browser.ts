import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { SOFTWARE_RENDERING } from '../app/harness/editor-page.ts';

export function launchChromium() {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: SOFTWARE_RENDERING });
}

/** Runs a script of this folder in one tab for all of a file's tests, which fail on any error there. It is ready once it has set `global`. */
export function sharePage(script: string, global: string, onReady: (tab) => void): void {
  const errors: string[] = [];
  let browser;
  beforeAll(async () => {
    const { outputFiles } = await build({
      entryPoints: [join(import.meta.dirname, script)],
      bundle: true,
      write: false,
      format: 'esm',
      external: ['*/bake.ts', 'node:*'],
    });
    browser = await launchChromium();
    const tab = await browser.newPage();
    tab.on('pageerror', (error) => errors.push(error.message));
    tab.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await tab.addScriptTag({ type: 'module', content: outputFiles[0].text });
    await tab.waitForFunction((name) => name in globalThis, global);
    onReady(tab);
  });
  afterEach(() => {
    if (errors.length > 0) throw new Error(errors.splice(0).join('\n'));
  });
  afterAll(() => browser?.close());
}
