import { Blend, Magnet, Mountain, Split, type LucideIcon } from 'lucide-react';
import { fieldsOf, setFields, TECHNIQUES, type Changes, type LevelObject } from '../../core/authoring.ts';
import { edit } from '../state/document.ts';
import type { EditorAction } from './action.ts';
import { selectedObjects } from './objects.ts';

const VERBS: Readonly<Record<string, readonly [string, LucideIcon]>> = {
  'alpha-clip': ['Make destructible', Blend],
  graph: ['Fracture', Split],
  deformable: ['Make deformable', Magnet],
  static: ['Make static', Mountain],
};

function rankOf(technique: string): number {
  return Object.keys(VERBS).indexOf(technique);
}

function selectedModels(): LevelObject[] {
  return selectedObjects().filter(({ kind }) => kind === 'model');
}

/** Drops the fields that the new technique lacks or would refuse. */
export function techniqueChanges(model: LevelObject, technique: string): Changes {
  const after = fieldsOf({ ...model, technique }).shape;
  const stale = Object.keys(fieldsOf(model).shape).filter(
    (name) => !after[name]?.safeParse(model[name]).success && name !== 'source',
  );
  return {
    ...Object.fromEntries(stale.map((name) => [name, undefined])),
    technique: technique === 'static' ? undefined : technique,
  };
}

/** One for each technique that a model can use. */
export const TECHNIQUE_ACTIONS: readonly EditorAction[] = TECHNIQUES.filter(
  ({ name, modelFields }) => modelFields || name === 'static',
)
  .toSorted((a, b) => rankOf(a.name) - rankOf(b.name))
  .map(({ name, title }) => {
    const [verb, icon] = VERBS[name] ?? [`Make ${title.toLowerCase()}`];
    return {
      id: `object.technique.${name}`,
      title: verb,
      icon,
      menu: 'Object',
      section: 'technique',
      mode: 'edit',
      enabled: () => selectedModels().length > 0,
      checked: () =>
        selectedModels().length > 0 && selectedModels().every(({ technique = 'static' }) => technique === name),
      run: () => {
        const ids = selectedModels().map(({ id }) => id);
        edit(verb, (level) => setFields(level, ids, (model) => techniqueChanges(model, name)));
      },
    };
  });
