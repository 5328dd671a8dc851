import { BufferGeometry, DynamicDrawUsage, InterleavedBuffer } from 'three';
import { PlacedMesh } from '../copies.ts';
import type { Skin } from '../skin.ts';
import { setInterleaved, type VertexLayout } from '../surfaces/surface-geometry.ts';

/** The triangles of cut rubble in one buffer. Adding a piece uploads only that piece; removed ones are squeezed out now and then. */
export class RubbleBuffer extends PlacedMesh<BufferGeometry> {
  private readonly layout: VertexLayout;
  /** A vertex, and its slot. */
  private readonly stride: number;
  private buffer: InterleavedBuffer;
  /** By slot, in buffer order. */
  private readonly spans = new Map<number, { start: number; readonly count: number }>();
  private end = 0;
  private live = 0;

  /** `capacity` is the vertices that it has room for before it must grow. */
  constructor(skin: Skin, layout: VertexLayout, capacity: number) {
    super(new BufferGeometry(), skin.material);
    this.layout = { ...layout, part: 1 };
    this.stride = Object.values(this.layout).reduce((sum, size) => sum + size);
    this.buffer = this.allocate(capacity);
    this.wear(skin);
    this.draw();
  }

  insert(slot: number, { vertices, indices }: { vertices: readonly number[]; indices: readonly number[] }): void {
    const count = indices.length;
    if (this.end + count > this.buffer.count || this.end > 2 * this.live + 4096) this.compact(count);
    const {
      stride,
      buffer: { array },
    } = this;
    let at = stride * this.end;
    for (const index of indices) {
      for (let i = 0; i < stride - 1; i++) array[at++] = vertices[(stride - 1) * index + i];
      array[at++] = -1 - slot;
    }
    this.upload(this.end, count);
    this.spans.set(slot, { start: this.end, count });
    this.end += count;
    this.live += count;
    this.draw();
  }

  erase(slot: number): void {
    const span = this.spans.get(slot);
    if (!span) return;
    this.spans.delete(slot);
    this.live -= span.count;
    // Its triangles become points, as the slot may go to another piece at once.
    this.buffer.array.fill(0, this.stride * span.start, this.stride * (span.start + span.count));
    if (this.live === 0) this.compact(0);
    else this.upload(span.start, span.count);
    this.draw();
  }

  override dispose(): void {
    this.geometry.dispose();
  }

  private allocate(capacity: number): InterleavedBuffer {
    const buffer = new InterleavedBuffer(new Float32Array(this.stride * capacity), this.stride).setUsage(
      DynamicDrawUsage,
    );
    setInterleaved(this.geometry, buffer, this.layout);
    return buffer;
  }

  private compact(room: number): void {
    const from = this.buffer.array;
    if (this.live + room > 0.75 * this.buffer.count) {
      this.geometry.dispose();
      this.buffer = this.allocate(2 * (this.live + room));
    }
    this.end = 0;
    for (const span of this.spans.values()) {
      this.buffer.array.set(
        from.subarray(this.stride * span.start, this.stride * (span.start + span.count)),
        this.stride * this.end,
      );
      span.start = this.end;
      this.end += span.count;
    }
    this.buffer.clearUpdateRanges();
    this.upload(0, this.end);
  }

  private upload(start: number, count: number): void {
    if (count === 0) return;
    this.buffer.addUpdateRange(this.stride * start, this.stride * count);
    this.buffer.needsUpdate = true;
  }

  private draw(): void {
    this.geometry.setDrawRange(0, this.end);
    this.visible = this.end > 0;
  }
}
