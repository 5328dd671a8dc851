import { Group } from 'three';
import type { Frame } from '../../../runtime/frame.ts';
import type { Skin } from '../../skin.ts';
import type { Studio } from '../../studio.ts';
import { HEAP } from './heap-shape.ts';
import { Heaps } from './heaps.ts';
import { LUMP_FLIGHT } from './lump-rows.ts';
import { lumpSkin } from './lump-shape.ts';
import { Lumps } from './lumps.ts';
import { Paints } from './paints.ts';

/** The heaps, and the lumps that fly and lie round them. */
export class Ruins extends Group {
  readonly heaps: Heaps;
  readonly lumps: Lumps;
  private readonly paints: Paints;
  private readonly skins: readonly Skin[];

  constructor(studio: Studio) {
    super();
    this.name = 'ruins';
    this.paints = new Paints(studio);
    this.skins = [HEAP, LUMP_FLIGHT].map((patch) => lumpSkin(studio, this.paints, patch));
    this.heaps = new Heaps(studio, this.paints, this.skins[0]);
    this.lumps = new Lumps(studio.state, this.paints, this.heaps, this.skins[1]);
    this.add(this.heaps, this.lumps);
  }

  show(frame: Frame): void {
    this.heaps.show(frame.heaps);
    this.lumps.show(frame);
  }

  empty(): void {
    for (const each of [this.heaps, this.lumps, this.paints]) each.empty();
  }

  override dispose(): void {
    for (const each of [this.heaps, this.lumps, this.paints.table, ...this.skins]) each.dispose();
  }
}
