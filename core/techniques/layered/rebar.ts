import { applyPose } from '../../geometry/pose.ts';
import { distance, lerp, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../../structure/bonds.ts';
import { STANDING } from '../../structure/holders.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Tether } from '../behaviour.ts';
import type { Bar, LayeredData } from './data.ts';

/** Where a crack has no width, the bar pulls free of this much concrete, in metres. */
export const LEAST_FREE_LENGTH = 0.05;

/** A stretch of bar that one body holds. */
interface Grip {
  readonly holder: number;
  readonly part: number;
  /** Shares of the bar's length. */
  readonly start: number;
  end: number;
}

/** A rope for each stretch of bar between two bodies, as long as the steel that is bare there. */
export function rebarTethers(structure: Structure, object: number, { bars, tethered }: LayeredData): Tether[] {
  if (!tethered) return [];
  const { pose, firstPart } = structure.scene.objects[object];
  return bars.flatMap((bar) => {
    const pointAt = (share: number): Vec3 => applyPose(pose, lerp(bar.from, bar.to, share));
    const tie = (lower: Grip, upper: Grip, slack: number): Tether => {
      const [from, to] = [pointAt(upper.start), pointAt(lower.end)];
      return {
        a: upper.part,
        b: lower.part,
        from,
        to,
        length: Math.max(distance(from, to) + slack, LEAST_FREE_LENGTH),
      };
    };
    const grips = gripsOn(bar, structure, firstPart);
    return grips.slice(1).flatMap((grip, before) => {
      const ties = [tie(grips[before], grip, 0)];
      // A light cell between two heavy bodies would let a chain of ropes stretch, so each also has one to the root.
      if (before > 0 && grip.holder !== grips[0].holder) ties.push(tie(grips[0], grip, before * LEAST_FREE_LENGTH));
      return ties;
    });
  });
}

function gripsOn({ cells, spans }: Bar, structure: Structure, firstPart: number): Grip[] {
  const grips: Grip[] = [];
  const hold = (holder: number, part: number, start: number, end: number): void => {
    const last = grips.at(-1);
    if (last?.holder === holder) last.end = end;
    else grips.push({ holder, part, start, end });
  };
  const rooted = (row: number): boolean =>
    structure.bondsOf(firstPart + row).some((bond) => structure.bondB[bond] === GROUND);
  if (rooted(cells[0])) hold(STANDING, GROUND, 0, 0);
  cells.forEach((row, index) => {
    const part = firstPart + row;
    if (!structure.isBroken(part)) hold(structure.holders[part], part, spans[2 * index], spans[2 * index + 1]);
  });
  return grips;
}
