import type { Object3D } from 'three';
import type { Frame } from '../../runtime/frame.ts';
import type { Asset } from '../../structure/asset.ts';
import type { AlphaClipData } from '../../techniques/alpha-clip/data.ts';
import type { DeformableData } from '../../techniques/deformable/data.ts';
import type { AssetDrawing } from '../asset-drawing.ts';
import type { Studio } from '../studio.ts';
import { AlphaClipDrawing } from './alpha-clip/alpha-clip-drawing.ts';
import { DeformableDrawing } from './deformable/deformable-drawing.ts';
import { Rebar } from './layered/rebar.ts';
import { TerrainDrawing } from './terrain/terrain-drawing.ts';

/** Draws what frames add to a scene, for all objects at once. */
export interface Effect extends Object3D {
  show(frame: Frame): void;
  empty(): void;
  /** After the hidden objects have changed. */
  followHidden?(): void;
}

/** What a technique adds to the view. */
export interface DrawingFacet<Data = unknown> {
  /** In place of a `PartDrawing`. */
  draw?(asset: Asset<Data>, studio: Studio): AssetDrawing;
  /** One for the whole view. */
  effect?(studio: Studio): Effect;
  /** It draws the bars of its reinforced parts itself. */
  readonly hasBars?: boolean;
}

/** By the technique's name. */
export const DRAWING_FACETS = new Map<string, DrawingFacet>([
  ['layered', { effect: ({ state }) => new Rebar(state), hasBars: true }],
  ['alpha-clip', { draw: (asset: Asset<AlphaClipData>, studio) => new AlphaClipDrawing(asset, studio) }],
  ['deformable', { draw: (asset: Asset<DeformableData>, studio) => new DeformableDrawing(asset, studio) }],
  ['terrain', { draw: (asset, studio) => new TerrainDrawing(asset, studio) }],
]);
