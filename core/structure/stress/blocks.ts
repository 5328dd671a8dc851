// Kernels for 6 × 6 blocks, stored by rows.

/** Rounding can leave a pivot of a nearly loose part at or below zero. This share of its first value stands in for it. */
const LEAST_PIVOT = 1e-14;

/**
 * Replaces a symmetric block with the inverse of its Cholesky factor, which is lower triangular. `scales` holds the
 * diagonal as it was before any elimination. The block of a node with no springs becomes zero, so that it never moves.
 */
export function invertFactor(blocks: Float64Array, at: number, scales: Float64Array): void {
  for (let column = 0; column < 6; column++) {
    const top = at + 6 * column;
    let pivot = blocks[top + column];
    for (let k = 0; k < column; k++) pivot -= blocks[top + k] * blocks[top + k];
    const inverse = scales[column] > 0 ? 1 / Math.sqrt(Math.max(Math.abs(pivot), LEAST_PIVOT * scales[column])) : 0;
    blocks[top + column] = inverse;
    for (let row = column + 1; row < 6; row++) {
      let sum = blocks[at + 6 * row + column];
      for (let k = 0; k < column; k++) sum -= blocks[at + 6 * row + k] * blocks[top + k];
      blocks[at + 6 * row + column] = sum * inverse;
      blocks[top + row] = 0;
    }
  }
  for (let column = 0; column < 5; column++) {
    for (let row = column + 1; row < 6; row++) {
      let sum = 0;
      for (let k = column; k < row; k++) sum -= blocks[at + 6 * row + k] * blocks[at + 6 * k + column];
      blocks[at + 6 * row + column] = sum * blocks[at + 7 * row];
    }
  }
}

/** Multiplies the six numbers at `i` by the lower triangular block at `t`. */
// prettier-ignore
export function applyLower(m: Float64Array, t: number, v: Float64Array, i: number): void {
  const a = v[i], b = v[i + 1], c = v[i + 2], d = v[i + 3], e = v[i + 4], f = v[i + 5];
  v[i] = m[t] * a;
  v[i + 1] = m[t + 6] * a + m[t + 7] * b;
  v[i + 2] = m[t + 12] * a + m[t + 13] * b + m[t + 14] * c;
  v[i + 3] = m[t + 18] * a + m[t + 19] * b + m[t + 20] * c + m[t + 21] * d;
  v[i + 4] = m[t + 24] * a + m[t + 25] * b + m[t + 26] * c + m[t + 27] * d + m[t + 28] * e;
  v[i + 5] = m[t + 30] * a + m[t + 31] * b + m[t + 32] * c + m[t + 33] * d + m[t + 34] * e + m[t + 35] * f;
}

/** The same with the block's transpose. */
// prettier-ignore
export function applyUpper(m: Float64Array, t: number, v: Float64Array, i: number): void {
  const a = v[i], b = v[i + 1], c = v[i + 2], d = v[i + 3], e = v[i + 4], f = v[i + 5];
  v[i] = m[t] * a + m[t + 6] * b + m[t + 12] * c + m[t + 18] * d + m[t + 24] * e + m[t + 30] * f;
  v[i + 1] = m[t + 7] * b + m[t + 13] * c + m[t + 19] * d + m[t + 25] * e + m[t + 31] * f;
  v[i + 2] = m[t + 14] * c + m[t + 20] * d + m[t + 26] * e + m[t + 32] * f;
  v[i + 3] = m[t + 21] * d + m[t + 27] * e + m[t + 33] * f;
  v[i + 4] = m[t + 28] * e + m[t + 34] * f;
  v[i + 5] = m[t + 35] * f;
}

/** For each block from `first` to `end`, takes it times the transpose of block `first` from the block that `places` gives for its row. */
// prettier-ignore
export function subtractProducts(m: Float64Array, first: number, end: number, rows: Int32Array, places: Int32Array): void {
  const p = 36 * first;
  const a0 = m[p], a1 = m[p + 1], a2 = m[p + 2], a3 = m[p + 3], a4 = m[p + 4], a5 = m[p + 5];
  const b0 = m[p + 6], b1 = m[p + 7], b2 = m[p + 8], b3 = m[p + 9], b4 = m[p + 10], b5 = m[p + 11];
  const c0 = m[p + 12], c1 = m[p + 13], c2 = m[p + 14], c3 = m[p + 15], c4 = m[p + 16], c5 = m[p + 17];
  const d0 = m[p + 18], d1 = m[p + 19], d2 = m[p + 20], d3 = m[p + 21], d4 = m[p + 22], d5 = m[p + 23];
  const e0 = m[p + 24], e1 = m[p + 25], e2 = m[p + 26], e3 = m[p + 27], e4 = m[p + 28], e5 = m[p + 29];
  const f0 = m[p + 30], f1 = m[p + 31], f2 = m[p + 32], f3 = m[p + 33], f4 = m[p + 34], f5 = m[p + 35];
  for (let block = first; block < end; block++) {
    for (let s = 36 * block, stop = s + 36, t = 36 * places[rows[block]]; s < stop; s += 6, t += 6) {
      const x0 = m[s], x1 = m[s + 1], x2 = m[s + 2], x3 = m[s + 3], x4 = m[s + 4], x5 = m[s + 5];
      m[t] -= x0 * a0 + x1 * a1 + x2 * a2 + x3 * a3 + x4 * a4 + x5 * a5;
      m[t + 1] -= x0 * b0 + x1 * b1 + x2 * b2 + x3 * b3 + x4 * b4 + x5 * b5;
      m[t + 2] -= x0 * c0 + x1 * c1 + x2 * c2 + x3 * c3 + x4 * c4 + x5 * c5;
      m[t + 3] -= x0 * d0 + x1 * d1 + x2 * d2 + x3 * d3 + x4 * d4 + x5 * d5;
      m[t + 4] -= x0 * e0 + x1 * e1 + x2 * e2 + x3 * e3 + x4 * e4 + x5 * e5;
      m[t + 5] -= x0 * f0 + x1 * f1 + x2 * f2 + x3 * f3 + x4 * f4 + x5 * f5;
    }
  }
}
