import { BufferGeometry, DynamicDrawUsage, InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { SURFACE_STRIDE, type SurfaceWriter } from '../../looks/surface-writer.ts';
import { PlacedMesh } from '../copies.ts';
import type { Skin } from '../skin.ts';
import { setSurfaceAttributes } from '../surfaces/surface-geometry.ts';

/** A surface vertex, and its slot. */
const STRIDE = SURFACE_STRIDE + 1;
/** Vertices: room for some 500 pieces, so that the default budget never makes it grow. */
const FIRST_CAPACITY = 32_768;

/** The triangles of cut rubble in one buffer. Adding a piece uploads only that piece; removed ones are squeezed out now and then. */
export class RubbleBuffer extends PlacedMesh<BufferGeometry> {
  private buffer = this.allocate(FIRST_CAPACITY);
  /** By slot, in buffer order. */
  private readonly spans = new Map<number, { start: number; readonly count: number }>();
  private end = 0;
  private live = 0;

  constructor(skin: Skin) {
    super(new BufferGeometry(), skin.material);
    this.wear(skin);
    this.draw();
  }

  insert(slot: number, { vertices, indices }: SurfaceWriter): void {
    const count = indices.length;
    if (this.end + count > this.buffer.count || this.end > 2 * this.live + 4096) this.compact(count);
    const { array } = this.buffer;
    let at = STRIDE * this.end;
    for (const index of indices) {
      for (let i = 0; i < SURFACE_STRIDE; i++) array[at++] = vertices[SURFACE_STRIDE * index + i];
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
    this.buffer.array.fill(0, STRIDE * span.start, STRIDE * (span.start + span.count));
    if (this.live === 0) this.compact(0);
    else this.upload(span.start, span.count);
    this.draw();
  }

  override dispose(): void {
    this.geometry.dispose();
  }

  private allocate(capacity: number): InterleavedBuffer {
    const buffer = new InterleavedBuffer(new Float32Array(STRIDE * capacity), STRIDE).setUsage(DynamicDrawUsage);
    setSurfaceAttributes(this.geometry, buffer);
    this.geometry.setAttribute('part', new InterleavedBufferAttribute(buffer, 1, SURFACE_STRIDE));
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
      this.buffer.array.set(from.subarray(STRIDE * span.start, STRIDE * (span.start + span.count)), STRIDE * this.end);
      span.start = this.end;
      this.end += span.count;
    }
    this.buffer.clearUpdateRanges();
    this.upload(0, this.end);
  }

  private upload(start: number, count: number): void {
    if (count === 0) return;
    this.buffer.addUpdateRange(STRIDE * start, STRIDE * count);
    this.buffer.needsUpdate = true;
  }

  private draw(): void {
    this.geometry.setDrawRange(0, this.end);
    this.visible = this.end > 0;
  }
}
