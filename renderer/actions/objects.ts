import { CopyPlus, Dices, Eye, EyeOff, Group, Lock, Trash2, Ungroup } from 'lucide-react';
import {
  deleteObjects,
  duplicateObjects,
  findObject,
  groupObjects,
  refusalToHold,
  reparentObjects,
  rerollObjects,
  resetFields,
  setFields,
  TECHNIQUES,
  ungroupObjects,
  type Level,
  type LevelObject,
} from '../../core/authoring.ts';
import { currentLevel, edit, type Change } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { selectedIds } from '../state/selection.ts';
import type { EditorAction } from './action.ts';

export function selectedObjects(): LevelObject[] {
  return selectedIds().flatMap((id) => findObject(currentLevel(), id) ?? []);
}

export function hasSelection(): boolean {
  return selectedIds().length > 0;
}

/** Whether it has parts, or may hold objects that have. */
export function canBreak({ kind, technique = 'static' }: LevelObject): boolean {
  if (kind === 'model') return technique !== 'static';
  const breaking = TECHNIQUES.filter(({ roles }) => Object.keys(roles).length > 0);
  const baked = breaking.some(({ kinds }) => kinds.some(({ name, attached }) => name === kind && !attached));
  return baked || kind === 'group' || kind === 'instance';
}

/** Turns it on for all the objects, or off where all have it on. */
export function toggleFlag(ids: readonly string[], flag: 'hidden' | 'locked'): void {
  const on = !ids.every((id) => findObject(currentLevel(), id)?.[flag] === true);
  const label = { hidden: on ? 'Hide' : 'Show', locked: on ? 'Lock' : 'Unlock' }[flag];
  edit(label, (level) => setFields(level, ids, { [flag]: on || undefined }));
}

/** As `reparentObjects`, but it says why where it is refused. */
export function putUnder(level: Level, ids: readonly string[], parent: string | undefined): Level {
  const refusal = refusalToHold(level, ids, parent);
  if (refusal) notify('info', refusal);
  return reparentObjects(level, ids, parent);
}

type Description = Omit<EditorAction, 'run'>;

function selectionEdit(
  action: Description,
  change: (level: Level, ids: readonly string[]) => ReturnType<Change>,
): EditorAction {
  const run = (): void => edit(action.title, (level) => change(level, selectedIds()));
  return { mode: 'edit', enabled: hasSelection, ...action, run };
}

export const DUPLICATE_ACTION = selectionEdit(
  { id: 'edit.duplicate', title: 'Duplicate', menu: 'Edit', section: 'clipboard', shortcut: 'Mod+D', icon: CopyPlus },
  (level, ids) => duplicateObjects(level, ids),
);

export const DELETE_ACTION = selectionEdit(
  {
    id: 'edit.delete',
    title: 'Delete',
    menu: 'Edit',
    section: 'clipboard',
    shortcut: ['Delete', 'Backspace'],
    icon: Trash2,
  },
  deleteObjects,
);

export const REROLL_ACTION = selectionEdit(
  {
    id: 'object.reroll',
    title: 'Re-roll cracks',
    menu: 'Object',
    section: 'technique',
    shortcut: 'Alt+R',
    icon: Dices,
    enabled: () => selectedObjects().some(canBreak),
  },
  rerollObjects,
);

const grouping = { menu: 'Object', section: 'group' } as const;

export const GROUP_ACTIONS: readonly EditorAction[] = [
  selectionEdit({ ...grouping, id: 'object.group', title: 'Group', shortcut: 'Mod+G', icon: Group }, groupObjects),
  selectionEdit(
    {
      ...grouping,
      id: 'object.ungroup',
      title: 'Ungroup',
      shortcut: 'Mod+Shift+G',
      icon: Ungroup,
      enabled: () => selectedObjects().some(({ kind }) => kind === 'group'),
    },
    ungroupObjects,
  ),
  selectionEdit(
    {
      ...grouping,
      id: 'object.unparent',
      title: 'Move to top level',
      enabled: () => selectedObjects().some(({ parent }) => parent !== undefined),
    },
    (level, ids) => putUnder(level, ids, undefined),
  ),
];

const flags = { menu: 'Object', section: 'flags', mode: 'edit', enabled: hasSelection } as const;

export const FLAG_ACTIONS: readonly EditorAction[] = [
  {
    ...flags,
    id: 'object.hide',
    title: 'Hide or show',
    shortcut: 'H',
    icon: EyeOff,
    run: () => toggleFlag(selectedIds(), 'hidden'),
  },
  {
    ...flags,
    id: 'object.show-all',
    title: 'Show all',
    shortcut: 'Alt+H',
    icon: Eye,
    enabled: () => currentLevel().objects.some(({ hidden }) => hidden),
    run: () =>
      edit('Show all', (level) =>
        resetFields(
          level,
          level.objects.map(({ id }) => id),
          ['hidden'],
        ),
      ),
  },
  {
    ...flags,
    id: 'object.lock',
    title: 'Lock or unlock',
    shortcut: 'Mod+L',
    icon: Lock,
    run: () => toggleFlag(selectedIds(), 'locked'),
  },
];
