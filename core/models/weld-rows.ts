export interface Weld {
  /** For each row, its number among the distinct rows, in order of first appearance. */
  readonly distinctOf: Uint32Array;
  /** For each distinct row, where it first appears. */
  readonly firstRows: Uint32Array;
}

/** Finds the rows that are exactly equal in every column. Each column holds `count` rows of any width. */
export function weldRows(columns: readonly Float32Array[], count: number): Weld {
  const words = columns.map((column) => new Int32Array(column.buffer, column.byteOffset, column.length));
  const widths = columns.map((column) => column.length / count);
  const hashOf = (row: number): number => {
    let hash = 0;
    for (let c = 0; c < words.length; c++) {
      for (let i = row * widths[c], end = i + widths[c]; i < end; i++) {
        // The shift drops the sign, so that 0 and -0 meet.
        hash = Math.imul(hash ^ (words[c][i] << 1), 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    return hash;
  };
  const equal = (a: number, b: number): boolean => {
    for (let c = 0; c < columns.length; c++) {
      const width = widths[c];
      for (let i = 0; i < width; i++) if (columns[c][a * width + i] !== columns[c][b * width + i]) return false;
    }
    return true;
  };

  const mask = (1 << (33 - Math.clz32(count))) - 1;
  const table = new Int32Array(mask + 1).fill(-1);
  const distinctOf = new Uint32Array(count);
  const firstRows = new Uint32Array(count);
  let distinct = 0;
  for (let row = 0; row < count; row++) {
    let slot = hashOf(row) & mask;
    while (table[slot] >= 0 && !equal(firstRows[table[slot]], row)) slot = (slot + 1) & mask;
    if (table[slot] < 0) {
      firstRows[distinct] = row;
      table[slot] = distinct++;
    }
    distinctOf[row] = table[slot];
  }
  return { distinctOf, firstRows: firstRows.slice(0, distinct) };
}

export function pickRows(rows: Float32Array, width: number, picks: ArrayLike<number>): Float32Array {
  const picked = new Float32Array(width * picks.length);
  for (let i = 0; i < picks.length; i++) {
    for (let k = 0; k < width; k++) picked[width * i + k] = rows[width * picks[i] + k];
  }
  return picked;
}

/** The vertices that the indices use, in order of first use, and the indices into those. */
export function compactIndices(indices: Uint32Array, vertexCount: number): { used: number[]; compact: Uint32Array } {
  const renumbered = new Int32Array(vertexCount).fill(-1);
  const used: number[] = [];
  const compact = indices.map((index) => {
    if (renumbered[index] < 0) renumbered[index] = used.push(index) - 1;
    return renumbered[index];
  });
  return { used, compact };
}
