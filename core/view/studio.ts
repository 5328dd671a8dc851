import type { BakedScene } from '../structure/scene.ts';
import { yieldingPatch } from './breaks/break-patches.ts';
import { ModelTextures } from './model-textures.ts';
import { OutlinePass } from './outline.ts';
import { PartState } from './part-state.ts';
import type { Skin } from './skin.ts';
import { glassSkin, liningSkin, surfaceSkin } from './surfaces/surface-skin.ts';
import { SurfaceTextures } from './surfaces/surface-textures.ts';
import { TexelTable } from './texel-table.ts';

/** What all the drawings of one view share. */
export class Studio {
  readonly state: PartState;
  readonly surfaces: SurfaceTextures;
  /** For each part, which of its faces `Breaks` draws in its asset's place. */
  readonly breakTable: TexelTable;
  readonly textures: ModelTextures;
  /** For every procedural surface but glass. */
  readonly solid: Skin;
  readonly lining: Skin;
  readonly glass: Skin;
  readonly outline: readonly OutlinePass[];
  private readonly sharedSkins = new Map<unknown, Skin>();

  constructor(scene: BakedScene, onImage: () => void) {
    this.state = new PartState(scene);
    this.breakTable = new TexelTable(this.state.sheet);
    this.surfaces = new SurfaceTextures(onImage);
    this.textures = new ModelTextures(onImage);
    this.solid = surfaceSkin(this.surfaces, this.state, [yieldingPatch(this.breakTable, false)]);
    this.lining = liningSkin(this.surfaces, this.state, [yieldingPatch(this.breakTable, true)]);
    this.glass = glassSkin(this.state);
    this.outline = [new OutlinePass(this.state, 'mask'), new OutlinePass(this.state, 'ink')];
  }

  /** The view's one skin of this class, made when it is first asked for. */
  sharedSkin<Shared extends Skin>(Sort: new (state: PartState, surfaces: SurfaceTextures) => Shared): Shared {
    if (!this.sharedSkins.has(Sort)) this.sharedSkins.set(Sort, new Sort(this.state, this.surfaces));
    return this.sharedSkins.get(Sort) as Shared;
  }

  dispose(): void {
    for (const skin of this.sharedSkins.values()) skin.dispose();
    for (const each of [this.state, this.surfaces, this.solid, this.lining, this.glass, ...this.outline])
      each.dispose();
  }
}
