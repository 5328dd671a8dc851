import type { Asset } from '../structure/asset.ts';
import type { AssetDrawing } from './asset-drawing.ts';
import { PartDrawing } from './part-drawing.ts';
import type { Studio } from './studio.ts';

/** By technique, one line each. A technique that is not listed is drawn as its parts. */
const DRAWINGS = new Map<string, (asset: Asset, studio: Studio) => AssetDrawing>([
  ['graph', (asset, studio) => new PartDrawing(asset, studio)],
]);

export function drawAsset(asset: Asset, studio: Studio): AssetDrawing {
  return DRAWINGS.get(asset.technique)?.(asset, studio) ?? new PartDrawing(asset, studio);
}
