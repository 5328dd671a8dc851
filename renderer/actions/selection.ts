import { ancestorsOf, type LevelObject } from '../../core/authoring.ts';
import { currentLevel } from '../state/document.ts';
import { select, selectedIds } from '../state/selection.ts';
import type { EditorAction } from './action.ts';
import { hasSelection, selectedObjects } from './objects.ts';

/** Leaves out what is hidden or locked, or inside something that is. */
function selectWhere(wanted: (object: LevelObject) => boolean): void {
  const level = currentLevel();
  const isFree = (object: LevelObject): boolean =>
    [object, ...ancestorsOf(level, object.id)].every(({ hidden, locked }) => !hidden && !locked);
  select(level.objects.filter((object) => wanted(object) && isFree(object)).map(({ id }) => id));
}

function selectSimilar(): void {
  const likeness = ({ kind, source, material }: LevelObject): string => JSON.stringify([kind, source, material]);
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
