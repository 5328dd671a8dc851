import { Vector3, type Matrix4 } from 'three';
import { mixSeed, Random } from '../geometry/random.ts';
import { addScaled, distance, dot, lerp, normalize, scale, subtract, type Vec3 } from '../geometry/vector.ts';
import { BROKEN, STANDING } from '../structure/holders.ts';
import { barStub, bendBar, type BarEnd } from './bar-curve.ts';

/** Metres. How far a torn bar sticks out of the concrete, at most. */
export const STUB_LENGTH = 0.22;
/** Its colour is in sRGB. */
export const BAR_STEEL = { color: 0x5e4031, metalness: 0.45, roughness: 0.6 } as const;

/** A straight bar in asset space: the cells that it runs through, and the shares of its length at which it enters and leaves each. */
interface Bar {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly cells: Uint32Array;
  readonly spans: Float64Array;
}

export interface Cage {
  readonly bars: readonly Bar[];
  readonly barRadius: number;
  /** Its bars tie its pieces together, and to what it stands on. */
  readonly tethered: boolean;
}

/** A stretch of bar that no cell hides. */
export interface BarRun {
  readonly bar: number;
  /** The cells that hold its ends: one for a stub, and undefined for the ground. */
  readonly grips: readonly (number | undefined)[];
  /** In drawing space. */
  readonly points: readonly Vec3[];
}

/** Where an object's cells are now. */
export interface CellState {
  holderOf(cell: number): number;
  /** It was bonded to the ground, so a bar that starts in it goes on into the ground. */
  isRooted(cell: number): boolean;
  /** Asset space to drawing space, for an unbroken cell, or for the object's standing parts. */
  matrixOf(cell: number | undefined): Matrix4;
}

/** A place on a bar, held by a cell or, with none, by the ground. */
interface Grip {
  readonly cell?: number;
  readonly holder: number;
  readonly share: number;
}

const vector = new Vector3();

function placed(point: Vec3, matrix: Matrix4): Vec3 {
  return vector.fromArray(point).applyMatrix4(matrix).toArray();
}

function turned(direction: Vec3, matrix: Matrix4): Vec3 {
  return vector.fromArray(direction).transformDirection(matrix).toArray();
}

function exposedRuns(bar: Bar, index: number, tethered: boolean, cells: CellState): BarRun[] {
  const random = new Random(mixSeed(index));
  const length = distance(bar.from, bar.to);
  const along = normalize(subtract(bar.to, bar.from));
  const middle = lerp(bar.from, bar.to, 0.5);
  const lean = addScaled(scale(random.direction(), 0.35), normalize([middle[0], 0, middle[2]]), Number(tethered));
  const outward = normalize(addScaled(lean, along, -dot(lean, along)));
  const curl = random.between(0.3, 1.2);
  const reach = STUB_LENGTH * random.between(0.5, 1);

  const endAt = ({ cell, share }: Grip, way: number): BarEnd => ({
    point: placed(lerp(bar.from, bar.to, share), cells.matrixOf(cell)),
    direction: turned(scale(along, way), cells.matrixOf(cell)),
  });
  const stub = (grip: Grip, way: number, size: number, bend = curl): BarRun => ({
    bar: index,
    grips: [grip.cell],
    points: barStub(endAt(grip, way), size, turned(outward, cells.matrixOf(grip.cell)), bend),
  });
  const runs: BarRun[] = [];
  /** Past its last cell a pillar's bar stands free; a wall's lighter mesh has torn away. */
  const addFreeEnd = (grip: Grip, way: number, share: number): void => {
    const size = tethered ? share * length : Math.min(share * length, reach);
    if (size > 0.01) runs.push(stub(grip, way, size, tethered ? 0.25 * curl : curl));
  };

  let last: Grip | undefined =
    tethered && cells.isRooted(bar.cells[0]) ? { holder: STANDING, share: bar.spans[0] } : undefined;
  let missing = false;
  for (const [i, cell] of bar.cells.entries()) {
    const holder = cells.holderOf(cell);
    if (holder === BROKEN) {
      missing = true;
      continue;
    }
    const next: Grip = { cell, holder, share: bar.spans[2 * i] };
    if (!last) {
      if (missing) addFreeEnd(next, -1, next.share - bar.spans[0]);
    } else if (missing || holder !== last.holder) {
      const [from, to] = [endAt(last, 1), endAt(next, -1)];
      const free = (next.share - last.share) * length;
      // A pillar that has been carried off whole has left the ground, whatever ties it had.
      const holds = holder === last.holder || (tethered && distance(from.point, to.point) < free + 2 * STUB_LENGTH);
      const side = turned(outward, cells.matrixOf(last.cell));
      if (holds) runs.push({ bar: index, grips: [last.cell, cell], points: bendBar(from, to, free, side) });
      else runs.push(stub(last, 1, reach), stub(next, -1, reach));
    }
    last = { cell, holder, share: bar.spans[2 * i + 1] };
    missing = false;
  }
  if (last && missing) addFreeEnd(last, 1, bar.spans[bar.spans.length - 1] - last.share);
  return runs;
}

export function barRuns({ bars, tethered }: Omit<Cage, 'barRadius'>, cells: CellState): BarRun[] {
  return bars.flatMap((bar, index) => (bar.cells.length > 0 ? exposedRuns(bar, index, tethered, cells) : []));
}
