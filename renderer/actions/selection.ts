import { ancestorsOf, boundsSize, length, type LevelObject } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { select, selectedIds } from '../state/selection.ts';
import { mainAxis } from '../viewport/box.ts';
import { currentShapes, type Shape } from '../viewport/shapes.ts';
import type { EditorAction } from './action.ts';
import { hasSelection, selectedObjects } from './objects.ts';

/** Leaves out what is hidden or locked, or inside something that is. */
function selectWhere(wanted: (object: LevelObject) => boolean): void {
  const level = currentLevel();
  const isFree = (object: LevelObject): boolean =>
    [object, ...ancestorsOf(level, object.id)].every(({ hidden, locked }) => !hidden && !locked);
  select(level.objects.filter((object) => wanted(object) && isFree(object)).map(({ id }) => id));
}

/** A side counts as long where it is this many times the shortest. */
const LONG = 2.5;

/** Tells a column, a beam, a slab, a wall and a cube apart: by how many sides are long, and whether the upright one is. */
function buildOf({ bounds, world: { linear } }: Shape): [number, boolean] {
  const sides = boundsSize(bounds).map((side, axis) => side * length(linear[axis]));
  const isLong = sides.map((side) => side >= LONG * Math.min(...sides));
  const [x, y, z] = linear.map((direction) => direction[1] / length(direction));
  return [isLong.filter(Boolean).length, isLong[mainAxis([x, y, z])]];
}

function likeness({ id, kind, source }: LevelObject): string {
  const shape = currentShapes().get(id);
  const { material, shape: form, role } = shape?.fields ?? {};
  // Any other kind is one sort of thing, whatever its size.
  return JSON.stringify([kind, source, material, form, role, shape && kind === 'block' && buildOf(shape)]);
}

function selectSimilar(): void {
  const chosen = new Set(selectedObjects().map(likeness));
  selectWhere((object) => chosen.has(likeness(object)));
}

function invertSelection(): void {
  const chosen = new Set(selectedIds());
  selectWhere(({ id }) => !chosen.has(id));
}

const common = { menu: 'Edit', section: 'selection', mode: 'edit' } as const;

export const SELECTION_ACTIONS: readonly EditorAction[] = [
  { ...common, id: 'select.all', title: 'Select all', shortcut: 'Mod+A', run: () => selectWhere(() => true) },
  {
    ...common,
    id: 'select.none',
    title: 'Select none',
    shortcut: ['Mod+Shift+A', 'Escape'],
    enabled: hasSelection,
    run: () => select([]),
  },
  { ...common, id: 'select.invert', title: 'Invert selection', run: invertSelection },
  { ...common, id: 'select.similar', title: 'Select similar', enabled: hasSelection, run: selectSimilar },
  {
    ...common,
    id: 'select.parent',
    title: 'Select parent',
    shortcut: 'U',
    enabled: () => selectedObjects().some(({ parent }) => parent !== undefined),
    run: () => select(selectedObjects().map(({ id }) => ancestorsOf(currentLevel(), id)[0]?.id ?? id)),
  },
];
