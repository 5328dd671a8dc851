import { boundsAt, boundsOfPoints, grow, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { facePolygon, FaceTag, type Convex } from '../../../geometry/convex.ts';
import { measureConvexes } from '../../../geometry/measure.ts';
import { Groups } from '../../../geometry/groups.ts';
import { areaVector } from '../../../geometry/polygon.ts';
import { add, length } from '../../../geometry/vector.ts';
import { groupBy } from '../../../group-by.ts';
import { BondKind, type BondDraft } from '../../../structure/bonds.ts';
import { patchOfPolygons, sharedFace, type SharedFace } from '../../../structure/contacts.ts';
import { indexOfMembers, mergeSurplus } from '../surplus.ts';

/** Faces of one block that are this near each other are one face, in metres. */
export const SAME_FACE = 1e-7;
/** Of a face's area. */
const ROUNDING = 1e-6;

/** Where hulls `a` and `b` lie against each other. */
interface Join extends SharedFace {
  readonly a: number;
  readonly b: number;
  readonly area: number;
}

function joinsOf(hulls: readonly Convex[]): Join[] {
  const boxes = packBounds(hulls.map((hull) => boundsOfPoints(hull.vertices)));
  const tree = new BoxTree(boxes);
  return hulls.flatMap((hull, a) =>
    tree
      .overlapping(grow(boundsAt(boxes, a), SAME_FACE))
      .filter((b) => b > a)
      .sort((first, second) => first - second)
      .flatMap((b) => {
        const shared = sharedFace(hull, hulls[b], SAME_FACE);
        const area = shared ? length(areaVector(shared.polygon)) : 0;
        return area > SAME_FACE * SAME_FACE ? [{ ...shared!, a, b, area }] : [];
      }),
  );
}

/** A face is outer where any of it is bare, and else inner where any of it lies against another part. */
function tagFaces(hulls: readonly Convex[], joins: readonly Join[], partOf: (hull: number) => number): Convex[] {
  const [covered, cracked] = [0, 1].map(() => hulls.map(({ tags }) => tags.map(() => 0)));
  for (const { a, b, faceOfA, faceOfB, area } of joins) {
    for (const areas of partOf(a) === partOf(b) ? [covered] : [covered, cracked]) {
      areas[a][faceOfA] += area;
      areas[b][faceOfB] += area;
    }
  }
  return hulls.map((hull, index) => ({
    ...hull,
    tags: hull.tags.map((_, face) => {
      const area = length(areaVector(facePolygon(hull, face)));
      if (covered[index][face] < area * (1 - ROUNDING)) return FaceTag.outer;
      return cracked[index][face] > area * ROUNDING ? FaceTag.inner : FaceTag.seam;
    }),
  }));
}

/**
 * Makes at most `count` parts of cells that fill a shape, each in one piece, with their bonds and the tags of their
 * faces. Fragments of less than `crumb` m³ join a neighbour.
 */
export function assemble(
  cells: readonly (readonly Convex[])[],
  count: number,
  crumb: number,
): { parts: Convex[][]; bonds: readonly BondDraft[] } {
  const hulls = cells.flat();
  const cellOf = cells.flatMap((cell, index) => cell.map(() => index));
  const joins = joinsOf(hulls);
  const groups = new Groups(hulls.length);
  for (const { a, b, polygon } of joins) if (cellOf[a] === cellOf[b] && patchOfPolygons([polygon])) groups.join(a, b);
  const fragments = groups.list();
  const fragmentOf = indexOfMembers(fragments, hulls.length);

  const between = joins
    .map(({ a, b, polygon }) => ({ a: fragmentOf[a], b: fragmentOf[b], polygon }))
    .filter(({ a, b }) => a !== b)
    .map((join) => (join.a < join.b ? join : { a: join.b, b: join.a, polygon: join.polygon.toReversed() }));
  const faces = [...groupBy(between, ({ a, b }) => a * fragments.length + b).values()].flatMap((pair) => {
    const polygons = pair.map(({ polygon }) => polygon);
    const total = polygons.reduce((sum, polygon) => sum + length(areaVector(polygon)), 0);
    const whole = patchOfPolygons(polygons);
    // Faces that look opposite ways, as at both ends of half a ring, would cancel out in one patch.
    const isOne = length(polygons.map(areaVector).reduce(add)) > total / 4;
    const patches = isOne ? [whole] : polygons.map((polygon) => patchOfPolygons([polygon]));
    return patches.flatMap((patch) => (patch ? { a: pair[0].a, b: pair[0].b, kind: BondKind.weld, patch } : []));
  });

  const volumes = fragments.map((list) => measureConvexes(list.map((hull) => hulls[hull])).volume);
  const wanted = Math.min(count, Math.max(volumes.filter((volume) => volume >= crumb).length, 1));
  const { members, bonds } = mergeSurplus(fragments.length, (fragment) => volumes[fragment], faces, wanted);
  const partOf = indexOfMembers(members, fragments.length);
  const tagged = tagFaces(hulls, joins, (hull) => partOf[fragmentOf[hull]]);
  return { parts: members.map((list) => list.flatMap((each) => fragments[each].map((hull) => tagged[hull]))), bonds };
}
