import { BufferGeometry, DynamicDrawUsage, InterleavedBuffer } from 'three';
import { PlacedMesh } from '../copies.ts';
import type { Skin } from '../skin.ts';
import { setInterleaved } from '../surfaces/surface-geometry.ts';
import { BREAK_LAYOUT, BREAK_STRIDE, type BreakMesh } from './break-mesh.ts';

/** Vertices. A part takes whole pages, which need not be in a row, so nothing is ever moved to close a gap. */
const PAGE = 3 * 16;
const FLOATS = PAGE * BREAK_STRIDE;
const FIRST_PAGES = 512;
/** 131,072 triangles. */
const MOST_PAGES = 8192;

/** The triangles of all redrawn parts, and of cut rubble. */
export class BreakBuffer extends PlacedMesh<BufferGeometry> {
  /** Pages that rubble has. It has a budget of its own, so they do not count against the parts'. */
  lent = 0;
  private buffer: InterleavedBuffer;
  private free: number[] = [];
  private end = 0;

  constructor(skin: Skin) {
    super(new BufferGeometry(), skin.material);
    this.buffer = this.allocate(FIRST_PAGES);
    this.wear(skin);
    this.draw();
  }

  hasRoomFor({ count }: BreakMesh): boolean {
    return Math.ceil(count / PAGE) <= this.free.length + MOST_PAGES + this.lent - this.end;
  }

  /** Returns the pages that it took. */
  insert({ values, count }: Pick<BreakMesh, 'values' | 'count'>): number[] {
    const pages: number[] = [];
    for (let from = 0; from < count * BREAK_STRIDE; from += FLOATS) {
      const page = this.free.pop() ?? this.append();
      this.buffer.array.set(values.subarray(from, Math.min(from + FLOATS, count * BREAK_STRIDE)), page * FLOATS);
      this.upload(page);
      pages.push(page);
    }
    this.draw();
    return pages;
  }

  erase(pages: readonly number[]): void {
    for (const page of pages) {
      this.buffer.array.fill(0, page * FLOATS, (page + 1) * FLOATS);
      this.upload(page);
      this.free.push(page);
    }
    if (this.free.length === this.end) [this.free, this.end] = [[], 0];
    this.draw();
  }

  override dispose(): void {
    this.geometry.dispose();
  }

  private append(): number {
    if (this.end * PAGE === this.buffer.count) {
      const { array } = this.buffer;
      this.geometry.dispose();
      this.buffer = this.allocate(this.end < MOST_PAGES ? 4 * this.end : this.end + MOST_PAGES / 2);
      this.buffer.array.set(array);
    }
    return this.end++;
  }

  private allocate(pages: number): InterleavedBuffer {
    const buffer = new InterleavedBuffer(new Float32Array(pages * FLOATS), BREAK_STRIDE).setUsage(DynamicDrawUsage);
    setInterleaved(this.geometry, buffer, BREAK_LAYOUT);
    return buffer;
  }

  private upload(page: number): void {
    const { buffer } = this;
    // Ranges pile up while nothing is drawn.
    if (buffer.updateRanges.length > MOST_PAGES) {
      buffer.clearUpdateRanges();
      buffer.addUpdateRange(0, buffer.array.length);
    }
    buffer.addUpdateRange(page * FLOATS, FLOATS);
    buffer.needsUpdate = true;
  }

  private draw(): void {
    this.geometry.setDrawRange(0, this.end * PAGE);
    this.visible = this.end > 0;
  }
}
