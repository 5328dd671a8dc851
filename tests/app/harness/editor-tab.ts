import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { chromium, type BrowserContext } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './editor-app.ts';
import { EditorPage, SOFTWARE_RENDERING } from './editor-page.ts';

/** Its tabs share their storage. It closes with the test. */
export async function launchBrowser(): Promise<BrowserContext> {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: SOFTWARE_RENDERING });
  onTestFinished(() => browser.close());
  return browser.newContext({ viewport: { width: 1000, height: 640 }, deviceScaleFactor: 0.5 });
}

/** The editor in a browser's tab. */
export class EditorTab extends EditorPage {
  /** What is typed when the browser asks for a name. Its other questions get a yes. */
  name = 'level';

  static async open(browser: BrowserContext, address: string): Promise<EditorTab> {
    const tab = new EditorTab(await browser.newPage());
    tab.page.on('dialog', (dialog) => dialog.accept(tab.name));
    await tab.page.addInitScript('window.requestIdleCallback = () => 0');
    await tab.page.goto(address);
    return tab;
  }

  /** Such as `menu('File', 'Save')`. Of the items that hold the words, the first. */
  async menu(...labels: string[]): Promise<void> {
    for (const name of labels) await this.page.getByRole('menuitem', { name }).first().click();
  }

  /** Answers the file picker that `act` opens. */
  async pick(files: string[], act: () => Promise<unknown>): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), act()]);
    await chooser.setFiles(files);
  }

  /** Where the download that `act` starts has been saved. */
  async downloaded(act: () => Promise<unknown>): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), act()]);
    const path = join(scratchFolder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
}
