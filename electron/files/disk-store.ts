import type { Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { writeWhole } from '../../core/cli/write-whole.ts';
import type { Store } from '../../renderer/host/guarded-store.ts';
import { takingTurns } from '../../renderer/host/turns.ts';

export function versionOf({ mtimeMs, size, ino }: Stats): string {
  return `${mtimeMs}-${size}-${ino}`;
}

/** The disk, as all windows share it. */
export const diskStore: Store = {
  versionOf: (path) => stat(path).then(versionOf, () => undefined),
  async holds({ path, bytes }) {
    const facts = await stat(path);
    return facts.isFile() && facts.size === bytes.length && (await readFile(path)).equals(bytes);
  },
  put: writeWhole,
  exclusively: takingTurns(),
};
