import { Group } from 'three';
import type { Frame } from '../../../runtime/frame.ts';
import type { Studio } from '../../studio.ts';
import { Heaps } from './heaps.ts';
import { Lumps } from './lumps.ts';
import { Paints } from './paints.ts';
import { rehearsalFrames } from './rehearsal.ts';

/** The heaps, and the lumps that fly and lie round them. */
export class Ruins extends Group {
  readonly heaps: Heaps;
  readonly lumps: Lumps;
  private readonly paints: Paints;

  constructor(studio: Studio) {
    super();
    this.name = 'ruins';
    this.paints = new Paints(studio);
    this.heaps = new Heaps(studio, this.paints);
    this.lumps = new Lumps(studio, this.paints, this.heaps);
    this.add(this.heaps, this.lumps);
  }

  show(frame: Frame): void {
    this.heaps.show(frame.heaps);
    this.lumps.show(frame);
  }

  /** Bursts some parts in a copy of itself, so that the engine has compiled this code before the first blast. */
  static rehearse(studio: Studio): void {
    const copy = new Ruins(studio);
    for (const frame of rehearsalFrames(studio.state)) copy.show(frame);
    copy.dispose();
  }

  empty(): void {
    for (const each of [this.heaps, this.lumps, this.paints]) each.empty();
  }

  override dispose(): void {
    for (const each of [this.heaps, this.lumps]) each.dispose();
    this.paints.table.empty();
  }
}
