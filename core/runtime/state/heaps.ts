import { boundsOfPoints, packBounds, poseBounds } from '../../geometry/bounds.ts';
import { rayEntry } from '../../geometry/box-tree.ts';
import type { RayHit } from '../../geometry/convex-queries.ts';
import { raycastMesh } from '../../geometry/mesh/raycast-mesh.ts';
import { NO_ROTATION } from '../../geometry/pose.ts';
import { subtract, type Vec3 } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import type { Asset } from '../../structure/asset.ts';
import { GROUND } from '../../structure/bonds.ts';
import {
  columnOfTile,
  HEAP_CELL,
  HeapField,
  tilesAround,
  type HeapCell,
  type HeapSurface,
} from '../../structure/heap-field.ts';
import { nearer, NO_PART } from '../../structure/pick.ts';
import type { BakedScene } from '../../structure/scene.ts';

/** Broken rubble takes this much more room than it did whole. */
export const SWELL = 1.4;
export const CELL_AREA = HEAP_CELL * HEAP_CELL;

export interface Heap extends HeapCell {
  /** The standing part that it lies on, `GROUND`, or `sceneryFloor` of an object. */
  readonly floor: number;
  /** Pairs of an object and the swollen m³ that it gave, so that a repair can take them back. */
  strata: number[];
}

/** Rubble on its way to a heap. It counts as heap already. */
export interface Deposit {
  readonly object: number;
  /** Swollen, in m³. */
  volume: number;
  position: Vec3;
  velocity: Vec3;
  /** Until it is next moved. */
  ticks: number;
}

interface PlacedSurface extends HeapSurface<Heap> {
  /** Around it, in world space, as one packed row. */
  readonly box: Float64Array;
}

/** From an object to the floor that stands for its scenery, and back. */
export const sceneryFloor = (object: number): number => -2 - object;

/** The row of a part of the material that most of the asset's mass is made of. */
export const typicalRowOf = memoize(({ parts, materials }: Asset): number => {
  const masses = materials.map(() => 0);
  parts.masses.forEach((mass, row) => (masses[parts.materials[row]] += mass));
  return parts.materials.indexOf(masses.indexOf(Math.max(...masses)));
});

/** By halving, since a terrain is one floor, and may bear every heap of a level. */
function placeAmong(cells: readonly Heap[], { x, z, base }: Heap): number {
  let [low, high] = [0, cells.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const other = cells[middle];
    if ((other.x - x || other.z - z || other.base - base) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The heaps of a running scene. Write them through the verbs of `State`. */
export class Heaps {
  readonly field = new HeapField<Heap>();
  deposits: Deposit[] = [];
  /** The cells on each floor but the ground, in an order that depends only on where they are. */
  readonly floors = new Map<number, Heap[]>();
  /** For rays: each tile's surface, made when one first needs it. */
  private readonly surfaces = new Map<number, PlacedSurface | undefined>();

  /** A cell with no strata is not kept. */
  set(cell: Heap, strata: number[]): void {
    const [was, is] = [cell.strata.length > 0, strata.length > 0];
    cell.strata = strata;
    cell.depth = 0;
    for (let at = 1; at < strata.length; at += 2) cell.depth += strata[at] / CELL_AREA;
    for (const tile of tilesAround(cell)) this.surfaces.set(tile, undefined);
    if (was === is) return;
    if (is) this.field.add(cell);
    else this.field.delete(cell);
    if (cell.floor === GROUND) return;
    const cells = this.floors.get(cell.floor) ?? [];
    const at = placeAmong(cells, cell);
    // A new list, as the old one may be being walked.
    const changed = is ? cells.toSpliced(at, 0, cell) : cells.toSpliced(cells.indexOf(cell, at), 1);
    if (changed.length === 0) this.floors.delete(cell.floor);
    else this.floors.set(cell.floor, changed);
  }

  /** The cell that a row of the damage record names, or a new and empty one. */
  cellOf([x, z, base, floor]: readonly number[]): Heap {
    return this.field.column(x, z).find((cell) => cell.base === base) ?? { x, z, base, floor, depth: 0, strata: [] };
  }

  /** Each is the same object for as long as its tile stays the same. */
  *allSurfaces(isWanted = (_tile: number): boolean => true): Generator<PlacedSurface> {
    for (const [tile, known] of this.surfaces) {
      if (!known && !isWanted(tile)) continue;
      const surface = known ?? this.field.surface(tile);
      if (surface.indices.length === 0) this.surfaces.delete(tile);
      else if (known) yield known;
      else {
        const bounds = poseBounds(
          { position: surface.origin, rotation: NO_ROTATION },
          boundsOfPoints(surface.positions),
        );
        this.surfaces.set(tile, { ...surface, box: packBounds([bounds]) });
        yield this.surfaces.get(tile)!;
      }
    }
  }

  /** A part of the material that most of the heap is made of, at a point of its surface. */
  typicalPartAt(scene: BakedScene, point: Vec3): number {
    const { objects, assets } = scene;
    let [object, most] = [-1, 0];
    for (let corner = 0; corner < 4; corner++) {
      const [x, z] = [
        Math.floor(point[0] / HEAP_CELL) + (corner >> 1),
        Math.floor(point[2] / HEAP_CELL) + (corner & 1),
      ];
      const strata = this.field.column(x, z).findLast(({ base }) => base <= point[1] + HEAP_CELL)?.strata ?? [];
      for (let at = 0; at < strata.length; at += 2) if (strata[at + 1] > most) [object, most] = strata.slice(at);
    }
    return object < 0 ? NO_PART : objects[object].firstPart + typicalRowOf(assets[objects[object].asset]);
  }

  raycast(origin: Vec3, direction: Vec3, reach: number): RayHit | undefined {
    let nearest: RayHit | undefined;
    const isCrossed = (tile: number): boolean =>
      rayEntry(packBounds([columnOfTile(tile)]), 0, origin, direction) < reach;
    for (const surface of this.allSurfaces(isCrossed)) {
      if (rayEntry(surface.box, 0, origin, direction) < reach)
        nearest = nearer(nearest, raycastMesh(surface, subtract(origin, surface.origin), direction));
    }
    return nearest;
  }
}

/** As the damage record and the network have it. */
export function heapRow({ x, z, base, floor, strata }: Heap): number[] {
  return [x, z, base, floor, ...strata];
}

/** What an object gave to a cell, in swollen m³. */
export function volumeIn(strata: readonly number[], object: number): number {
  for (let at = 0; at < strata.length; at += 2) if (strata[at] === object) return strata[at + 1];
  return 0;
}

export function isHeapRow({ partCount, objects }: BakedScene, row: readonly number[]): boolean {
  const [x, z, base, floor, ...strata] = row;
  const isIndex = (value: number, low: number, end: number): boolean =>
    Number.isInteger(value) && value >= low && value < end;
  return (
    [x, z].every((value) => isIndex(value, -1e9 / HEAP_CELL, 1e9 / HEAP_CELL)) &&
    Math.abs(base) < 1e9 &&
    isIndex(floor, sceneryFloor(objects.length - 1), partCount) &&
    strata.length % 2 === 0 &&
    strata.every((value, at) => (at % 2 ? value > 0 && value < 1e9 : isIndex(value, 0, objects.length)))
  );
}
