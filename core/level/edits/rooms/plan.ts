import { boundsOfPoints } from '../../../geometry/bounds.ts';
import { areaVector, clipPolygon } from '../../../geometry/polygon.ts';
import {
  addScaled,
  clamp,
  cross,
  distance,
  dot,
  normalize,
  subtract,
  UP,
  type Vec3,
} from '../../../geometry/vector.ts';

/** Corners at y = 0. A room's run anticlockwise as seen from above, along the outer faces of its walls. */
export type Plan = readonly Vec3[];

/** Lengths, in metres, and sines that differ by less than this are the same. Files keep six decimals. */
export const HAIR = 1e-4;

/** From one corner to the next. A wall on it has `along` for its x, and `out` for its z. */
export interface Side {
  readonly start: Vec3;
  readonly end: Vec3;
  readonly along: Vec3;
  readonly out: Vec3;
  readonly length: number;
}

/** Where a wall's end meets its outer and its inner face, in metres along its side. */
type Cut = readonly [outer: number, inner: number];

export interface WallPlan {
  readonly side: Side;
  readonly thickness: number;
  readonly cuts: readonly [start: Cut, end: Cut];
  /** The stretch of its side that has the room behind it, and not another wall. */
  readonly clear: readonly [from: number, to: number];
}

export function planOf(outline: readonly (readonly number[])[]): Plan {
  return outline.map(([x, z]) => [x, 0, z]);
}

/** Negative where the corners run clockwise. */
export function areaOf(plan: Plan): number {
  return areaVector(plan)[1];
}

export function anticlockwise(plan: Plan): Plan {
  return areaOf(plan) < 0 ? plan.toReversed() : plan;
}

export function rectangle([left, , back]: Vec3, [right, , front]: Vec3): Plan {
  return anticlockwise([
    [left, 0, front],
    [right, 0, front],
    [right, 0, back],
    [left, 0, back],
  ]);
}

/** Whether it fills the box around it. */
export function isRectangle(plan: Plan): boolean {
  const { min, max } = boundsOfPoints(plan.flat());
  return (max[0] - min[0]) * (max[2] - min[2]) - Math.abs(areaOf(plan)) < HAIR;
}

export function sidesOf(plan: Plan): Side[] {
  return plan.map((start, index) => {
    const end = plan[(index + 1) % plan.length];
    const along = normalize(subtract(end, start));
    return { start, end, along, out: cross(along, UP), length: distance(start, end) };
  });
}

export function longestSide(plan: Plan): Side {
  return sidesOf(plan).reduce((best, side) => (side.length > best.length + HAIR ? side : best));
}

export function isSquare(before: Side, after: Side): boolean {
  return Math.abs(dot(before.along, after.along)) < HAIR;
}

export function pointOn({ start, along, out }: Side, metres: number, inward = 0): Vec3 {
  return addScaled(addScaled(start, along, metres), out, -inward);
}

export function metresAlong({ start, along }: Side, point: Vec3): number {
  return dot(subtract(point, start), along);
}

export function nearestOn(side: Side, point: Vec3): Vec3 {
  return pointOn(side, clamp(metresAlong(side, point), 0, side.length));
}

export function encloses(plan: Plan, [x, , z]: Vec3): boolean {
  const crossed = sidesOf(plan).filter(
    ({ start, end }) =>
      start[2] > z !== end[2] > z && x < start[0] + ((z - start[2]) / (end[2] - start[2])) * (end[0] - start[0]),
  );
  return crossed.length % 2 === 1;
}

/** The part of `plan` that lies within a convex one. */
export function within(plan: Plan, convex: Plan): Plan {
  return sidesOf(anticlockwise(convex)).reduce((left, { out, start }) => clipPolygon(left, out, dot(out, start)), plan);
}

/**
 * Walls that fill the band inside the plan exactly. At a square corner one runs through and the other butts against it,
 * so that both are boxes. Any other corner is mitred. A thickness of 0 is a side with no wall.
 */
export function wallPlans(plan: Plan, thicknesses: readonly number[]): WallPlan[] {
  const sides = sidesOf(plan);
  // Each is measured from the corner, along the wall's own side.
  const meet = (own: number, other: number, isStart: boolean): { cut: Cut; clear: number } => {
    const [before, after] = isStart ? [sides[other], sides[own]] : [sides[own], sides[other]];
    const slope = cross(before.along, after.along)[1] / (1 + dot(before.along, after.along));
    if (!thicknesses[other]) {
      const inner = Math.max(slope, 0) * thicknesses[own];
      return isSquare(before, after) ? { cut: [0, 0], clear: 0 } : { cut: [0, inner], clear: inner };
    }
    const inner = slope * thicknesses[isSquare(before, after) ? other : own];
    const clear = Math.max(inner, 0);
    if (!isSquare(before, after)) return { cut: [0, inner], clear };
    const runsThrough = own % 2 === other % 2 ? isStart : own % 2 === 0;
    const cut = runsThrough ? Math.min(inner, 0) : clear;
    return { cut: [cut, cut], clear };
  };
  return sides.map((side, index) => {
    const start = meet(index, (index + sides.length - 1) % sides.length, true);
    const end = meet(index, (index + 1) % sides.length, false);
    return {
      side,
      thickness: thicknesses[index],
      cuts: [start.cut, [side.length - end.cut[0], side.length - end.cut[1]]],
      clear: [start.clear, side.length - end.clear],
    };
  });
}

export function footprintOf({ side, thickness, cuts: [start, end] }: WallPlan): Plan {
  return [
    pointOn(side, start[0]),
    pointOn(side, end[0]),
    pointOn(side, end[1], thickness),
    pointOn(side, start[1], thickness),
  ];
}
