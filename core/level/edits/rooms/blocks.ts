import type { Affine } from '../../../geometry/affine.ts';
import { boundsCenter, boundsOfPoints, boundsSize } from '../../../geometry/bounds.ts';
import { add, cross, subtract, UP, type Vec3 } from '../../../geometry/vector.ts';
import type { BlockFields } from '../../../techniques/graph/kinds.ts';
import { tidy, type Changes } from '../fields.ts';
import { HAIR, isRectangle, planOf, pointOn, rectangle, type Plan, type WallPlan } from './plan.ts';

/** A block's place in its room, and the fields that give its form. */
export interface Layout {
  readonly place: Affine;
  readonly fields: Changes;
}

/** Upright at `offset`, with its x along a level direction. */
export function facing(along: Vec3, offset: Vec3): Affine {
  return { linear: [along, UP, cross(along, UP)], offset };
}

export function outlineOf(plan: Plan): number[][] {
  return plan.map(([x, , z]) => [tidy(x), tidy(z)]);
}

/** A box or a prism from above, in its own space. */
export function planOfBlock({ shape, outline, size: [width, , depth] }: BlockFields): Plan {
  return shape === 'prism' && outline
    ? planOf(outline)
    : rectangle([-width / 2, 0, -depth / 2], [width / 2, 0, depth / 2]);
}

/** A box where that will do. A prism gets the size of the box around it, which is what the editor snaps to. */
function formOf(plan: Plan, size: Vec3, isBox: boolean): Changes {
  return { size: size.map(tidy), shape: isBox ? undefined : 'prism', outline: isBox ? undefined : outlineOf(plan) };
}

export function wallLayout({ side, thickness, cuts: [start, end] }: WallPlan, base: number, height: number): Layout {
  const [from, to] = [Math.min(...start), Math.max(...end)];
  const [middle, half] = [(from + to) / 2, thickness / 2];
  const plan = planOf([
    [start[0] - middle, half],
    [end[0] - middle, half],
    [end[1] - middle, -half],
    [start[1] - middle, -half],
  ]);
  const isBox = [start, end].every(([outer, inner]) => Math.abs(outer - inner) < HAIR);
  return {
    place: facing(side.along, add(pointOn(side, middle, half), [0, base, 0])),
    fields: formOf(plan, [to - from, height, thickness], isBox),
  };
}

/** Only a prism can have `holes`. */
export function floorLayout(plan: Plan, base: number, thickness: number, hasHoles = false): Layout {
  const bounds = boundsOfPoints(plan.flat());
  const [center, [width, , depth]] = [boundsCenter(bounds), boundsSize(bounds)];
  const centred = plan.map((corner) => subtract(corner, center));
  return {
    place: facing([1, 0, 0], add(center, [0, base, 0])),
    fields: formOf(centred, [width, thickness, depth], isRectangle(plan) && !hasHoles),
  };
}
