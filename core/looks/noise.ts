import { Random } from '../geometry/random.ts';
import { eased } from '../geometry/vector.ts';

/** Texels along a side of every procedural texture. */
export const SIDE = 512;
const MASK = SIDE - 1;

/** SIDE × SIDE values that tile. */
export type Field = Float32Array;

/** The index of a texel, wrapped. */
export function texelAt(x: number, y: number): number {
  return (y & MASK) * SIDE + (x & MASK);
}

/** 0 below `low`, 1 above `high`, and smooth between. */
export function ramp(low: number, high: number, value: number): number {
  return eased((value - low) / (high - low));
}

function addOctave(field: Field, random: Random, across: number, down: number, weight: number): void {
  const rows = new Float32Array(down * SIDE);
  for (let row = 0; row < down; row++) {
    const knots = Float32Array.from({ length: across }, () => random.between(-weight, weight));
    // Each row is shifted, so that the lattice does not show as lines.
    const shift = random.next();
    for (let x = 0; x < SIDE; x++) {
      const at = (x * across) / SIDE + shift;
      const left = Math.floor(at);
      const low = knots[left % across];
      rows[row * SIDE + x] = low + (knots[(left + 1) % across] - low) * ramp(0, 1, at - left);
    }
  }
  const shift = random.next();
  for (let y = 0; y < SIDE; y++) {
    const at = (y * down) / SIDE + shift;
    const row = Math.floor(at);
    const t = ramp(0, 1, at - row);
    const above = (row % down) * SIDE;
    const below = ((row + 1) % down) * SIDE;
    for (let x = 0; x < SIDE; x++) field[y * SIDE + x] += rows[above + x] * (1 - t) + rows[below + x] * t;
  }
}

/** Fractal noise, mostly within -1 to 1, whose coarsest features number `across` by `down`. */
function fractalNoise(seed: number, across: number, down: number, octaves: number): Field {
  const field = new Float32Array(SIDE * SIDE);
  const random = new Random(seed);
  for (let octave = 0; octave < octaves; octave++) {
    addOctave(field, random, Math.min(across << octave, SIDE), Math.min(down << octave, SIDE), 0.8 * 0.6 ** octave);
  }
  return field;
}

/** Voronoi cells. Distances are in cell widths. */
export interface Cells {
  /** A number in [0, 1) for each cell. */
  readonly ids: Field;
  /** Zero on a border, growing inward. */
  readonly depths: Field;
  readonly radii: Field;
}

/** `count` cells a side, their borders bent by `warp` times `bend` texels. */
function cellNoise(seed: number, count: number, warp: Field, bend: number): Cells {
  const random = new Random(seed);
  const sites = Float32Array.from({ length: 3 * count * count }, () => random.next());
  // With a border of wrapped sites two deep, the search needs no remainders.
  const padded = count + 4;
  const grid = new Float32Array(3 * padded * padded);
  for (let cell = 0; cell < padded * padded; cell++) {
    const [column, row] = [cell % padded, Math.floor(cell / padded)];
    const site = 3 * ((row % count) * count + (column % count));
    grid.set([column + sites[site], row + sites[site + 1], sites[site + 2]], 3 * cell);
  }
  const [ids, depths, radii] = [0, 1, 2].map(() => new Float32Array(SIDE * SIDE));
  for (let i = 0; i < SIDE * SIDE; i++) {
    const x = (((i & MASK) + bend * warp[i] + SIDE) * count) / SIDE - count + 2;
    const y = ((Math.floor(i / SIDE) + bend * warp[i ^ 0x20100] + SIDE) * count) / SIDE - count + 2;
    let nearest = 9;
    let second = 9;
    let id = 0;
    for (let row = (y | 0) - 1; row <= (y | 0) + 1; row++) {
      for (let at = 3 * (row * padded + (x | 0) - 1), end = at + 9; at < end; at += 3) {
        const squared = (grid[at] - x) * (grid[at] - x) + (grid[at + 1] - y) * (grid[at + 1] - y);
        if (squared < nearest) {
          second = nearest;
          nearest = squared;
          id = grid[at + 2];
        } else if (squared < second) second = squared;
      }
    }
    ids[i] = id;
    radii[i] = Math.sqrt(nearest);
    depths[i] = Math.sqrt(second) - radii[i];
  }
  return { ids, depths, radii };
}

export interface Noises {
  readonly broad: Field;
  readonly medium: Field;
  readonly fine: Field;
  /** Long down the texture. */
  readonly streaks: Field;
  readonly stones: Cells;
  readonly facets: Cells;
}

let shared: Noises | undefined;

/** The fields that every surface is mixed from, made on first use. */
export function noises(): Noises {
  if (shared) return shared;
  const medium = fractalNoise(2, 20, 20, 4);
  return (shared = {
    broad: fractalNoise(1, 4, 4, 6),
    medium,
    fine: fractalNoise(3, 170, 170, 2),
    streaks: fractalNoise(4, 40, 3, 4),
    stones: cellNoise(5, 26, medium, 4),
    facets: cellNoise(6, 6, medium, 9),
  });
}
