import type { Material, Mesh, Primitive } from '@gltf-transform/core';
import { addScaled, cross, dot, length, normalize, perpendicular, subtract, vectorAt } from '../geometry/vector.ts';
import type { Model, ModelImage, ModelMaterial, ModelMesh } from '../models/model.ts';
import type { GltfFile } from './gltf-file.ts';
import { addMaterial } from './gltf-materials.ts';

/** The validator warns of a normal map without them. Each follows u, and its w gives the side that -v is on. */
export function tangentsOf(
  { positions, normals, indices }: Pick<ModelMesh, 'positions' | 'normals' | 'indices'>,
  uvs: Float32Array,
): Float32Array {
  const alongU = new Float64Array(positions.length);
  const alongV = new Float64Array(positions.length);
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = indices.subarray(i, i + 3);
    const [ab, ac] = [b, c].map((corner) => subtract(vectorAt(positions, corner), vectorAt(positions, a)));
    const [bu, cu] = [uvs[2 * b] - uvs[2 * a], uvs[2 * c] - uvs[2 * a]];
    const [bv, cv] = [uvs[2 * b + 1] - uvs[2 * a + 1], uvs[2 * c + 1] - uvs[2 * a + 1]];
    const side = Math.sign(bu * cv - cu * bv);
    for (const corner of [a, b, c]) {
      for (let axis = 0; axis < 3; axis++) {
        alongU[3 * corner + axis] += side * (ab[axis] * cv - ac[axis] * bv);
        alongV[3 * corner + axis] += side * (ac[axis] * bu - ab[axis] * cu);
      }
    }
  }
  const tangents = new Float32Array((4 * positions.length) / 3);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const [normal, u] = [vectorAt(normals, vertex), vectorAt(alongU, vertex)];
    const flat = addScaled(u, normal, -dot(u, normal));
    const tangent = length(flat) > 1e-20 ? normalize(flat) : perpendicular(normal);
    tangents.set([...tangent, dot(cross(normal, tangent), vectorAt(alongV, vertex)) > 0 ? -1 : 1], 4 * vertex);
  }
  return tangents;
}

/** Writes models as glTF meshes, with equal materials stored once. */
export class GltfMeshes {
  private readonly file: GltfFile;
  private readonly materials = new Map<string, Material>();
  private readonly meshes = new Map<string, Mesh | null>();

  constructor(file: GltfFile) {
    this.file = file;
  }

  /** One primitive for each of the models' meshes that has triangles, in order. Null where none has. */
  add(name: string, models: readonly Model[]): Mesh | null {
    const primitives = models.flatMap((model) =>
      model.meshes.filter(({ indices }) => indices.length).map((mesh) => this.primitive(mesh, model)),
    );
    if (primitives.length === 0) return null;
    return primitives.reduce((mesh, each) => mesh.addPrimitive(each), this.file.document.createMesh(name));
  }

  /** As `add`, but only once for each key. */
  shared(key: string, name: string, models: () => Model[]): Mesh | null {
    if (!this.meshes.has(key)) this.meshes.set(key, this.add(name, models()));
    return this.meshes.get(key)!;
  }

  private primitive(mesh: ModelMesh, { materials, images }: Model): Primitive {
    const { file } = this;
    const material = materials[mesh.material];
    const primitive = file.document
      .createPrimitive()
      .setMaterial(this.material(material, images))
      .setIndices(file.accessor(mesh.indices, 'SCALAR', 'indices'));
    const attach = (name: string, values: Float32Array, type: 'VEC2' | 'VEC3' | 'VEC4'): void =>
      void primitive.setAttribute(name, file.accessor(values, type, name));
    attach('POSITION', mesh.positions, 'VEC3');
    attach('NORMAL', mesh.normals, 'VEC3');
    mesh.uvs.forEach((values, set) => attach(`TEXCOORD_${set}`, values, 'VEC2'));
    if (material.textures.normal) attach('TANGENT', tangentsOf(mesh, mesh.uvs[material.textures.normal.uvSet]), 'VEC4');
    if (mesh.colors) {
      const clamped = mesh.colors.map((value) => Math.min(Math.max(value, 0), 1));
      attach('COLOR_0', clamped, 'VEC4');
    }
    return primitive;
  }

  material(material: ModelMaterial, images: readonly ModelImage[]): Material {
    const pictures = Object.values(material.textures).map(({ image }) => this.file.digest(images[image].bytes));
    const key = JSON.stringify([material, pictures]);
    if (!this.materials.has(key)) this.materials.set(key, addMaterial(this.file, material, images));
    return this.materials.get(key)!;
  }
}
