import { addPoint, meanOf, MOMENTS, spinOf, spreadOf } from '../../geometry/moments.ts';
import { add, addScaled, cross, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../bonds.ts';
import { Trait } from '../parts.ts';
import type { Structure } from '../structure.ts';

/** A force through a part's centre of mass, and a moment about it. In rest space. */
export interface Load {
  readonly part: number;
  readonly force: Vec3;
  readonly moment: Vec3;
}

/** Where a part takes some of a load, in rest space. */
export interface Spot {
  readonly part: number;
  readonly point: Vec3;
  readonly area: number;
}

export function loadAt(structure: Structure, part: number, point: Vec3, force: Vec3, moment: Vec3 = ZERO): Load {
  return { part, force, moment: add(moment, cross(subtract(point, structure.centroidOf(part)), force)) };
}

/**
 * Shares a force at a point, and a moment, among spots as equal springs under a rigid plate would. A physics engine
 * gets the total right, but gives a beam on twenty supports anything from none to six times its share on each.
 */
export function spreadLoad(
  structure: Structure,
  spots: readonly Spot[],
  point: Vec3,
  force: Vec3,
  moment: Vec3,
): Load[] {
  const sums = new Float64Array(MOMENTS);
  let own = 0;
  for (const { area, point: at } of spots) {
    addPoint(sums, 0, area, at[0] - point[0], at[1] - point[1], at[2] - point[2]);
    own += (area * area) / 12;
  }
  const middle = meanOf(sums);
  const turn = spinOf(spreadOf(sums), subtract(moment, cross(middle, force)), own);
  return spots.map(({ part, area, point: at }) => {
    const share = addScaled(cross(turn, subtract(subtract(at, point), middle)), force, 1 / sums[0]);
    return loadAt(structure, part, at, scale(share, area), scale(turn, (area * area) / 12));
  });
}

/** Cladding carries nothing, so its load goes to a part that it hangs on. Undefined where there is none. */
export function onBearer(structure: Structure, load: Load): Load | Load[] | undefined {
  if (!(structure.traits[load.part] & Trait.cladding)) return load;
  if (structure.traits[load.part] & Trait.sheathing) return onFrame(structure, load);
  const bond = structure.bondsOf(load.part).find((each) => !structure.cut[each]);
  const bearer = bond === undefined ? GROUND : structure.across(bond, load.part);
  return bearer === GROUND
    ? undefined
    : loadAt(structure, bearer, structure.centroidOf(load.part), load.force, load.moment);
}

/** Sheathing spans from timber to timber, so they share its load, and none is twisted by it. */
function onFrame(structure: Structure, { part, force }: Load): Load[] {
  const bonds = [...structure.bondsOf(part)].filter((bond) => !structure.cut[bond]);
  return bonds.map((bond) => ({
    part: structure.across(bond, part),
    force: scale(force, 1 / bonds.length),
    moment: ZERO,
  }));
}

/** Adds to a solver's loads, which have six numbers for the ground before those of each node. */
export function addWrench(sums: Float64Array, node: number, force: Vec3, moment: Vec3): void {
  for (let axis = 0; axis < 3; axis++) {
    sums[6 * node + 6 + axis] += force[axis];
    sums[6 * node + 9 + axis] += moment[axis];
  }
}
