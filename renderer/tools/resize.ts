import { Maximize2 } from 'lucide-react';
import {
  addScaled,
  applyAffine,
  boundsCenter,
  boundsSize,
  dot,
  length,
  pushFace,
  roomOf,
  scale,
  setFields,
  type Vec3,
} from '../../core/authoring.ts';
import { currentLevel, updateGesture } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { formatMetres } from '../ui/number-text.ts';
import { AXES, AXIS_NAMES, axesOf, eachAxis, type Box } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { rayAlongAxis } from '../viewport/ray.ts';
import { currentShapes, type Shape } from '../viewport/shapes.ts';
import { fittingHandles } from './fittings.ts';
import { withHandles, type Handle } from './handles.ts';
import { MOST_END_ON } from './move.ts';
import { openingHandles } from './openings.ts';
import { outlineHandles } from './outline-handles.ts';
import { roomHandles } from './rooms/room-handles.ts';
import { pressToSelect, SELECT_HINTS } from './select.ts';
import { drawGuide, drawMet, neighbours, snapLength, snapMove, type Snapped } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

/** More would bury the level in handles. */
const MOST_OBJECTS = 8;

function faceHandle(shape: Shape, axis: number, side: 1 | -1): Handle {
  const { id, world, bounds } = shape;
  const out = scale(axesOf(world)[axis], side);
  const flat = (corner: Vec3): Vec3 =>
    eachAxis((each) => (each === axis ? bounds[side > 0 ? 'max' : 'min'] : corner)[each]);
  const box: Box = { world, bounds: { min: flat(bounds.min), max: flat(bounds.max) } };
  const [x, y, z] = boundsCenter(box.bounds);
  // The middle of a wall is where its openings' handles are.
  const isCrowded = axis === 2 && Array.isArray(shape.fields.openings) && shape.fields.openings.length > 0;
  const origin = applyAffine(world, isCrowded ? [0.85 * bounds.max[0], 0.9 * bounds.max[1], z] : [x, y, z]);
  const grab = (start: Pointer): Drag => {
    const subject = { box, origin, others: neighbours(new Set([id])) };
    const from = rayAlongAxis(start.ray, origin, out) ?? 0;
    const stretch = length(world.linear[axis]);
    const extent = boundsSize(bounds)[axis] * stretch;
    let last: Snapped | undefined;
    return {
      label: 'Resize',
      move(pointer) {
        const to = rayAlongAxis(pointer.ray, origin, out);
        if (to === undefined) return;
        last = snapMove(subject, scale(out, to - from), [out], pointer);
        // Away from neighbours it is the size that should be a round number, wherever the far face lies.
        const push = last.met.length ? dot(last.offset, out) : snapLength(extent + to - from, pointer) - extent;
        updateGesture((level) => pushFace(level, id, axis, side, push / stretch));
      },
      draw(sketch, pointer) {
        drawGuide(sketch, origin, out, COLORS.axes[axis]);
        drawMet(sketch, last?.met ?? []);
        sketch.label(pointer, formatMetres(boundsSize((currentShapes().get(id) ?? shape).bounds)[axis] * stretch));
      },
    };
  };
  // The stick keeps the handles of a thin wall apart, and shows which way they pull.
  const points = [origin, addScaled(origin, out, 22 * rig.metresPerPixel(origin))];
  return { name: `${side > 0 ? '+' : '-'}${AXIS_NAMES[axis]}`, color: COLORS.axes[axis], form: 'stick', points, grab };
}

export function faceHandles(shape: Shape): Handle[] {
  if (!Array.isArray(shape.fields.size) || shape.fields.shape === 'hull') return [];
  const sight = rig.sightTo(shape.world.offset);
  return AXES.filter((axis) => Math.abs(dot(axesOf(shape.world)[axis], sight)) < MOST_END_ON).flatMap((axis) => [
    faceHandle(shape, axis, -1),
    faceHandle(shape, axis, 1),
  ]);
}

function radiusHandles({ id, kind, world: { offset: center }, fields }: Shape): Handle[] {
  if (kind !== 'charge' || typeof fields.radius !== 'number') return [];
  let { radius } = fields;
  const drag: Drag = {
    label: 'Resize',
    move(pointer) {
      radius = Math.max(snapLength(Math.abs(rayAlongAxis(pointer.ray, center, rig.right) ?? radius), pointer), 0.05);
      updateGesture((level) => setFields(level, [id], { radius }));
    },
    draw: (sketch, pointer) => sketch.label(pointer, formatMetres(radius)),
  };
  const points = [addScaled(center, rig.right, radius)];
  return [{ name: 'radius', color: COLORS.charge, form: 'square', points, grab: () => drag }];
}

function groupHandles({ id }: Shape): Handle[] {
  const room = roomOf(currentLevel(), id);
  return room?.id === id ? roomHandles(room, (pointer) => pressToSelect(pointer).click?.()) : [];
}

export function editableShapes(): Shape[] {
  const ids = selectedIds();
  return ids.length > MOST_OBJECTS
    ? []
    : ids.flatMap((id) => currentShapes().get(id) ?? []).filter(({ locked }) => !locked);
}

export const resizeTool: Tool = {
  id: 'resize',
  title: 'Resize',
  icon: Maximize2,
  shortcut: 'T',
  section: 'transform',
  hints: [
    ['Drag a handle', 'move a face, a corner, an opening or a radius'],
    ['Shift-click a corner', 'remove it'],
    ...SELECT_HINTS,
    ['Mod', 'no snapping'],
  ],
  ...withHandles(() =>
    editableShapes().flatMap((shape) =>
      [faceHandles, outlineHandles, groupHandles, openingHandles, fittingHandles, radiusHandles].flatMap((of) =>
        of(shape),
      ),
    ),
  ),
};
