import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { SOFTWARE_RENDERING } from '../app/harness/editor-page.ts';

export function launchChromium() {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: SOFTWARE_RENDERING });
}
