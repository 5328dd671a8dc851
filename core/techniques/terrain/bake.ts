import { encode } from 'fast-png';
import { diagonal, multiplyMatrices } from '../../geometry/affine.ts';
import { gridOfRows } from '../../geometry/height-grid.ts';
import { Random } from '../../geometry/random.ts';
import { eased } from '../../geometry/vector.ts';
import { countTriangles } from '../../models/measure-model.ts';
import { PLAIN_MATERIAL, REPEAT } from '../../models/model-builder.ts';
import type { Model, ModelImage, ModelMaterial, ModelMesh } from '../../models/model.ts';
import type { HeightField } from '../../structure/height-field.ts';
import type { Baked, BakeRequest } from '../contract.ts';
import { packAsset } from '../pack-asset.ts';
import { BARE, GRASS, GRASSY, SOIL } from './cover.ts';
import { FLAT, type TerrainFields } from './kinds.ts';
import { sidesOf, topOf, type Surface } from './surface.ts';

const SPECKLE_SIDE = 64;
const SPECKLE_METRES = 3;
/** The mean of the speckle, as a linear factor. */
const SPECKLE_SHADE = 0.75;

const SPECKLED: ModelMaterial = {
  ...PLAIN_MATERIAL,
  name: 'terrain',
  color: [1, 1, 1, 1],
  roughness: 1,
  textures: { color: { image: 0, uvSet: 0, wrapS: REPEAT, wrapT: REPEAT, nearest: false } },
};

function speckle(): ModelImage {
  const random = new Random(1);
  const data = new Uint8Array(SPECKLE_SIDE * SPECKLE_SIDE).map(() => random.integer(192, 255));
  const bytes = encode({ width: SPECKLE_SIDE, height: SPECKLE_SIDE, channels: 1, data });
  return { name: 'speckle', mimeType: 'image/png', bytes };
}

/** Coloured by slope, for other engines. Spall's own view paints it finer. */
function covered(surface: Surface, name: string): ModelMesh {
  const { positions, normals } = surface;
  const count = positions.length / 3;
  const [colors, uvs] = [new Float32Array(4 * count).fill(1), new Float32Array(2 * count)];
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
    const grass = eased((normals[at + 1] - BARE) / (GRASSY - BARE));
    for (let i = 0; i < 3; i++) colors[4 * vertex + i] = (SOIL[i] + grass * (GRASS[i] - SOIL[i])) / SPECKLE_SHADE;
    const isUpright = name === 'sides';
    uvs[2 * vertex] = (positions[at] + (isUpright ? positions[at + 2] : 0)) / SPECKLE_METRES;
    uvs[2 * vertex + 1] = positions[at + (isUpright ? 1 : 2)] / SPECKLE_METRES;
  }
  return { ...surface, path: [name], properties: {}, material: 0, colors, uvs: [uvs] };
}

export function bakeTerrain(request: BakeRequest<{ terrain: TerrainFields }>): Baked<null> {
  const { fields, stretch, heightMap } = request;
  const materials = fields.material === undefined ? [] : [request.material(fields.material)];
  const grid = heightMap ?? gridOfRows(fields.heights ?? FLAT);
  const span = multiplyMatrices(stretch, diagonal(fields.size));
  const heightField: HeightField = { ...grid, heights: Float32Array.from(grid.heights), span };
  const meshes = [covered(topOf(heightField, span), 'top'), covered(sidesOf(heightField, span), 'sides')];
  const scenery: Model = {
    meshes: meshes.filter(({ indices }) => indices.length > 0),
    materials: [SPECKLED],
    images: [speckle()],
  };
  const triangles = countTriangles(scenery);
  const message = 'it has both source and heights, so the heights have no effect. Remove one of the two.';
  return {
    asset: packAsset([], [], { technique: 'terrain', materials, scenery, heightField, triangles, data: null }),
    warnings: heightMap && fields.heights ? [{ code: 'unused-heights', message }] : [],
  };
}
