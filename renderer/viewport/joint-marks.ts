import {
  addScaled,
  applyAffine,
  boundsCenter,
  cross,
  determinant,
  distance,
  dot,
  hangingCurve,
  length,
  normalize,
  perpendicular,
  scale,
  subtract,
  type HingeFields,
  type RopeFields,
  type Vec3,
} from '../../core/authoring.ts';
import { spanOf } from './box.ts';
import { COLORS } from './colors.ts';
import { boundsOfShapes, currentShapes, isSolid, shapesUnder, type Shape } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** In metres. */
const LEAST_ARM = 0.25;
const DEGREES_A_STEP = 5;

/** How a hinge turns, in world space. */
export interface Swing {
  readonly pivot: Vec3;
  /** A positive angle turns anticlockwise about it. */
  readonly axis: Vec3;
  /** From the pivot to the far side of what it turns, at 0°. */
  readonly arm: Vec3;
  readonly limits?: readonly [number, number];
}

/** The solids that the end of a joint stands for. */
export function solidsAtEnd(id: unknown): Shape[] {
  const shape = typeof id === 'string' ? currentShapes().get(id) : undefined;
  if (!shape) return [];
  return isSolid(shape) ? [shape] : shapesUnder([shape.owner]).filter(isSolid);
}

export function swingOf({ id, owner, world, fields }: Shape): Swing {
  const { a, limits } = fields as HingeFields;
  const pivot = world.offset;
  // A prefab's hinge is known from the bake, which has already turned mirrored limits round.
  const axis = scale(normalize(world.linear[1]), id === owner ? Math.sign(determinant(world.linear)) : 1);
  const solids = solidsAtEnd(a);
  const bounds = boundsOfShapes(solids);
  const toward = subtract(bounds ? boundsCenter(bounds) : pivot, pivot);
  const across = addScaled(toward, axis, -dot(toward, axis));
  const out = length(across) > 1e-6 ? normalize(across) : perpendicular(axis);
  const reach = solids.reduce((most, solid) => Math.max(most, spanOf(solid, out)[1] - dot(pivot, out)), LEAST_ARM);
  return { pivot, axis, arm: scale(out, reach), limits };
}

export function swungTo({ pivot, axis, arm }: Swing, degrees: number): Vec3 {
  const angle = (degrees * Math.PI) / 180;
  return addScaled(addScaled(pivot, arm, Math.cos(angle)), cross(axis, arm), Math.sin(angle));
}

export function ropeEndsOf({ world, fields }: Shape): { from: Vec3; to: Vec3 } {
  const { from, to } = fields as RopeFields;
  return { from: applyAffine(world, from), to: applyAffine(world, to) };
}

function drawHinge(sketch: Sketch, hinge: Shape, chosen: boolean): void {
  const swing = chosen ? swingOf(hinge) : undefined;
  const [pivot, axis] = [hinge.world.offset, normalize(hinge.world.linear[1])];
  const pen = { color: COLORS.joint, opacity: chosen ? 1 : 0.6 };
  const half = swing ? Math.max(length(swing.arm), 0.5) : LEAST_ARM;
  sketch.path([addScaled(pivot, axis, -half), addScaled(pivot, axis, half)], { ...pen, width: 2.5 });
  if (!swing) return;
  const { limits } = swing;
  const [low, high] = limits ?? [0, 360];
  const steps = Math.ceil(Math.abs(high - low) / DEGREES_A_STEP) || 1;
  const arc = Array.from({ length: steps + 1 }, (_, step) => swungTo(swing, low + ((high - low) * step) / steps));
  sketch.path(limits ? [pivot, ...arc] : arc, { ...pen, fill: 0.18 });
  sketch.path([pivot, swungTo(swing, 0)], { ...pen, dashed: true });
  for (const limit of limits ?? []) sketch.label(swungTo(swing, limit), `${limit}°`);
}

function drawRope(sketch: Sketch, rope: Shape, chosen: boolean): void {
  const { from, to } = ropeEndsOf(rope);
  const metres = Number(rope.fields.length ?? distance(from, to));
  // The view draws the rope itself.
  if (chosen) sketch.path(hangingCurve(from, to, metres), { color: COLORS.joint, width: 2.5 });
  for (const end of [from, to]) sketch.dot(end, COLORS.joint, 2.5);
}

/** `chosen` where it or something that holds it is selected; its ends are boxed only where it is `selected` itself. */
export function drawJoint(sketch: Sketch, joint: Shape, chosen: boolean, selected: boolean): void {
  for (const end of selected ? ['a', 'b'] : []) {
    for (const solid of solidsAtEnd(joint.fields[end]))
      sketch.box(solid, { color: COLORS.joint, width: 1, dashed: end === 'b' });
  }
  (joint.kind === 'hinge' ? drawHinge : drawRope)(sketch, joint, chosen);
}
