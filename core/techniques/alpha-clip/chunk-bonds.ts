import { boundsCenter, grow, intersect, overlaps, packBounds, type Bounds } from '../../geometry/bounds.ts';
import { BoxTree } from '../../geometry/box-tree.ts';
import { boxConvex } from '../../geometry/convex.ts';
import { nearestOnConvex } from '../../geometry/convex-queries.ts';
import { NO_CELL } from '../../geometry/mesh/cut-mesh.ts';
import { areaVector, boundsOfPolygons, polygonInCell, type Polygon } from '../../geometry/mesh/flat-polygon.ts';
import { Groups } from '../../geometry/groups.ts';
import { squarePatch } from '../../geometry/patch.ts';
import { cross, distance, dot, normalize, scale, subtract, vectorAt } from '../../geometry/vector.ts';
import { BondKind, GROUND, type BondDraft } from '../../structure/bonds.ts';
import type { Chunk, Shape } from './chunks.ts';

/** How many of the chunks whose boxes are nearest to an unsupported one have their hulls measured. */
const SHORTLIST = 8;
/** Up to this many polygons are quicker to go through than to build a tree of. */
const FEW = 400;

/** The planes of the space within `reach` of a polygon, but for its corners, which are cut square. */
function spaceAround(polygon: Polygon, box: Bounds, reach: number): number[] {
  const normal = normalize(areaVector(polygon));
  const corners = polygon.length / 3;
  const first = vectorAt(polygon, 0);
  const planes = [...normal, dot(normal, first) + reach, ...scale(normal, -1), reach - dot(normal, first)];
  for (let corner = 0; corner < corners; corner++) {
    const from = vectorAt(polygon, corner);
    const edge = subtract(vectorAt(polygon, (corner + 1) % corners), from);
    if (dot(edge, edge) < 1e-8 * reach * reach) continue;
    const outward = normalize(cross(edge, normal));
    planes.push(...outward, dot(outward, from) + reach);
  }
  return planes.concat(boxConvex(box).planes);
}

/** A shape's surface, ready to be searched. */
class Surface {
  private readonly shape: Shape;
  private boxes?: Bounds[];
  private tree?: BoxTree;

  constructor(shape: Shape) {
    this.shape = shape;
  }

  comesWithin(reach: number, other: Surface): boolean {
    const own = this.near(grow(other.shape.bounds, reach));
    const others = own.length > 0 ? other.near(grow(this.shape.bounds, reach)) : [];
    if (others.length === 0) return false;
    return own.some((index) => {
      const box = grow(this.boxes![index], reach);
      const candidates =
        others.length > FEW ? other.near(box) : others.filter((each) => overlaps(box, other.boxes![each]));
      if (candidates.length === 0) return false;
      const planes = spaceAround(this.shape.surface[index], box, reach);
      return candidates.some((each) => polygonInCell(other.shape.surface[each], planes, 0, 'either'));
    });
  }

  /** The polygons whose boxes meet this one. */
  private near(box: Bounds): number[] {
    const boxes = (this.boxes ??= this.shape.surface.map((polygon) => boundsOfPolygons([polygon])));
    if (boxes.length > FEW) return (this.tree ??= new BoxTree(packBounds(boxes))).overlapping(box);
    const found: number[] = [];
    for (let index = 0; index < boxes.length; index++) if (overlaps(box, boxes[index])) found.push(index);
    return found;
  }
}

/**
 * Bonds chunks that share a cap or whose surfaces come within `reach`, to each other and to the scenery. A group that
 * then neither holds to the scenery nor comes down to `base` is bonded to its nearest chunk, until all are held.
 */
export function bondChunks(chunks: readonly Chunk[], scenery: Shape, base: number, reach: number): BondDraft[] {
  const bonds: BondDraft[] = [];
  // Member 0 is the ground, and so the name of its group.
  const groups = new Groups(chunks.length + 1);
  const bond = (a: number, b: number, area = reach * reach): void => {
    const [own, other] = [chunks[a].bounds, (chunks[b] ?? scenery).bounds];
    const toward = normalize(subtract(boundsCenter(other), boundsCenter(own)));
    const patch = squarePatch(boundsCenter(b === GROUND ? own : intersect(own, other)), toward, Math.max(area, 1e-12));
    bonds.push({ a, b, kind: BondKind.weld, patch });
    groups.join(a + 1, b + 1);
  };
  const surfaces = chunks.map((chunk) => new Surface(chunk));
  const scenerySurface = new Surface(scenery);
  const tree = new BoxTree(packBounds(chunks.map((chunk) => chunk.bounds)));
  chunks.forEach(({ bounds, shared }, a) => {
    for (const b of tree.overlapping(grow(bounds, reach)).sort((first, second) => first - second)) {
      if (b > a && (shared.has(b) || surfaces[a].comesWithin(reach, surfaces[b]))) bond(a, b, shared.get(b));
    }
    if (scenery.surface.length > 0 && (shared.has(NO_CELL) || surfaces[a].comesWithin(reach, scenerySurface))) {
      bond(a, GROUND, shared.get(NO_CELL));
    }
    if (bounds.min[1] <= base + reach) groups.join(a + 1, 0);
  });

  for (let unheld = groups.list().slice(1); unheld.length > 0; unheld = groups.list().slice(1)) {
    const links = unheld.map((members) => nearestLink(chunks, new Set(members.map((member) => member - 1))));
    for (const [a, b] of links) if (groups.find(a + 1) !== groups.find(b + 1)) bond(a, b);
  }
  return bonds;
}

function boxGap(a: Bounds, b: Bounds): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const gap = Math.max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis], 0);
    squared += gap * gap;
  }
  return squared;
}

/** A member of the group, and the chunk outside it that is nearest; the ground where there is no other. */
function nearestLink(chunks: readonly Chunk[], group: ReadonlySet<number>): [number, number] {
  const shortlist: { a: number; b: number; gap: number }[] = [];
  for (const a of group) {
    chunks.forEach(({ bounds }, b) => {
      if (group.has(b)) return;
      const gap = boxGap(chunks[a].bounds, bounds);
      if (shortlist.length === SHORTLIST && gap >= shortlist[SHORTLIST - 1].gap) return;
      shortlist.push({ a, b, gap });
      shortlist.sort((first, second) => first.gap - second.gap).splice(SHORTLIST);
    });
  }
  if (shortlist.length === 0) return [[...group][0], GROUND];
  for (const link of shortlist) {
    const [own, other] = [chunks[link.a].hull, chunks[link.b].hull];
    const from = nearestOnConvex(own, nearestOnConvex(other, boundsCenter(chunks[link.a].bounds)));
    link.gap = distance(from, nearestOnConvex(other, from));
  }
  const { a, b } = shortlist.reduce((best, link) => (link.gap < best.gap ? link : best));
  return [a, b];
}
