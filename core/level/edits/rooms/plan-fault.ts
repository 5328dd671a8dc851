import { applyAffine, IDENTITY_AFFINE, type Affine } from '../../../geometry/affine.ts';
import { selfCrossing } from '../../../geometry/outline.ts';
import { dot, lerp, subtract, type Vec3 } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import { areaOf, footprintOf, HAIR, sidesOf, wallPlans, within, type Plan } from './plan.ts';

/** Of a wall's shorter face, in metres. */
const SHORTEST = 0.05;
/** The cosine of the sharpest turn, which leaves a corner of 10°. */
const SHARPEST = -0.985;

/** Something that cannot be built, and where in the world the trouble is. */
export class PlanError extends InputError {
  readonly place: Vec3;

  /** `describe` gets the place in words. */
  constructor(place: Vec3, describe: (words: string) => string) {
    const [x, , z] = place.map((metres) => Number(metres.toFixed(2)));
    super(describe(`x ${x}, z ${z}`));
    this.place = place;
  }
}

function* pairsApart(count: number): Generator<[number, number]> {
  for (let a = 0; a < count; a++) for (let b = a + 2; b < (a ? count : count - 1); b++) yield [a, b];
}

/** Throws unless walls of these thicknesses, one for each side, can stand on the plan. `world` places it. */
export function checkPlan(plan: Plan, thicknesses: readonly number[], world: Affine = IDENTITY_AFFINE): void {
  const refuse = (point: Vec3, describe: (words: string) => string): never => {
    throw new PlanError(applyAffine(world, point), describe);
  };
  if (plan.length < 3) throw new InputError('A room needs at least three corners. Give it more.');
  if (plan.length > LIMITS.roomCorners)
    throw new InputError(`A room has at most ${LIMITS.roomCorners} corners, not ${plan.length}. Use fewer.`);
  const sides = sidesOf(plan);
  for (const { start, length } of sides) {
    if (length < HAIR) refuse(start, (at) => `Two corners are both at ${at}. Move one of them away.`);
    if (length > LIMITS.roomSide)
      refuse(start, (at) => `The wall from ${at} is over ${LIMITS.roomSide} m long, which is the limit. Shorten it.`);
  }
  if (plan.every((corner) => Math.abs(dot(subtract(corner, plan[0]), sides[0].out)) < HAIR))
    refuse(plan[0], (at) => `The outline has no area: its corners lie on one line from ${at}. Move one off it.`);
  const outline = plan.map(([x, , z]) => [x, z] as const);
  const crossing = selfCrossing(outline, HAIR / 2)?.place;
  if (crossing)
    refuse(
      [crossing[0], 0, crossing[1]],
      (at) => `The outline crosses itself at ${at}. Move a corner so that it does not.`,
    );
  if (areaOf(plan) < 0) refuse(plan[0], (at) => `That turns the room at ${at} inside out. Do not drag so far.`);
  sides.forEach(({ start, along }, index) => {
    if (dot(along, sides.at(index - 1)!.along) < SHARPEST)
      refuse(start, (at) => `The corner at ${at} is sharper than 10°. Open it out.`);
  });
  const walls = wallPlans(plan, thicknesses);
  for (const { side, clear, thickness } of walls) {
    if (thickness && clear[1] - clear[0] < SHORTEST)
      refuse(
        lerp(side.start, side.end, 0.5),
        (at) => `The wall at ${at} is too short for its corners. Lengthen it, or use thinner walls.`,
      );
  }
  const footprints = walls.map(footprintOf);
  for (const [a, b] of pairsApart(walls.length)) {
    const shared = thicknesses[a] && thicknesses[b] ? within(footprints[a], footprints[b]) : [];
    if (areaOf(shared) > HAIR)
      refuse(shared[0], (at) => `Two walls run into each other at ${at}. Widen the room there, or use thinner walls.`);
  }
}
