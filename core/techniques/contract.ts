import type { z } from 'zod';
import type { Affine, Mat3 } from '../geometry/affine.ts';
import type { Model } from '../models/model.ts';
import type { Asset } from '../structure/asset.ts';
import type { Material } from '../structure/materials.ts';
import type { Behaviour, BehaviourHost } from './behaviour.ts';

/** A sort of object that an author can place. */
export interface Kind {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** Its own fields; those of every object (id, position and so on) are added by the level. */
  readonly fields: z.ZodObject;
  /** It has no bake of its own, and goes into its parent's as an attachment. */
  readonly attached?: boolean;
  /** Entries for the editor's library. */
  readonly presets: readonly { readonly title: string; readonly fields: Readonly<Record<string, unknown>> }[];
}

/** One way of breaking. */
export interface Technique {
  readonly name: string;
  readonly title: string;
  readonly kinds: readonly Kind[];
  /** Present where a `model` can use the technique: the fields that it then gains. */
  readonly modelFields?: z.ZodObject;
  /** Where some of a model's meshes are only guides: the others, which alone give it its height and its base. */
  shownMeshes?(model: Model): Model['meshes'];
  /** Loaded on demand, so that a game never downloads it. */
  loadBaker(): Promise<Baker>;
  /** Lets a level of too many parts be refused before any is baked. */
  loadPartCounter?(): Promise<PartCounter>;
  /** Checks `Asset.data` as read from a file. */
  readonly data: z.ZodType;
  /** Whether data that passes that check also agrees with the rest of its asset, in every length and index. */
  fits?(asset: Asset): boolean;
  behave(host: BehaviourHost): Behaviour;
}

/** A pure function of the request. Throws `InputError` for what cannot be baked. */
export type Baker = (request: BakeRequest) => Baked | Promise<Baked>;

/** How many parts the fields ask for, with no geometry made and no model read. It may throw as the baker would. */
export type PartCounter = (request: Pick<BakeRequest, 'kind' | 'fields' | 'stretch' | 'material'>) => number;

export interface BakeRequest {
  readonly kind: string;
  /** The kind's own fields, with defaults. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** The object's scale, shear and mirror, which the baker applies. */
  readonly stretch: Mat3;
  /** The level's seed with the object's variant mixed in. */
  readonly seed: number;
  /** Throws `InputError` for an id that the level lacks. */
  material(id: string): Material;
  /** For a `model`: in metres about its pivot, not yet stretched. The same object for as long as the file and its import options stay the same. */
  readonly model?: Model;
  readonly attachments: readonly Attachment[];
  /** Reports the share done, lets other work run, and throws once the bake is cancelled. */
  progress(share: number): Promise<void>;
}

export interface Attachment {
  readonly kind: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** Into the parent's space, before its stretch. */
  readonly transform: Affine;
}

export interface Baked {
  readonly asset: Asset;
  /** Shown as problems of the object, or of the attachment with that index. */
  readonly warnings?: readonly { readonly code: string; readonly message: string; readonly attachment?: number }[];
}
