import { applyLower, applyUpper, invertFactor, subtractProducts } from './blocks.ts';
import { blocksByRow, type Ordering } from './ordering.ts';
import { addBlock, OTHER_ARM, OWN_ARM, SPRING, type Incidence, type Network } from './springs.ts';
import { inSlices, SLICE, type Work } from './work.ts';

/**
 * The sparse block Cholesky factor of a network's stiffness. When springs change, only the columns between them and
 * the root of the elimination tree are worked out again. That gives the very bits of a fresh factor, where downdates
 * would lose precision just as a structure comes close to falling.
 */
export class Cholesky {
  private readonly network: Network;
  private readonly incidence: Incidence;
  private readonly ordering: Ordering;
  private readonly byRow: ReturnType<typeof blocksByRow>;
  /** Diagonal blocks are kept inverted. */
  private readonly blocks: Float64Array;
  private readonly stale: Uint8Array;
  /** For each row, its block in the column being worked out. */
  private readonly places: Int32Array;
  private readonly scales = new Float64Array(6);
  private readonly permuted: Float64Array;

  constructor(network: Network, incidence: Incidence, ordering: Ordering) {
    const count = ordering.nodes.length;
    this.network = network;
    this.incidence = incidence;
    this.ordering = ordering;
    this.byRow = blocksByRow(ordering);
    this.blocks = new Float64Array(36 * ordering.rows.length);
    this.stale = new Uint8Array(count).fill(1);
    this.places = new Int32Array(count);
    this.permuted = new Float64Array(6 * count);
  }

  /** One of the node's springs has changed. */
  touch(node: number): void {
    if (node) this.stale[this.ordering.columns[node]] = 1;
  }

  *update(): Work {
    const { starts, rows } = this.ordering;
    let operations = 0;
    for (let column = 0; column < this.stale.length; column++) {
      if (!this.stale[column]) continue;
      this.stale[column] = 0;
      if (starts[column] + 1 < starts[column + 1]) this.stale[rows[starts[column] + 1]] = 1;
      operations += this.factorColumn(column);
      if (operations > SLICE) {
        yield operations;
        operations = 0;
      }
    }
    yield operations;
  }

  *apply(loads: Float64Array, motion: Float64Array): Work {
    const count = this.stale.length;
    const cost = 45 * this.ordering.rows.length;
    const { permuted } = this;
    const { nodes } = this.ordering;
    for (let column = 0; column < count; column++) {
      for (let i = 0; i < 6; i++) permuted[6 * column + i] = loads[6 * nodes[column] + i];
    }
    yield* inSlices(count, cost, (from, to) => this.forward(from, to));
    yield* inSlices(count, cost, (from, to) => this.backward(count - to, count - from, motion));
  }

  /** Returns the operations that it took. */
  private factorColumn(column: number): number {
    const { blocks, places, scales, byRow, incidence } = this;
    const { nodes, columns, starts, rows } = this.ordering;
    const { springs } = this.network;
    const node = nodes[column];
    const diagonal = 36 * starts[column];
    const end = 36 * starts[column + 1];
    blocks.fill(0, diagonal, end);
    for (let block = starts[column]; block < starts[column + 1]; block++) places[rows[block]] = block;
    for (let i = incidence.starts[node]; i < incidence.starts[node + 1]; i++) {
      const spring = incidence.springs[i];
      if (!springs[SPRING * spring]) continue;
      const other = incidence.neighbours[i];
      const near = other < node ? OWN_ARM : OTHER_ARM;
      addBlock(blocks, diagonal, springs, spring, near, near, 1);
      if (columns[other] > column)
        addBlock(blocks, 36 * places[columns[other]], springs, spring, OWN_ARM + OTHER_ARM - near, near, -1);
    }
    if (!blocks[diagonal]) return 50;
    for (let i = 0; i < 6; i++) scales[i] = blocks[diagonal + 7 * i];
    let operations = 1000 + 5 * (end - diagonal);
    for (let i = byRow.starts[column]; i < byRow.starts[column + 1] - 1; i++) {
      const block = byRow.blocks[i];
      const earlier = byRow.columns[block];
      if (!blocks[36 * starts[earlier]]) continue;
      subtractProducts(blocks, block, starts[earlier + 1], rows, places);
      operations += 216 * (starts[earlier + 1] - block);
    }
    invertFactor(blocks, diagonal, scales);
    for (let row = diagonal + 36; row < end; row += 6) applyLower(blocks, diagonal, blocks, row);
    return operations;
  }

  // prettier-ignore
  private forward(from: number, to: number): void {
    const { blocks: m, permuted: v } = this;
    const { starts, rows } = this.ordering;
    for (let column = from; column < to; column++) {
      const i = 6 * column;
      applyLower(m, 36 * starts[column], v, i);
      if (!m[36 * starts[column]]) continue;
      const a = v[i], b = v[i + 1], c = v[i + 2], d = v[i + 3], e = v[i + 4], f = v[i + 5];
      for (let block = starts[column] + 1; block < starts[column + 1]; block++) {
        for (let s = 36 * block, stop = s + 36, j = 6 * rows[block]; s < stop; s += 6, j++) {
          v[j] -= m[s] * a + m[s + 1] * b + m[s + 2] * c + m[s + 3] * d + m[s + 4] * e + m[s + 5] * f;
        }
      }
    }
  }

  // prettier-ignore
  private backward(from: number, to: number, motion: Float64Array): void {
    const { blocks: m, permuted: v } = this;
    const { nodes, starts, rows } = this.ordering;
    for (let column = to - 1; column >= from; column--) {
      const i = 6 * column, end = m[36 * starts[column]] ? starts[column + 1] : 0;
      let a = v[i], b = v[i + 1], c = v[i + 2], d = v[i + 3], e = v[i + 4], f = v[i + 5];
      for (let block = starts[column] + 1; block < end; block++) {
        for (let s = 36 * block, stop = s + 36, j = 6 * rows[block]; s < stop; s += 6, j++) {
          const x = v[j];
          a -= m[s] * x; b -= m[s + 1] * x; c -= m[s + 2] * x; d -= m[s + 3] * x; e -= m[s + 4] * x; f -= m[s + 5] * x;
        }
      }
      v[i] = a; v[i + 1] = b; v[i + 2] = c; v[i + 3] = d; v[i + 4] = e; v[i + 5] = f;
      applyUpper(m, 36 * starts[column], v, i);
      for (let k = 0; k < 6; k++) motion[6 * nodes[column] + k] = v[i + k];
    }
  }
}
