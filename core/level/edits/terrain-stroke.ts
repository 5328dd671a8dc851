import { applyAffine, invertAffine, type Affine } from '../../geometry/affine.ts';
import { heightAt } from '../../geometry/height-grid.ts';
import { clamp, eased, length, type Vec3 } from '../../geometry/vector.ts';
import type { Level } from '../level.ts';
import { resolveLevel } from '../resolve-level.ts';
import { cellOf, gridPoint, isUpright, setTerrain, workingCopy, type Terrain } from './terrain.ts';

export interface Brush {
  readonly effect: 'raise' | 'lower' | 'smooth' | 'flatten';
  /** In metres. */
  readonly radius: number;
  /** From 0 to 1. */
  readonly strength: number;
}

/** In shares of the radius: the way from one dab to the next, what a dab of full strength lifts, and the largest cell. */
const SPACING = 0.25;
const LIFT = 0.1;
const CELL = 1 / 3;
/** Heights are written to within this many metres, which keeps their numbers short. */
const PRECISION = 5e-4;

/** One stroke of a brush. It works on a copy of the heights, so that it costs no more than the ground that it touches. */
export class TerrainStroke {
  /** As the stroke has left it so far. */
  readonly terrain: Terrain<Float64Array>;
  readonly #level: Level;
  readonly #before: Terrain;
  readonly #brush: Brush;
  readonly #intoGrid: Affine;
  /** It flattens to the height of this point. */
  readonly #start: Vec3;
  #lastDab: Vec3;
  #changed = [Infinity, 0];

  /** Makes the first dab, at a point of the world. */
  constructor(level: Level, terrain: Terrain, brush: Brush, start: Vec3) {
    this.#level = level;
    this.#before = terrain;
    this.terrain = workingCopy(terrain, CELL * brush.radius);
    // A narrower brush could pass between the heights.
    this.#brush = { ...brush, radius: Math.max(brush.radius, ...cellOf(this.terrain)) };
    this.#intoGrid = invertAffine(terrain.world);
    this.#start = start;
    this.#dab((this.#lastDab = start));
  }

  /** Dabs at even steps on the way, so that the result does not depend on how often the pointer reports. */
  moveTo([x, y, z]: Vec3): void {
    const step = SPACING * this.#brush.radius;
    for (;;) {
      const [fromX, fromY, fromZ] = this.#lastDab;
      const share = step / Math.hypot(x - fromX, z - fromZ);
      if (share > 1) return;
      this.#lastDab = [fromX + share * (x - fromX), fromY + share * (y - fromY), fromZ + share * (z - fromZ)];
      this.#dab(this.#lastDab);
    }
  }

  /** The first row that has changed since the last call, and the row after the last. */
  takeChangedRows(): readonly number[] {
    const changed = this.#changed;
    this.#changed = [Infinity, 0];
    return changed;
  }

  /** The level that it began on, with the stroke made. */
  finish(): Level {
    return setTerrain(this.#level, this.#before, this.terrain, PRECISION);
  }

  #dab(center: Vec3): void {
    const { columns, rows, heights } = this.terrain;
    const { radius, strength } = this.#brush;
    const [x, , z] = applyAffine(this.#intoGrid, center);
    const [across, along] = cellOf(this.terrain);
    const [column, row] = [(x + 0.5) * (columns - 1), (z + 0.5) * (rows - 1)];
    const [left, right] = [
      Math.max(Math.ceil(column - radius / across), 0),
      Math.min(column + radius / across, columns - 1),
    ];
    const [first, last] = [Math.max(Math.ceil(row - radius / along), 0), Math.min(row + radius / along, rows - 1)];
    const goalOf = this.#goals();
    // Smoothing reads its neighbours, so nothing is written until all is read.
    const [places, values]: number[][] = [[], []];
    for (let r = first; r <= last; r++) {
      for (let c = left; c <= right; c++) {
        const weight = strength * eased(1 - Math.hypot((c - column) * across, (r - row) * along) / radius);
        const at = r * columns + c;
        if (weight === 0) continue;
        places.push(at);
        values.push(goalOf(at, weight));
      }
    }
    places.forEach((at, index) => (heights[at] = values[index]));
    if (places.length > 0)
      this.#changed = [Math.min(this.#changed[0], first), Math.max(this.#changed[1], Math.floor(last) + 1)];
  }

  /** What a dab of some weight makes of each height. */
  #goals(): (at: number, weight: number) => number {
    const { terrain } = this;
    const { heights, world } = terrain;
    const { effect, radius } = this.#brush;
    const lift = (LIFT * radius) / length(world.linear[1]);
    const heightOfY = (at: number, y: number): number =>
      heights[at] + (y - applyAffine(world, gridPoint(terrain, at))[1]) / world.linear[1][1];
    const upright = isUpright(terrain);
    const toward = (at: number, goal: number, share: number): number =>
      heights[at] + (goal - heights[at]) * clamp(share, 0, 1);
    if (effect === 'raise') return (at, weight) => heights[at] + weight * lift;
    if (effect === 'lower') {
      // The ground plane would cover a pit, and nothing could fall into it.
      const hasFloor = upright && resolveLevel(this.#level).settings.groundPlane;
      return (at, weight) =>
        Math.max(heights[at] - weight * lift, hasFloor ? Math.min(heightOfY(at, 0), heights[at]) : -Infinity);
    }
    if (effect === 'flatten') {
      const own = applyAffine(this.#intoGrid, this.#start)[1];
      return (at, weight) => toward(at, upright ? heightOfY(at, this.#start[1]) : own, 4 * weight);
    }
    const [near, far] = [Math.min(...cellOf(terrain)), radius / 3];
    const [width, depth] = [length(world.linear[0]), length(world.linear[2])];
    return (at, weight) => {
      const [x, , z] = gridPoint(terrain, at);
      const around = (metres: number): number =>
        heightAt(terrain, x - metres / width, z) +
        heightAt(terrain, x + metres / width, z) +
        heightAt(terrain, x, z - metres / depth) +
        heightAt(terrain, x, z + metres / depth);
      return toward(at, (4 * heights[at] + around(near) + around(far)) / 12, 2 * weight);
    };
  }
}
