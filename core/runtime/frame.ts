import type { Bounds } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import type { Mesh } from '../geometry/mesh/mesh.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Blow, CollapseCause } from '../techniques/behaviour.ts';
import type { RoleName } from '../techniques/list.ts';
import type { BodyHit, Impact, MarkSite, Puff } from './state/changes.ts';

export type { BodyHit, Impact, Puff };

/** Numbers in a row of poses: id, position x, y, z, rotation x, y, z, w. */
export const POSE_ROW = 8;
/** Numbers in a row of heaps: a `HeapCell`'s x, z, base and depth, and the object that gave most of it. */
export const HEAP_ROW = 5;

/** Numbers in a row of ropes: x, y, z of each end in world space, then the length. */
export const ROPE_ROW = 7;

/** Where each quantity starts in a row of spills. All are in world space. */
export const Spill = {
  part: 0,
  kind: 1,
  /** Of the part's volume. */
  share: 2,
  seconds: 3,
  position: 4,
  /** From the part's asset space. */
  rotation: 7,
  /** What it had already, as from its island. */
  velocity: 11,
  /** What the blow adds to the fastest lumps. */
  kick: 14,
  /** Seconds until its lumps vanish, or Infinity. */
  life: 17,
} as const;
export const SPILL_ROW = 18;
/** A part that bursts into lumps, one piece that has lost its body, or a part whose lumps lie round a point already. */
export const SpillKind = { burst: 0, piece: 1, strewn: 2 } as const;
/** Seconds after which a spill is taken to have landed. */
export const SPILL_SECONDS = 4;

/**
 * What has changed since the frame before. Plain data, so that it can cross to another thread. Show every frame, in
 * order. A pose takes rest space to world space, already interpolated between ticks; one that is not listed stays.
 */
export interface Frame {
  readonly tick: number;
  /** Simulated time of the poses. Effects run on it, so they pause and slow with the world. */
  readonly seconds: number;
  /** Go back to the intact scene, with no rubble or effects, before applying the rest. */
  readonly reset: boolean;
  /** @internal Parts that changed, and for each its holder (`STANDING`, `BROKEN` or an island's id) and its damage over its strength. */
  readonly parts: Uint32Array;
  /** @internal */
  readonly holders: Int32Array;
  /** @internal */
  readonly wear: Float32Array;
  /** @internal Island ids are small, and reused. */
  readonly islandPoses: Float64Array;
  /** @internal Apply before `addedRubble`: ids are small, and reused. */
  readonly removedRubble: readonly number[];
  /** @internal */
  readonly addedRubble: readonly RubblePiece[];
  /** @internal */
  readonly rubblePoses: Float64Array;
  /** @internal Parts whose lumps go, as after a repair. Apply before `spills`. */
  readonly sweptParts: readonly number[];
  /** @internal Rubble that has no body, in rows of `SPILL_ROW`. The view makes lumps of it, and flies them. */
  readonly spills: Float64Array;
  /** @internal A game's fixed colliders, for lumps to land on. Present only when they have changed. */
  readonly gameGround?: { readonly removed: readonly number[]; readonly added: readonly GroundMesh[] };
  /** @internal Every thrown ball, as x, y, z and radius. */
  readonly balls: Float64Array;
  /** @internal Cells of heaps that changed. One with no depth is gone. */
  readonly heaps: Float64Array;
  /** @internal Every untorn rope, in rows of `ROPE_ROW`. Present only when one has changed. */
  readonly ropes?: Float64Array;
  /** @internal */
  readonly puffs: readonly Puff[];
  /** @internal New entries of the damage record that belong to a technique, such as dents. No entry means untouched again. */
  readonly records: readonly { readonly object: number; readonly entry?: Float32Array }[];
  readonly events: readonly WorldEvent[];
  /** For sound: rubble and wreckage that hit something, merged by place and material. */
  readonly landings: readonly Landing[];
  /** Where what stands was just found to be near its limit, or past it. */
  readonly strains: readonly Strain[];
  /** Everything that makes a noise, whether or not it broke anything. */
  readonly impacts: readonly Impact[];
  /** A few boxes that hold every change to `collisionGeometry`: the ground to walk on. */
  readonly changed: readonly Bounds[];
  /** In a shared world: what has hit the game's own colliders. */
  readonly bodyHits: readonly BodyHit[];
  /** The ids of marks that are gone. Apply before `marks`. */
  readonly erasedMarks: readonly number[];
  /** New marks, and patches of dust that have grown. After a reset, all that there are. */
  readonly marks: readonly Mark[];
}

/** What damage leaves on the surfaces within a ball. It is only drawn. */
export interface Mark {
  readonly id: number;
  readonly kind: 'hole' | 'scorch' | 'dust';
  /** Where it was made, in world space. */
  readonly point: Vec3;
  readonly radius: number;
  /** When it was made or last grew, in simulated time. */
  readonly seconds: number;
  /** @internal What was hit, or gave the dust; or -1. */
  readonly part: number;
  /** @internal */
  readonly sites: readonly MarkSite[];
  /** @internal Of dust: the m³ that have broken there in all. */
  readonly volume: number;
  /** @internal Of dust: the height of the ground under it. */
  readonly floor: number;
}

/** @internal */
export interface GroundMesh {
  readonly id: number;
  readonly mesh: Mesh;
  /** From the mesh's space to world space, where the bounds are. */
  readonly pose: Pose;
  readonly bounds: Bounds;
}

export interface RubblePiece {
  readonly id: number;
  /** The part it came from, which gives its material and its object's pose. */
  readonly part: number;
  /** In asset space. Absent where the piece is the whole part. */
  readonly shape?: Convex;
  /** When it will be removed, in simulated seconds: fade it out before then. Infinity for a piece that stays until repaired. */
  readonly expires: number;
}

export interface Landing {
  readonly point: Vec3;
  readonly material: string;
  /** The kilograms that were stopped. */
  readonly mass: number;
  /** Towards what was hit, in m/s. Of several hits, the one speed that gives all their mass all their energy. */
  readonly speed: number;
}

export interface Strain {
  /** The middle of the part that would give way. */
  readonly point: Vec3;
  readonly material: string;
  /** Its stress over its limit: from 0.7, to 1 where it fails. */
  readonly share: number;
}

interface ObjectChange {
  readonly tick: number;
  readonly object: string;
  /** Around what changed, in world space. */
  readonly bounds: Bounds;
  /** The share of the object's parts that is still standing. */
  readonly standing: number;
}

export type WorldEvent =
  | (ObjectChange & {
      readonly type: 'break';
      readonly role: RoleName;
      readonly pieces: number;
      readonly part: number;
      readonly material: string;
      readonly cause: Blow['cause'];
    })
  | (ObjectChange & { readonly type: 'collapse'; readonly cause: CollapseCause })
  | (ObjectChange & { readonly type: 'repair' | 'remove' | 'demolish' })
  | { readonly type: 'signal'; readonly tick: number; readonly signal: string };
