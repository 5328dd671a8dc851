import { isAbsolute, join, normalize, relative } from 'pathe';
import type { Level } from '../level.ts';
import { withSources } from '../sources.ts';
import { withImages } from '../textures.ts';
import { changeObjects, setLevelFields } from './fields.ts';

/**
 * Keeps the paths of models, prefabs and images working when a level moves between folders. With no `to`, as for a level that
 * has never been saved, they become absolute.
 */
export function rebasePaths(level: Level, from: string | undefined, to: string | undefined): Level {
  const rebase = (path: string): string => {
    if (from === undefined && !isAbsolute(path)) return path;
    const full = isAbsolute(path) ? normalize(path) : join(from ?? '', path);
    return to === undefined ? full : relative(to, full);
  };
  return changePaths(level, rebase);
}

export function changePaths(level: Level, change: (path: string) => string): Level {
  const materials = withImages(level.materials, change);
  if (materials !== level.materials) level = setLevelFields(level, { materials });
  return changeObjects(level, ({ source, overrides }) => withSources({ source, overrides }, change));
}
