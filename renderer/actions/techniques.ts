import { fieldsOf, setFields, type Changes, type LevelObject } from '../../core/authoring.ts';
import { edit } from '../state/document.ts';
import { EDITOR_FACETS } from '../techniques/list.ts';
import type { EditorAction } from './action.ts';
import { selectedObjects } from './objects.ts';

function selectedModels(): LevelObject[] {
  return selectedObjects().filter(({ kind }) => kind === 'model');
}

/** Drops the fields that the new technique lacks or would refuse, and 0 pieces, which stands for placed blobs. */
export function techniqueChanges(model: LevelObject, technique: string): Changes {
  const after = fieldsOf({ ...model, technique }).shape;
  const stale = Object.keys(fieldsOf(model).shape).filter(
    (name) => !after[name]?.safeParse(model[name]).success && name !== 'source',
  );
  if (model.pieces === 0 && model.technique !== technique) stale.push('pieces');
  return {
    ...Object.fromEntries(stale.map((name) => [name, undefined])),
    technique: technique === 'static' ? undefined : technique,
  };
}

/** One for each technique that a model can use. */
export const TECHNIQUE_ACTIONS: readonly EditorAction[] = [...EDITOR_FACETS].flatMap(([name, { verb }]) => {
  if (!verb) return [];
  return {
    id: `object.technique.${name}`,
    ...verb,
    menu: 'Object',
    section: 'technique',
    mode: 'edit',
    enabled: () => selectedModels().length > 0,
    checked: () =>
      selectedModels().length > 0 && selectedModels().every(({ technique = 'static' }) => technique === name),
    run: () => {
      const ids = selectedModels().map(({ id }) => id);
      edit(verb.title, (level) => setFields(level, ids, (model) => techniqueChanges(model, name)));
    },
  };
});
