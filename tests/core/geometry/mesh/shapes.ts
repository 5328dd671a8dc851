import { BoxGeometry, type BufferGeometry } from 'three';
import type { Model, ModelMesh } from '../../../../core/models/model.ts';

export function meshOf(geometry: BufferGeometry, name = 'mesh', material = 0): ModelMesh {
  const { position, normal, uv } = geometry.attributes;
  return {
    path: [name],
    properties: {},
    material,
    positions: new Float32Array(position.array),
    normals: new Float32Array(normal.array),
    uvs: [new Float32Array(uv.array)],
    indices: geometry.index ? new Uint32Array(geometry.index.array) : new Uint32Array(position.count).map((_, i) => i),
  };
}

export const FACES = ['+x', '-x', '+y', '-y', '+z', '-z'];

/** Split at every edge, as a textured box is. */
export function box(min: number[], max: number[], { without = [] as string[], name = 'box', material = 0 } = {}) {
  const geometry = new BoxGeometry(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  geometry.translate((min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2);
  const mesh = meshOf(geometry, name, material);
  return { ...mesh, indices: mesh.indices.filter((_, at) => !without.includes(FACES[Math.floor(at / 6)])) };
}

export function modelOf(meshes: ModelMesh[], names = ['stone']): Model {
  const materials = names.map((name) => ({
    name,
    color: [1, 1, 1, 1] as const,
    metallic: 0,
    roughness: 1,
    emissive: [0, 0, 0] as const,
    alphaMode: 'OPAQUE' as const,
    alphaCutoff: 0.5,
    doubleSided: false,
    textures: {},
  }));
  return { meshes, materials, images: [] };
}
