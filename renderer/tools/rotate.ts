import { RotateCw } from 'lucide-react';
import {
  addScaled,
  applyAffine,
  cross,
  dot,
  normalize,
  rotateObjects,
  subtract,
  turning,
  type Vec3,
} from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { AXES, AXIS_NAMES } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import { circleOf } from '../viewport/sketch.ts';
import { selectionGizmo, type Gizmo } from './gizmo.ts';
import { withHandles, type Handle } from './handles.ts';
import { SELECT_HINTS } from './select.ts';
import { snapAngle } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

const DEGREES = 180 / Math.PI;
/** Seen more edge on than this, a ring is pushed along like a wheel instead of being followed round. */
const LEAST_FACE_ON = 0.2;

function turningDrag({ ids, pivot, axes, arm }: Gizmo, axis: number, start: Pointer): Drag {
  const normal = axes[axis];
  const sight = rig.sightTo(pivot);
  const isEdgeOn = Math.abs(dot(sight, normal)) < LEAST_FACE_ON;
  const offsetOf = ({ ray }: Pointer): Vec3 =>
    subtract(rayMeetsPlane(ray, pivot, isEdgeOn ? sight : normal) ?? pivot, pivot);
  const spoke = normalize(isEdgeOn ? cross(normal, cross(normal, sight)) : offsetOf(start));
  const tangent = cross(normal, spoke);
  let degrees = 0;
  return {
    label: 'Rotate',
    move(pointer) {
      const offset = offsetOf(pointer);
      const radians = isEdgeOn
        ? dot(subtract(offset, offsetOf(start)), tangent) / arm
        : Math.atan2(dot(offset, tangent), dot(offset, spoke));
      const angle = radians * DEGREES;
      degrees = snapAngle(angle + 360 * Math.round((degrees - angle) / 360), pointer);
      updateGesture((level) => rotateObjects(level, ids, pivot, normal, degrees));
    },
    draw(sketch, pointer) {
      const color = COLORS.axes[axis];
      const rim = addScaled(pivot, spoke, arm);
      const swept = Array.from({ length: 49 }, (_, step) =>
        applyAffine(turning(pivot, normal, ((degrees % 360) * step) / 48), rim),
      );
      sketch.path(circleOf(pivot, normal, arm), { color, width: 2.5 });
      sketch.path([pivot, ...swept], { color, fill: 0.3 });
      sketch.label(pointer, `${degrees}°`);
    },
  };
}

function rotateHandles(): Handle[] {
  const gizmo = selectionGizmo();
  if (!gizmo) return [];
  const { pivot, axes, arm } = gizmo;
  const sight = rig.sightTo(pivot);
  return AXES.map((axis): Handle => {
    const ring = circleOf(pivot, axes[axis], arm);
    // Only the near side shows, so that three rings do not make a tangle.
    const isNear = (point: Vec3): boolean => dot(subtract(point, pivot), sight) < 0.4 * arm;
    const hidden = Math.max(
      ring.findIndex((point) => !isNear(point)),
      0,
    );
    const points = [...ring.slice(hidden), ...ring.slice(1, hidden)].filter(isNear);
    const grab = (start: Pointer): Drag => turningDrag(gizmo, axis, start);
    return { name: AXIS_NAMES[axis], color: COLORS.axes[axis], form: 'arc', points, grab };
  });
}

export const rotateTool: Tool = {
  id: 'rotate',
  title: 'Rotate',
  icon: RotateCw,
  shortcut: 'E',
  section: 'transform',
  hints: [['Drag a ring', 'rotate'], ...SELECT_HINTS, ['Mod', 'no snapping']],
  ...withHandles(rotateHandles),
};
