import { boundsSize } from '../../../geometry/bounds.ts';
import { applyPose, conjugate, rotate, type Pose } from '../../../geometry/pose.ts';
import type { Random } from '../../../geometry/random.ts';
import { addScaled, dot, length, normalize, scale, subtract, UP, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { GROUND } from '../../../structure/bonds.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Blow } from '../../../techniques/behaviour.ts';

/** How far pieces stray from the way they are thrown, and lift, as shares of their speed. */
export const SCATTER = 0.55;
export const LIFT = 0.25;
/** How far a whole part starts out of its socket, at most, in metres: about one tick's flight. */
const MOST_LEAD = 0.04;
/** A shot part's pieces start this share of the way to the mouth of the hole, and no more than about this many metres. */
const FUNNEL = 0.6;
const MOST_FUNNEL = 0.2;

/** How a piece leaves, in world space. It would wedge in its own socket, so it starts `lead` along its way out. */
export interface Departure {
  readonly lead: Vec3;
  readonly velocity: Vec3;
}

/** The ways out for the pieces of one broken part. */
export class Flight {
  /** Where most of them go. */
  readonly direction: Vec3;
  /** The diagonal of the part's box. */
  readonly size: number;
  private readonly blow: Blow;
  private readonly thickness: number;
  /** How far past the impact a piece must lie to leave by the far side, which is twice as far. */
  private readonly halfDepth: number;

  /** `carried` takes rest space to where the part was. */
  constructor(structure: Structure, part: number, blow: Blow, carried: Pose) {
    const sides = boundsSize(structure.boxOf(part));
    const backed =
      blow.cause === 'shot' && isBacked(structure, part, rotate(conjugate(carried.rotation), blow.direction));
    this.blow = blow;
    this.direction = scale(blow.direction, backed ? -1 : 1);
    this.size = length(sides);
    this.thickness = Math.min(...sides);
    this.halfDepth = backed
      ? Infinity
      : dot(subtract(applyPose(carried, structure.centroidOf(part)), blow.point), blow.direction);
  }

  /** For a piece that lies `at`, or is the whole part. */
  depart(at: Vec3, isWhole: boolean, random: Random): Departure {
    const { blow } = this;
    const along = (way: Vec3, scatter: number): Vec3 =>
      scale(addScaled(addScaled(way, random.direction(), scatter), UP, LIFT), blow.speed * random.between(0.6, 1.2));
    if (blow.blast) return { lead: ZERO, velocity: along(normalize(subtract(at, blow.blast.center)), SCATTER) };
    if (isWhole || blow.cause !== 'shot' || this.thickness < MOST_LEAD) {
      const lead = isWhole ? scale(this.direction, Math.min(this.thickness, MOST_LEAD)) : ZERO;
      return { lead, velocity: along(this.direction, SCATTER) };
    }
    const onward = dot(subtract(at, blow.point), blow.direction) > this.halfDepth;
    const mouth = onward ? addScaled(blow.point, blow.direction, 2 * this.halfDepth) : blow.point;
    const beyond = addScaled(mouth, blow.direction, (onward ? 0.5 : -0.5) * this.size);
    const lead = scale(subtract(mouth, at), Math.min(FUNNEL, MOST_FUNNEL / this.size));
    return { lead, velocity: along(normalize(subtract(beyond, at)), SCATTER / 2) };
  }
}

/** Whether something unbroken lies behind the part, along a direction in rest space. */
function isBacked(structure: Structure, part: number, onward: Vec3): boolean {
  return structure.bondsOf(part).some((bond) => {
    const other = structure.across(bond, part);
    if (other !== GROUND && structure.isBroken(other)) return false;
    return dot(structure.patchOf(bond).normal, onward) * (structure.bondA[bond] === part ? 1 : -1) > 0.7;
  });
}
