import { isAbsolute, join, normalize, relative } from 'pathe';
import type { Level } from '../level.ts';
import { changeObjects, type Changes } from './fields.ts';

/**
 * Keeps the paths of models and prefabs working when a level moves between folders. With no `to`, as for a level that
 * has never been saved, they become absolute.
 */
export function rebasePaths(level: Level, from: string | undefined, to: string | undefined): Level {
  const rebase = (path: string): string => {
    if (from === undefined && !isAbsolute(path)) return path;
    const full = isAbsolute(path) ? normalize(path) : join(from ?? '', path);
    return to === undefined ? full : relative(to, full);
  };
  return changeObjects(level, ({ source }): Changes | undefined =>
    typeof source === 'string' && source ? { source: rebase(source) } : undefined,
  );
}
