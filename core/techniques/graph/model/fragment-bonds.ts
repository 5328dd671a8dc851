import { boundsAt, boundsOfPoints, boundsSize, grow, packBounds } from '../../../geometry/bounds.ts';
import { BoxTree } from '../../../geometry/box-tree.ts';
import { nearestOnConvex, vertexMean } from '../../../geometry/convex-queries.ts';
import type { Cap } from '../../../geometry/mesh/cut-mesh.ts';
import { boundsOfPolygons, pointsOf } from '../../../geometry/mesh/flat-polygon.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { Groups } from '../../../geometry/groups.ts';
import { weldPoints } from '../../../geometry/mesh/topology.ts';
import { measurePatch, squarePatch } from '../../../geometry/patch.ts';
import { cubeRoot } from '../../../geometry/portable-math.ts';
import {
  add,
  distance,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  vectorAt,
  type Vec3,
} from '../../../geometry/vector.ts';
import { BondKind, type BondDraft } from '../../../structure/bonds.ts';
import { sheetThickness, touchingGap, type Fragment } from './fragments.ts';

/** Sheets and ties stand in for framing that the model does not show, so they get this factor on their limits. */
const UNSEEN_STRENGTH = 50;
/** What hovers within this share of the model's size is tied on. */
const TIE_REACH = 0.03;
/** A piece with no more than this share of the volume is an ornament, and is tied on from any distance. */
const ORNAMENT = 0.01;

function collect<Value>(lists: Map<number, Value[]>, key: number, value: Value): void {
  if (lists.has(key)) lists.get(key)!.push(value);
  else lists.set(key, [value]);
}

/** Solid fragments are bonded by the caps between them. */
function capBonds(fragments: readonly Fragment[], facing: ReadonlyMap<Cap, number>): BondDraft[] {
  return fragments.flatMap(({ caps }, a) => {
    const shared = new Map<number, Cap[]>();
    for (const cap of caps) if ((facing.get(cap) ?? -1) > a) collect(shared, facing.get(cap)!, cap);
    return [...shared].flatMap(([b, between]) => {
      const polygons = between.map(({ points }) =>
        Array.from({ length: points.length / 3 }, (_, corner) => vectorAt(points, corner)),
      );
      const patch = measurePatch(polygons, between[0].normal);
      return patch ? [{ a, b, kind: BondKind.weld, patch }] : [];
    });
  });
}

type Lump = Pick<Fragment, 'hull' | 'volume'>;

function unseenBond(fragments: readonly Lump[], a: number, b: number, at: Vec3, area: number): BondDraft {
  const normal = normalize(subtract(vertexMean(fragments[b].hull), vertexMean(fragments[a].hull)));
  return { a, b, kind: BondKind.weld, patch: squarePatch(at, normal, area), strength: UNSEEN_STRENGTH };
}

/** A sheet has no caps: it is bonded along the line where it was cut. */
function sheetBonds(solid: MeshSolid, fragments: readonly Fragment[], capped: readonly BondDraft[]): BondDraft[] {
  const count = fragments.length;
  const points = pointsOf(fragments.map(({ corners }) => corners));
  const owners = new Uint32Array(points.length / 3);
  let end = 0;
  fragments.forEach(({ corners }, fragment) => owners.fill(fragment, end, (end += corners.length / 3)));
  const welded = weldPoints(points, 4 * solid.tolerance);
  const seams = new Map<number, Vec3[]>();
  welded.forEach((first, corner) => {
    const a = owners[first];
    const b = owners[corner];
    if (a !== b) collect(seams, a * count + b, vectorAt(points, corner));
  });
  const capAreas = new Map(capped.map(({ a, b, patch }) => [a * count + b, patch.area]));
  const thickness = sheetThickness(solid);
  return [...seams].flatMap(([key, seam]) => {
    const area = thickness * length(boundsSize(boundsOfPolygons(seam)));
    if (
      area < thickness * touchingGap(solid) ||
      (capAreas.has(key) && !solid.topology.openEdges) ||
      capAreas.get(key)! > area / 4
    )
      return [];
    return [
      unseenBond(fragments, Math.floor(key / count), key % count, scale(seam.reduce(add), 1 / seam.length), area),
    ];
  });
}

/**
 * Models are full of trim, panes and flags that hover beside what they belong to. These bonds hold them there.
 * What comes within `footing` of the model's base stands by itself.
 */
export function ties(
  solid: Pick<MeshSolid, 'bounds' | 'size'>,
  fragments: readonly Lump[],
  bonds: readonly Pick<BondDraft, 'a' | 'b'>[],
  footing: number,
  tiesOrnaments = true,
): BondDraft[] {
  const groups = new Groups(fragments.length);
  for (const { a, b } of bonds) groups.join(a, b);
  const boxes = packBounds(fragments.map(({ hull }) => boundsOfPoints(hull.vertices)));
  const tree = new BoxTree(boxes);
  const volumeOf = (members: number[]): number => members.reduce((sum, member) => sum + fragments[member].volume, 0);
  const ornament = tiesOrnaments ? ORNAMENT * volumeOf([...fragments.keys()]) : 0;
  const base = solid.bounds.min[1] + footing;

  const gapsFrom = (members: number[], reach: number) =>
    members
      .flatMap((a) =>
        tree
          .overlapping(grow(boundsAt(boxes, a), reach))
          .filter((b) => groups.find(a) !== groups.find(b))
          .map((b) => {
            const far = nearestOnConvex(
              fragments[b].hull,
              nearestOnConvex(fragments[a].hull, nearestOnConvex(fragments[b].hull, vertexMean(fragments[a].hull))),
            );
            const near = nearestOnConvex(fragments[a].hull, far);
            return { a, b, gap: distance(near, far), at: lerp(near, far, 0.5) };
          }),
      )
      .filter(({ gap }) => gap <= reach);

  const made: BondDraft[] = [];
  for (let before = -1; made.length > before;) {
    before = made.length;
    const hovering = groups.list().filter((members) => members.every((member) => boxes[6 * member + 1] > base));
    for (const members of hovering) {
      const most = volumeOf(members) <= ornament ? 4 * solid.size : TIE_REACH * solid.size;
      let gaps: ReturnType<typeof gapsFrom> = [];
      for (let reach = (TIE_REACH * solid.size) / 8; !gaps.length && reach <= most; reach *= 2)
        gaps = gapsFrom(members, reach);
      const side = cubeRoot(volumeOf(members) / Math.max(gaps.length, 1)) / 2;
      for (const { a, b, at } of gaps) made.push(unseenBond(fragments, a, b, at, side * side));
    }
    for (const { a, b } of made.slice(before)) groups.join(a, b);
  }
  return made;
}

/** Across the cuts. */
export function bondFragments(
  solid: MeshSolid,
  fragments: readonly Fragment[],
  facing: ReadonlyMap<Cap, number>,
): BondDraft[] {
  const capped = capBonds(fragments, facing);
  return [...capped, ...sheetBonds(solid, fragments, capped)];
}
