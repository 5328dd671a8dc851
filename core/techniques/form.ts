import type { RayHit } from '../geometry/convex-queries.ts';
import type { Convex } from '../geometry/convex.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Random } from '../geometry/random.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Blow, Tether } from './behaviour.ts';

/** The moment at which a part broke. */
export interface Break {
  readonly part: number;
  readonly blow: Blow;
  /** Where the blow landed, in asset space. */
  readonly impact: Vec3;
  /** No other part of its object was broken before it. */
  readonly isFirst: boolean;
  readonly random: Random;
}

/** What a broken part leaves. */
export interface Remains {
  /** With none, it leaves only chips. */
  readonly pieces: number;
  /** Their shapes in asset space, asked for only if they are to be simulated. Without it the part stays in one piece. */
  cut?(): Convex[];
  /** The pieces make up more than the part, so that no lumps can take their place. */
  readonly vital?: boolean;
  /** For a piece that stays until its part is repaired: where it lies when it has no body, as a motion in asset space. */
  readonly resting?: Pose;
  /** For a piece that must jump out of its socket: its velocity in world space. It passes through parts until it is clear. */
  readonly launch?: Vec3;
}

/** What an object's entry in the damage record does to its geometry, in asset space. */
export interface EntryShape {
  /** Its scenery is gone. */
  readonly razed?: boolean;
  /** The points of the hulls that take the place of its first part's own. */
  hulls?(): Float32Array[];
  /** In place of its parts' hulls or triangles. Undefined is a miss. */
  raycast?(origin: Vec3, direction: Vec3): RayHit | undefined;
  /** The largest lasting displacement, in metres. */
  dent?(): number;
}

/** The geometry that follows from the state, for one technique. It decides nothing, so a network client has it too. */
export interface Form {
  /** By default, the part in one piece. */
  remains?(broken: Break): Remains;
  /** Present where the technique keeps entries. Throws `InputError` for one that does not fit the object. */
  shapeOf?(object: number, entry: Float32Array | undefined): EntryShape;
  /** The ropes that the object needs now. Asked again whenever one of its parts breaks or changes holder. */
  tethers?(object: number): Tether[];
}

export const WHOLE: Remains = { pieces: 1 };
export const ONLY_CHIPS: Remains = { pieces: 0, cut: () => [] };

export function cutInto(shapes: Convex[]): Remains {
  return { pieces: shapes.length, cut: () => shapes };
}
