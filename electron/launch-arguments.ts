import { fileURLToPath } from 'node:url';
import { extensionOf } from '../core/models/extensions.ts';
import { resolvePath } from '../renderer/host/resolve-path.ts';

/** On Linux the app is registered with `%U`, so a file manager may give a `file:` URL in place of a path. */
export function levelsAmong(args: readonly string[], folder: string): string[] {
  const paths = args
    .filter((arg) => !arg.startsWith('-') && extensionOf(arg) === 'spall')
    .map((arg) => resolvePath(folder, arg.startsWith('file:///') ? fileURLToPath(arg) : arg));
  return [...new Set(paths)];
}
