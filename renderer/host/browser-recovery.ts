import { del, get, keys, set } from 'idb-keyval';
import type { LeftWork, Recovery } from './host.ts';

/** Release 0.1 kept its one copy under just this key. */
const KEY_START = 'recovery';

/** A key for unsaved work, and the lock that marks it as in use. The browser lets go of it however the page ends. */
interface Claim {
  readonly key: string;
  release(): void;
}

function claim(key: string): Promise<Claim | undefined> {
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null) =>
      lock ? new Promise<void>((release) => resolve({ key, release })) : resolve(undefined);
    navigator.locks.request(`spall-${key}`, { ifAvailable: true }, hold).catch(reject);
  });
}

/** One tab's copy of its unsaved work. */
export class BrowserRecovery {
  #own?: Promise<Claim | undefined>;

  async keep(recovery: Recovery | undefined): Promise<void> {
    const { key } = (await (this.#own ??= claim(`${KEY_START}-${crypto.randomUUID()}`)))!;
    await (recovery ? set(key, recovery) : del(key));
  }

  async load(): Promise<LeftWork | undefined> {
    const left: { held: Claim; recovery: Recovery }[] = [];
    // Tabs that the browser restores together take turns, so that each gets one.
    return navigator.locks.request('spall-offers', async () => {
      for (const key of (await keys<string>()).filter((each) => each.startsWith(KEY_START))) {
        const held = await claim(key);
        const recovery = held && (await get<Recovery>(key));
        if (held && recovery) left.push({ held, recovery });
        else held?.release();
      }
      const [newest, ...others] = left.sort((a, b) => b.recovery.time - a.recovery.time);
      for (const { held } of others) held.release();
      if (!newest) return undefined;
      await this.leave();
      this.#own = Promise.resolve(newest.held);
      return { ...newest.recovery, others: others.length };
    });
  }

  async leave(): Promise<void> {
    const own = this.#own;
    this.#own = undefined;
    (await own)?.release();
  }
}
