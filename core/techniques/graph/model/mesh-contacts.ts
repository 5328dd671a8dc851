import { boundsAround, boundsAt, boundsOfPoints, grow, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { convexThickness } from '../../../geometry/convex-queries.ts';
import type { Convex } from '../../../geometry/convex.ts';
import type { Facet } from '../../../geometry/mesh/cut-mesh.ts';
import {
  areaVector,
  boundsOfPolygons,
  polygonArea,
  polygonInCell,
  polygonMiddle,
  type Polygon,
} from '../../../geometry/mesh/flat-polygon.ts';
import { sectionOf } from '../../../geometry/mesh/section.ts';
import { measurePatch } from '../../../geometry/patch.ts';
import { addScaled, cross, dot, normalize, subtract, vectorAt, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import { listNames } from '../../../models/names.ts';
import { BondKind, type BondDraft } from '../../../structure/bonds.ts';
import { TOUCH } from '../../../structure/contacts.ts';
import type { CutPortion } from './cut-portion.ts';

/** Meshes this near each other always touch, in metres. Blender's Cell Fracture leaves 2 mm by default. */
const NARROW_GAP = 0.005;
/** A wider margin is looked for among at least this many meshes, up to this share of the model's size and this many metres. */
const FEWEST_WITH_MARGIN = 4;
const WIDEST_SHARE = 0.0075;
const WIDEST = 0.1;
/** Cosines: of faces that lie against each other, and of those that make one bond. */
const OPPOSED = -0.96;
const ALIKE = 0.8;
/** Contact narrower than this, in metres, is an edge. */
const EDGE_WIDTH = 1e-4;

export interface MeshPart {
  readonly portion: CutPortion;
  readonly facets: readonly Facet[];
  readonly hulls: readonly Convex[];
  readonly volume: number;
}

/** A piece of one part's surface that meets another part, `gap` ahead of it. */
interface Touch {
  readonly points: Polygon;
  readonly normal: Vec3;
  readonly area: number;
  readonly gap: number;
}

/** A part's share of the artist's triangles. */
class Skin {
  readonly polygons: readonly Polygon[];
  readonly normals: readonly Vec3[];
  readonly boxes: Float64Array;
  readonly tree: BoxTree;

  /** How far another face may lie behind its own and still touch it, as rough cracks that are triangulated apart do. */
  readonly give: number;

  constructor({ facets, hulls }: MeshPart) {
    this.give = Math.min(NARROW_GAP, Math.max(...hulls.map(convexThickness)) / 2);
    this.polygons = facets.map(({ points }) => points);
    this.normals = this.polygons.map((polygon) => normalize(areaVector(polygon)));
    this.boxes = packBounds(this.polygons.map((polygon) => boundsOfPoints(polygon)));
    this.tree = new BoxTree(this.boxes);
  }

  /** Where one of its polygons looks at the faces of another skin from no farther than `reach`. */
  facing(row: number, other: Skin, reach: number): Touch[] {
    const normal = this.normals[row];
    const touches: Touch[] = [];
    for (const far of other.tree.overlapping(grow(boundsAt(this.boxes, row), reach))) {
      const [back, outline] = [other.normals[far], other.polygons[far]];
      if (dot(normal, back) > OPPOSED) continue;
      const level = dot(back, vectorAt(outline, 0));
      const planes = [
        ...back,
        level + reach + EDGE_WIDTH,
        -back[0],
        -back[1],
        -back[2],
        Math.max(this.give, other.give) - level,
      ];
      for (let from = outline.length / 3 - 1, to = 0; 3 * to < outline.length; from = to++) {
        const corner = vectorAt(outline, to);
        const outward = cross(normal, subtract(corner, vectorAt(outline, from)));
        planes.push(...outward, dot(outward, corner));
      }
      const points = polygonInCell(this.polygons[row], planes, 0, 'either');
      const area = points ? polygonArea(points) : 0;
      if (area > 0) touches.push({ points: points!, normal, area, gap: dot(back, polygonMiddle(points!)) - level });
    }
    return touches;
  }

  /** Where one of its polygons is sunk into another part. */
  sunk(row: number, { hulls, portion }: MeshPart): Touch[] {
    const normal = this.normals[row];
    return hulls.flatMap(({ planes }) => {
      const within = polygonInCell(this.polygons[row], planes, portion.solid.tolerance, 'back');
      const sections = within ? sectionOf(portion.solid, within, normal) : [];
      return sections.map((points) => ({ points, normal, area: polygonArea(points), gap: 0 }));
    });
  }
}

/** One bond for each way that the contact faces, so that a step or a socket holds with all of its sides. */
function bondsOf(a: number, b: number, touches: readonly Touch[]): BondDraft[] {
  const sides: Touch[][] = [];
  for (const touch of touches.toSorted((p, q) => q.area - p.area)) {
    const side = sides.find(([first]) => dot(first.normal, touch.normal) > ALIKE);
    if (side) side.push(touch);
    else sides.push([touch]);
  }
  return sides.flatMap((side) => {
    const polygons = side.map(({ points }) =>
      Array.from({ length: points.length / 3 }, (_, at) => vectorAt(points, at)),
    );
    const patch = measurePatch(
      polygons,
      normalize(side.reduce((sum, { normal, area }) => addScaled(sum, normal, area), ZERO)),
    );
    const area = side.reduce((sum, touch) => sum + touch.area, 0);
    if (!patch || area < EDGE_WIDTH * 2 * patch.halfWidths[0]) return [];
    return [{ a, b, kind: BondKind.weld, patch: { ...patch, area } }];
  });
}

/** The gap that half of all contact lies within. */
function usualGap(touches: Touch[]): number {
  let half = touches.reduce((sum, { area }) => sum + area, 0) / 2;
  return touches.sort((p, q) => p.gap - q.gap).find(({ area }) => (half -= area) <= 0)?.gap ?? 0;
}

/** Parts of different portions whose boxes meet. That of the smaller portion comes first, as it is the one that is sunk in. */
function nearPairs(parts: readonly MeshPart[], boxes: Float64Array, tree: BoxTree, reach: number): [number, number][] {
  const pairs: [number, number][] = [];
  parts.forEach(({ portion }, a) => {
    for (const b of tree.overlapping(grow(boundsAt(boxes, a), reach)).sort((p, q) => p - q)) {
      if (b <= a || parts[b].portion === portion) continue;
      pairs.push(portion.volume <= parts[b].portion.volume ? [a, b] : [b, a]);
    }
    if (pairs.length <= LIMITS.meshPairs.base + LIMITS.meshPairs.perPart * parts.length) return;
    const name = listNames(portion.meshes.map(({ path }) => path.at(-1) ?? ''));
    throw new InputError(`too many of its meshes lie in one place, such as ${name}. Remove the copies, or join them.`);
  });
  return pairs;
}

/**
 * Bonds between the parts of different meshes, from their own triangles: where those face each other across no more
 * than `gap`, and where one is sunk into the other. Without `gap`, the margin that the meshes have is measured.
 */
export async function bondMeshes(
  parts: readonly MeshPart[],
  size: number,
  gap: number | undefined,
  progress: (share: number) => Promise<void>,
): Promise<BondDraft[]> {
  const hasMargin = parts.filter(({ portion }) => portion.pattern === 'meshes').length >= FEWEST_WITH_MARGIN;
  const reach = gap ?? Math.max(NARROW_GAP, hasMargin ? Math.min(WIDEST_SHARE * size, WIDEST) : 0);
  const boxes = packBounds(
    parts.map(({ hulls, facets }) =>
      boundsOfPolygons([...hulls.map(({ vertices }) => vertices), ...facets.map(({ points }) => points)]),
    ),
  );
  const tree = new BoxTree(boxes);
  const skins: Skin[] = [];
  /** A thin third mesh may lie in the gap. */
  const isClear = (touch: Touch, a: number, b: number): boolean => {
    if (touch.gap <= TOUCH) return true;
    const middle = addScaled(polygonMiddle(touch.points), touch.normal, touch.gap / 2);
    return tree.overlapping(boundsAround(middle, 0)).every((part) => {
      const { solid } = parts[part].portion;
      return part === a || part === b || solid.topology.openEdges > 0 || !solid.contains(middle);
    });
  };

  const pairs = nearPairs(parts, boxes, tree, reach + EDGE_WIDTH);
  const found: Touch[][] = [];
  for (const [a, b] of pairs) {
    if (found.length % 64 === 0) await progress(found.length / pairs.length);
    const [near, far] = [a, b].map((part) => (skins[part] ??= new Skin(parts[part])));
    const touches = near.tree.overlapping(grow(boundsAt(boxes, b), reach + EDGE_WIDTH)).flatMap((row) => {
      const facing = near.facing(row, far, reach + EDGE_WIDTH);
      return facing.length > 0 ? facing.filter((touch) => isClear(touch, a, b)) : near.sunk(row, parts[b]);
    });
    found.push(touches);
  }
  const most = (gap ?? Math.max(NARROW_GAP, 1.5 * usualGap(found.flat()))) + EDGE_WIDTH;
  return pairs.flatMap(([a, b], at) =>
    bondsOf(
      a,
      b,
      found[at].filter((touch) => touch.gap <= most),
    ),
  );
}
