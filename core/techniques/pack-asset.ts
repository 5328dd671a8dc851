import { boundsOfPoints, boundsVolume, packBounds } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import { convexVolume } from '../geometry/measure.ts';
import type { Asset } from '../structure/asset.ts';
import { packBonds, type BondDraft, type Bonds } from '../structure/bonds.ts';
import { TOUCH } from '../structure/contacts.ts';
import { packHulls } from '../structure/hulls.ts';
import { packParts, type PartDraft } from '../structure/parts.ts';

type AssetDraft<Data> = Pick<Asset<Data>, 'technique' | 'materials' | 'data'> &
  Partial<
    Pick<Asset, 'solids' | 'solidHulls' | 'curve' | 'reach' | 'scenery' | 'heightField' | 'partModel' | 'triangles'>
  >;

/** By default it has no solids, bonds to what touches it, and has the triangles of its hulls. */
export function packAsset<Data>(
  drafts: readonly PartDraft[],
  bonds: readonly BondDraft[] | Bonds,
  rest: AssetDraft<Data>,
): Asset<Data> {
  const { parts, hulls } = packParts(drafts, rest.materials);
  const triangles = hulls.corners.length - 2 * hulls.tags.length;
  const packed = 'count' in bonds ? bonds : packBonds(bonds);
  return { parts, hulls, bonds: packed, solids: new Float64Array(0), reach: TOUCH, triangles, ...rest };
}

/** Disjoint hulls that the intact parts fill exactly, as boxes if they all are. */
export function packSolids(hulls: readonly Convex[]): Partial<Pick<Asset, 'solids' | 'solidHulls'>> {
  const boxes = hulls.map((hull) => boundsOfPoints(hull.vertices));
  const areBoxes = hulls.every((hull, index) => convexVolume(hull) > boundsVolume(boxes[index]) * (1 - 1e-9));
  return areBoxes ? { solids: packBounds(boxes) } : { solidHulls: packHulls(hulls) };
}
