import type { Color } from 'three';
import type { Finish } from '../../looks/surface-writer.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { SURFACE_LAYOUT, type VertexLayout } from '../surfaces/surface-geometry.ts';

export const BREAK_LAYOUT: VertexLayout = { ...SURFACE_LAYOUT, part: 1, copy: 2, scar: 4 };
export const BREAK_STRIDE = 20;

/** What a vertex's `scar` holds. */
export type Scar = readonly [number, number, number, number];

/** For a broken face, and all else that has no band. */
export const NO_SCAR: Scar = [9, 0, 0, 0];

/**
 * For the outer surface: the gap to the break in bands; the layer under it; that layer's scale, negative under a coat;
 * and its tint, negative, as three bytes that are each 128 times a square root.
 */
export function bandScars(layer: number, ratio: number, { r, g, b }: Color): (gap: number) => Scar {
  const tint = [b, g, r].reduce((sum, each) => 256 * sum + Math.min(Math.round(128 * Math.sqrt(each)), 255), 0);
  return (gap) => [gap, layer, ratio, -tint];
}

/** For a bar: its root, then the part across the crack plus 1, with half the share of the vertex that follows that part. */
export function barScar(root: Vec3, across: number, share: number): Scar {
  return [root[0], root[1], root[2], across + 1 + share / 2];
}

/** The triangles of one redrawn part, with no index. It is used again for each. */
export class BreakMesh {
  values = new Float32Array(BREAK_STRIDE * 3 * 2048);
  /** Of vertices. */
  count = 0;
  private owner: Vec3 = [0, 0, 0];

  begin(row: number, firstPart: number, object: number): void {
    this.count = 0;
    this.owner = [row + 1, firstPart, object];
  }

  vertex(finish: Finish, point: Vec3, normal: Vec3, u: number, v: number, shade: number, scar: Scar): void {
    const at = BREAK_STRIDE * this.count++;
    if (at === this.values.length) {
      const grown = new Float32Array(2 * at);
      grown.set(this.values);
      this.values = grown;
    }
    const { values, owner } = this;
    for (let i = 0; i < 3; i++) {
      values[at + i] = point[i];
      values[at + 3 + i] = normal[i];
      values[at + 13 + i] = owner[i];
    }
    values[at + 6] = u;
    values[at + 7] = v;
    values[at + 8] = finish.tint.r * shade;
    values[at + 9] = finish.tint.g * shade;
    values[at + 10] = finish.tint.b * shade;
    values[at + 11] = finish.layer;
    values[at + 12] = finish.gloss;
    for (let i = 0; i < 4; i++) values[at + 16 + i] = scar[i];
  }
}
