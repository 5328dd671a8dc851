import { isJoint } from './joint-kinds.ts';
import type { LevelObject, Problem } from './level.ts';
import { objectError } from './problems.ts';
import { quote } from './spelling.ts';

/** The fields in which a weld, a hinge or a rope names what it joins. Any other kind has none. */
export function endsOf(object: LevelObject): ('a' | 'b')[] {
  if (object.kind === 'weld') return ['a', 'b'];
  if (!isJoint(object)) return [];
  return object.b === undefined ? ['a'] : ['a', 'b'];
}

/** The object's ends, each as `change` gives it. */
export function changedEnds(object: LevelObject, change: (id: string) => string): Record<string, string> {
  return Object.fromEntries(
    endsOf(object).flatMap((end) => (typeof object[end] === 'string' ? [[end, change(object[end])]] : [])),
  );
}

function endError({ id, kind }: LevelObject, message: string, end: string): Problem {
  return objectError(id, kind === 'weld' ? 'dangling-weld' : 'dangling-joint', message, end);
}

export function danglingEnd(object: LevelObject, end: string): Problem {
  const { kind } = object;
  const message = `the ${kind}'s end ${end}, ${quote(object[end])}, is not in the level. Choose another object, or delete the ${kind}.`;
  return endError(object, message, end);
}

function isInGroup(id: unknown, group: unknown, objects: ReadonlyMap<unknown, LevelObject>): boolean {
  const kind = objects.get(group)?.kind;
  if (kind !== 'group' && kind !== 'instance') return false;
  // As a set, because a file may hold a loop of parents.
  const line = new Set([id]);
  for (const member of line) line.add(objects.get(member)?.parent);
  return line.has(group);
}

export function badEnd(object: LevelObject, objects: ReadonlyMap<string, LevelObject>): Problem | undefined {
  const { kind, a, b } = object;
  const ends = endsOf(object);
  if (ends.length === 2) {
    const advice = `Change one end, or delete the ${kind}.`;
    if (a === b) return endError(object, `it joins ${quote(a)} to itself. ${advice}`, 'b');
    if (isJoint(object) && (isInGroup(a, b, objects) || isInGroup(b, a, objects)))
      return endError(object, `it joins ${quote(a)} to ${quote(b)}, and one is part of the other. ${advice}`, 'b');
  }
  const missing = ends.find((end) => {
    const target = object[end] as string;
    // What an instance holds is known only to `expandInstances`, which checks those ends itself.
    return !objects.has(target) && objects.get(target.split('/')[0])?.kind !== 'instance';
  });
  return missing && danglingEnd(object, missing);
}
