import type { Model, ModelMaterial, ModelMesh } from '../../models/model.ts';
import { tangentsOf } from '../gltf-meshes.ts';
import { colors, vector2s, vector3s, type Variant } from './variant.ts';

/** The index of a model's material in the level's GLB. */
export type MaterialIndex = (model: Pick<Model, 'materials' | 'images'>, material: number) => number;

export type Drawn = Pick<ModelMesh, 'positions' | 'normals' | 'uvs' | 'colors' | 'indices'>;

/** The first six of Godot's `Mesh.ArrayType`, and how many floats a vertex has in each. */
const WIDTHS = [3, 3, 4, 4, 2, 2];
const PACKERS = [vector3s, vector3s, (rows: Float32Array): Variant => rows, colors, vector2s, vector2s];
const INDEX_SLOT = 12;

type Columns = readonly (Float32Array | undefined)[];

function columnsOf(mesh: Drawn, material?: ModelMaterial): Columns {
  const bumps = material?.textures.normal;
  return [mesh.positions, mesh.normals, bumps && tangentsOf(mesh, mesh.uvs[bumps.uvSet]), mesh.colors, ...mesh.uvs];
}

function pack(columns: Columns, indices?: Int32Array): Variant[] {
  const arrays: Variant[] = Array.from({ length: INDEX_SLOT });
  PACKERS.forEach((packer, slot) => (arrays[slot] = columns[slot] && packer(columns[slot])));
  return [...arrays, indices];
}

/** Godot's front faces run clockwise. */
export function clockwise(indices: Uint32Array): Int32Array {
  return Int32Array.from(indices, (_, at) => indices[at - (at % 3) + 2 - (at % 3)]);
}

/** For `ArrayMesh.add_surface_from_arrays`. */
export function meshArrays(mesh: Drawn, material?: ModelMaterial): Variant[] {
  return pack(columnsOf(mesh, material), clockwise(mesh.indices));
}

interface Run {
  readonly part: number;
  readonly columns: Columns;
  readonly corners: Int32Array;
}

function joinRuns(runs: readonly Run[], partCount: number): { arrays: Variant; starts: Int32Array } {
  const starts = new Int32Array(partCount + 1);
  for (const { part, corners } of runs) starts[part + 1] += corners.length;
  for (let part = 0; part < partCount; part++) starts[part + 1] += starts[part];
  const joined = WIDTHS.map((width, slot) => {
    if (!runs.some(({ columns }) => columns[slot])) return undefined;
    // A run that has no colours is white.
    const values = new Float32Array(width * starts[partCount]).fill(1);
    let at = 0;
    for (const { columns, corners } of runs) {
      const column = columns[slot];
      for (const corner of corners) {
        for (let i = 0; column && i < width; i++) values[at + i] = column[width * corner + i];
        at += width;
      }
    }
    return values;
  });
  return { arrays: pack(joined), starts };
}

/**
 * One surface for each material, as unindexed triangles sorted by part, with where each part's start. The mesh of any
 * run of parts is then a slice of each array.
 */
export function surfacesByPart(parts: readonly (readonly Model[])[], indexOf: MaterialIndex): Variant[] {
  const runs = new Map<number, Run[]>();
  parts.forEach((models, part) => {
    for (const model of models) {
      for (const mesh of model.meshes.filter(({ indices }) => indices.length)) {
        const material = indexOf(model, mesh.material);
        if (!runs.has(material)) runs.set(material, []);
        const columns = columnsOf(mesh, model.materials[mesh.material]);
        runs.get(material)!.push({ part, columns, corners: clockwise(mesh.indices) });
      }
    }
  });
  return [...runs].map(([material, each]) => ({ material, ...joinRuns(each, parts.length) }));
}
