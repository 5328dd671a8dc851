import type { Asset } from '../structure/asset.ts';
import type { AlphaClipData } from '../techniques/alpha-clip/data.ts';
import type { DeformableData } from '../techniques/deformable/data.ts';
import { AlphaClipDrawing } from './alpha-clip/alpha-clip-drawing.ts';
import type { AssetDrawing } from './asset-drawing.ts';
import { DeformableDrawing } from './deformable/deformable-drawing.ts';
import { PartDrawing } from './part-drawing.ts';
import type { Studio } from './studio.ts';

/** By technique, one line each. A technique that is not listed is drawn as its parts. */
const DRAWINGS = new Map<string, (asset: Asset, studio: Studio) => AssetDrawing>([
  ['alpha-clip', (asset, studio) => new AlphaClipDrawing(asset as Asset<AlphaClipData>, studio)],
  ['deformable', (asset, studio) => new DeformableDrawing(asset as Asset<DeformableData>, studio)],
]);

export function drawAsset(asset: Asset, studio: Studio): AssetDrawing {
  return DRAWINGS.get(asset.technique)?.(asset, studio) ?? new PartDrawing(asset, studio);
}
