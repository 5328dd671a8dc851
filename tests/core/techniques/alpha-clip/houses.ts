import { ConeGeometry } from 'three';
import { affineFrom, IDENTITY_MATRIX } from '../../../../core/geometry/affine.ts';
import { triangleCross, trianglePoints } from '../../../../core/geometry/mesh/mesh.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { addScaled, length, normalize } from '../../../../core/geometry/vector.ts';
import { BUILT_IN_MATERIALS } from '../../../../core/structure/materials.ts';
import { bakeAlphaClip } from '../../../../core/techniques/alpha-clip/bake.ts';
import { blobFields, modelFields } from '../../../../core/techniques/alpha-clip/fields.ts';
import { box, meshOf, modelOf } from '../../geometry/mesh/shapes.ts';
import { chunkAt } from './chunk-at.ts';

/** 8 × 4 × 6 m of floorless walls, a roof and a chimney that runs down into it: three open, overlapping shells. */
export function house() {
  const roof = new ConeGeometry(6.2, 2.5, 4, 1)
    .rotateY(Math.PI / 4)
    .scale(1, 1, 0.8)
    .translate(0, 5.25, 0);
  return modelOf(
    [
      box([-4, 0, -3], [4, 4, 3], { without: ['-y', '+y'], name: 'walls' }),
      meshOf(roof.toNonIndexed(), 'roof', 1),
      box([2, 4.1, -0.4], [2.8, 7.5, 0.4], { without: ['-y'], name: 'chimney' }),
    ],
    ['stone', 'Thatch'],
  );
}

export async function bake(model, fields = {}, blobs = [], { stretch = IDENTITY_MATRIX, seed = 1 } = {}) {
  const { asset, warnings } = await bakeAlphaClip({
    kind: 'model',
    fields: modelFields.parse({ atlasSize: 128, ...fields }),
    stretch,
    seed,
    material: (id) => BUILT_IN_MATERIALS.get(id),
    model,
    attachments: blobs.map(({ position = [0, 0, 0], rotation = [0, 0, 0], ...own }) => ({
      kind: 'blob',
      fields: blobFields.parse(own),
      transform: affineFrom(position, rotation, [1, 1, 1]),
    })),
    progress: async () => {},
  });
  return { ...asset, data: asset.data as any, warnings };
}

/** The same random points of every triangle whatever the bake, each with the chunk that the atlas gives it. */
export function probeSurface({ data }, perTriangle) {
  const random = new Random(7);
  return data.building.flatMap((mesh) =>
    Array.from({ length: (mesh.indices.length / 3) * perTriangle }, (_, index) => {
      const triangle = Math.floor(index / perTriangle);
      const [along, across] = [Math.sqrt(random.next()), random.next()];
      return probe(data, mesh, triangle, [1 - along, along * (1 - across), along * across]);
    }),
  );
}

export function probe(data, mesh, triangle, weights) {
  const corners = trianglePoints(mesh, triangle);
  const blend = (read) => weights.reduce((sum, weight, corner) => sum + weight * read(corner), 0);
  const point: any = [0, 1, 2].map((axis) => blend((corner) => corners[3 * corner + axis]));
  const [u, v] = [0, 1].map((axis) => blend((corner) => mesh.atlasUvs[2 * mesh.indices[3 * triangle + corner] + axis]));
  const { size, ids } = data.atlas;
  const texel = (value) => Math.min(Math.floor(value * size), size - 1);
  const beneath = addScaled(point, normalize(triangleCross(mesh, triangle)), -data.depth);
  return {
    point,
    area: length(triangleCross(mesh, triangle)) / 2,
    chunk: chunkAt(data, u, v, beneath),
    texelId: ids[texel(v) * size + texel(u)],
  };
}

export function trianglesOfChunk({ partModel }: any, chunk, wanted = (_mesh) => true) {
  return partModel.meshes.filter(wanted).flatMap((mesh) => {
    const [start, end] = mesh.triangleStarts.slice(chunk, chunk + 2);
    return Array.from({ length: end - start }, (_, triangle) => trianglePoints(mesh, start + triangle));
  });
}

/** A file source that holds the model as `house.obj`. */
export function filesOf(model) {
  let vertices = 0;
  const text = model.meshes.flatMap(({ path, positions, indices }) => {
    const rows = (values, line) =>
      Array.from({ length: values.length / 3 }, (_, i) => line([...values.slice(3 * i, 3 * i + 3)]));
    const first = vertices + 1;
    vertices += positions.length / 3;
    return [
      `o ${path.at(-1)}`,
      ...rows(positions, (point) => `v ${point.join(' ')}`),
      ...rows(indices, (corners) => `f ${corners.map((corner) => first + corner).join(' ')}`),
    ];
  });
  const bytes = new TextEncoder().encode(text.join('\n'));
  return {
    stat: async (path) => (path === 'house.obj' ? { size: bytes.length, version: '1' } : undefined),
    read: async () => bytes,
    list: async () => ['house.obj'],
  };
}
