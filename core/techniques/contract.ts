import type { z } from 'zod';
import type { Affine, Mat3 } from '../geometry/affine.ts';
import type { HeightGrid } from '../geometry/height-grid.ts';
import type { Guide, Model } from '../models/model.ts';
import type { Asset } from '../structure/asset.ts';
import type { Material } from '../structure/materials.ts';
import type { Behaviour, BehaviourHost, SceneReader } from './behaviour.ts';
import type { Form } from './form.ts';

/** The fields of each of a technique's kinds, by the kind's name; and under `model`, those that a model gains. */
export type KindFields = Record<string, Readonly<Record<string, unknown>>>;

/** A sort of object that an author can place. */
export interface Kind<Name = string, Fields = KindFields[string]> {
  readonly name: Name;
  readonly title: string;
  readonly description: string;
  /** Its own fields; those of every object (id, position and so on) are added by the level. */
  readonly fields: z.ZodObject & z.ZodType<Fields>;
  /** It has no bake of its own, and goes into its parent's as an attachment. */
  readonly attached?: boolean;
  /** Entries for the editor's library. */
  readonly presets: readonly { readonly title: string; readonly fields: Readonly<Record<string, unknown>> }[];
}

export type KindOf<Fields> = { [Name in keyof Fields]: Kind<Name, Fields[Name]> }[keyof Fields];

/** One way of breaking. `Data` is what it keeps in `Asset.data`. */
export interface Technique<Fields extends KindFields = KindFields, Data = unknown, Role extends string = string> {
  readonly name: string;
  readonly title: string;
  readonly kinds: readonly KindOf<Fields>[];
  /** Present where a `model` can use the technique: the fields that it then gains. */
  readonly modelFields?: z.ZodObject & z.ZodType<Fields['model']>;
  /** The names of its parts' roles, as events give them, and the number that a scene stores for each. */
  readonly roles: Readonly<Record<Role, number>>;
  /** The built-in materials that its baker asks for, though no field names them. */
  readonly materials?: readonly string[];
  /** The sorts of helper mesh that it uses. A model comes to it without the others. */
  readonly guides?: readonly Guide[];
  /** Whether a model with these fields must come to it with its meshes numbered by node. */
  needsNodes?(fields: Fields['model']): boolean;
  /** Loaded on demand, so that a game never downloads it. */
  loadBaker(): Promise<Baker<Fields, Data>>;
  /** The shares of the bake that other threads may do: see `Crew`. It takes and gives plain data. */
  loadErrand?(): Promise<(input: never) => Promise<unknown>>;
  /** Lets a level of too many parts be refused before any is baked. */
  loadPartCounter?(): Promise<PartCounter<Fields>>;
  /** Checks `Asset.data` as read from a file. */
  readonly data: z.ZodType<Data>;
  /** Whether data that passes that check also agrees with the rest of its asset, in every length and index. */
  fits?(asset: Asset<Data>): boolean;
  /** Its rules, and the geometry of its damage. Without them a part wears, breaks, and flies off in one piece. */
  behave?(host: BehaviourHost<Data>): Behaviour;
  form?(scene: SceneReader<Data>): Form;
}

export function isAssetOf<Data>(
  technique: { readonly name: string; readonly data: z.ZodType<Data> },
  asset: Asset | undefined,
): asset is Asset<Data> {
  return asset?.technique === technique.name;
}

// These two are typed as methods, whose looser check lets one table hold techniques of different fields.

/** A pure function of the request. Throws `InputError` for what cannot be baked. */
export type Baker<Fields = KindFields, Data = unknown> = {
  bake(request: BakeRequest<Fields>): Baked<Data> | Promise<Baked<Data>>;
}['bake'];

/** How many parts the fields ask for, with no geometry made and no model read. It may throw as the baker would. */
export type PartCounter<Fields = KindFields> = {
  count(request: Described<Fields> & Pick<BakeContext, 'stretch' | 'material'>): number;
}['count'];

/** A kind and its own fields, with defaults. Testing `kind` narrows `fields`. */
type Described<Fields> = {
  [Name in keyof Fields]: { readonly kind: Name; readonly fields: Fields[Name] };
}[keyof Fields];

export type BakeRequest<Fields = KindFields> = Described<Fields> & BakeContext;

interface BakeContext {
  /** The object's scale, shear and mirror, which the baker applies. */
  readonly stretch: Mat3;
  /** The level's seed with the object's variant mixed in. */
  readonly seed: number;
  /** Throws `InputError` for an id that the level lacks. */
  material(id: string): Material;
  /** For a `model`: in metres about its pivot, not yet stretched. The same object for as long as the file and its import options stay the same. */
  readonly model?: Model;
  /** For a `terrain`: what its `source` holds. */
  readonly heightMap?: HeightGrid;
  readonly attachments: readonly Attachment[];
  /** Reports the share done, lets other work run, and throws once the bake is cancelled. */
  progress(share: number): Promise<void>;
  readonly crew?: Crew;
}

/** The other threads of a bake, which run the technique's errands while they have no asset of their own. */
export interface Crew<Input = unknown> {
  countFree(): number;
  /** Gives undefined where no thread ran the errand, and the baker must do the work itself. */
  send(input: Input): Promise<unknown>;
  /** Lets in the results that have arrived. A baker that only computes would never hear of them. */
  listen(): Promise<void>;
}

export interface Attachment {
  readonly kind: string;
  readonly fields: Readonly<Record<string, unknown>>;
  /** Into the parent's space, before its stretch. */
  readonly transform: Affine;
}

export interface Baked<Data = unknown> {
  readonly asset: Asset<Data>;
  /** Shown as problems of the object, or of the attachment with that index. */
  readonly warnings?: readonly { readonly code: string; readonly message: string; readonly attachment?: number }[];
}
