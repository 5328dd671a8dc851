import { applyAffine, invertAffine, type Mat3 } from '../../geometry/affine.ts';
import { cross, dot, normalize, perpendicular, scale, subtract, UP, type Vec3 } from '../../geometry/vector.ts';
import { fixedField } from '../../techniques/fields.ts';
import { fieldsOf } from '../kinds.ts';
import type { Level, LevelObject } from '../level.ts';
import { relabel } from './copies.ts';
import { changed, setFields } from './fields.ts';
import { reparentObjects } from './groups.ts';
import { findObject, idMaker } from './hierarchy.ts';
import { lockOf } from './locks.ts';
import { addObjects, checkRoomFor, type Addition, type ObjectDraft } from './objects.ts';
import { placementFields, positionField, worldAffine } from './placement.ts';

/** Without `b`, the joint holds to the ground or a fixed point. */
interface Ends {
  readonly a: string;
  readonly b?: string;
}

function toMillimetres([x, y, z]: Vec3): Vec3 {
  const round = (metres: number): number => Math.round(metres * 1000) / 1000;
  return [round(x), round(y), round(z)];
}

export function canBeProp(object: LevelObject): boolean {
  return fieldsOf(object).shape.fixed === fixedField;
}

/**
 * At `point`, turning about `axis`, both in world space. It becomes a child of `a`, so as to move with it. An `a` that
 * is in no group becomes a prop, as it would not swing while bonded to the floor.
 */
export function hingeObjects(level: Level, { a, b }: Ends, point: Vec3, axis: Vec3): Addition {
  const y = normalize(dot(axis, UP) < 0 ? scale(axis, -1) : axis);
  const x: Vec3 = dot(y, UP) > 1 - 1e-12 ? [1, 0, 0] : perpendicular(y);
  const linear: Mat3 = [x, y, cross(x, y)];
  const added = addObjects(level, [{ kind: 'hinge', ...placementFields({ linear, offset: point }), a, b }]);
  const turned = findObject(level, a);
  if (!turned || lockOf(level, a)) return added;
  const freed =
    canBeProp(turned) && turned.parent === undefined ? setFields(added.level, [a], { fixed: false }) : added.level;
  return { ...added, level: reparentObjects(freed, added.ids, a) };
}

/** `from` and `to` are in world space. */
export function ropeObjects(level: Level, { a, b }: Ends, from: Vec3, to: Vec3): Addition {
  return addObjects(level, [
    { kind: 'rope', ...positionField(toMillimetres(from)), a, b, to: toMillimetres(subtract(to, from)) },
  ]);
}

/** Puts one end of a rope at a point of the world. */
export function moveRopeEnd(level: Level, id: string, end: 'from' | 'to', point: Vec3): Level {
  return setFields(level, [id], { [end]: toMillimetres(applyAffine(invertAffine(worldAffine(level, id)), point)) });
}

/** Adds an object with others inside it, which may name each other by their own ids. */
export function addWithMembers(level: Level, draft: ObjectDraft, members: readonly LevelObject[] = []): Addition {
  checkRoomFor(level, 1 + members.length);
  const added = addObjects(level, [draft]);
  if (members.length === 0) return added;
  const inside = relabel({ ...level, objects: members }, members, idMaker(added.level)).map((member) =>
    changed(member, { parent: member.parent ?? added.ids[0] }),
  );
  return { ...added, level: { ...level, objects: [...added.level.objects, ...inside] } };
}
