import { readFileSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { FileSource } from '../../core/models/file-source.ts';

const FOLDER = resolve(import.meta.dirname, '../../../shared/models');

export const EXPECTED: Record<string, any> = JSON.parse(readFileSync(resolve(FOLDER, 'expected.json'), 'utf8'));

export const sharedModels: FileSource = {
  stat: (path) =>
    stat(resolve(FOLDER, path)).then(
      ({ size }) => ({ size, version: '' }),
      () => undefined,
    ),
  read: (path) => readFile(resolve(FOLDER, path)),
  list: (folder) => readdir(resolve(FOLDER, folder)).catch(() => []),
};
