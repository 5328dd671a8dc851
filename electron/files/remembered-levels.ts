import { existsSync } from 'node:fs';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'pathe';
import { z } from 'zod';
import { writeWhole } from '../../core/cli/write-whole.ts';
import { withRecentLevel, type LeftWork, type Recovery } from '../../renderer/host/host.ts';
import { resolvePath } from '../../renderer/host/resolve-path.ts';
import { takingTurns } from '../../renderer/host/turns.ts';
import { recoverySchema } from '../messages.ts';
import type { OpenedFiles } from './opened-files.ts';
import { sourcesInLevel } from './references.ts';

const keptRecoverySchema = z.object({ recovery: recoverySchema, sources: z.array(z.string()) });
const RECOVERY_FILE = /^recovery(-\d+)?\.json$/;

/** The app's own data folder, as its windows share it. Only one process runs on a profile. */
export class Profile {
  readonly folder: string;
  /** The recovery files of the windows that are open. Any other was left behind. */
  readonly claimed = new Set<string>();
  /** Keeps a slow write from landing after the removal that followed it. */
  readonly inTurn = takingTurns();

  constructor(folder: string) {
    this.folder = folder;
  }
}

/** A window's recent levels and unsaved work. Only what the page could reach then is opened to it again. */
export class RememberedLevels {
  readonly #profile: Profile;
  readonly #recentFile: string;
  readonly #files: OpenedFiles;
  #recoveryFile?: string;

  constructor(profile: Profile, files: OpenedFiles) {
    this.#profile = profile;
    this.#recentFile = join(profile.folder, 'recent.json');
    this.#files = files;
  }

  async recentLevels(): Promise<string[]> {
    const paths = (await readKept(this.#recentFile, z.array(z.string()))) ?? [];
    return paths.map((path) => this.#files.openAgain(path));
  }

  addRecentLevel(path: string): Promise<void> {
    return this.#profile.inTurn(async () => {
      if (!this.#files.canWrite(path)) return;
      const bytes = JSON.stringify(withRecentLevel(await this.recentLevels(), path));
      await writeWhole([{ path: this.#recentFile, bytes }]);
    });
  }

  keepRecovery(recovery: Recovery | undefined): Promise<void> {
    if (!recovery)
      return this.#profile.inTurn(
        async () => void (this.#recoveryFile && (await rm(this.#recoveryFile, { force: true }))),
      );
    const named = new Set(sourcesInLevel(recovery.text).map((source) => resolvePath(recovery.folder, source)));
    const sources = [...named].filter((path) => this.#files.canRead(path));
    const path = recovery.path && this.#files.canWrite(recovery.path) ? recovery.path : undefined;
    const bytes = JSON.stringify({ recovery: { ...recovery, path }, sources });
    return this.#profile.inTurn(() => {
      if (!this.#recoveryFile) this.#claim(this.#unusedFile());
      return writeWhole([{ path: this.#recoveryFile!, bytes }]);
    });
  }

  /** A page that was started again in the same window gets that window's work first. */
  loadRecovery(): Promise<LeftWork | undefined> {
    const { folder, claimed, inTurn } = this.#profile;
    return inTurn(async () => {
      const left = [];
      for (const name of await readdir(folder).catch(() => [])) {
        const file = join(folder, name);
        const isFree = RECOVERY_FILE.test(name) && (file === this.#recoveryFile || !claimed.has(file));
        const kept = isFree && (await readKept(file, keptRecoverySchema));
        if (kept) left.push({ file, ...kept });
      }
      left.sort((a, b) => b.recovery.time - a.recovery.time);
      const taken = left.find(({ file }) => file === this.#recoveryFile) ?? left.at(0);
      if (!taken) return undefined;
      this.#claim(taken.file);
      if (taken.recovery.path) this.#files.openAgain(taken.recovery.path);
      for (const source of taken.sources) this.#files.openSource(source, source);
      return { ...taken.recovery, others: left.length - 1 };
    });
  }

  leaveRecovery(): Promise<void> {
    return this.#profile.inTurn(async () => this.#claim(undefined));
  }

  #claim(file: string | undefined): void {
    if (this.#recoveryFile) this.#profile.claimed.delete(this.#recoveryFile);
    if (file) this.#profile.claimed.add(file);
    this.#recoveryFile = file;
  }

  #unusedFile(): string {
    for (let count = 1; ; count++) {
      const file = join(this.#profile.folder, count === 1 ? 'recovery.json' : `recovery-${count}.json`);
      if (!this.#profile.claimed.has(file) && !existsSync(file)) return file;
    }
  }
}

/** A missing or damaged file is as good as none: it must not keep the editor from starting. */
function readKept<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
  return readFile(path, 'utf8')
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => undefined);
}
