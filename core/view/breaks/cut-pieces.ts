import { SURFACE_STRIDE, type SurfaceWriter } from '../../looks/surface-writer.ts';
import type { BreakBuffer } from './break-buffer.ts';
import { BREAK_STRIDE, NO_SCAR } from './break-mesh.ts';

/** Cut rubble that is not clear. It shares the buffer of the redrawn parts, and so their draw call. */
export class CutPieces {
  private readonly buffer: BreakBuffer;
  /** By slot. */
  private readonly pages = new Map<number, readonly number[]>();

  constructor(buffer: BreakBuffer) {
    this.buffer = buffer;
  }

  insert(slot: number, { vertices, indices }: SurfaceWriter): void {
    const values = new Float32Array(BREAK_STRIDE * indices.length);
    indices.forEach((index, corner) => {
      const at = BREAK_STRIDE * corner;
      for (let i = 0; i < SURFACE_STRIDE; i++) values[at + i] = vertices[SURFACE_STRIDE * index + i];
      values[at + SURFACE_STRIDE] = -1 - slot;
      values[at + BREAK_STRIDE - NO_SCAR.length] = NO_SCAR[0];
    });
    const pages = this.buffer.insert({ values, count: indices.length });
    this.buffer.lent += pages.length;
    this.pages.set(slot, pages);
  }

  erase(slot: number): void {
    const pages = this.pages.get(slot);
    if (!pages) return;
    this.pages.delete(slot);
    this.buffer.lent -= pages.length;
    this.buffer.erase(pages);
  }
}
