import { addScaled, cross, lerp, perpendicular, type Vec3 } from '../../core/authoring.ts';
import { BADGE_RADIUS, type Badge } from './badges.ts';
import { BOX_EDGES, BOX_FACES, cornersOf, type Box } from './box.ts';
import { rig, type Pixel } from './camera-rig.ts';
import { COLORS } from './colors.ts';

export interface Pen {
  readonly color: string;
  /** In pixels. */
  readonly width?: number;
  readonly dashed?: boolean;
  readonly opacity?: number;
  /** Closes the path, and fills it with this opacity. */
  readonly fill?: number;
}

const CIRCLE_STEPS = 64;
const LABEL_HEIGHT = 18;

export function circleOf(center: Vec3, normal: Vec3, radius: number): Vec3[] {
  const u = perpendicular(normal);
  const v = cross(normal, u);
  return Array.from({ length: CIRCLE_STEPS + 1 }, (_, step) => {
    const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
    return addScaled(addScaled(center, u, radius * Math.cos(angle)), v, radius * Math.sin(angle));
  });
}

/** A run of points on the screen, cut where it passes behind the camera. */
function runsOnScreen(points: readonly Vec3[]): Pixel[][] {
  const runs: Pixel[][] = [[]];
  let before = 0;
  points.forEach((point, index) => {
    const clearance = rig.clearance(point);
    if (index && before > 0 !== clearance > 0) {
      if (clearance > 0) runs.push([]);
      runs.at(-1)!.push(rig.project(lerp(points[index - 1], point, before / (before - clearance))));
    }
    if (clearance > 0) runs.at(-1)!.push(rig.project(point));
    before = clearance;
  });
  return runs;
}

/**
 * Draws in world coordinates on a flat canvas over the viewport. Handles and labels stay crisp, and follow the pointer
 * without the level being drawn again.
 */
export class Sketch {
  readonly #context: CanvasRenderingContext2D;

  /** Starts a fresh picture. */
  constructor(canvas: HTMLCanvasElement) {
    const [width, height] = [rig.width, rig.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.#context = canvas.getContext('2d')!;
    this.#context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#context.clearRect(0, 0, rig.width + 1, rig.height + 1);
    // Chromium can go on showing an earlier picture on a canvas that was only cleared.
    this.#context.fillStyle = '#00000001';
    this.#context.fillRect(0, 0, 1, 1);
    const font = `600 11px ${getComputedStyle(canvas).fontFamily}`;
    Object.assign(this.#context, { font, lineCap: 'round', lineJoin: 'round', textBaseline: 'middle' });
  }

  /** In pixels. */
  trace(runs: readonly (readonly Pixel[])[], pen: Pen): void {
    const path = new Path2D();
    for (const run of runs) {
      run.forEach(({ x, y }, index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
      if (pen.fill) path.closePath();
    }
    this.#paint(path, pen);
  }

  path(points: readonly Vec3[], pen: Pen): void {
    this.trace(pen.fill ? [runsOnScreen([...points, points[0]]).flat()] : runsOnScreen(points), pen);
  }

  box(box: Box, { fill, ...pen }: Pen): void {
    const corners = cornersOf(box);
    const at = (indexes: number[]): Vec3[] => indexes.map((index) => corners[index]);
    if (fill) for (const face of BOX_FACES) this.path(at(face), { ...pen, width: 0, fill: fill / 2 });
    this.trace(
      BOX_EDGES.flatMap((edge) => runsOnScreen(at(edge))),
      pen,
    );
  }

  /** `radius` is in pixels. */
  dot(point: Vec3, color: string, radius = 4, square = false): void {
    if (rig.clearance(point) <= 0) return;
    const { x, y } = rig.project(point);
    const path = new Path2D();
    path.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, square ? 1.5 : radius);
    this.#paint(path, { color: COLORS.ink, width: 2.5, opacity: 0.7 });
    this.#paint(path, { color, width: 0, fill: 1 });
  }

  /** Beside a point of the world, or a pixel. */
  label(at: Vec3 | Pixel, text: string, gap = 14): void {
    if (!('x' in at) && rig.clearance(at) <= 0) return;
    const { x, y } = 'x' in at ? at : rig.project(at);
    const width = this.#context.measureText(text).width + 10;
    const left = x < rig.width && x + gap + width > rig.width ? Math.max(x - gap - width, 0) : x + gap;
    const plate = new Path2D();
    plate.roundRect(left, y - LABEL_HEIGHT / 2, width, LABEL_HEIGHT, 4);
    this.#paint(plate, { color: COLORS.ink, width: 0, fill: 0.82 });
    Object.assign(this.#context, { globalAlpha: 1, fillStyle: COLORS.plain });
    this.#context.fillText(text, left + 5, y + 0.5);
  }

  badge({ point, glyph, color, text }: Badge, selected: boolean): void {
    if (rig.clearance(point) <= 0) return;
    const { x, y } = rig.project(point);
    if (text) this.label({ x, y }, text, BADGE_RADIUS + 3);
    this.dot(point, selected ? COLORS.selected : color, BADGE_RADIUS);
    if (!selected) this.dot(point, COLORS.ink, BADGE_RADIUS - 2);
    const path = new Path2D();
    path.addPath(new Path2D(glyph), new DOMMatrix().translate(x, y).scale(0.9));
    this.#paint(path, { color: selected ? COLORS.ink : color, width: 1.4 });
  }

  #paint(path: Path2D, { color, width = 1.5, dashed, opacity = 1, fill }: Pen): void {
    const context = this.#context;
    Object.assign(context, { fillStyle: color, strokeStyle: color, lineWidth: width, globalAlpha: fill ?? opacity });
    if (fill) context.fill(path);
    context.globalAlpha = opacity;
    context.setLineDash(dashed ? [4, 5] : []);
    if (width) context.stroke(path);
  }
}
