import { findObject, setFields } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import type { Fix, Remedy } from '../fix.ts';

/** Nodes that the importer left out are settled by naming them in one of two lists. Other notes can be hidden. */
export const fixModelNote: Fix = ({ code, object, nodes }) => {
  const model = code === 'model-note' ? findObject(currentLevel(), object) : undefined;
  if (!model) return [];
  const set = (title: string, changes: Record<string, unknown>): Remedy => ({
    title,
    change: (level) => setFields(level, [model.id], changes),
  });
  if (!nodes) return [set("Hide this model's notes", { notes: false })];
  const adding = (list: string) => ({ [list]: [...((model[list] ?? []) as string[]), ...nodes] });
  return [set('Leave out', adding('exclude')), set('Keep', adding('include'))];
};
