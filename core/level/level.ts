import type { Affine } from '../geometry/affine.ts';
import type { Bounds } from '../geometry/bounds.ts';
import type { Labels, SceneSettings } from '../structure/scene.ts';
import type { LevelMaterial } from './textures.ts';

/**
 * A level as its file has it: immutable, with no defaults filled in, and with unknown fields and bad objects kept,
 * so that saving loses nothing. Edits work on this form.
 */
export interface Level {
  readonly spall: number;
  readonly objects: readonly LevelObject[];
  readonly [field: string]: unknown;
}

export interface LevelObject {
  readonly id: string;
  readonly kind: string;
  readonly parent?: string;
  readonly [field: string]: unknown;
}

/** A level as the bake reads it: checked, with defaults, and without the objects that have errors. */
export interface ResolvedLevel {
  readonly settings: SceneSettings;
  readonly autoWeld: boolean;
  readonly autoAnchor: boolean;
  /** The built-in ones and the level's own. */
  readonly materials: ReadonlyMap<string, LevelMaterial>;
  readonly objects: readonly ResolvedObject[];
  readonly problems: readonly Problem[];
}

export interface ResolvedObject extends Labels {
  /** Relative to the parent, and to the world. */
  readonly local: Affine;
  readonly world: Affine;
  readonly unbreakable: boolean;
  readonly toughness: number;
  readonly variant: number;
  /** The id of the prop that it is, or is part of. */
  readonly prop?: string;
  /** Its kind's own fields; for a model, those of its technique too. */
  readonly fields: Readonly<Record<string, unknown>>;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  /** A stable name for the sort of problem, such as `missing-file`; the editor finds its fix by it. */
  readonly code: string;
  /** The cause and the way out. Whoever shows it puts the file and the object in front. */
  readonly message: string;
  readonly object?: string;
  readonly field?: string;
  /** The nodes of a model's file that were left out. */
  readonly nodes?: readonly string[];
  /** The image that it is about, as the level names it. */
  readonly image?: string;
  /** A second object that the message names. */
  readonly other?: string;
  /** @internal Boxes around the parts that it is about, in world space. */
  readonly places?: readonly Bounds[];
}
