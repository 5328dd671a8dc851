import {
  commonFields,
  fieldsOf,
  setFields,
  type Changes,
  type LevelObject,
  type Problem,
} from '../../../core/authoring.ts';
import { putUnder } from '../../actions/objects.ts';
import { differsFrom, same, type Binding } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { shapesOf, type Shape } from '../fields/shape.ts';
import { resizeModels, sizesModel } from './model-size.ts';

function shapeIn(object: LevelObject, name: string): Shape | undefined {
  return shapesOf(fieldsOf(object)).get(name) ?? shapesOf(commonFields).get(name);
}

function isAlike(a: Shape, b: Shape | undefined): boolean {
  if (a.type === 'choice' && b?.type === 'choice') return same(a.choices, b.choices);
  return a.type === b?.type && a.meta.unit === b.meta.unit;
}

/** The kinds' own fields that all the objects have. */
export function sharedShapes(objects: readonly LevelObject[]): [string, Shape][] {
  const [first, ...others] = [...new Set(objects.map(fieldsOf))].map(shapesOf);
  return [...first].filter(([name, shape]) => others.every((other) => isAlike(shape, other.get(name))));
}

/** Each object keeps its own default: a pillar's size is not a wall's. */
export function bindObjects(objects: readonly LevelObject[], name: string, problems: readonly Problem[] = []): Binding {
  const ids = objects.map(({ id }) => id);
  const fallbackOf = (object: LevelObject): unknown => shapeIn(object, name)?.fallback;
  const valueOf = (object: LevelObject): unknown => object[name] ?? fallbackOf(object);
  const label = `Change ${(shapeIn(objects[0], name)?.meta.title ?? name).toLowerCase()}`;
  return {
    values: objects.map(valueOf),
    resettable: objects.some((object) => object[name] === null || differsFrom(object[name], fallbackOf(object))),
    error: problems.find(({ field }) => field === name)?.message,
    scrub: levelScrub,
    change(update) {
      const changesOf = (object: LevelObject): Changes => {
        const value = update(valueOf(object));
        return { [name]: differsFrom(value, fallbackOf(object)) ? value : undefined };
      };
      if (name === 'parent') editField(label, (level) => putUnder(level, ids, update(undefined) as string | undefined));
      else if (objects.every((object) => sizesModel(object, name))) resizeModels(label, ids, changesOf);
      else editField(label, (level) => setFields(level, ids, changesOf));
    },
  };
}
