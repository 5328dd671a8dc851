import {
  boundsSize,
  commonFields,
  fieldsOf,
  loopsOf,
  resizedPrism,
  isRoom,
  setFields,
  sizedBounds,
  spareHole,
  tidy,
  type Changes,
  type LevelObject,
  type Outline,
  type Problem,
  type Vec3,
} from '../../../core/authoring.ts';
import { putUnder } from '../../actions/objects.ts';
import { differsFrom, isInUse, same, type Binding, type Fields } from '../fields/binding.ts';
import { editField, levelScrub } from '../fields/level-scrub.ts';
import { shapesOf, type Shape } from '../fields/shape.ts';
import { reshapeRooms } from './room-outline.ts';
import { resizeModels, sizesModel } from './model-size.ts';

function shapeIn(object: LevelObject, name: string): Shape | undefined {
  return shapesOf(fieldsOf(object)).get(name) ?? shapesOf(commonFields).get(name);
}

function isAlike(a: Shape, b: Shape | undefined): boolean {
  if (a.type === 'choice' && b?.type === 'choice') return same(a.choices, b.choices);
  return a.type === b?.type && a.meta.unit === b.meta.unit;
}

function withDefaults(object: LevelObject): Fields {
  return {
    ...Object.fromEntries([...shapesOf(fieldsOf(object))].map(([name, { fallback }]) => [name, fallback])),
    ...object,
  };
}

/** Undefined for any other object, and for a prism whose fields are invalid. */
function prismFields(object: LevelObject): Fields | undefined {
  return object.shape === 'prism' ? fieldsOf(object).safeParse(object).data : undefined;
}

function loopsIn(object: LevelObject): Outline[] {
  return loopsOf(prismFields(object) ?? {});
}

/** The kinds' own fields that all the objects have, and that one of them has a use for. */
export function sharedShapes(objects: readonly LevelObject[]): [string, Shape][] {
  const [first, ...others] = [...new Set(objects.map(fieldsOf))].map(shapesOf);
  const filled = objects.map(withDefaults);
  return [...first].filter(
    ([name, shape]) => others.every((other) => isAlike(shape, other.get(name))) && isInUse(name, shape, filled),
  );
}

/** Each object keeps its own default: a pillar's size is not a wall's. */
export function bindObjects(objects: readonly LevelObject[], name: string, problems: readonly Problem[] = []): Binding {
  const ids = objects.map(({ id }) => id);
  const fallbackOf = (object: LevelObject): unknown =>
    name === 'outline' ? loopsIn({ ...object, outline: undefined })[0] : shapeIn(object, name)?.fallback;
  const loops = name === 'holes' ? loopsIn(objects[0]) : [];
  // The size of a prism is that of its outline.
  const outlined = (object: LevelObject): Fields | undefined =>
    name === 'size' && object.outline ? prismFields(object) : undefined;
  const valueOf = (object: LevelObject): unknown => {
    const prism = outlined(object);
    return prism ? boundsSize(sizedBounds(prism)).map(tidy) : (object[name] ?? fallbackOf(object));
  };
  const label = `Change ${(shapeIn(objects[0], name)?.meta.title ?? name).toLowerCase()}`;
  return {
    values: objects.map(valueOf),
    resettable: objects.some((object) => object[name] === null || differsFrom(object[name], fallbackOf(object))),
    error: problems.find(({ field }) => field === name)?.message,
    scrub: levelScrub,
    starter: loops.length ? () => spareHole(loops) : undefined,
    change(update) {
      const changesOf = (object: LevelObject): Changes => {
        const value = update(valueOf(object));
        const prism = outlined(object);
        if (prism) return resizedPrism(prism, (value ?? fallbackOf(object)) as Vec3);
        return { [name]: differsFrom(value, fallbackOf(object)) ? value : undefined };
      };
      if (name === 'parent') editField(label, (level) => putUnder(level, ids, update(undefined) as string | undefined));
      else if (name === 'outline' && objects.every(isRoom))
        editField(label, (level) => reshapeRooms(level, objects, changesOf));
      else if (objects.every((object) => sizesModel(object, name))) resizeModels(label, ids, changesOf);
      else editField(label, (level) => setFields(level, ids, changesOf));
    },
  };
}
