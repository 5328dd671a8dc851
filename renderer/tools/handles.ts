import { clamp, type Vec3 } from '../../core/authoring.ts';
import { rig, type Pixel } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { pressToSelect } from './select.ts';
import type { Drag, Pointer, Tool } from './tool.ts';

/** Something on the screen to take hold of. */
export interface Handle {
  readonly name: string;
  readonly color: string;
  /** A `dot` is one point and a `patch` a polygon. An `arrow` and a `stick` are lines with a tip. */
  readonly form: 'dot' | 'square' | 'arrow' | 'stick' | 'arc' | 'patch';
  readonly points: readonly Vec3[];
  grab(pointer: Pointer): Drag | undefined;
}

/** In pixels. */
const REACH = 9;

function distanceToSegment(p: Pixel, a: Pixel, b: Pixel): number {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = clamp(((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y) || 0, 0, 1);
  return Math.hypot(p.x - a.x - share * x, p.y - a.y - share * y);
}

function distanceTo({ form, points }: Handle, pixel: Pixel): number {
  const shown = points.map((point) => rig.project(point));
  const next = (index: number): Pixel =>
    shown[form === 'patch' ? (index + 1) % shown.length : index + 1] ?? shown[index];
  const turns = shown.map((a, i) =>
    Math.sign((next(i).x - a.x) * (pixel.y - a.y) - (next(i).y - a.y) * (pixel.x - a.x)),
  );
  if (form === 'patch' && turns.every((turn) => turn === turns[0])) return 0;
  return Math.min(...shown.map((a, index) => distanceToSegment(pixel, a, next(index))));
}

function inView(handles: readonly Handle[]): Handle[] {
  return handles.filter(({ points }) => points.every((point) => rig.clearance(point) > 0));
}

function handleAt(handles: readonly Handle[], pixel: Pixel): Handle | undefined {
  const near = handles.map((handle) => ({ handle, distance: distanceTo(handle, pixel) }));
  return near.filter(({ distance }) => distance < REACH).sort((a, b) => a.distance - b.distance)[0]?.handle;
}

function drawHandle(sketch: Sketch, { form, points, color: own }: Handle, hot: boolean): void {
  const color = hot ? COLORS.hot : own;
  const tip = points.at(-1)!;
  if (form === 'dot' || form === 'square') return sketch.dot(tip, color, hot ? 6.5 : 5, form === 'square');
  if (form === 'patch') return sketch.path(points, { color, fill: hot ? 0.7 : 0.4 });
  sketch.path(points, { color: COLORS.ink, width: 5, opacity: 0.45 });
  sketch.path(points, { color, width: hot ? 3.5 : 2.5 });
  if (form === 'stick') sketch.dot(tip, color, 5.5, true);
  if (form !== 'arrow') return;
  const [from, to] = [rig.project(points[0]), rig.project(tip)];
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const corner = (turn: number, size: number): Pixel => ({
    x: to.x + size * Math.cos(angle + turn),
    y: to.y + size * Math.sin(angle + turn),
  });
  const head = [[corner(0, 7), corner(2.5, 9), corner(-2.5, 9)]];
  sketch.trace(head, { color: COLORS.ink, width: 3, opacity: 0.45, fill: 0.45 });
  sketch.trace(head, { color, width: 1, fill: 1 });
}

export interface HandleTool extends Tool {
  handles(): Handle[];
}

/** A tool's methods from its handles. A press that misses them all goes to `otherwise`. */
export function withHandles(
  handles: () => Handle[],
  otherwise: Tool['press'] = pressToSelect,
): Required<Pick<HandleTool, 'handles' | 'press' | 'draw'>> {
  return {
    handles,
    press(pointer) {
      const drag = handleAt(inView(handles()), pointer)?.grab(pointer);
      // A handle may cover what a click is meant for.
      return drag ? { click: () => pressToSelect(pointer).click?.(), ...drag } : otherwise(pointer);
    },
    draw(sketch, pointer) {
      const shown = inView(handles());
      const hot = pointer && handleAt(shown, pointer);
      for (const handle of shown) drawHandle(sketch, handle, handle === hot);
    },
  };
}
