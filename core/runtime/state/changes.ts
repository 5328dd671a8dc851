import type { Bounds } from '../../geometry/bounds.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import type { Body } from '../../physics/body.ts';
import type { Blow, CollapseCause, ObjectAction } from '../../techniques/behaviour.ts';
import type { Heap } from './heaps.ts';
import type { Ball, Island } from './islands.ts';
import type { Joint } from './joints.ts';

/** Chips and dust, which are only drawn. */
export interface Puff {
  /** Gives the colour; -1 for the ground or scenery. */
  readonly part: number;
  readonly point: Vec3;
  readonly velocity: Vec3;
  readonly chips: number;
  /** Of the dust cloud, in metres. Chips are sized from it too. */
  readonly radius: number;
}

export interface Impact {
  readonly cause: 'shot' | 'blast' | 'impact';
  readonly point: Vec3;
  /** J. */
  readonly energy: number;
  /** Of a shot. */
  readonly direction?: Vec3;
  /** Of a blast. */
  readonly radius?: number;
  /** Absent for a blast, the ground and scenery. */
  readonly material?: string;
}

/** Something of Spall's has hit one of the colliders of a game that shares its world. */
export interface BodyHit {
  readonly cause: 'wreckage' | 'ball' | 'shot' | 'blast';
  /** Rapier's handles, since a frame is plain data. */
  readonly colliderHandle: number;
  readonly bodyHandle?: number;
  readonly point: Vec3;
  /** The way that the collider was pushed. */
  readonly direction: Vec3;
  /** What the hit brings, in J and N·s. */
  readonly energy: number;
  readonly impulse: number;
  /** Of wreckage or a ball: the kilograms behind the hit, and the speed at which the two met, in m/s. */
  readonly mass?: number;
  readonly speed?: number;
  readonly material?: string;
  /** The id of the object that the wreckage is from. */
  readonly object?: string;
}

/** Where a mark lies on those parts of one object that have one holder. */
export interface MarkSite {
  readonly object: number;
  /** In asset space. */
  readonly point: Vec3;
  readonly parts: readonly number[];
  readonly onScenery: boolean;
}

/** One thing that a verb did. Plain data, so that a checkpoint can copy it. */
export type Change =
  /** A part broke. `carrier` is how its island was moving, and the counts are those of its object just afterwards. */
  | {
      readonly type: 'broke';
      readonly part: number;
      readonly blow: Blow;
      readonly carrier?: Body;
      readonly standing: number;
      readonly intact: number;
    }
  /** A part left the world without a trace, or came back to stand. */
  | { readonly type: 'vanished' | 'mended'; readonly part: number }
  /** Parts of an object, which stood within these bounds, are in islands now. */
  | {
      readonly type: 'fell';
      readonly object: number;
      readonly bounds: Bounds;
      readonly cause: CollapseCause;
      readonly standing: number;
    }
  /** An island began with these parts, or let go of them. */
  | { readonly type: 'formed' | 'shed'; readonly island: Island; readonly parts: readonly number[] }
  | { readonly type: 'ended'; readonly island: Island }
  | { readonly type: 'thrown' | 'gone'; readonly ball: Ball }
  /** A body was pushed, woken or stopped. */
  | { readonly type: 'moved'; readonly body: Body; readonly island?: Island }
  /** Wreckage that grinds on other wreckage loses this share of its speed each second. */
  | { readonly type: 'dragged'; readonly island: Island; readonly drag: number }
  | { readonly type: 'tied' | 'torn'; readonly joint: Joint }
  /** An object's entry in the damage record changed. A `passing` one is about to change again. */
  | { readonly type: 'entry'; readonly object: number; readonly passing: boolean }
  | { readonly type: 'acted'; readonly action: ObjectAction; readonly object: number; readonly standing: number }
  | { readonly type: 'heaped'; readonly cell: Heap; readonly sank: number }
  | { readonly type: 'signal'; readonly signal: string }
  /** `speed` is what a blast adds to the speed of pieces at its centre, and `reach` where that ends. */
  | { readonly type: 'gust'; readonly center: Vec3; readonly reach: number; readonly speed: number }
  | { readonly type: 'impact'; readonly impact: Impact }
  | { readonly type: 'hit'; readonly hit: BodyHit }
  /** A fixed collider of the game's has gone from these bounds. */
  | { readonly type: 'undermined'; readonly bounds: Bounds }
  | {
      readonly type: 'marked';
      readonly kind: 'hole' | 'scorch';
      readonly point: Vec3;
      readonly radius: number;
      readonly part: number;
      readonly sites: readonly MarkSite[];
    }
  | { readonly type: 'puff'; readonly puff: Puff }
  /** Broken mass, of this part's material, came down on a heap or a floor. */
  | {
      readonly type: 'landed';
      readonly part: number;
      readonly point: Vec3;
      readonly mass: number;
      readonly speed: number;
    }
  /** In one step, an island of this mass that met something at this speed was pushed back by so many N·s. */
  | {
      readonly type: 'stopped';
      readonly island: number;
      readonly part: number;
      readonly point: Vec3;
      readonly mass: number;
      readonly speed: number;
      readonly impulse: number;
    }
  /** A bond of this part bears this share of its limit. */
  | { readonly type: 'strained'; readonly part: number; readonly share: number }
  /** The whole state was replaced, by a save or a late join. */
  | { readonly type: 'everything' };

const NONE: readonly Change[] = [];

/** The changes that one reader has yet to follow, in the order in which they were made. */
export class ChangeList {
  pending: Change[] = [];

  /** Allocates nothing when there are none. */
  take(): readonly Change[] {
    const taken = this.pending;
    if (taken.length === 0) return NONE;
    this.pending = [];
    return taken;
  }
}
