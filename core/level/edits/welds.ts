import type { Level, LevelObject } from '../level.ts';
import { setFields } from './fields.ts';
import { addObjects, type Addition } from './objects.ts';

function weldsBetween(level: Level, a: string, b: string): LevelObject[] {
  return level.objects.filter(
    (weld) => weld.kind === 'weld' && ((weld.a === a && weld.b === b) || (weld.a === b && weld.b === a)),
  );
}

/** A pair has one weld: welding it again sets the strength of the one it has. */
export function weldObjects(level: Level, a: string, b: string, strength = 1): Addition {
  if (a === b) return { level, ids: [] };
  const fields = { strength: strength === 1 ? undefined : strength };
  const ids = weldsBetween(level, a, b).map((weld) => weld.id);
  return ids.length
    ? { level: setFields(level, ids, fields), ids }
    : addObjects(level, [{ kind: 'weld', a, b, ...fields }]);
}

/** Leaves a weld of no strength, which also removes the bonds that touching faces make by themselves. */
export function unweldObjects(level: Level, a: string, b: string): Addition {
  return weldObjects(level, a, b, 0);
}
