import type { Asset } from '../structure/asset.ts';
import { packBonds, type BondDraft } from '../structure/bonds.ts';
import { TOUCH } from '../structure/contacts.ts';
import { packParts, type PartDraft } from '../structure/parts.ts';

type AssetDraft<Data> = Pick<Asset<Data>, 'technique' | 'materials' | 'data'> &
  Partial<Pick<Asset, 'solids' | 'reach' | 'scenery' | 'heightField' | 'partModel' | 'triangles'>>;

/** By default it has no solids, bonds to what touches it, and has the triangles of its hulls. */
export function packAsset<Data>(
  drafts: readonly PartDraft[],
  bonds: readonly BondDraft[],
  rest: AssetDraft<Data>,
): Asset<Data> {
  const { parts, hulls } = packParts(drafts, rest.materials);
  const triangles = hulls.corners.length - 2 * hulls.tags.length;
  return { parts, hulls, bonds: packBonds(bonds), solids: new Float64Array(0), reach: TOUCH, triangles, ...rest };
}
