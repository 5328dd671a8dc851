import { ArrowDownToLine } from 'lucide-react';
import {
  alignObjects,
  boundsCenter,
  distributeObjects,
  dropToFloor,
  lockOf,
  mirrorObjects,
  moveObjects,
  rotateObjects,
  scale,
  UP,
  type Bounds,
  type Level,
  type Vec3,
} from '../../core/authoring.ts';
import type { EditorAction } from '../actions/action.ts';
import { currentLevel, edit, explainLock } from '../state/document.ts';
import { useSnapping } from '../state/preferences.ts';
import { selectedIds } from '../state/selection.ts';
import { useTool } from '../state/tool.ts';
import { AXES, AXIS_NAMES, mainAxis, onAxis, worldBoundsOf } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { boundsOfShapes, shapesUnder } from '../viewport/shapes.ts';
import { floorUnder } from './floor.ts';
import { selectionGizmo, type Gizmo } from './gizmo.ts';
import { nudgeGhost, turnGhost } from './place.ts';
import { unweld, weld } from './weld.ts';

function boundsOf(id: string): Bounds | undefined {
  return boundsOfShapes(shapesUnder([id]));
}

function arrange(label: string, change: (level: Level, gizmo: Gizmo) => Level): void {
  const gizmo = selectionGizmo();
  if (gizmo) return edit(label, (level) => change(level, gizmo));
  const lock = lockOf(currentLevel(), selectedIds()[0]);
  if (lock) explainLock(lock);
}

function needing(count: number): Pick<EditorAction, 'menu' | 'section' | 'mode' | 'enabled'> {
  return { menu: 'Object', section: 'arrange', mode: 'edit', enabled: () => selectedIds().length >= count };
}

function isPlacing(): boolean {
  return useTool.getState().placing !== undefined;
}

function nearestAxis(direction: Vec3): Vec3 {
  const axis = mainAxis(direction);
  return onAxis(axis, Math.sign(direction[axis]));
}

/** Away from the camera over the ground; in an elevation, where that would not show, up. */
function ahead(): Vec3 {
  const [x, , z] = nearestAxis(rig.right);
  return rig.outlook.orthographic && Math.abs(rig.forward[1]) < 0.01 ? UP : [z, 0, -x];
}

const NUDGES: readonly [way: string, key: string, direction: () => Vec3][] = [
  ['left', 'ArrowLeft', () => scale(nearestAxis(rig.right), -1)],
  ['right', 'ArrowRight', () => nearestAxis(rig.right)],
  ['away', 'ArrowUp', ahead],
  ['closer', 'ArrowDown', () => scale(ahead(), -1)],
  ['up', 'PageUp', () => UP],
  ['down', 'PageDown', () => scale(UP, -1)],
];

const nudging = { ...needing(1), submenu: 'Nudge', enabled: () => isPlacing() || selectedIds().length > 0 };

function nudgeActions(steps: number): EditorAction[] {
  return NUDGES.map(([way, key, direction]) => ({
    ...nudging,
    id: `object.nudge-${way}-${steps}`,
    title: steps > 1 ? `Nudge ${way} ${steps} steps` : `Nudge ${way}`,
    shortcut: steps > 1 ? `Shift+${key}` : key,
    run() {
      const offset = scale(direction(), steps * useSnapping.getState().gridStep);
      if (isPlacing()) nudgeGhost(offset);
      else arrange('Nudge', (level, { ids }) => moveObjects(level, ids, offset));
    },
  }));
}

function turnAction(way: string, shortcut: string, degrees: () => number): EditorAction {
  const run = (): void =>
    isPlacing()
      ? turnGhost(degrees())
      : arrange('Rotate', (level, { ids, pivot }) => rotateObjects(level, ids, pivot, UP, degrees()));
  return { ...nudging, id: `object.turn-${way.replaceAll(' ', '-')}`, title: `Turn ${way}`, shortcut, run };
}

const SIDES = [
  { min: 'left', center: 'centres along x', max: 'right' },
  { min: 'bottoms', center: 'centres along y', max: 'tops' },
  { min: 'backs', center: 'centres along z', max: 'fronts' },
];

export const ARRANGE_ACTIONS: readonly EditorAction[] = [
  {
    ...needing(1),
    id: 'object.drop',
    title: 'Drop to floor',
    shortcut: 'End',
    icon: ArrowDownToLine,
    run: () =>
      arrange('Drop to floor', (level, { ids, family }) =>
        dropToFloor(level, ids, boundsOf, (bounds) => floorUnder(bounds, family)),
      ),
  },
  ...AXES.flatMap((axis) =>
    (['min', 'center', 'max'] as const).map((side) => ({
      ...needing(2),
      submenu: 'Align',
      id: `object.align-${AXIS_NAMES[axis]}-${side}`,
      title: `Align ${SIDES[axis][side]}${side === 'center' ? '' : ` (${side === 'min' ? '−' : '+'}${AXIS_NAMES[axis]})`}`,
      run: () => arrange('Align', (level, { ids }) => alignObjects(level, ids, boundsOf, axis, side)),
    })),
  ),
  ...AXES.map((axis) => ({
    ...needing(3),
    submenu: 'Distribute',
    id: `object.distribute-${AXIS_NAMES[axis]}`,
    title: `Distribute along ${AXIS_NAMES[axis]}`,
    run: () => arrange('Distribute', (level, { ids }) => distributeObjects(level, ids, boundsOf, axis)),
  })),
  ...AXES.map((axis) => ({
    ...needing(1),
    submenu: 'Mirror',
    id: `object.mirror-${AXIS_NAMES[axis]}`,
    title: `Mirror in ${AXIS_NAMES[axis]}`,
    run: () =>
      arrange('Mirror', (level, { ids, box }) => mirrorObjects(level, ids, boundsCenter(worldBoundsOf(box)), axis)),
  })),
  ...nudgeActions(1),
  ...nudgeActions(10),
  turnAction('left', '[', () => useSnapping.getState().angleStep),
  turnAction('right', ']', () => -useSnapping.getState().angleStep),
  turnAction('left a quarter', '{', () => 90),
  turnAction('right a quarter', '}', () => -90),
  ...[weld, unweld].map((join, index): EditorAction => ({
    ...needing(2),
    section: 'welds',
    id: index ? 'object.unweld' : 'object.weld',
    title: index ? 'Unweld the two selected' : 'Weld the two selected',
    shortcut: index ? 'Alt+Shift+J' : 'Alt+J',
    enabled: () => selectedIds().length === 2,
    run: () => join(selectedIds()[0], selectedIds()[1]),
  })),
];
