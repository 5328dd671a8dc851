import {
  commonFields,
  fieldsOf,
  findObject,
  levelFields,
  likelyMeant,
  setFields,
  setLevelFields,
  type Changes,
} from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { showInspectorTab } from '../../../state/layout.ts';
import { shapesOf } from '../../fields/shape.ts';
import type { Fix, Remedy } from '../fix.ts';

const STRAY = ['unknown-field', 'misspelt-field'];
const INVALID = ['invalid-field', 'unknown-material', 'parent-cycle', 'missing-parent'];

export const fixBadField: Fix = ({ code, object: id, field }) => {
  const level = currentLevel();
  const object = findObject(level, id);
  if (field === undefined || (id !== undefined && !object)) return [];
  if (!object && field === 'materials') return [{ title: 'Edit materials', run: () => showInspectorTab('materials') }];
  const record: Changes = object ?? level;
  const known = new Map(object ? [...shapesOf(commonFields), ...shapesOf(fieldsOf(object))] : shapesOf(levelFields));
  const offer = (title: string, changes: Changes): Remedy => ({
    title,
    change: (before) => (object ? setFields(before, [object.id], changes) : setLevelFields(before, changes)),
  });
  if (INVALID.includes(code) && known.get(field)?.required === false && field in record)
    return [offer(`Reset ${field}`, { [field]: undefined })];
  // A stray name inside a known field is no reason to drop all of that field.
  if (!STRAY.includes(code) || known.has(field)) return [];
  const meant =
    code === 'misspelt-field' &&
    likelyMeant(
      field,
      [...known.keys()].filter((name) => !(name in record)),
    );
  const renaming = meant ? [offer(`Rename to ${meant}`, { [field]: undefined, [meant]: record[field] })] : [];
  return [...renaming, offer('Remove the field', { [field]: undefined })];
};
