import {
  commonFields,
  fieldsOf,
  reparentObjects,
  setFields,
  type LevelObject,
  type Problem,
} from '../../../core/authoring.ts';
import { differsFrom, same, type Binding } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { shapesOf, type Shape } from '../fields/shape.ts';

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
    change: (update) =>
      editField(label, (level) =>
        name === 'parent'
          ? reparentObjects(level, ids, update(undefined) as string | undefined)
          : setFields(level, ids, (object) => {
              const value = update(valueOf(object));
              return { [name]: differsFrom(value, fallbackOf(object)) ? value : undefined };
            }),
      ),
  };
}
