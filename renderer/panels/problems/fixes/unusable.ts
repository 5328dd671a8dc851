import { deleteObjects, findObject } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import type { Fix } from '../fix.ts';

const CODES = ['dangling-weld', 'unknown-kind', 'cannot-bake', 'bad-prefab', 'over-limit', 'missing-parent'];

/** For an object that can do nothing as it is, such as a weld whose end has gone. */
export const fixUnusable: Fix = ({ code, object, field }) => {
  const found = findObject(currentLevel(), object);
  if (!found || !(CODES.includes(code) || (code === 'invalid-field' && !field))) return [];
  const title = found.kind === 'weld' ? 'Delete the weld' : 'Delete';
  return [{ title, change: (level) => deleteObjects(level, [found.id]) }];
};
