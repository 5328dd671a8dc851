import type { Bounds } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Random } from '../geometry/random.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Structure } from '../structure/structure.ts';

/** The damage of a shot that names none, in joules. */
export const SHOT_DAMAGE = 2000;

/** Something that strikes a part, in world space. */
export interface Blow {
  /** A `collapse` is any break that follows from another: a crushed layer, a tile with nothing behind it. */
  readonly cause: 'shot' | 'blast' | 'impact' | 'collapse' | 'demolish';
  /** Where it lands; for a blast, the point of the part nearest the centre. */
  readonly point: Vec3;
  /** The way it pushes: a unit vector. */
  readonly direction: Vec3;
  /** J. */
  readonly damage: number;
  /** N·s. */
  readonly impulse: number;
  /** What it adds to the speed of pieces that fly off, in m/s. */
  readonly speed: number;
  readonly blast?: { readonly center: Vec3; readonly radius: number };
}

export type CollapseCause = 'count' | 'stress' | 'unsupported';

/** A rope between two parts, or a part and the ground. Its ends are in rest space. */
export interface Tether {
  readonly a: number;
  readonly b: number;
  readonly from: Vec3;
  readonly to: Vec3;
  readonly length: number;
}

/** What a technique may ask of the world. Parts and objects are indices into the scene. */
export interface BehaviourHost<Data = unknown> {
  /** To read; change it only through the calls below. */
  readonly structure: Structure;
  /** The `Asset.data` of one of the technique's own objects. */
  dataOf(object: number): Data;
  /** Seconds in a tick. */
  readonly timeStep: number;
  /** Adds the blow's damage to the part, and breaks it once that reaches its strength. */
  damage(part: number, blow: Blow): void;
  /** Breaks the part outright, unless it is unbreakable. Islands that follow name `cause`. */
  shatter(part: number, blow: Blow, cause?: CollapseCause): void;
  /** Asset space to world space, now. */
  poseOf(part: number): Pose;
  /** Replaces the part's collider with hulls of these points, in asset space. Undefined gives it back its own. */
  reshape(part: number, hulls: readonly Float32Array[] | undefined): void;
  /** The hulls of unbroken parts of other objects, and thrown balls, that reach into a box. All in world space. */
  obstacles(bounds: Bounds, except: number): Convex[];
  /** How far a ray goes before the ground plane or scenery stops it; Infinity beyond `reach`. */
  groundDistance(origin: Vec3, direction: Vec3, reach: number): number;
  /** Chips and dust of the part's material, only drawn. */
  puff(part: number, point: Vec3, velocity: Vec3, chips: number): void;
}

/** How the parts of one technique answer damage, in one world. Every method is optional. */
export interface Behaviour {
  /** Called for every shot, blast and impact on an unbroken part. By default, `host.damage`. */
  struck?(part: number, blow: Blow): void;
  /** A shot has stopped on the object's scenery. */
  sceneryStruck?(object: number, blow: Blow): void;
  /** Whether a body of this many kilograms, pressing with this many newtons, crushes the parts it touches however slowly it moves. */
  crushedBy?(object: number, mass: number, force: number): boolean;
  /** After any break, for rules that follow from it. */
  broken?(part: number, blow: Blow): void;
  /** Cuts a broken part into rubble, in asset space, where `impact` is too. Undefined leaves it in one piece, and none gives only chips. */
  pieces?(part: number, blow: Blow, impact: Vec3, random: Random): Convex[] | undefined;
  /** Where a broken part lies when it has no body, as a motion in asset space. Its rubble then stays until repaired. */
  restingPose?(part: number): Pose | undefined;
  /** The velocity, in world space, that a piece which is the whole part gains as it breaks off. It passes through parts until it is clear of them. */
  launch?(part: number, blow: Blow, random: Random): Vec3;
  /** In place of the part's hulls or triangles, in asset space. Undefined is a miss. */
  raycast?(part: number, origin: Vec3, direction: Vec3): { distance: number; normal: Vec3 } | undefined;
  /** The ropes that the object needs now. Asked again whenever one of its parts breaks or changes holder. */
  tethers?(object: number): Tether[];
  /** Before each physics step. Must cost and allocate nothing while nothing is happening. */
  step?(): void;
  /** Before the world breaks every part of the object, and after it removes one that has scenery. */
  demolished?(object: number): void;
  /** Whether the object's scenery is gone too. Asked again after a demolition, a repair or a restore. */
  razed?(object: number): boolean;
  /** After the world has restored that share of the object's parts. */
  repaired?(object: number, amount: number): void;
  /** The largest lasting displacement, in metres. */
  dent?(object: number): number;
  /** The object's entry in the damage record, and so in the hash and the frames. Undefined for an untouched one. */
  record?(object: number): Float32Array | undefined;
  /** Called for each of the technique's objects once the structure is restored. Throws `InputError` for an entry that does not fit. */
  restore?(object: number, entry: Float32Array | undefined): void;
  /** Objects whose entry has changed since the last call. */
  takeChanged?(): readonly number[];
  /** What a checkpoint needs beyond the record, such as a solver in motion. Must survive `structuredClone`. */
  checkpoint?(): unknown;
  /** Called after `restore`. */
  resume?(checkpoint: unknown): void;
}
