import { Box3, Group, Sphere, Vector3, type BufferGeometry } from 'three';
import type { Model, ModelMesh } from '../models/model.ts';
import type { Frame } from '../runtime/frame.ts';
import type { Asset } from '../structure/asset.ts';
import { Copies } from './copies.ts';
import { meshGeometry } from './model-geometry.ts';
import { modelMaterial } from './model-material.ts';
import type { ShaderPatch } from './part-shader.ts';
import { Skin } from './skin.ts';
import type { Studio } from './studio.ts';

/** One draw call of an asset. */
export interface Layer {
  /** In asset space; see `markParts`. Called when the layer is first needed. It may share no buffer with another layer. */
  geometry(): BufferGeometry;
  readonly skin: Skin;
  /** The objects to draw it for; by default all. Asked again when one is first damaged or is intact again, and on `refresh`. */
  only?(object: number): boolean;
  /** It lies within the other layers: drawn after them, and left out of the outline. */
  readonly inner?: boolean;
}

/** Sacks and dents reach a little past the baked bounds. */
const BULGE = 1.2;

const box = new Box3();
const sphere = new Sphere();
const corner = new Vector3();

/** Draws every object that shares one asset. A technique extends it and adds layers. */
export class AssetDrawing<Data = unknown> extends Group {
  readonly asset: Asset<Data>;
  protected readonly studio: Studio;
  /** Indices into the current scene. */
  protected objects: readonly number[] = [];
  private readonly built = new Map<Layer, Copies | undefined>();
  private readonly skins: Skin[] = [];
  private readonly restSphere = new Sphere();

  constructor(asset: Asset<Data>, studio: Studio) {
    super();
    this.asset = asset;
    this.studio = studio;
    this.matrixAutoUpdate = false;
  }

  /** Called for every new scene, which starts intact. */
  setObjects(objects: readonly number[]): void {
    const { scene, placements } = this.studio.state;
    this.objects = objects;
    box.makeEmpty();
    for (const object of objects) {
      const { min, max } = scene.objects[object].bounds;
      box.expandByPoint(corner.fromArray(min)).expandByPoint(corner.fromArray(max));
    }
    box.getBoundingSphere(this.restSphere).center.sub(placements.origin);
    this.restSphere.radius *= BULGE;
    this.refresh();
  }

  /** For one object that is dragged or put elsewhere. It costs the same however many share the asset. */
  followMove(object: number): void {
    const { scene, placements } = this.studio.state;
    const { min, max } = scene.objects[object].bounds;
    box.min.fromArray(min);
    box.max.fromArray(max);
    box.getBoundingSphere(sphere).center.sub(placements.origin);
    sphere.radius *= BULGE;
    this.restSphere.union(sphere);
    // The sphere does not follow a drag. The next `refresh` culls again.
    for (const copies of this.built.values()) if (copies) copies.frustumCulled = false;
  }

  /** Called for every frame, after the part state has taken it in. */
  show?(frame: Frame): void;

  /** Lists each layer's objects anew. */
  refresh(): void {
    const { state, outline } = this.studio;
    const shown = this.objects.filter((object) => !state.hidden.has(object));
    const atRest =
      state.uniforms.explode.value === 0 &&
      !shown.some((object) => state.isDamaged(object) || state.placements.previews.has(object));
    for (const [layer, existing] of this.built) {
      const objects = layer.only ? shown.filter((object) => layer.only?.(object)) : shown;
      if (!existing && objects.length === 0) continue;
      const copies = existing ?? this.build(layer);
      copies.setObjects(state.scene, objects);
      copies.frustumCulled = atRest;
      const outlined = layer.inner ? [] : objects.filter((object) => state.highlighted.has(object));
      copies.setOutlined(state.scene, outlined, outline);
    }
  }

  /** Builds the layers that only damage shows, so that the first shot does not have to. */
  prepare(): void {
    for (const [layer, existing] of this.built) if (!existing) this.build(layer);
  }

  override dispose(): void {
    for (const copies of this.built.values()) copies?.dispose();
    for (const skin of this.skins) {
      this.studio.textures.release(skin.material);
      skin.dispose();
    }
    this.removeFromParent();
  }

  protected addLayer(layer: Layer): void {
    this.built.set(layer, undefined);
  }

  /** Adds a layer for each material of a model that never breaks. */
  protected addScenery(model: Model): void {
    for (const meshes of groupByMaterial(model.meshes)) {
      this.addLayer({ geometry: () => meshGeometry(meshes), skin: this.modelSkin(model, meshes) });
    }
  }

  /** The look of meshes that share a material. It is disposed with the drawing. */
  protected modelSkin(model: Model, meshes: readonly ModelMesh[], ...patches: ShaderPatch[]): Skin {
    const material = modelMaterial(model, meshes, this.studio.textures);
    return this.own(new Skin(material, this.studio.state, patches));
  }

  protected own(skin: Skin): Skin {
    this.skins.push(skin);
    return skin;
  }

  private build(layer: Layer): Copies {
    const copies = new Copies(layer.geometry(), layer.skin);
    copies.boundingSphere = this.restSphere;
    if (layer.inner && !layer.skin.material.transparent) copies.renderOrder = 1;
    this.built.set(layer, copies);
    this.add(copies);
    return copies;
  }
}

export function groupByMaterial<Mesh extends ModelMesh>(meshes: readonly Mesh[]): Mesh[][] {
  const groups: Mesh[][] = [];
  for (const mesh of meshes) if (mesh.indices.length > 0) (groups[mesh.material] ??= []).push(mesh);
  return Object.values(groups);
}
