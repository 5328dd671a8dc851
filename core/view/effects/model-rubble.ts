import { Group } from 'three';
import type { ModelMaterial, ModelMesh } from '../../models/model.ts';
import type { PartModel } from '../../structure/asset.ts';
import { groupByMaterial } from '../asset-drawing.ts';
import { UV_NAMES } from '../model-geometry.ts';
import { modelMaterial } from '../model-material.ts';
import { Skin } from '../skin.ts';
import type { Studio } from '../studio.ts';
import { RubbleBuffer } from './rubble-buffer.ts';

/** Vertices: the outer faces of some fifty pieces. */
const FIRST_CAPACITY = 2048;
const LAYOUT = { position: 3, normal: 3, color: 4, ...Object.fromEntries(UV_NAMES.map((name) => [name, 2])) };
const WHITE = [1, 1, 1, 1];

/** The faces of cut rubble that wear a model's own materials, in one buffer for each. */
export class ModelRubble extends Group {
  private readonly studio: Studio;
  private readonly buffers = new Map<ModelMaterial, { readonly buffer: RubbleBuffer; readonly skin: Skin }>();

  constructor(studio: Studio) {
    super();
    this.studio = studio;
  }

  insert(slot: number, model: PartModel, faces: readonly ModelMesh[]): void {
    for (const meshes of groupByMaterial(faces)) {
      const vertices: number[] = [];
      const indices: number[] = [];
      let first = 0;
      for (const { positions, normals, colors, uvs, indices: own } of meshes) {
        for (const index of own) indices.push(first + index);
        for (let i = 0; 3 * i < positions.length; i++, first++) {
          vertices.push(...positions.subarray(3 * i, 3 * i + 3), ...normals.subarray(3 * i, 3 * i + 3));
          vertices.push(...(colors?.subarray(4 * i, 4 * i + 4) ?? WHITE));
          UV_NAMES.forEach((_, set) => vertices.push(uvs[set]?.[2 * i] ?? 0, uvs[set]?.[2 * i + 1] ?? 0));
        }
      }
      this.bufferFor(model, meshes[0].material).insert(slot, { vertices, indices });
    }
  }

  erase(slot: number): void {
    for (const { buffer } of this.buffers.values()) buffer.erase(slot);
  }

  /** Lets go of every material, as the next scene may have other models. */
  override dispose(): void {
    for (const { buffer, skin } of this.buffers.values()) {
      this.studio.textures.release(skin.material);
      skin.dispose();
      buffer.dispose();
    }
    this.buffers.clear();
    this.clear();
  }

  private bufferFor(model: PartModel, material: number): RubbleBuffer {
    const source = model.materials[material];
    if (!this.buffers.has(source)) {
      // Made as the model's own is, so that it needs no new shader.
      const meshes = model.meshes.filter((mesh) => !mesh.inner && mesh.material === material);
      const skin = new Skin(modelMaterial(model, meshes, this.studio.textures), this.studio.state, []);
      const buffer = new RubbleBuffer(skin, LAYOUT, FIRST_CAPACITY);
      this.buffers.set(source, { buffer, skin });
      this.add(buffer);
    }
    return this.buffers.get(source)!.buffer;
  }
}
