import { deleteObjects, findObject, isJoint } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import type { Fix } from '../fix.ts';

const CODES = [
  'dangling-weld',
  'dangling-joint',
  'welded-prop',
  'unknown-kind',
  'cannot-bake',
  'bad-prefab',
  'over-limit',
  'missing-parent',
];

/** For an object that can do nothing as it is, such as a weld whose end has gone. */
export const fixUnusable: Fix = ({ code, object, field }) => {
  const found = findObject(currentLevel(), object);
  if (!found || !(CODES.includes(code) || (code === 'invalid-field' && !field))) return [];
  const title = found.kind === 'weld' || isJoint(found) ? `Delete the ${found.kind}` : 'Delete';
  return [{ title, change: (level) => deleteObjects(level, [found.id]) }];
};
