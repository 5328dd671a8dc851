import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { Level, Problem } from '../../../core/authoring.ts';
import type { ObjectReport } from '../../../core/index.ts';

export const SOFTWARE_RENDERING = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-rasterization',
  '--disable-accelerated-2d-canvas',
  '--disable-background-networking',
];

const PATIENCE_MS = 60_000;
const POLL_MS = 50;

type Point = readonly [number, number, number];

/** Runs in the page, so it sees only its arguments. `spall` is what the editor gave to `exposeToTests`. */
type Reader<Result> = (spall: any, argument: any) => Result;

/** The editor, in the app or in a browser. Frames are slow without a GPU: wait on state, never on time. */
export class EditorPage {
  readonly page: Page;
  /** What the page threw or logged as an error. */
  readonly errors: string[] = [];

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  read<Result>(reader: Reader<Result>, argument?: unknown): Promise<Awaited<Result>> {
    // tsx wraps the functions that a reader declares in a call of `__name`.
    return this.page.evaluate(`((__name) => (${reader})(window.spall ?? {}, ${JSON.stringify(argument)}))((f) => f)`);
  }

  waitFor(reader: Reader<unknown>, argument?: unknown): Promise<void> {
    // Only the answer leaves the page: a reader may give something as large as the whole scene.
    const asks: any = `async (spall, argument) => !!(await (${reader})(spall, argument))`;
    return this.until(String(reader), () => this.read(asks, argument));
  }

  async until(what: string, isSo: () => unknown): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await isSo())) {
      if (Date.now() > deadline) {
        throw new Error([`Gave up waiting for ${what}`, ...(await this.notices()), ...this.errors].join('\n'));
      }
      await sleep(POLL_MS);
    }
  }

  async postponeIdleWork(): Promise<void> {
    await this.page.waitForURL(/^(spall|http):/, { waitUntil: 'commit' });
    await this.page.evaluate('void (window.requestIdleCallback = () => 0)');
  }

  async started(): Promise<void> {
    await this.waitFor((spall) => spall.started);
    await this.baked();
  }

  /** Until the bake has caught up with the level. */
  baked(): Promise<void> {
    return this.waitFor(({ useBake, useDocument, useNotices }) => {
      const { level, progress } = useBake.getState();
      const failure = useNotices.getState().notices.find((notice: any) => /could not be baked/.test(notice.message));
      if (failure) throw new Error(failure.message);
      return progress === undefined && level === useDocument.getState().level;
    });
  }

  level(): Promise<Level> {
    return this.read((spall) => spall.useDocument.getState().level);
  }

  async problems(): Promise<Problem[]> {
    await this.baked();
    return this.read((spall) => spall.useBake.getState().problems);
  }

  /** With `• ` in front where the level has unsaved changes. */
  titled(name: string): Promise<void> {
    return this.until(`the title ${name}`, async () => (await this.page.title()) === `${name} – Spall`);
  }

  notices(): Promise<string[]> {
    return this.read((spall) => spall.useNotices?.getState().notices.map((notice: any) => notice.message) ?? []);
  }

  notice(part: string): Promise<void> {
    return this.until(`a notice with "${part}"`, async () =>
      (await this.notices()).some((text) => text.includes(part)),
    );
  }

  /** Where a point of the world is in the window, once the camera has come to rest. */
  async toScreen(point: Point): Promise<{ x: number; y: number }> {
    const project = () => this.read((spall, at) => spall.useViewport.getState().viewport.toScreen(at), point);
    await this.waitFor((spall) => spall.useViewport?.getState().viewport);
    for (let before = await project(); ;) {
      await this.drawn();
      const now = await project();
      if (Math.hypot(now.x - before.x, now.y - before.y) < 0.25 && !(await this.#uncover(now))) return now;
      before = now;
    }
  }

  /** Information fades by the clock, so only a quick machine would find it in the way. Says whether there was any. */
  #uncover(place: { x: number; y: number }): Promise<boolean> {
    return this.page.evaluate(({ x, y }) => {
      const notice = document.elementFromPoint(x, y)?.closest('.notice[role=status]');
      notice?.querySelector<HTMLElement>('[aria-label=Dismiss]')!.click();
      return Boolean(notice);
    }, place);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** From the command palette. */
  async command(title: string): Promise<void> {
    await this.press('ControlOrMeta+K');
    await this.page.getByRole('combobox', { name: 'Search commands' }).waitFor();
    await this.page.keyboard.insertText(title);
    await this.press('Enter');
    await this.drawn();
  }

  async clickAt(point: Point): Promise<void> {
    const { x, y } = await this.toScreen(point);
    await this.page.mouse.click(x, y);
  }

  async drag(from: Point, to: Point): Promise<void> {
    const [start, end] = [await this.toScreen(from), await this.toScreen(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** As from a file manager, on the middle of the window. */
  async drop(...files: string[]): Promise<void> {
    const session = await this.page.context().newCDPSession(this.page);
    const place = await this.page.evaluate(() => ({ x: innerWidth / 2, y: innerHeight / 2 }));
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', {
        type,
        ...place,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await session.detach();
  }

  /** In the open dialog. */
  choose(button: string): Promise<void> {
    return this.page.getByRole('dialog').getByRole('button', { name: button, exact: true }).click();
  }

  /** Picks it in the library, clicks in the scene, and leaves the tool. */
  async place(title: string, point: Point): Promise<void> {
    const before = (await this.level()).objects.length;
    await this.page.getByRole('region', { name: 'Library' }).getByRole('button', { name: title, exact: true }).click();
    await this.clickAt(point);
    await this.until(`a new ${title}`, async () => (await this.level()).objects.length > before);
    await this.page.keyboard.press('Escape');
    await this.baked();
  }

  /** F5. */
  async play(): Promise<void> {
    await this.page.keyboard.press('F5');
    await this.#whilePlaying((spall) => spall.usePlay.getState().status === 'playing');
  }

  async stop(): Promise<void> {
    await this.page.keyboard.press('F5');
    await this.waitFor((spall) => spall.usePlay.getState().status === 'stopped');
  }

  /** Lets the world run this much longer, in simulated time. */
  async runFor(seconds: number): Promise<void> {
    const now = await this.read((spall) => spall.useReadout.getState().seconds);
    await this.#whilePlaying((spall, end) => spall.useReadout.getState().seconds >= end, now + seconds);
  }

  /** F5 and P, with no tick in between. Then only `stepFor` moves the world, so a run is the same on any machine. */
  async playPaused(): Promise<void> {
    await this.read(({ playSession }) => playSession.start(undefined, { paused: true }));
    await this.#whilePlaying((spall) => spall.usePlay.getState().status === 'playing');
    await this.page.locator('.viewport').focus();
  }

  /** Steps a paused world, of 120 ticks a second, as F7 does. */
  async stepFor(seconds: number): Promise<void> {
    const end = await this.read(
      ({ playSession, useReadout }, ticks) => {
        for (let tick = 0; tick < ticks; tick++) playSession.step();
        return useReadout.getState().tick + ticks;
      },
      Math.round(120 * seconds),
    );
    await this.#whilePlaying((spall, tick) => spall.useReadout.getState().tick >= tick, end);
  }

  /** What has become of an object in Play. */
  report(id: string): Promise<ObjectReport> {
    return this.read(({ playThread }, object) => playThread.call((api: any) => api.report(object)), id);
  }

  #whilePlaying(reader: Reader<unknown>, argument?: unknown): Promise<void> {
    return this.until(String(reader), async () => {
      const crash = (await this.notices()).find((message) => message.includes('simulation crashed'));
      if (crash) throw new Error(crash);
      return this.read(reader, argument);
    });
  }

  drawn(): Promise<unknown> {
    return this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }

  /** With the scene left out, frames are quick, and the tools, picking and Play work as before. */
  async showScene(visible: boolean): Promise<void> {
    await this.waitFor((spall) => spall.useViewport?.getState().viewport);
    await this.read(({ useViewport }, isVisible) => {
      const { scene, invalidate } = useViewport.getState().viewport;
      scene.visible = isVisible;
      invalidate();
      return new Promise(requestAnimationFrame);
    }, visible);
  }

  async screenshot(path: string): Promise<void> {
    await this.drawn();
    await this.page.screenshot({ path });
  }
}
