import {
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  Sphere,
  type BufferGeometry,
  type Material,
} from 'three';
import type { BakedScene } from '../structure/scene.ts';
import { OUTLINE_ORDER, OUTLINE_TURNS } from './outline.ts';
import type { Skin } from './skin.ts';

/** Shares the source's buffers. It has no copies yet. */
export function instanced(source: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry();
  geometry.index = source.index;
  geometry.attributes = { ...source.attributes, copy: new InstancedBufferAttribute(new Float32Array(3), 3) };
  geometry.instanceCount = 0;
  return geometry;
}

function outgrows(geometry: InstancedBufferGeometry, count: number): boolean {
  return count > geometry.attributes.copy.count;
}

/** Lists the objects `turns` times over. A list that has not changed is not uploaded. */
export function listCopies(
  geometry: InstancedBufferGeometry,
  scene: BakedScene,
  objects: readonly number[],
  turns = 1,
): void {
  const count = turns * objects.length;
  if (outgrows(geometry, count)) {
    geometry.dispose();
    geometry.setAttribute('copy', new InstancedBufferAttribute(new Float32Array(6 * count), 3));
  }
  const { copy } = geometry.attributes;
  for (let row = 0; row < count; row++) {
    const object = objects[row % objects.length];
    const { firstPart } = scene.objects[object];
    const turn = Math.floor(row / objects.length);
    if (copy.getX(row) === firstPart && copy.getY(row) === object && copy.getZ(row) === turn) continue;
    copy.setXYZ(row, firstPart, object, turn);
    copy.needsUpdate = true;
  }
  geometry.instanceCount = count;
}

/** A mesh whose vertices are placed by its shader, so that three.js can neither bound nor pick it. */
export class PlacedMesh<Geometry extends BufferGeometry = InstancedBufferGeometry> extends Mesh<Geometry, Material> {
  /** In drawing space. three.js sorts by it, and culls by it where `frustumCulled` is set. */
  boundingSphere = new Sphere();

  constructor(geometry: Geometry, material: Material) {
    super(geometry, material);
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
    this.visible = false;
  }

  wear(skin: Skin): this {
    this.material = skin.material;
    this.customDepthMaterial = skin.depth;
    this.customDistanceMaterial = skin.distance;
    this.castShadow = !skin.material.transparent;
    this.receiveShadow = true;
    return this;
  }

  override raycast(): void {}
}

/** One geometry of an asset, drawn for any number of its objects in one call. */
export class Copies extends PlacedMesh {
  private outline?: PlacedMesh;

  constructor(source: BufferGeometry, skin: Skin) {
    super(instanced(source), skin.material);
    this.wear(skin);
  }

  setObjects(scene: BakedScene, objects: readonly number[]): void {
    if (outgrows(this.geometry, objects.length)) this.dispose();
    listCopies(this.geometry, scene, objects);
    this.visible = objects.length > 0;
  }

  setOutlined(scene: BakedScene, objects: readonly number[], material: Material): void {
    if (!this.outline) {
      if (objects.length === 0) return;
      this.outline = new PlacedMesh(instanced(this.geometry), material);
      this.outline.renderOrder = OUTLINE_ORDER;
      this.add(this.outline);
    }
    if (outgrows(this.outline.geometry, OUTLINE_TURNS * objects.length)) this.dispose();
    listCopies(this.outline.geometry, scene, objects, OUTLINE_TURNS);
    this.outline.visible = objects.length > 0;
  }

  /** The outline shares the buffers, so neither geometry may be freed alone. Drawing again uploads them afresh. */
  override dispose(): void {
    this.geometry.dispose();
    this.outline?.geometry.dispose();
  }
}
