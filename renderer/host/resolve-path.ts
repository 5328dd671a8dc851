import { isAbsolute, join, normalize } from 'pathe';

/** pathe's own `resolve` would turn the Windows share `//server/levels` into the local folder `/server/levels`. */
export function resolvePath(folder: string, path: string): string {
  return isAbsolute(path) ? normalize(path) : join(folder, path);
}

/** One spelling for all the ways in which a file can name the same path. */
export function plainSpelling(path: string): string {
  return path.replace(/\\+/g, '/').normalize('NFC').toLowerCase();
}
