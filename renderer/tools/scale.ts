import { Scaling } from 'lucide-react';
import { addScaled, dot, scaleObjects } from '../../core/authoring.ts';
import { updateGesture } from '../state/document.ts';
import { useSnapping } from '../state/preferences.ts';
import { selectedIds } from '../state/selection.ts';
import { AXES, AXIS_NAMES, eachAxis } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { rayAlongAxis } from '../viewport/ray.ts';
import { selectionGizmo, type Gizmo } from './gizmo.ts';
import { withHandles, type Handle } from './handles.ts';
import { MOST_END_ON } from './move.ts';
import { SELECT_HINTS } from './select.ts';
import { drawGuide, roundTo } from './snapping.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

const PIXELS_TO_DOUBLE = 120;

/** With no `axis`, or with Shift, evenly. */
function scaling({ ids, pivot, axes, arm }: Gizmo, axis: number | undefined, start: Pointer): Drag {
  const reach = ({ ray }: Pointer, along: number): number => rayAlongAxis(ray, pivot, axes[along]) ?? arm;
  let factor = 1;
  return {
    label: 'Scale',
    move(pointer) {
      const wanted =
        axis === undefined
          ? 2 ** ((pointer.x - start.x + start.y - pointer.y) / PIXELS_TO_DOUBLE)
          : 1 + (reach(pointer, axis) - reach(start, axis)) / arm;
      const step = useSnapping.getState().grid && !pointer.free ? 0.1 : 0.01;
      factor = Math.max(roundTo(wanted, step), step);
      const factors = eachAxis((each) => (pointer.shift || each === (axis ?? each) ? factor : 1));
      updateGesture((level) => scaleObjects(level, ids, pivot, factors, axes));
    },
    draw(sketch, pointer) {
      if (axis !== undefined) drawGuide(sketch, pivot, axes[axis], COLORS.axes[axis]);
      sketch.dot(pivot, COLORS.hot, 5, true);
      sketch.label(pointer, `× ${factor}`);
    },
  };
}

function scaleHandles(): Handle[] {
  // An object's scale is along its own axes: along any others it would have to shear.
  const gizmo = selectionGizmo(selectedIds().length === 1 ? 'local' : undefined);
  if (!gizmo) return [];
  const { pivot, axes, arm } = gizmo;
  const sticks = AXES.filter((axis) => Math.abs(dot(rig.sightTo(pivot), axes[axis])) < MOST_END_ON).map(
    (axis): Handle => ({
      name: AXIS_NAMES[axis],
      color: COLORS.axes[axis],
      form: 'stick',
      points: [0.2, 1].map((share) => addScaled(pivot, axes[axis], share * arm)),
      grab: (start) => scaling(gizmo, axis, start),
    }),
  );
  const grab = (start: Pointer): Drag => scaling(gizmo, undefined, start);
  return [...sticks, { name: 'centre', color: COLORS.plain, form: 'square', points: [pivot], grab }];
}

export const scaleTool: Tool = {
  id: 'scale',
  title: 'Scale',
  icon: Scaling,
  shortcut: 'R',
  section: 'transform',
  hints: [['Drag the centre', 'scale evenly'], ...SELECT_HINTS, ['Mod', 'no snapping']],
  ...withHandles(scaleHandles),
};
