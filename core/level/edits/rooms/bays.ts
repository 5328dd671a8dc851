import { applyAffine } from '../../../geometry/affine.ts';
import { lerp, type Vec3 } from '../../../geometry/vector.ts';
import { checkObject } from '../../check-object.ts';
import type { Level } from '../../level.ts';
import { tidy, type Changes } from '../fields.ts';
import { childrenOf } from '../hierarchy.ts';
import { positionField } from '../placement.ts';
import type { Layout } from './blocks.ts';
import { PlanError } from './plan-fault.ts';
import { metresAlong, type WallPlan } from './plan.ts';
import type { Member, Room } from './room.ts';

/** The least wall that is left beside a bay, in metres. */
const PIER = 0.1;

/** What is set in one stretch of a wall, and moves as one: openings, and the wall's children that lie in them. */
export interface Bay {
  /** Its middle, in the room's space, and along the x of the wall that it comes from. */
  readonly point: Vec3;
  readonly x: number;
  readonly width: number;
  readonly openings: readonly { readonly x: number; readonly raw: Changes }[];
  readonly children: readonly { readonly id: string; readonly position: Vec3 }[];
}

export function baysOf(level: Level, { object, fields, place }: Member): Bay[] {
  const stretches = [
    ...fields.openings.map(({ x, width }, index) => ({
      from: x - width / 2,
      to: x + width / 2,
      openings: [{ x, raw: (object.openings as Changes[])[index] }],
      children: [],
    })),
    ...childrenOf(level, object.id).flatMap((child) => {
      const position = checkObject(child).placed?.common.position;
      return position
        ? { from: position[0], to: position[0], openings: [], children: [{ id: child.id, position }] }
        : [];
    }),
  ].sort((a, b) => a.from - b.from);
  const merged: { from: number; to: number; openings: Bay['openings']; children: Bay['children'] }[] = [];
  for (const next of stretches) {
    const last = merged.at(-1);
    if (!last || next.from >= last.to + PIER / 2) merged.push(next);
    else {
      last.to = Math.max(last.to, next.to);
      last.openings = [...last.openings, ...next.openings];
      last.children = [...last.children, ...next.children];
    }
  }
  return merged.map(({ from, to, ...held }) => {
    const x = (from + to) / 2;
    const [across, , deep] = applyAffine(place, [x, 0, 0]);
    return { ...held, x, point: [across, 0, deep], width: to - from };
  });
}

/** Each stays as near to where it was as the wall's ends and the others allow. Gives the wall's openings, and its children's positions. */
export function setInWall(
  room: Room,
  bays: readonly Bay[],
  { side, clear }: WallPlan,
  { place }: Layout,
): { openings: Changes[]; children: Map<string, Changes> } {
  const row = bays.map((bay) => ({ ...bay, at: metresAlong(side, bay.point) })).sort((a, b) => a.at - b.at);
  let limit = clear[0] + PIER;
  for (const each of row) limit = (each.at = Math.max(each.at, limit + each.width / 2)) + each.width / 2 + PIER;
  limit = clear[1] - PIER;
  for (const each of row.toReversed())
    limit = (each.at = Math.min(each.at, limit - each.width / 2)) - each.width / 2 - PIER;
  if (row.length && tidy(limit - clear[0]) < 0)
    throw new PlanError(
      applyAffine(room.world, lerp(side.start, side.end, 0.5)),
      (at) => `The wall at ${at} would be too short for its windows and doors. Keep it longer, or delete one of them.`,
    );
  const shiftOf = ({ at, x }: (typeof row)[0]): number => at - metresAlong(side, place.offset) - x;
  return {
    openings: row.flatMap((each) => each.openings.map(({ x, raw }) => ({ ...raw, x: tidy(x + shiftOf(each)) }))),
    children: new Map(
      row.flatMap((each) =>
        each.children.map(({ id, position: [x, y, z] }) => [id, positionField([x + shiftOf(each), y, z])] as const),
      ),
    ),
  };
}
