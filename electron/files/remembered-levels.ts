import { readFile, rm } from 'node:fs/promises';
import { join } from 'pathe';
import { resolvePath } from '../../renderer/host/resolve-path.ts';
import { z } from 'zod';
import { writeWhole } from '../../core/cli/write-whole.ts';
import { withRecentLevel, type Recovery } from '../../renderer/host/host.ts';
import { recoverySchema } from '../messages.ts';
import type { OpenedFiles } from './opened-files.ts';
import { sourcesInLevel } from './references.ts';

const keptRecoverySchema = z.object({ recovery: recoverySchema, sources: z.array(z.string()) });

/** Recent levels and unsaved work, kept between runs. Only what the page could reach then is opened to it again. */
export class RememberedLevels {
  readonly #recentFile: string;
  readonly #recoveryFile: string;
  readonly #files: OpenedFiles;
  /** Keeps a slow write from landing after the removal that followed it. */
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(folder: string, files: OpenedFiles) {
    this.#recentFile = join(folder, 'recent.json');
    this.#recoveryFile = join(folder, 'recovery.json');
    this.#files = files;
  }

  async recentLevels(): Promise<string[]> {
    const paths = (await readKept(this.#recentFile, z.array(z.string()))) ?? [];
    return paths.map((path) => this.#files.openAgain(path));
  }

  addRecentLevel(path: string): Promise<void> {
    return this.#change(async () => {
      if (!this.#files.canWrite(path)) return;
      const bytes = JSON.stringify(withRecentLevel(await this.recentLevels(), path));
      await writeWhole([{ path: this.#recentFile, bytes }]);
    });
  }

  keepRecovery(recovery: Recovery | undefined): Promise<void> {
    if (!recovery) return this.#change(() => rm(this.#recoveryFile, { force: true }));
    const named = new Set(sourcesInLevel(recovery.text).map((source) => resolvePath(recovery.folder, source)));
    const sources = [...named].filter((path) => this.#files.canRead(path));
    const path = recovery.path && this.#files.canWrite(recovery.path) ? recovery.path : undefined;
    const bytes = JSON.stringify({ recovery: { ...recovery, path }, sources });
    return this.#change(() => writeWhole([{ path: this.#recoveryFile, bytes }]));
  }

  async loadRecovery(): Promise<Recovery | undefined> {
    await this.#lastChange;
    const kept = await readKept(this.#recoveryFile, keptRecoverySchema);
    if (!kept) return undefined;
    if (kept.recovery.path) this.#files.openAgain(kept.recovery.path);
    for (const source of kept.sources) this.#files.openSource(source, source);
    return kept.recovery;
  }

  #change(change: () => Promise<void>): Promise<void> {
    const done = this.#lastChange.then(change);
    this.#lastChange = Promise.allSettled([done]);
    return done;
  }
}

/** A missing or damaged file is as good as none: it must not keep the editor from starting. */
function readKept<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  return readFile(path, 'utf8')
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => undefined);
}
