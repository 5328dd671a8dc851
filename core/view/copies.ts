import {
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Sphere,
  type BufferGeometry,
  type Material,
} from 'three';
import type { BakedScene } from '../structure/scene.ts';
import { keepPatch } from './kept-patch.ts';
import type { OutlinePass } from './outline.ts';
import { guardOverrides } from './override-pass.ts';
import type { Skin } from './skin.ts';

/** Shares the source's buffers. It has no copies yet. */
export function instanced(source: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.index = source.index;
  geometry.attributes = { ...source.attributes, copy: new InstancedBufferAttribute(new Float32Array(2), 2) };
  geometry.instanceCount = 0;
  return geometry;
}

function outgrows(geometry: InstancedBufferGeometry, count: number): boolean {
  return count > geometry.attributes.copy.count;
}

/** Has the geometry drawn `repeats` times for each object. A list that has not changed is not uploaded. */
export function listCopies(
  geometry: InstancedBufferGeometry,
  scene: BakedScene,
  objects: readonly number[],
  repeats = 1,
): void {
  if (outgrows(geometry, objects.length)) {
    geometry.dispose();
    geometry.setAttribute('copy', new InstancedBufferAttribute(new Float32Array(4 * objects.length), 2));
  }
  const copy = geometry.attributes.copy as InstancedBufferAttribute;
  objects.forEach((object, row) => {
    const { firstPart } = scene.objects[object];
    if (copy.getX(row) === firstPart && copy.getY(row) === object) return;
    copy.setXY(row, firstPart, object);
    copy.needsUpdate = true;
  });
  copy.meshPerAttribute = repeats;
  geometry.instanceCount = repeats * objects.length;
}

/**
 * A mesh whose vertices are placed by its shader, so that three.js can neither bound nor pick it. A pass with
 * `scene.overrideMaterial` draws it if it wears a skin, and leaves it out otherwise.
 */
export class PlacedMesh<Geometry extends BufferGeometry = InstancedBufferGeometry> extends Mesh<Geometry, Material> {
  /** In drawing space. three.js sorts by it, and culls by it where `frustumCulled` is set. */
  boundingSphere = new Sphere();

  constructor(geometry: Geometry, material: Material) {
    super(geometry, material);
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.visible = false;
    keepPatch(material);
    guardOverrides(this);
  }

  wear(skin: Skin): this {
    this.material = skin.material;
    this.customDepthMaterial = skin.depth;
    this.customDistanceMaterial = skin.distance;
    this.castShadow = !skin.material.transparent;
    this.receiveShadow = true;
    guardOverrides(this, (override) => skin.overrides.of(override));
    return this;
  }

  override raycast(): void {}
}

/** One geometry of an asset, drawn for any number of its objects in one call. */
export class Copies extends PlacedMesh {
  private readonly outlines: PlacedMesh[] = [];

  constructor(source: BufferGeometry, skin: Skin) {
    super(instanced(source), skin.material);
    this.wear(skin);
  }

  setObjects(scene: BakedScene, objects: readonly number[]): void {
    if (outgrows(this.geometry, objects.length)) this.dispose();
    listCopies(this.geometry, scene, objects);
    this.visible = objects.length > 0;
  }

  setOutlined(scene: BakedScene, objects: readonly number[], passes: readonly OutlinePass[]): void {
    if (objects.length === 0 && this.outlines.length === 0) return;
    passes.forEach((pass, i) => {
      const outline = (this.outlines[i] ??= new PlacedMesh(instanced(this.geometry), pass));
      if (!outline.parent) this.add(outline);
      if (outgrows(outline.geometry, objects.length)) this.dispose();
      listCopies(outline.geometry, scene, objects, pass.repeats);
      outline.renderOrder = pass.renderOrder;
      outline.visible = objects.length > 0;
    });
  }

  /** The outlines share the buffers, so no geometry may be freed alone. Drawing again uploads them afresh. */
  override dispose(): void {
    for (const { geometry } of [this, ...this.outlines]) geometry.dispose();
  }
}
