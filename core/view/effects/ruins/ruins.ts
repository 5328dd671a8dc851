import { Group } from 'three';
import { HEAP_ROW, Spill, SPILL_ROW, SpillKind, type Frame } from '../../../runtime/frame.ts';
import { stillFrame } from '../../../runtime/still-frame.ts';
import { HEAP_CELL } from '../../../structure/heap-field.ts';
import type { Studio } from '../../studio.ts';
import { Heaps } from './heaps.ts';
import { Lumps } from './lumps.ts';
import { Paints } from './paints.ts';

const REHEARSED = 200;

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
    const { scene } = studio.state;
    const rows = Math.min(scene.partCount, 1) * REHEARSED;
    const spills = new Float64Array(SPILL_ROW * rows);
    for (let row = 0; row < rows; row++) {
      const [part, at] = [Math.floor((row * scene.partCount) / rows), SPILL_ROW * row];
      const [x, y, z] = scene.objects[studio.state.objectOf(part)].bounds.max;
      spills.set([part, SpillKind.burst, 1, 0, x, y + 0.5, z, 0, 0, 0, 1, 0, 0, 0, -2.5, 0, -2.5, Infinity], at);
    }
    const heaps = new Float64Array(HEAP_ROW * rows);
    for (let row = 0; row < rows; row++) {
      const [x, , z] = spills.subarray(SPILL_ROW * row + Spill.position);
      heaps.set(
        [Math.round(x / HEAP_CELL) - (row % 4), Math.round(z / HEAP_CELL) - (row % 5), 0, 0.3, 0],
        HEAP_ROW * row,
      );
    }
    const copy = new Ruins(studio);
    const still = stillFrame([]);
    for (let step = 0; step < 40; step++) {
      const frame = { ...still, seconds: step / 20 };
      copy.show(step % 10 === 0 ? { ...frame, spills, heaps } : frame);
    }
    copy.dispose();
  }

  empty(): void {
    for (const each of [this.heaps, this.lumps, this.paints]) each.empty();
  }

  override dispose(): void {
    for (const each of [this.heaps, this.lumps, this.paints.table]) each.dispose();
  }
}
