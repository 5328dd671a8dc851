import { groupRows, type Incidence } from './springs.ts';
import { SLICE, type Work } from './work.ts';

/** The order in which a factorisation eliminates nodes, and the blocks that it fills. Columns are numbered in that order. */
export interface Ordering {
  readonly nodes: Int32Array;
  /** For each node; -1 for the ground. */
  readonly columns: Int32Array;
  /** Where each column's blocks start. Its first block is on the diagonal, and the rest follow by rising row. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

/** Multiply-adds to eliminate a node with so many neighbours. */
function eliminationCost(degree: number): number {
  return 108 * (degree + 1) * (degree + 1);
}

/** Nodes by their number of neighbours, as doubly linked lists. */
class DegreeLists {
  least = 0;
  private readonly heads: Int32Array;
  private readonly next: Int32Array;
  private readonly previous: Int32Array;

  constructor(count: number) {
    this.heads = new Int32Array(count);
    this.next = new Int32Array(count);
    this.previous = new Int32Array(count);
  }

  add(node: number, degree: number): void {
    const head = this.heads[degree];
    this.next[node] = head;
    this.previous[node] = 0;
    this.previous[head] = node;
    this.heads[degree] = node;
    if (degree < this.least) this.least = degree;
  }

  remove(node: number, degree: number): void {
    if (this.heads[degree] === node) this.heads[degree] = this.next[node];
    else this.next[this.previous[node]] = this.next[node];
    this.previous[this.next[node]] = this.previous[node];
  }

  take(): number {
    while (!this.heads[this.least]) this.least++;
    const node = this.heads[this.least];
    this.remove(node, this.least);
    return node;
  }
}

/** Eliminates the node with the fewest neighbours first. Gives up as soon as the factor looks like passing either limit. */
export function* minimumDegree(
  incidence: Incidence,
  joins: (spring: number) => boolean,
  mostOperations: number,
  mostBlocks: number,
): Work<Ordering | undefined> {
  const count = incidence.starts.length - 1;
  if (3 * count > mostBlocks) return undefined;
  const marks = new Int32Array(count);
  const lists = new DegreeLists(count);
  const adjacent: number[][] = [[]];
  for (let node = 1; node < count; node++) {
    const near: number[] = [];
    for (let i = incidence.starts[node]; i < incidence.starts[node + 1]; i++) {
      if (!joins(incidence.springs[i])) continue;
      const other = incidence.neighbours[i];
      if (other && marks[other] !== -node) near.push(other);
      marks[other] = -node;
    }
    adjacent.push(near);
    lists.add(node, near.length);
  }
  yield 30 * incidence.springs.length;

  const nodes = new Int32Array(count - 1);
  // prettier-ignore
  let operations = 0, blocks = 0, stamp = 0, unreported = 0;
  for (let column = 0; column < nodes.length; column++) {
    const node = (nodes[column] = lists.take());
    const clique = adjacent[node];
    const left = nodes.length - column - 1;
    operations += eliminationCost(clique.length);
    blocks += clique.length + 1;
    // Degrees only rise from here, but for the last clique, which costs a third as much a node.
    const ahead = Math.max(left - (2 * clique.length) / 3, 0) * eliminationCost(clique.length);
    if (operations + ahead > mostOperations || blocks + left > mostBlocks) return undefined;
    for (const member of clique) {
      lists.remove(member, adjacent[member].length);
      joinClique(adjacent[member], member, node, clique, marks, ++stamp);
      lists.add(member, adjacent[member].length);
      unreported += 40 + 6 * adjacent[member].length;
    }
    if (unreported > SLICE) {
      yield unreported;
      unreported = 0;
    }
  }
  yield unreported + 20 * blocks;
  return packOrdering(nodes, adjacent, blocks);
}

/** In the neighbours of `member`, puts the rest of the clique in place of the eliminated node. */
function joinClique(
  near: number[],
  member: number,
  eliminated: number,
  clique: number[],
  marks: Int32Array,
  stamp: number,
): void {
  near[near.indexOf(eliminated)] = near[near.length - 1];
  near.pop();
  marks[member] = stamp;
  for (let i = 0; i < near.length; i++) marks[near[i]] = stamp;
  for (let i = 0; i < clique.length; i++) if (marks[clique[i]] !== stamp) near.push(clique[i]);
}

function packOrdering(nodes: Int32Array, adjacent: readonly number[][], blocks: number): Ordering {
  const columns = new Int32Array(nodes.length + 1).fill(-1);
  nodes.forEach((node, column) => (columns[node] = column));
  const starts = new Int32Array(nodes.length + 1);
  const rows = new Int32Array(blocks);
  nodes.forEach((node, column) => {
    let block = starts[column];
    rows[block++] = column;
    for (const other of adjacent[node]) rows[block++] = columns[other];
    rows.subarray(starts[column], block).sort();
    starts[column + 1] = block;
  });
  return { nodes, columns, starts, rows };
}

/** The blocks of each row, left to right, and the column of every block. */
export function blocksByRow({ nodes, starts, rows }: Ordering): {
  starts: Int32Array;
  blocks: Int32Array;
  columns: Int32Array;
} {
  const columns = new Int32Array(rows.length);
  for (let column = 0; column < nodes.length; column++) columns.fill(column, starts[column], starts[column + 1]);
  const grouped = groupRows(rows, nodes.length);
  return { starts: grouped.starts, blocks: grouped.rows, columns };
}
