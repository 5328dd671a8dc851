import type { Bounds } from '../../geometry/bounds.ts';
import type { Convex } from '../../geometry/convex.ts';
import type { Cutout } from '../../geometry/cutouts.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { LIMITS } from '../../limits.ts';

/** A pillar or a wall before its stretch. */
export interface Layout {
  readonly tiles: readonly Tile[];
  /** Layer by layer, from the bottom. */
  readonly cells: readonly Cell[];
  readonly bars: readonly (readonly [Vec3, Vec3])[];
  /** Disjoint boxes that it fills, but for the heads of its arched openings. */
  readonly solids: readonly Bounds[];
  readonly heads?: readonly Cutout[];
}

export interface Tile {
  readonly hulls: readonly Convex[];
  readonly face: number;
  /** Of its outer face. */
  readonly center: Vec3;
}

export interface Cell {
  readonly hulls: readonly Convex[];
  readonly layer: number;
}

export type Span = readonly [low: number, high: number];

export function countAlong(length: number, step: number): number {
  return Math.max(1, Math.round(length / step));
}

/** Spans of about `step` from `low` to `high`, with a joint at each of `joints`. */
export function divide(low: number, high: number, step: number, joints: readonly number[] = []): Span[] {
  const stops = [low, ...joints.filter((joint) => joint > low && joint < high).sort((a, b) => a - b), high];
  return stops.slice(1).flatMap((end, index) => {
    const start = stops[index];
    if (end - start < 1e-7) return [];
    const count = countAlong(end - start, step);
    const at = (i: number): number => (i === count ? end : start + ((end - start) * i) / count);
    return Array.from({ length: count }, (_, i): Span => [at(i), at(i + 1)]);
  });
}

export function middle([low, high]: Span): number {
  return (low + high) / 2;
}

export function boxOfSpans(x: Span, y: Span, z: Span): Bounds {
  return { min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]] };
}

export function refuseTooManyParts(count: number): void {
  if (count <= LIMITS.layeredParts) return;
  const [needed, most] = [count, LIMITS.layeredParts].map((value) => Math.round(value).toLocaleString('en'));
  throw new InputError(
    `it needs ${needed} parts, and the limit is ${most}. Make it smaller, or its tiles, cells or bags larger.`,
  );
}
