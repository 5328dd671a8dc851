import { MousePointer2 } from 'lucide-react';
import { select, selectedIds, toggleSelected } from '../state/selection.ts';
import type { Hint } from '../state/tool.ts';
import { COLORS } from '../viewport/colors.ts';
import { objectsAt, objectsWithin } from '../viewport/objects-at.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

export const SELECT_HINTS: readonly Hint[] = [
  ['Click', 'select, again for what is behind'],
  ['Shift+Click', 'add'],
];

function clickToSelect(pointer: Pointer): void {
  const found = objectsAt(pointer);
  const ids = selectedIds();
  if (pointer.shift || pointer.free) {
    if (found.length) toggleSelected(found[0]);
  } else {
    const next = ids.length === 1 ? (found.indexOf(ids[0]) + 1) % found.length : 0;
    select(found.slice(next, next + 1));
  }
}

export function pressToSelect(start: Pointer): Drag {
  const kept = start.shift || start.free ? selectedIds() : [];
  return {
    label: 'Select',
    click: () => clickToSelect(start),
    move: (pointer) => select([...kept, ...objectsWithin(start, pointer)]),
    draw(sketch, { x, y }) {
      sketch.trace([[start, { x, y: start.y }, { x, y }, { x: start.x, y }]], {
        color: COLORS.selected,
        width: 1,
        fill: 0.12,
      });
    },
  };
}

export const selectTool: Tool = {
  id: 'select',
  title: 'Select',
  icon: MousePointer2,
  shortcut: 'Q',
  section: 'transform',
  hints: [...SELECT_HINTS, ['Drag', 'box select']],
  press: pressToSelect,
};
