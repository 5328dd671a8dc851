import { Move } from 'lucide-react';
import { add, addScaled, dot, length, moveObjects, scale, subtract, UP, type Vec3 } from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { useSnapping } from '../state/preferences.ts';
import { formatMetres } from '../ui/number-text.ts';
import { AXES, AXIS_NAMES, mainAxis, onAxis } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { objectsAt } from '../viewport/objects-at.ts';
import { solidsAlong, surfaceAlong } from '../viewport/picking.ts';
import { rayAlongAxis, rayMeetsPlane } from '../viewport/ray.ts';
import { slideFitting } from './fittings.ts';
import { selectionGizmo, type Gizmo } from './gizmo.ts';
import { withHandles, type Handle } from './handles.ts';
import { jointHandles } from './joint-handles.ts';
import { areLoose } from './on-terrain.ts';
import { restOn } from './resting.ts';
import { pressToSelect, SELECT_HINTS } from './select.ts';
import { drawGuide, drawMet, neighbours, snapMove, type Snapped } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

/** A handle that points at the camera, or is seen edge on, by more than these cannot be steered, and is left out. */
export const MOST_END_ON = 0.985;
const LEAST_FACE_ON = 0.2;

type Subject = Parameters<typeof snapMove>[0];

function moving(gizmo: Gizmo, find: (subject: Subject, pointer: Pointer) => Snapped | undefined, axis?: number): Drag {
  const subject = { box: gizmo.box, origin: gizmo.pivot, others: neighbours(gizmo.family) };
  let last: Snapped = { offset: [0, 0, 0], met: [] };
  return {
    label: 'Move',
    move(pointer) {
      last = find(subject, pointer) ?? last;
      updateGesture((level) => moveObjects(level, gizmo.ids, last.offset));
    },
    draw(sketch, pointer) {
      const reached = add(gizmo.pivot, last.offset);
      if (axis !== undefined) drawGuide(sketch, gizmo.pivot, gizmo.axes[axis], COLORS.axes[axis]);
      drawMet(sketch, last.met);
      sketch.path([gizmo.pivot, reached], { color: COLORS.plain, dashed: true });
      sketch.dot(reached, COLORS.hot);
      sketch.label(pointer, formatMetres(length(last.offset)));
    },
  };
}

function alongAxis(gizmo: Gizmo, axis: number, start: Pointer): Drag {
  const direction = gizmo.axes[axis];
  const from = rayAlongAxis(start.ray, gizmo.pivot, direction) ?? 0;
  const find = (subject: Subject, pointer: Pointer): Snapped | undefined => {
    const to = rayAlongAxis(pointer.ray, gizmo.pivot, direction);
    return to === undefined ? undefined : snapMove(subject, scale(direction, to - from), [direction], pointer);
  };
  return moving(gizmo, find, axis);
}

function inPlane(gizmo: Gizmo, through: Vec3, normal: Vec3, directions: readonly Vec3[], start: Pointer): Drag {
  const from = rayMeetsPlane(start.ray, through, normal) ?? through;
  return moving(gizmo, (subject, pointer) => {
    const to = rayMeetsPlane(pointer.ray, through, normal);
    return to && snapMove(subject, subtract(to, from), directions, pointer);
  });
}

/** Level, unless the camera is too low to steer by; then in the upright plane that faces it. */
function sliding(gizmo: Gizmo, through: Vec3, start: Pointer): Drag {
  const sight = rig.sightTo(through);
  const normal = Math.abs(dot(sight, UP)) > 0.08 ? 1 : mainAxis(sight);
  const directions = AXES.filter((axis) => axis !== normal).map((axis) => onAxis(axis));
  return inPlane(gizmo, through, onAxis(normal), directions, start);
}

function overSurfaces(gizmo: Gizmo, start: Pointer): Drag {
  if (!useSnapping.getState().surface) return sliding(gizmo, gizmo.pivot, start);
  return moving(gizmo, (subject, pointer) => {
    const surface = surfaceAlong(pointer.ray, gizmo.family);
    return surface && restOn(surface, { ...subject, isLoose: areLoose(gizmo.family), ignored: gizmo.family }, pointer);
  });
}

function moveHandles(): Handle[] {
  const gizmo = selectionGizmo();
  if (!gizmo) return [];
  const { pivot, axes, arm } = gizmo;
  const sight = rig.sightTo(pivot);
  const handles: Handle[] = [];
  for (const axis of AXES) {
    const [name, color, slant] = [AXIS_NAMES[axis], COLORS.axes[axis], Math.abs(dot(sight, axes[axis]))];
    if (slant > LEAST_FACE_ON) {
      const [u, v] = axes.filter((_, other) => other !== axis);
      const corner = (a: number, b: number): Vec3 => addScaled(addScaled(pivot, u, a * arm), v, b * arm);
      const points = [corner(0.3, 0.3), corner(0.52, 0.3), corner(0.52, 0.52), corner(0.3, 0.52)];
      const grab = (start: Pointer): Drag => inPlane(gizmo, pivot, axes[axis], [u, v], start);
      handles.unshift({ name: `across ${name}`, color, form: 'patch', points, grab });
    }
    if (slant < MOST_END_ON) {
      const points = [0.2, 1].map((share) => addScaled(pivot, axes[axis], share * arm));
      handles.push({ name, color, form: 'arrow', points, grab: (start) => alongAxis(gizmo, axis, start) });
    }
  }
  const grab = (start: Pointer): Drag => slideFitting(start) ?? overSurfaces(gizmo, start);
  return [...handles, { name: 'centre', color: COLORS.plain, form: 'dot', points: [pivot], grab }];
}

/** A rope's origin is usually one of its ends, whose handle then takes the place of the centre's. */
function allHandles(): Handle[] {
  const ofJoints = jointHandles();
  const isCovered = ({ form, points }: Handle): boolean =>
    form === 'dot' && ofJoints.some((handle) => length(subtract(handle.points[0], points[0])) < 1e-6);
  return [...ofJoints, ...moveHandles().filter((handle) => !isCovered(handle))];
}

/** A drag that starts on what is selected slides it; anywhere else it selects. */
function pressBody(pointer: Pointer): Drag {
  const selecting = pressToSelect(pointer);
  const gizmo = selectionGizmo();
  const [first] = objectsAt(pointer);
  if (pointer.shift || !gizmo?.family.has(first)) return selecting;
  const onWalls = slideFitting(pointer);
  if (onWalls) return { ...onWalls, click: selecting.click };
  const held = solidsAlong(pointer.ray).find(({ shape }) => shape.owner === first);
  return { ...(held ? sliding(gizmo, held.point, pointer) : overSurfaces(gizmo, pointer)), click: selecting.click };
}

export const moveTool: Tool = {
  id: 'move',
  title: 'Move',
  icon: Move,
  shortcut: 'W',
  section: 'transform',
  hints: [...SELECT_HINTS, ['Alt+Drag', 'orbit'], ['Right drag', 'look, with WASD fly'], ['Mod', 'no snapping']],
  ...withHandles(allHandles, pressBody),
};
