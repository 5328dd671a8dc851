import { unite, type Bounds } from '../../../geometry/bounds.ts';

/** Boxes whose middles share a square of this many metres become one. */
const SQUARE = 4;
/** Past this many, the squares double in size. */
const MOST_CHANGED = 32;

/** Gathers any number of boxes into a few that hold them all. */
export class ChangedBoxes {
  private squares = new Map<number, Bounds>();
  private side = SQUARE;

  add(box: Bounds): void {
    this.merge(box);
    while (this.squares.size > MOST_CHANGED) {
      const boxes = [...this.squares.values()];
      this.squares = new Map();
      this.side *= 2;
      for (const each of boxes) this.merge(each);
    }
  }

  take(): Bounds[] {
    const boxes = [...this.squares.values()];
    if (boxes.length > 0) this.squares.clear();
    this.side = SQUARE;
    return boxes;
  }

  private merge(box: Bounds): void {
    const { min, max } = box;
    const width = 2 * this.side;
    const key = Math.floor((min[0] + max[0]) / width) * 2 ** 26 + Math.floor((min[2] + max[2]) / width);
    const known = this.squares.get(key);
    this.squares.set(key, known ? unite(known, box) : box);
  }
}
