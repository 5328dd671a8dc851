import {
  add,
  addScaled,
  composeAffines,
  dot,
  scale,
  subtract,
  translation,
  UP,
  type Vec3,
} from '../../core/authoring.ts';
import { AXES, axesOf, centerOf, mainAxis, onAxis, spanOf, type Box } from '../viewport/box.ts';
import type { Surface } from '../viewport/picking.ts';
import type { Shape } from '../viewport/shapes.ts';
import { baseOnTerrain } from './on-terrain.ts';
import { snapMove, type Snapped } from './snapping.ts';
import type { Pointer } from './tool.ts';

/** Steeper than this, as the y of its normal, and a surface is a wall rather than a floor. */
const LEAST_FLOOR = 0.5;

export function isFloor({ normal }: Surface): boolean {
  return normal[1] > LEAST_FLOOR;
}

/** Two directions in a surface: its object's own where that has a face there, else the world's nearest. */
export function directionsIn({ normal, shape }: Surface): Vec3[] {
  const own = shape && axesOf(shape.world).filter((axis) => Math.abs(dot(axis, normal)) < 1e-6);
  const isLevel = Math.abs(normal[1]) > LEAST_FLOOR;
  if (own?.length === 2 && !isLevel) return own;
  return AXES.filter((axis) => axis !== (isLevel ? 1 : mainAxis(normal))).map((axis) => onAxis(axis));
}

/** The move that stands a box on a floor, or holds it against a wall or a ceiling, snapped along that surface. */
export function restOn(
  surface: Surface,
  subject: { box: Box; origin: Vec3; others: readonly Shape[]; isLoose?: boolean; ignored?: ReadonlySet<string> },
  pointer: Pointer,
): Snapped {
  const { point, normal } = surface;
  const out = isFloor(surface) ? UP : normal;
  const center = centerOf(subject.box);
  const foot = addScaled(center, out, spanOf(subject.box, out)[0] - dot(center, out));
  const { offset, met } = snapMove(subject, subtract(point, foot), directionsIn(surface), pointer);
  // Snapping along the world's axes leaves a slope; this comes back to it.
  const onSurface = addScaled(offset, out, dot(subtract(point, add(foot, offset)), normal) / dot(out, normal));
  if (isFloor(surface) && surface.shape?.kind === 'terrain') {
    const box = { ...subject.box, world: composeAffines(translation(onSurface), subject.box.world) };
    const base = baseOnTerrain(box, subject.isLoose ?? false, subject.ignored);
    if (base !== undefined) return { offset: addScaled(onSurface, UP, base - spanOf(box, UP)[0]), met };
  }
  if (isFloor(surface) || Math.abs(normal[1]) > 1e-6 || !surface.shape) return { offset: onSurface, met };
  const sunk = surface.shape.worldBounds.min[1] - (spanOf(subject.box, UP)[0] + onSurface[1]);
  return { offset: add(onSurface, scale(UP, Math.max(sunk, 0))), met };
}
