import { boundsAt, EMPTY_BOUNDS, type Bounds } from './bounds.ts';
import type { Vec3 } from './vector.ts';

/** Below this depth nodes are halved by count, which bounds the depth for any input. */
const BALANCE_FROM = 32;
/** Off centre, so that the split misses the middle row of a grid, whose centres differ only by rounding. */
const SPLIT_AT = 0.5013;
const RAY_MARGIN = 1e-8;

/** A bounding hierarchy with one item in each leaf. Node 0 is the root, and a node's first child follows it. */
export class BoxTree {
  /** Min and max of each node. */
  readonly boxes: Float64Array;
  /** A branch's second child; for a leaf, the complement (~) of its item. */
  readonly links: Int32Array;

  /** From rows of min and max. */
  constructor(items: ArrayLike<number>) {
    const count = items.length / 6;
    const nodes = Math.max(2 * count - 1, 0);
    this.boxes = new Float64Array(6 * nodes);
    this.links = new Int32Array(nodes);
    if (count > 0)
      this.build(
        items,
        Int32Array.from({ length: count }, (_, item) => item),
        0,
        count,
        0,
        0,
      );
  }

  get bounds(): Bounds {
    return this.links.length > 0 ? boundsAt(this.boxes, 0) : EMPTY_BOUNDS;
  }

  /** Whether a node's box meets another. Touching counts. */
  touches(node: number, { min, max }: Bounds): boolean {
    const { boxes } = this;
    const at = 6 * node;
    // prettier-ignore
    return (
      boxes[at] <= max[0] && boxes[at + 1] <= max[1] && boxes[at + 2] <= max[2] &&
      boxes[at + 3] >= min[0] && boxes[at + 4] >= min[1] && boxes[at + 5] >= min[2]
    );
  }

  /** The items whose boxes meet this one. */
  overlapping(bounds: Bounds): number[] {
    const found: number[] = [];
    if (this.links.length > 0) this.collect(0, bounds, found);
    return found;
  }

  /** Offers `test` the items along a ray, near ones first. It returns how far away it was hit, or Infinity. Gives the least, up to `reach`. */
  raycast(origin: Vec3, direction: Vec3, reach: number, test: (item: number) => number): number {
    const entry = this.links.length > 0 ? rayEntry(this.boxes, 0, origin, direction) : Infinity;
    return entry < Infinity && entry <= reach ? this.trace(0, origin, direction, reach, test) : reach;
  }

  private trace(node: number, origin: Vec3, direction: Vec3, reach: number, test: (item: number) => number): number {
    const link = this.links[node];
    if (link < 0) return Math.min(reach, test(~link));
    const first = rayEntry(this.boxes, node + 1, origin, direction);
    const second = rayEntry(this.boxes, link, origin, direction);
    const near = Math.min(first, second);
    const far = Math.max(first, second);
    if (near < Infinity && near <= reach)
      reach = this.trace(first <= second ? node + 1 : link, origin, direction, reach, test);
    return far < Infinity && far <= reach
      ? this.trace(first <= second ? link : node + 1, origin, direction, reach, test)
      : reach;
  }

  private collect(node: number, bounds: Bounds, found: number[]): void {
    if (!this.touches(node, bounds)) return;
    const link = this.links[node];
    if (link < 0) {
      found.push(~link);
    } else {
      this.collect(node + 1, bounds, found);
      this.collect(link, bounds, found);
    }
  }

  private build(
    items: ArrayLike<number>,
    order: Int32Array,
    start: number,
    end: number,
    node: number,
    depth: number,
  ): void {
    const { boxes } = this;
    if (end - start === 1) {
      for (let i = 0; i < 6; i++) boxes[6 * node + i] = items[6 * order[start] + i];
      this.links[node] = ~order[start];
      return;
    }
    let middle = depth < BALANCE_FROM ? partition(items, order, start, end) : start;
    if (middle === start || middle === end) middle = (start + end) >> 1;
    const second = node + 2 * (middle - start);
    this.links[node] = second;
    this.build(items, order, start, middle, node + 1, depth + 1);
    this.build(items, order, middle, end, second, depth + 1);
    for (let i = 0; i < 3; i++) {
      boxes[6 * node + i] = Math.min(boxes[6 * node + 6 + i], boxes[6 * second + i]);
      boxes[6 * node + 3 + i] = Math.max(boxes[6 * node + 9 + i], boxes[6 * second + 3 + i]);
    }
  }
}

/** Splits across the longest spread of the centres, and returns where the far side starts. */
function partition(items: ArrayLike<number>, order: Int32Array, start: number, end: number): number {
  // prettier-ignore
  let axis = 0, widest = -1, split = 0;
  for (let candidate = 0; candidate < 3; candidate++) {
    let low = Infinity;
    let high = -Infinity;
    for (let i = start; i < end; i++) {
      const center = items[6 * order[i] + candidate] + items[6 * order[i] + candidate + 3];
      if (center < low) low = center;
      if (center > high) high = center;
    }
    if (high - low > widest) {
      axis = candidate;
      widest = high - low;
      split = low + SPLIT_AT * widest;
    }
  }
  let middle = start;
  for (let i = start; i < end; i++) {
    const item = order[i];
    if (items[6 * item + axis] + items[6 * item + axis + 3] < split) {
      order[i] = order[middle];
      order[middle++] = item;
    }
  }
  return middle;
}

/** How far along a ray it enters one of a row of boxes; Infinity for a miss. */
export function rayEntry(boxes: ArrayLike<number>, row: number, origin: Vec3, direction: Vec3): number {
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const low = boxes[6 * row + axis] - RAY_MARGIN - origin[axis];
    const high = boxes[6 * row + 3 + axis] + RAY_MARGIN - origin[axis];
    const speed = direction[axis];
    if (speed === 0) {
      if (low > 0 || high < 0) return Infinity;
    } else {
      enter = Math.max(enter, (speed > 0 ? low : high) / speed);
      leave = Math.min(leave, (speed > 0 ? high : low) / speed);
    }
  }
  return enter <= leave ? enter : Infinity;
}
