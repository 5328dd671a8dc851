import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Texels in a row of the texture. At this width, the largest level fits the 2,048 rows that WebGL guarantees. */
const WIDTH = 2048;
/** How much longer than its tables a new texture is. */
const SLACK = 1.25;

/** Gives `tableRow`, which reads a `TexelTable` whose uniform is declared as an `ivec2`. Past its end it reads zeros. */
export const SHEET_GLSL = /* glsl */ `
uniform highp sampler2D tableSheet;

vec4 tableRow(ivec2 table, int index) {
  int texel = table.x + index;
  return index < table.y ? texelFetch(tableSheet, ivec2(texel & ${WIDTH - 1}, texel >> ${Math.log2(WIDTH)}), 0) : vec4(0.0);
}
`;

/** A run of texels that the sheet has lent. The sheet may move it. */
export interface Run {
  values: Float32Array;
  /** Its first texel in the sheet, and its length. */
  readonly span: Int32Array;
}

/** The one texture that holds all of a view's tables, since a shader may have only 16. Only what was written is uploaded. */
export class TexelSheet {
  /** Stays the same when the sheet grows. */
  readonly uniform: { value: DataTexture };
  private values = new Float32Array(4 * WIDTH);
  private readonly runs = new Set<Run>();
  /** All from this texel on is zero. */
  private end = 0;
  /** three.js uploads a range as one line, so each texture row has its own. */
  private readonly pending = new Map<number, { start: number; count: number }>();
  /** Until its first upload a texture must go whole, which it does only with no ranges. */
  private uploaded = false;

  constructor() {
    this.uniform = { value: this.createTexture() };
  }

  /** Moves a run to where it has this many texels. The new ones are zero. */
  lend(run: Run, texels: number): void {
    this.takeBack(run);
    if (4 * (this.end + texels) > this.values.length) this.repack(texels);
    this.touch(this.end, run.values.length / 4);
    this.append(run, texels);
    this.runs.add(run);
  }

  takeBack(run: Run): void {
    this.runs.delete(run);
  }

  /** Has these texels uploaded. */
  touch(first: number, count: number): void {
    if (!this.uploaded) return;
    for (let from = first, to; from < first + count; from = to) {
      const row = Math.floor(from / WIDTH);
      to = Math.min(first + count, (row + 1) * WIDTH);
      this.queue(row, 4 * from, 4 * to);
    }
  }

  /** Has all of it uploaded, if anything is waiting to be. */
  uploadWhole(): void {
    if (this.pending.size === 0) return;
    this.uniform.value.clearUpdateRanges();
    this.pending.clear();
    this.uploaded = false;
  }

  dispose(): void {
    this.uniform.value.dispose();
    this.uploadWhole();
    this.uploaded = false;
  }

  private append(run: Run, texels: number): void {
    const values = this.values.subarray(4 * this.end, 4 * (this.end + texels));
    values.set(run.values);
    run.span.set([this.end, texels]);
    run.values = values;
    this.end += texels;
  }

  /** Into a new texture, with no gaps, and with room for so many more texels. */
  private repack(room: number): void {
    const texels = [...this.runs].reduce((sum, { values }) => sum + values.length / 4, room);
    this.values = new Float32Array(4 * WIDTH * Math.ceil((SLACK * texels) / WIDTH));
    this.end = 0;
    for (const run of this.runs) this.append(run, run.values.length / 4);
    this.dispose();
    this.uniform.value = this.createTexture();
  }

  private queue(row: number, start: number, end: number): void {
    const range = this.pending.get(row);
    if (range) {
      const last = Math.max(range.start + range.count, end);
      range.start = Math.min(range.start, start);
      range.count = last - range.start;
      return;
    }
    const added = { start, count: end - start };
    this.pending.set(row, added);
    this.uniform.value.updateRanges.push(added);
    this.uniform.value.needsUpdate = true;
  }

  private createTexture(): DataTexture {
    const texture = new DataTexture(this.values, WIDTH, this.values.length / 4 / WIDTH, RGBAFormat, FloatType);
    texture.needsUpdate = true;
    texture.onUpdate = () => {
      this.uploaded = true;
      this.pending.clear();
    };
    return texture;
  }
}
