import type { Run, TexelSheet } from './texel-sheet.ts';

/** Rows of four floats that shaders fetch by index, with `tableRow`. */
export class TexelTable implements Run {
  /** Replaced whenever any table of the sheet grows. */
  values: Float32Array = new Float32Array(0);
  readonly span = new Int32Array(2);
  readonly uniform = { value: this.span };
  private readonly sheet: TexelSheet;

  constructor(sheet: TexelSheet) {
    this.sheet = sheet;
  }

  reserve(texels: number): void {
    if (4 * texels <= this.values.length) return;
    this.sheet.lend(this, Math.max(texels, Math.ceil((1.5 * this.values.length) / 4)));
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
    this.sheet.touch(this.span[0] + texel, 1);
  }

  /** Writes it from its first row on. */
  set(values: ArrayLike<number>): void {
    this.reserve(values.length / 4);
    this.values.set(values);
    this.sheet.touch(this.span[0], values.length / 4);
  }

  /** Gives its room back. It may be reserved again, and then holds zeros. */
  empty(): void {
    this.sheet.takeBack(this);
    this.values = new Float32Array(0);
    this.span.fill(0);
  }
}
