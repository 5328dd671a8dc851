import type { Model, ModelMesh } from '../models/model.ts';
import type { Bonds } from './bonds.ts';
import type { HeightField } from './height-field.ts';
import type { Hulls } from './hulls.ts';
import type { Material } from './materials.ts';
import type { Parts } from './parts.ts';

/**
 * The bake of one object, shared by all equal objects. It is plain data, never changed, and in asset space: metres
 * from the object's base centre, with its scale and mirror applied, so that only a rigid pose is left to place it.
 */
export interface Asset<Data = unknown> {
  readonly technique: string;
  readonly materials: readonly Material[];
  readonly parts: Parts;
  readonly hulls: Hulls;
  /** Between this asset's parts, or from one to `GROUND` where it holds to the asset's scenery. */
  readonly bonds: Bonds;
  /** Rows of disjoint boxes that the intact parts fill exactly. Colliders merge inside them. May be empty. */
  readonly solids: Float64Array;
  /** The same for a shape that boxes cannot fill, which then has no `solids`. */
  readonly solidHulls?: Hulls;
  readonly curve?: Curve;
  /** Other objects and the ground bond to the parts from this far away, in metres. */
  readonly reach: number;
  /** Surface that never breaks or moves. It is drawn, stops shots and rubble, and counts as ground. */
  readonly scenery?: Model;
  /** Where the scenery is terrain: the heights that its first mesh shows. */
  readonly heightField?: HeightField;
  /** The parts' own triangles, for drawing and for shots. Without them a part is its hulls. */
  readonly partModel?: PartModel;
  /** Imported triangles for a model; else those of the hulls. */
  readonly triangles: number;
  /** Whatever else the technique needs: JSON values and typed arrays only. */
  readonly data: Data;
}

/** The round wall of a cylinder or the ring of an arch. Its surface is shaded smooth, and its texture follows it. */
export interface Curve {
  /** 1 for a ring in x and z, and 2 for one in x and y. It runs through the origin. */
  readonly axis: 1 | 2;
  /** The two radii of each side. The inner ones are 0 where it is solid. */
  readonly outer: readonly [number, number];
  readonly inner: readonly [number, number];
  /** Where its first joint lies, in turns from +x. */
  readonly start: number;
  /** How many bricks or voussoirs a whole turn has. */
  readonly joints: number;
}

export interface PartModel extends Model {
  readonly meshes: readonly PartMesh[];
}

/** Triangles sorted by part. No vertex serves two parts. */
export interface PartMesh extends ModelMesh {
  /** Where each part's triangles start, and where the last one's end. */
  readonly triangleStarts: Uint32Array;
  /** Caps over the cuts: drawn in the inner surface of the part's material, whatever `material` says. */
  readonly inner: boolean;
}
