import type { Bounds } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Structure } from '../structure/structure.ts';

/** The damage of a shot that names none, in joules. */
export const SHOT_DAMAGE = 2000;
/** The impulse of a shot that names none, in N·s. */
export const SHOT_IMPULSE = 10;
/** The radius of a blast that names none, in metres. */
export const BLAST_RADIUS = 2;
/** The speed of the pieces from a shot of that impulse, in m/s. It grows with the root of the impulse. */
export const SHOT_SPEED = 3;
/** The speed of a blast's pieces at its centre, in m/s; nothing that it pushes goes faster. */
export const BLAST_SPEED = 16;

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
  /** Of a contact: the mass of the heavier body, in kg, and the force, in N. A steady one has no damage or impulse. */
  readonly weight?: { readonly mass: number; readonly force: number };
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

/** What a technique may read of a running scene. Parts and objects are indices into the scene. */
export interface SceneReader<Data = unknown> {
  readonly structure: Structure;
  /** The `Asset.data` of one of the technique's own objects. */
  dataOf(object: number): Data;
  /** The object's own entry in the damage record, such as its dents. Undefined for an untouched one. */
  entryOf(object: number): Float32Array | undefined;
  /** Asset space to world space, now. */
  poseOf(part: number): Pose;
  /** How far a ray goes before the ground plane or scenery stops it; Infinity beyond `reach`. */
  groundDistance(origin: Vec3, direction: Vec3, reach: number): number;
}

/** What a technique's rules may do to it. */
export interface BehaviourHost<Data = unknown> extends SceneReader<Data> {
  /** Seconds in a tick. */
  readonly timeStep: number;
  /** Adds the blow's damage to the part, and breaks it once that reaches its strength. */
  damage(part: number, blow: Blow): void;
  /** Breaks the part outright, unless it is unbreakable. Islands that follow name `cause`. */
  shatter(part: number, blow: Blow, cause?: CollapseCause): void;
  /** Cuts a bond as stress would. With `hangs`, a material that bends or hangs still holds across the crack. */
  crack(bond: number, hangs: boolean): void;
  /** Frees a part that is sheathing, whole, once support is settled. It gains this velocity, in world space. */
  loosen(part: number, velocity: Vec3): void;
  /** The entry must not be changed afterwards. Colliders wait until one is set that is not `passing`. */
  setEntry(object: number, entry: Float32Array | undefined, passing?: boolean): void;
  /** The hulls of unbroken parts of other objects, and thrown balls, that reach into a box. All in world space. */
  obstacles(bounds: Bounds, except: number): Convex[];
  /** Chips and dust of the part's material, only drawn. */
  puff(part: number, point: Vec3, velocity: Vec3, chips: number): void;
}

export type ObjectAction = 'remove' | 'demolish' | 'repair';

/** A technique's rules: how its parts answer damage, in one world. A network client has none. */
export interface Behaviour {
  /** Called for every shot, blast and impact on an unbroken part. By default, `host.damage`. */
  struck?(part: number, blow: Blow): void;
  /** After any break, for rules that follow from it. */
  broken?(part: number, blow: Blow): void;
  /** Before a demolition, and after a removal or a repair of that `amount`. */
  acted?(object: number, action: ObjectAction, amount: number): void;
  /** Once in each tick. Must cost and allocate nothing while nothing is happening. */
  step?(): void;
  /** What a checkpoint needs beyond the damage record. Must survive `structuredClone`. */
  checkpoint?(): unknown;
  /** After the whole state was replaced: by a checkpoint, or by a save, which has none. */
  resume?(checkpoint?: unknown): void;
}
