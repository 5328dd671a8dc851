import type { Bounds } from '../geometry/bounds.ts';
import type { Pose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { Asset } from './asset.ts';
import type { Bonds } from './bonds.ts';

/**
 * A baked level: plain data, never changed. Parts are numbered through the whole scene, object after object.
 * Rest space is world space before anything has moved.
 */
export interface BakedScene {
  readonly settings: SceneSettings;
  /** @internal */
  readonly assets: readonly Asset[];
  /** @internal A content hash for each asset: equal keys, equal assets. */
  readonly assetKeys: readonly string[];
  /** The objects that have geometry. */
  readonly objects: readonly SceneObject[];
  readonly partCount: number;
  /** @internal Bonds between objects, and to the ground, in rest space. */
  readonly outerBonds: Bonds;
  /** @internal Parts inside an anchor, in rising order. */
  readonly bedrock: Uint32Array;
  /** @internal What `overloadedBonds` found when the scene was exported. */
  readonly overloaded?: Uint32Array;
  /** The objects that have none: groups, hinges, ropes, charges, markers, triggers and the like. */
  readonly entities: readonly SceneEntity[];
}

/** In an asset's key, what follows this stands for what changes none of its parts, such as its images. */
export const LOOK_KEY_MARK = '+';

export const PHYSICS_BUILDS = ['standard', 'simd', 'deterministic'] as const;
export type PhysicsBuild = (typeof PHYSICS_BUILDS)[number];

/** What a tick may spend. All are counted, never timed, so that a level plays the same on any machine. */
export interface Budgets {
  /** The most colliders that move at once. */
  readonly colliders: number;
  /** Pairs of colliders whose contact is read in a second. */
  readonly contacts: number;
  /** Millions of multiply-adds that the stress solver gets in a second. */
  readonly stress: number;
}

export const DEFAULT_BUDGETS: Budgets = { colliders: 400, contacts: 7200, stress: 240 };

export interface SceneSettings {
  readonly seed: number;
  readonly tickRate: 60 | 120;
  /** Which of Rapier's builds runs it; the standard one where absent. */
  readonly physics?: PhysicsBuild;
  readonly groundPlane: boolean;
  /** Broken parts end in heaps. Without it they vanish. */
  readonly ruins?: boolean;
  readonly budgets?: Budgets;
  readonly rubble: {
    readonly max: number;
    readonly seconds: number;
    readonly blastSeconds: number;
    /** Rubble collides with other rubble. */
    readonly piles: boolean;
  };
}

export interface Labels {
  readonly id: string;
  readonly kind: string;
  readonly name?: string;
  readonly parent?: string;
  readonly tags: readonly string[];
  readonly properties: Readonly<Record<string, string | number | boolean>>;
}

export interface SceneObject extends Labels {
  /** @internal */
  readonly asset: number;
  /** Asset space to rest space. */
  readonly pose: Pose;
  /** In rest space. */
  readonly bounds: Bounds;
  /** @internal */
  readonly firstPart: number;
  readonly unbreakable: boolean;
  /** @internal It starts loose: it is a prop, or part of one. */
  readonly prop?: true;
  /** @internal A factor on the strength of its parts. */
  readonly toughness: number;
}

export interface SceneEntity extends Labels {
  readonly pose: Pose;
  readonly scale: Vec3;
  /** Its kind's own fields, with defaults. */
  readonly fields: Readonly<Record<string, unknown>>;
}

/** The height of the level's ground plane, or -Infinity where it brings its own terrain. */
export function groundLevel({ settings }: Pick<BakedScene, 'settings'>): number {
  return settings.groundPlane ? 0 : -Infinity;
}

export function budgetsOf({ settings }: Pick<BakedScene, 'settings'>): Budgets {
  return settings.budgets ?? DEFAULT_BUDGETS;
}
