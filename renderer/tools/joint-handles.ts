import { clamp, cross, distance, dot, moveRopeEnd, setFields, subtract, type Vec3 } from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { selectedIds } from '../state/selection.ts';
import { formatMetres } from '../ui/number-text.ts';
import { COLORS } from '../viewport/colors.ts';
import { ropeEndsOf, solidsAtEnd, swingOf, swungTo } from '../viewport/joint-marks.ts';
import { rayMeetsPlane } from '../viewport/ray.ts';
import { currentShapes, type Shape } from '../viewport/shapes.ts';
import type { Handle } from './handles.ts';
import { tiePoint } from './joints.ts';
import { snapAngle } from './snapping.ts';
import type { Drag } from './tool.ts';

/** An end that is dropped on another object is tied to it. The upper end, dropped on nothing, is a fixed point. */
function draggingEnd(rope: Shape, end: 'from' | 'to'): Drag {
  const ends = ropeEndsOf(rope);
  const [field, otherField, other] = end === 'from' ? ['a', 'b', ends.to] : ['b', 'a', ends.from];
  const [own, opposite] = [field, otherField].map(
    (name) => new Set(solidsAtEnd(rope.fields[name]).map(({ id }) => id)),
  );
  let reached: Vec3 = ends[end];
  return {
    label: 'Move rope end',
    move(pointer) {
      const { point, shape } = tiePoint(pointer, ends[end], opposite);
      const stays = shape ? own.has(shape.id) : end === 'from';
      reached = point;
      updateGesture((level) =>
        setFields(moveRopeEnd(level, rope.id, end, point), [rope.id], stays ? {} : { [field]: shape?.id }),
      );
    },
    draw(sketch, pointer) {
      sketch.dot(reached, COLORS.hot);
      sketch.label(pointer, formatMetres(distance(reached, other)));
    },
  };
}

function draggingLimit(hinge: Shape, index: number): Drag {
  const swing = swingOf(hinge);
  const limits = swing.limits!;
  let angle = limits[index];
  return {
    label: 'Change hinge limit',
    move(pointer) {
      const met = rayMeetsPlane(pointer.ray, swing.pivot, swing.axis);
      if (!met) return;
      const out = subtract(met, swing.pivot);
      const seen = (Math.atan2(dot(out, cross(swing.axis, swing.arm)), dot(out, swing.arm)) * 180) / Math.PI;
      // The turn nearest the last one, so that a drag goes on past half a circle.
      const turned = snapAngle(seen + 360 * Math.round((angle - seen) / 360), pointer);
      angle = index === 0 ? clamp(turned, -360, limits[1]) : clamp(turned, limits[0], 360);
      updateGesture((level) => setFields(level, [hinge.id], { limits: limits.with(index, angle) }));
    },
  };
}

/** The ends of the selected ropes, and the limits of the selected hinges. */
export function jointHandles(): Handle[] {
  const dotAt = (name: string, point: Vec3, grab: () => Drag): Handle => ({
    name,
    color: COLORS.joint,
    form: 'square',
    points: [point],
    grab,
  });
  return selectedIds().flatMap((id) => {
    const joint = currentShapes().get(id);
    if (joint?.state !== 'entity' || joint.locked || joint.hidden) return [];
    if (joint.kind === 'rope')
      return (['from', 'to'] as const).map((end) => dotAt(end, ropeEndsOf(joint)[end], () => draggingEnd(joint, end)));
    if (joint.kind !== 'hinge') return [];
    const swing = swingOf(joint);
    return (swing.limits ?? []).map((limit, index) =>
      dotAt(index ? 'upper limit' : 'lower limit', swungTo(swing, limit), () => draggingLimit(joint, index)),
    );
  });
}
