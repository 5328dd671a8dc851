import type { Cage } from '../../looks/exposed-bars.ts';
import type { ModelMesh } from '../../models/model.ts';
import type { Asset } from '../../structure/asset.ts';
import type { Feature } from '../features.ts';
import type { MaterialIndex } from '../godot/mesh-arrays.ts';
import type { Variant } from '../godot/variant.ts';

/** What a technique adds to exports. Without it, its parts are exported as plain solids that break off whole. */
export interface ExportFacet<Data = unknown> {
  /** In a take: whether an object's scenery is gone, by its entry in the damage record. */
  isRazed?(entry: Float32Array | undefined): boolean;
  /** In a take: the part model's meshes as an entry shapes them. Blends of entries must give blends of shapes. */
  dented?(asset: Asset<Data>, entry: Float32Array): readonly Pick<ModelMesh, 'positions' | 'normals'>[];
  /** In a take: its own bars, in place of those that reinforced concrete has. */
  cage?(asset: Asset<Data>): Cage;
  /** For an export's report: what the asset has that a target may lose. */
  features?(asset: Asset<Data>): Partial<Record<Feature, boolean>>;
  /** Its own fields of the Godot add-on's `asset.gd`, and any of the common ones that it replaces. */
  godotAsset?(asset: Asset<Data>, indexOf: MaterialIndex): Record<string, Variant>;
  /** The figures that the add-on needs to play it, by the names that it reads them by. */
  readonly godotConstants?: Readonly<Record<string, number>>;
  /** Those fields hold its meshes, so none is written for each part. */
  readonly godotMeshes?: boolean;
  /** Its own fields for the add-on's `take.gd`, from the entries that a take leaves its objects with. */
  godotTake?(ends: readonly { readonly object: number; readonly entry: Float32Array }[]): Record<string, Variant>;
}
