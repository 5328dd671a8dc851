import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Texels in a row of every table. */
export const TABLE_WIDTH = 1024;

/** Rows of four floats that shaders fetch by index. Only what was written is uploaded. */
export class TexelTable {
  /** Stays the same when the table grows. */
  readonly uniform: { value: DataTexture };
  values = new Float32Array(4 * TABLE_WIDTH);
  /** three.js uploads a range as one line, so each texture row has its own. */
  private readonly pending = new Map<number, { start: number; count: number }>();
  /** Until its first upload a texture must go whole, which it does only with no ranges. */
  private uploaded = false;

  constructor() {
    this.uniform = { value: this.createTexture() };
  }

  reserve(texels: number): void {
    if (4 * texels <= this.values.length) return;
    const grown = new Float32Array(4 * TABLE_WIDTH * Math.ceil((1.5 * texels) / TABLE_WIDTH));
    grown.set(this.values);
    this.values = grown;
    this.dispose();
    this.uniform.value = this.createTexture();
  }

  write(texel: number, x: number, y: number, z: number, w: number): void {
    const { values } = this;
    const at = 4 * texel;
    const same =
      values[at] === Math.fround(x) &&
      values[at + 1] === Math.fround(y) &&
      values[at + 2] === Math.fround(z) &&
      values[at + 3] === Math.fround(w);
    if (same) return;
    values[at] = x;
    values[at + 1] = y;
    values[at + 2] = z;
    values[at + 3] = w;
    if (this.uploaded) this.queue(texel);
  }

  dispose(): void {
    this.uniform.value.dispose();
    this.uniform.value.clearUpdateRanges();
    this.pending.clear();
    this.uploaded = false;
  }

  private queue(texel: number): void {
    const texture = this.uniform.value;
    const row = Math.floor(texel / TABLE_WIDTH);
    const range = this.pending.get(row);
    if (range) {
      const end = Math.max(range.start + range.count, 4 * texel + 4);
      range.start = Math.min(range.start, 4 * texel);
      range.count = end - range.start;
      return;
    }
    const added = { start: 4 * texel, count: 4 };
    this.pending.set(row, added);
    texture.updateRanges.push(added);
    texture.needsUpdate = true;
  }

  private createTexture(): DataTexture {
    const rows = this.values.length / 4 / TABLE_WIDTH;
    const texture = new DataTexture(this.values, TABLE_WIDTH, rows, RGBAFormat, FloatType);
    texture.needsUpdate = true;
    texture.onUpdate = () => {
      this.uploaded = true;
      this.pending.clear();
    };
    return texture;
  }
}
