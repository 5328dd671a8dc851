import { diagonal } from '../../../geometry/affine.ts';
import { boundsSize, type Bounds } from '../../../geometry/bounds.ts';
import { boxConvex, transformConvex } from '../../../geometry/convex.ts';
import type { Random } from '../../../geometry/random.ts';
import { add, clamp, scale, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { voronoiCells } from '../../../geometry/voronoi.ts';
import { alongAxis, axesByLength, type Cells, type CutOrder, type Focus, type Stock } from './stock.ts';

/** A splinter is this many times as long as it is wide. */
const SPLINTER_LENGTH = 10;
/** The share of its own box in which a site may lie. Less than all, so that no two come close. */
const JITTER = 0.8;

const times = (a: Vec3, b: Vec3): Vec3 => [a[0] * b[0], a[1] * b[1], a[2] * b[2]];

/** Halves the box unevenly, again and again, until there is one for each site: even, yet with no grid to be seen. */
export function spreadInBox({ min, max }: Bounds, count: number, squash: Vec3, random: Random): Vec3[] {
  const sites: Vec3[] = [];
  const fill = (corner: Vec3, size: Vec3, into: number): void => {
    if (into === 1) {
      const share = (): number => 0.5 + JITTER * (random.next() - 0.5);
      sites.push(add(corner, times(size, [share(), share(), share()])));
      return;
    }
    const [x, y, z] = times(size, squash);
    const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
    const first = clamp(Math.round(into * random.between(0.35, 0.65)), 1, into - 1);
    fill(corner, times(size, alongAxis(axis, first / into, 1)), first);
    fill(
      add(corner, alongAxis(axis, (size[axis] * first) / into)),
      times(size, alongAxis(axis, 1 - first / into, 1)),
      into - first,
    );
  };
  if (count > 0) fill(min, boundsSize({ min, max }), count);
  return sites;
}

/** Denser towards the centre. Undefined where the focus all but misses the material. */
function siteNear({ center, radius }: Focus, stock: Stock, random: Random): Vec3 | undefined {
  const [x, y, z] = boundsSize(stock.bounds).map((side) => Math.min(radius, side));
  for (let tries = 0; tries < 20; tries++) {
    const site = add(center, times(scale(random.direction(), random.between(0.05, 1)), [x, y, z]));
    if (stock.contains(site)) return site;
  }
  return undefined;
}

function placeSites({ stock, count, focus, focusShare, random }: CutOrder, squash: Vec3): Vec3[] {
  const gathered = focus.length ? Math.round(count * focusShare) : 0;
  const near = Array.from({ length: gathered }, (_, i) => siteNear(focus[i % focus.length], stock, random)).filter(
    (site) => !!site,
  );
  return [...stock.spread(count - near.length, squash, random), ...near];
}

export function cutVoronoi(order: CutOrder): Cells {
  return {
    cells: voronoiCells(boxConvex(order.stock.bounds), placeSites(order, [1, 1, 1])).map((cell) =>
      cell ? [cell] : [],
    ),
    tagged: true,
  };
}

/** Voronoi cells drawn out along the grain, which follows the longest side. */
export function cutSplinters(order: CutOrder): Cells {
  const { bounds } = order.stock;
  const [grain] = axesByLength(bounds);
  const squash = alongAxis(grain, 1 / SPLINTER_LENGTH, 1);
  const container = boxConvex({ min: times(bounds.min, squash), max: times(bounds.max, squash) });
  const sites = placeSites(order, squash).map((site) => times(site, squash));
  const restore = { linear: diagonal(alongAxis(grain, SPLINTER_LENGTH, 1)), offset: ZERO };
  return {
    cells: voronoiCells(container, sites).map((cell) => (cell ? [transformConvex(cell, restore)] : [])),
    tagged: true,
  };
}
