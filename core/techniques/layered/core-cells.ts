import {
  boundsCenter,
  boundsOfPoints,
  EMPTY_BOUNDS,
  grow,
  overlaps,
  unite,
  type Bounds,
} from '../../geometry/bounds.ts';
import { boxConvex, FaceTag } from '../../geometry/convex.ts';
import { intersectConvexes } from '../../geometry/cutter.ts';
import type { Random } from '../../geometry/random.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { voronoiCells } from '../../geometry/voronoi.ts';
import { boxOfSpans, middle, type Cell, type Span } from './layout.ts';

/** How far an irregular cell's site strays, as a share of the cell. Less upward, so that layers stay layers. */
const STRAY: Vec3 = [0.42, 0.27, 0.42];

export interface Core {
  /** Disjoint boxes, whose sides lie on the grid. */
  readonly solids: readonly Bounds[];
  readonly grid: readonly [readonly Span[], readonly Span[], readonly Span[]];
  /** The tags of the core's six sides: inner where tiles cover it. */
  readonly sides: readonly number[];
}

/** With `random`, the cells are those of a shaken grid, and show none. */
export function coreCells(core: Core, random: Random | undefined): Cell[] {
  const [xs, ys, zs] = core.grid;
  const isSolid = (point: Vec3): boolean => core.solids.some((solid) => overlaps(solid, { min: point, max: point }));
  const slots = ys
    .flatMap((y, layer) => zs.flatMap((z) => xs.map((x) => ({ spans: [x, y, z], box: boxOfSpans(x, y, z), layer }))))
    .filter(({ box }) => isSolid(boundsCenter(box)));
  if (!random)
    return slots.map(({ box, layer }) => ({ layer, hulls: [boxConvex(box, tagsOfBox(box, core.sides, isSolid))] }));

  const sites = slots.map(({ spans }): Vec3 => {
    const [x, y, z] = spans.map(
      (span, axis) => middle(span) + (span[1] - span[0]) * STRAY[axis] * random.between(-1, 1),
    );
    return [x, y, z];
  });
  const container = boxConvex(core.solids.reduce(unite, EMPTY_BOUNDS), core.sides);
  return voronoiCells(container, sites).flatMap((cell, index) => {
    if (!cell) return [];
    const around = boundsOfPoints(cell.vertices);
    const hulls = core.solids.flatMap(
      (solid) => (overlaps(solid, around) && intersectConvexes(cell, boxConvex(solid))) || [],
    );
    return [{ hulls, layer: slots[index].layer }];
  });
}

/** A side with solid beyond it is inner, and any other takes its tag from `sides`. */
export function tagsOfBox(box: Bounds, sides: readonly number[], isSolid: (point: Vec3) => boolean): number[] {
  const center = boundsCenter(box);
  const beyond = grow(box, 1e-6);
  return sides.map((tag, side) => {
    const axis = side >> 1;
    const [x, y, z] = center.with(axis, (side % 2 ? beyond.max : beyond.min)[axis]);
    return isSolid([x, y, z]) ? FaceTag.inner : tag;
  });
}
