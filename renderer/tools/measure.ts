import { Ruler } from 'lucide-react';
import { distance, lerp, type Vec3 } from '../../core/authoring.ts';
import { formatMetres } from '../ui/number-text.ts';
import { AXES, AXIS_NAMES, eachAxis } from '../viewport/box.ts';
import { COLORS } from '../viewport/colors.ts';
import { surfaceAlong } from '../viewport/picking.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { directionsIn } from './resting.ts';
import { neighbours, snapPoint } from './snapping.ts';
import type { Pointer, Tool } from './tool.ts';

/** With no `to`, the far end still follows the pointer. */
let tape: { readonly from: Vec3; readonly to?: Vec3 } | undefined;

function pointUnder(pointer: Pointer): Vec3 | undefined {
  const surface = surfaceAlong(pointer.ray);
  return surface && snapPoint(surface.point, directionsIn(surface), neighbours(), pointer);
}

function draw(sketch: Sketch, pointer: Pointer | undefined): void {
  const hovered = pointer && pointUnder(pointer);
  if (hovered) sketch.dot(hovered, COLORS.hot, 3);
  const [from, to] = [tape?.from, tape?.to ?? hovered];
  if (!from || !to) return;
  const legs = AXES.filter((axis) => Math.abs(to[axis] - from[axis]) > 5e-4);
  const corner = (done: number): Vec3 => eachAxis((axis) => (axis < done ? to : from)[axis]);
  for (const axis of legs.length > 1 ? legs : []) {
    sketch.path([corner(axis), corner(axis + 1)], { color: COLORS.axes[axis], dashed: true });
  }
  sketch.path([from, to], { color: COLORS.hot, width: 2 });
  for (const point of [from, to]) sketch.dot(point, COLORS.hot);
  const parts = legs.map((axis) => `${AXIS_NAMES[axis]} ${Number(Math.abs(to[axis] - from[axis]).toFixed(3))}`);
  sketch.label(
    lerp(from, to, 0.5),
    formatMetres(distance(from, to)) + (parts.length > 1 ? `  (${parts.join(', ')})` : ''),
    6,
  );
}

export const measureTool: Tool = {
  id: 'measure',
  title: 'Measure',
  icon: Ruler,
  shortcut: 'M',
  section: 'measure',
  hints: [
    ['Drag, or click twice', 'measure'],
    ['Mod', 'no snapping'],
  ],
  press(start) {
    const from = pointUnder(start);
    if (!from) return undefined;
    return {
      label: 'Measure',
      click: () => (tape = tape && !tape.to ? { from: tape.from, to: from } : { from }),
      move: (pointer) => (tape = { from, to: pointUnder(pointer) ?? tape?.to }),
      draw,
    };
  },
  draw,
  cancel() {
    const had = tape !== undefined;
    tape = undefined;
    return had;
  },
};
