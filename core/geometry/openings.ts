import type { Bounds } from './bounds.ts';
import type { Vec3 } from './vector.ts';

/** `x` and `y` give the centre of its lower edge. */
export interface Rectangle {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Edges nearer each other than this are one edge, in metres. */
const SAME_EDGE = 1e-7;

/** Disjoint boxes that fill a base-centred box but for its openings, which run right through z. */
export function boxesAround([width, height, depth]: Vec3, openings: readonly Rectangle[]): Bounds[] {
  const edges = [
    -width / 2,
    width / 2,
    ...openings.flatMap((hole) => [hole.x - hole.width / 2, hole.x + hole.width / 2]),
  ]
    .filter((x) => Math.abs(x) <= width / 2)
    .sort((a, b) => a - b)
    .filter((x, index, all) => index === 0 || x - all[index - 1] > SAME_EDGE);
  const lowestFirst = openings.toSorted((a, b) => a.y - b.y);

  const boxes: { min: Vec3; max: Vec3 }[] = [];
  let lastStrip: typeof boxes = [];
  for (let edge = 1; edge < edges.length; edge++) {
    const [left, right] = [edges[edge - 1], edges[edge]];
    const strip: typeof boxes = [];
    const fill = (bottom: number, top: number): void => {
      if (top - bottom <= SAME_EDGE) return;
      const beside = lastStrip.find((box) => box.min[1] === bottom && box.max[1] === top);
      const box = beside ?? { min: [left, bottom, -depth / 2] as Vec3, max: [right, top, depth / 2] as Vec3 };
      box.max = [right, top, depth / 2];
      strip.push(box);
      if (!beside) boxes.push(box);
    };
    let floor = 0;
    for (const hole of lowestFirst) {
      if (Math.abs((left + right) / 2 - hole.x) > hole.width / 2) continue;
      fill(floor, Math.min(hole.y, height));
      floor = Math.max(floor, hole.y + hole.height);
    }
    fill(floor, height);
    lastStrip = strip;
  }
  return boxes;
}
