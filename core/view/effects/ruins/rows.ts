import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type BufferGeometry,
} from 'three';
import { PlacedMesh } from '../../copies.ts';
import type { Skin } from '../../skin.ts';

const FIRST_CAPACITY = 1024;
/** Rows are uploaded in blocks of this many. */
const BLOCK = 64;

/** Copies of one shape, each with a row of four floats for each named attribute. Only what was touched is uploaded. */
export class Rows extends PlacedMesh {
  /** Replaced when it grows. */
  values!: Float32Array;
  rowCount = 0;
  readonly stride: number;
  private readonly names: readonly string[];
  private buffer!: InstancedInterleavedBuffer;
  private queued!: Uint8Array;

  constructor(shape: BufferGeometry, skin: Skin, names: readonly string[]) {
    super(new InstancedBufferGeometry(), skin.material);
    Object.assign(this.geometry, { index: shape.index, attributes: { ...shape.attributes }, instanceCount: 0 });
    this.wear(skin);
    this.names = names;
    this.stride = 4 * names.length;
    this.allocate(FIRST_CAPACITY);
  }

  /** Gives the new row, which the caller fills. */
  append(): number {
    const row = this.rowCount;
    if (row === this.buffer.count) {
      const full = this.values;
      this.geometry.dispose();
      this.allocate(2 * row);
      this.values.set(full);
    }
    this.resize(row + 1);
    this.touch(row);
    return row;
  }

  /** The last row takes its place. */
  drop(row: number): void {
    const { stride } = this;
    this.resize(this.rowCount - 1);
    this.values.copyWithin(stride * row, stride * this.rowCount, stride * (this.rowCount + 1));
    this.touch(row);
  }

  touch(row: number): void {
    const block = Math.floor(row / BLOCK);
    if (this.queued[block]) return;
    this.queued[block] = 1;
    this.buffer.addUpdateRange(block * BLOCK * this.stride, BLOCK * this.stride);
    this.buffer.needsUpdate = true;
  }

  resize(count: number): void {
    this.rowCount = this.geometry.instanceCount = count;
    this.visible = count > 0;
  }

  override dispose(): void {
    this.geometry.dispose();
  }

  private allocate(capacity: number): void {
    const queued = (this.queued = new Uint8Array(capacity / BLOCK));
    this.values = new Float32Array(this.stride * capacity);
    this.buffer = new InstancedInterleavedBuffer(this.values, this.stride).setUsage(DynamicDrawUsage);
    this.buffer.onUpload(() => queued.fill(0));
    this.names.forEach((name, i) =>
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i)),
    );
  }
}
