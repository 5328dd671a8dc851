import { isAbsolute, join, normalize } from 'pathe';

/** pathe's own `resolve` would turn the Windows share `//server/levels` into the local folder `/server/levels`. */
export function resolvePath(folder: string, path: string): string {
  return isAbsolute(path) ? normalize(path) : join(folder, path);
}
