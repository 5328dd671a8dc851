import { applyAffine, composeAffines, invertAffine, type Affine } from '../../../geometry/affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize, type Bounds } from '../../../geometry/bounds.ts';
import { ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { facing } from './blocks.ts';
import { encloses, HAIR, sidesOf, type Plan } from './plan.ts';

/** A rectangle of a plan that gets a roof of its own. */
export interface Wing {
  /** Its middle, with x along its ridge. A wing that joins another has that at its -x end. */
  readonly place: Affine;
  readonly length: number;
  readonly width: number;
  /** How deep the wing that it joins is, or 0. */
  readonly behind: number;
}

/** In metres. The eaves beside it cover a narrower strip. */
const NARROWEST = 0.25;

function areaOf(bounds: Bounds): number {
  const [x, , z] = boundsSize(bounds);
  return x * z;
}

function widthOf(bounds: Bounds): number {
  const [x, , z] = boundsSize(bounds);
  return Math.min(x, z);
}

/** Cuts a plan whose sides all run along x or z into rectangles, taking the widest that is left each time. */
function rectanglesOf(plan: Plan): Bounds[] {
  const [xs, zs] = [0, 2].map((axis) =>
    plan
      .map((corner) => corner[axis])
      .sort((a, b) => a - b)
      .filter((value, index, all) => !index || value - all[index - 1] > HAIR),
  );
  const free = xs
    .slice(1)
    .map((x, i) => zs.slice(1).map((z, k) => encloses(plan, [(x + xs[i]) / 2, 0, (z + zs[k]) / 2])));
  const found: Bounds[] = [];
  for (;;) {
    let best: { bounds: Bounds; cells: number[] } | undefined;
    for (let left = 0; left < free.length; left++) {
      let open = free[left];
      for (let right = left; right < free.length; right++) {
        open = open.map((isOpen, k) => isOpen && free[right][k]);
        for (let back = 0, front = 0; front < open.length; front++) {
          if (!open[front]) back = front + 1;
          if (!open[front] || open[front + 1]) continue;
          const bounds: Bounds = { min: [xs[left], 0, zs[back]], max: [xs[right + 1], 0, zs[front + 1]] };
          const gain = best ? widthOf(bounds) - widthOf(best.bounds) : Infinity;
          if (gain > HAIR || (gain > -HAIR && areaOf(bounds) > areaOf(best!.bounds) + HAIR))
            best = { bounds, cells: [left, right, back, front] };
        }
      }
    }
    if (!best) return found;
    const [left, right, back, front] = best.cells;
    for (const column of free.slice(left, right + 1)) column.fill(false, back, front + 1);
    if (!found.length || widthOf(best.bounds) > NARROWEST) found.push(best.bounds);
  }
}

function wingOf(bounds: Bounds, wider: readonly Bounds[]): Wing {
  const size = boundsSize(bounds);
  const lying = (axis: number, way: number, behind: number): Wing => ({
    place: facing(axis ? [0, 0, way] : [way, 0, 0], boundsCenter(bounds)),
    length: size[axis],
    width: size[2 - axis],
    behind,
  });
  for (const other of wider) {
    for (const axis of [0, 2]) {
      const across = 2 - axis;
      if (bounds.min[across] < other.min[across] - HAIR || bounds.max[across] > other.max[across] + HAIR) continue;
      if (size[across] > widthOf(other) + HAIR) continue;
      if (Math.abs(bounds.min[axis] - other.max[axis]) < HAIR) return lying(axis, 1, boundsSize(other)[axis]);
      if (Math.abs(bounds.max[axis] - other.min[axis]) < HAIR) return lying(axis, -1, boundsSize(other)[axis]);
    }
  }
  return size[0] > size[2] - HAIR ? lying(0, 1, 0) : lying(2, -1, 0);
}

/** The widest first. A plan with a corner that is not square has one: the smallest rectangle around it. */
export function wingsOf(plan: Plan): Wing[] {
  const turns = [[1, 0, 0] as Vec3, ...sidesOf(plan).map(({ along }) => along)].map((along) => {
    const turn = facing(along, ZERO);
    const corners = plan.map((corner) => applyAffine(invertAffine(turn), corner));
    const isSquare = sidesOf(corners).every((side) => Math.abs(side.along[0] * side.along[2]) < HAIR);
    return { turn, corners, isSquare, bounds: boundsOfPoints(corners.flat()) };
  });
  const { turn, corners, isSquare, bounds } =
    turns.find((each) => each.isSquare) ??
    turns.reduce((best, each) => (areaOf(each.bounds) < areaOf(best.bounds) - HAIR ? each : best));
  const rectangles = isSquare ? rectanglesOf(corners) : [bounds];
  return rectangles.map((each, index) => {
    const wing = wingOf(each, rectangles.slice(0, index));
    return { ...wing, place: composeAffines(turn, wing.place) };
  });
}
