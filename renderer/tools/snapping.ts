import {
  add,
  addScaled,
  boundsAround,
  dot,
  grow,
  overlaps,
  scale,
  tidy,
  translation,
  ZERO,
  type Vec3,
} from '../../core/authoring.ts';
import { useSnapping } from '../state/preferences.ts';
import { axesOf, centerOf, mainAxis, moveBox, spanOf, worldBoundsOf, type Box } from '../viewport/box.ts';
import { rig } from '../viewport/camera-rig.ts';
import { COLORS } from '../viewport/colors.ts';
import { currentShapes, isSolid, type Shape } from '../viewport/shapes.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { Pointer } from './tool.ts';

const PULL_PIXELS = 10;
const LONGEST_PULL = 0.5;

export function roundTo(value: number, step: number): number {
  return tidy(Math.round(value / step) * step);
}

/** With no grid, to the millimetre. */
export function snapLength(metres: number, { free }: Pointer): number {
  const { grid, gridStep } = useSnapping.getState();
  return roundTo(metres, grid && !free ? gridStep : 0.001);
}

export function snapAngle(degrees: number, { free }: Pointer): number {
  const { angle, angleStep } = useSnapping.getState();
  return roundTo(degrees, angle && !free ? angleStep : 0.1);
}

/** From how far, in metres, a face near `point` pulls. */
export function pullAt(point: Vec3, { free }: Pointer): number {
  return useSnapping.getState().faces && !free ? Math.min(PULL_PIXELS * rig.metresPerPixel(point), LONGEST_PULL) : 0;
}

/** The solids that things snap to. */
export function neighbours(ignored?: ReadonlySet<string>): Shape[] {
  return [...currentShapes().values()].filter((shape) => isSolid(shape) && !shape.hidden && !ignored?.has(shape.owner));
}

export function pointBox(point: Vec3): Box {
  return { world: translation(point), bounds: boundsAround(ZERO, 0) };
}

function isParallel(a: Vec3, b: Vec3): boolean {
  return Math.abs(dot(a, b)) > 1 - 1e-9;
}

interface Pull {
  readonly metres: number;
  /** Absent for the ground. */
  readonly shape?: Shape;
}

/** The shortest move along `direction` that puts a face of the box against a neighbour's, or in line with it. */
export function pullOnFaces(
  box: Box,
  direction: Vec3,
  others: readonly Shape[],
  reach: number,
  { linesUp = true } = {},
): Pull | undefined {
  const [low, high] = spanOf(box, direction);
  const around = grow(worldBoundsOf(box), reach);
  let best: Pull | undefined;
  let bestCost = Infinity;
  const consider = (metres: number, weight: number, shape?: Shape): void => {
    const cost = Math.abs(metres) * weight;
    if (Math.abs(metres) < reach && cost < bestCost) [best, bestCost] = [{ metres, shape }, cost];
  };
  if (isParallel(direction, [0, 1, 0])) consider(direction[1] > 0 ? -low : -high, 1);
  for (const shape of others) {
    if (!overlaps(around, shape.worldBounds)) continue;
    if (!axesOf(shape.world).some((axis) => isParallel(axis, direction))) continue;
    const [from, to] = spanOf(shape, direction);
    // Contact makes a weld, so it wins over lining up.
    for (const metres of [to - low, from - high]) consider(metres, 1, shape);
    if (!linesUp) continue;
    for (const metres of [from - low, to - high, (from + to - low - high) / 2]) consider(metres, 2, shape);
  }
  return best;
}

export interface Snapped {
  readonly offset: Vec3;
  /** The neighbours that it snapped to. */
  readonly met: readonly Shape[];
}

/**
 * Snaps a move of `box` along each of `directions`, which are at right angles: to a face if one is near, else so that
 * `origin` lands on the grid. Along a slanted direction the distance is snapped instead.
 */
export function snapMove(
  { box, origin, others }: { box: Box; origin: Vec3; others: readonly Shape[] },
  wanted: Vec3,
  directions: readonly Vec3[],
  pointer: Pointer,
): Snapped {
  const moved = moveBox(translation(wanted), box);
  const reach = pullAt(centerOf(moved), pointer);
  const met: Shape[] = [];
  let offset = wanted;
  for (const direction of directions) {
    const pull = pullOnFaces(moved, direction, others, reach);
    const isSquare = Math.abs(direction[mainAxis(direction)]) > 1 - 1e-9;
    const along = dot(isSquare ? add(origin, wanted) : wanted, direction);
    offset = addScaled(offset, direction, pull?.metres ?? snapLength(along, pointer) - along);
    if (pull?.shape) met.push(pull.shape);
  }
  return { offset, met };
}

export function snapPoint(point: Vec3, directions: readonly Vec3[], others: readonly Shape[], pointer: Pointer): Vec3 {
  return add(point, snapMove({ box: pointBox(point), origin: point, others }, ZERO, directions, pointer).offset);
}

export function drawMet(sketch: Sketch, met: readonly Shape[]): void {
  for (const shape of met) sketch.box(shape, { color: COLORS.snap, width: 1, opacity: 0.8 });
}

/** A line right across the view, to show what a drag is held to. */
export function drawGuide(sketch: Sketch, through: Vec3, direction: Vec3, color: string): void {
  const reach = scale(direction, 2000 * rig.metresPerPixel(through));
  sketch.path([addScaled(through, reach, -1), add(through, reach)], { color, width: 1, opacity: 0.9 });
}
