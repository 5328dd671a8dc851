import { HEAP_ROW } from '../../runtime/frame.ts';
import { HeapField, tilesAround, type HeapCell, type HeapSurface } from '../../structure/heap-field.ts';
import { TAKE_RATE, Track } from './track.ts';

/** A tile that keeps changing gets a new shape every so many frames. */
const STAGE_FRAMES = TAKE_RATE / 3;

export interface GivenCell extends HeapCell {
  /** The object that gave most of it. */
  object: number;
}

/** The shapes that each tile of the heaps went through in a take. */
export class HeapStages {
  private readonly tiles = new Map<number, Track<HeapSurface<GivenCell>>>();
  private readonly field = new HeapField<GivenCell>();
  /** For each tile that has changed since its last shape, the frame of the latest change. */
  private readonly stale = new Map<number, number>();

  add(rows: Float64Array, now: number): void {
    const { field } = this;
    for (let at = 0; at < rows.length; at += HEAP_ROW) {
      const [x, z, base, depth, object] = rows.subarray(at, at + HEAP_ROW);
      const old = field.column(x, z).find((cell) => cell.base === base);
      if (old) field.delete(old);
      if (depth > 0) field.add({ x, z, base, depth, object });
      for (const tile of tilesAround({ x, z })) this.stale.set(tile, now);
    }
    if (now % STAGE_FRAMES === 0) this.flush();
  }

  tracks(): Track<HeapSurface<GivenCell>>[] {
    this.flush();
    return [...this.tiles.values()];
  }

  private flush(): void {
    for (const [tile, frame] of this.stale) {
      if (!this.tiles.has(tile)) this.tiles.set(tile, new Track());
      this.tiles.get(tile)!.set(frame, this.field.surface(tile));
    }
    this.stale.clear();
  }
}
