import { Color } from 'three';
import { vectorAt } from '../../geometry/vector.ts';
import { liesWithin, Polygons, type Corner } from '../polygons.ts';
import { damaged } from '../refusals.ts';
import { MAX_UV_SETS, type Surface } from '../surface.ts';
import { childOf, childrenOf, nameOf, numbersOf, textOf, type FbxRecord } from './record.ts';

/** Where a corner lies in each of the orders that a layer's values may follow. */
interface Place {
  corner: number;
  vertex: number;
  polygon: number;
}

/** A polygon's last corner is stored as its bitwise complement. */
export function countGeometryTriangles(geometry: FbxRecord): number {
  const corners = numbersOf(geometry, 'PolygonVertexIndex');
  let triangles = 0;
  for (let i = 0, first = 0; i < corners.length; i++) {
    if (corners[i] >= 0) continue;
    triangles += Math.max(i - first - 1, 0);
    first = i + 1;
  }
  return triangles;
}

/** The material slots that the geometry uses, in the order of their first polygons. */
export function slotsOf(geometry: FbxRecord): number[] {
  const layer = childOf(geometry, 'LayerElementMaterial');
  // A polygon that the layer misses has the first.
  return [...new Set([...Array.from(numbersOf(layer, 'Materials'), (slot) => Math.max(slot, 0)), 0])];
}

function uvLayersOf(geometry: FbxRecord): FbxRecord[] {
  return childrenOf(geometry, 'LayerElementUV')
    .filter((layer) => numbersOf(layer, 'UV').length > 0)
    .slice(0, MAX_UV_SETS);
}

/** A texture names the set of coordinates that it uses. */
export function uvSetNames(geometry: FbxRecord): string[] {
  return uvLayersOf(geometry).map((layer) => textOf(layer, 'Name'));
}

/** One surface for each of the node's material slots that the geometry uses. */
export function readGeometry(geometry: FbxRecord): Map<number, Surface> {
  const positions = numbersOf(geometry, 'Vertices');
  const indices = numbersOf(geometry, 'PolygonVertexIndex');
  const normals = layerOf(childOf(geometry, 'LayerElementNormal'), 'Normals', 'NormalsIndex');
  const colors = layerOf(childOf(geometry, 'LayerElementColor'), 'Colors', 'ColorIndex');
  const slots = layerOf(childOf(geometry, 'LayerElementMaterial'), 'Materials', '');
  const holes = layerOf(childOf(geometry, 'LayerElementHole'), 'Hole', '');
  const uvSets = uvLayersOf(geometry).map((layer) => layerOf(layer, 'UV', 'UVIndex')!);

  const batches = new Map<number, Polygons>();
  const place: Place = { corner: 0, vertex: 0, polygon: 0 };
  let corners: Corner[] = [];
  // A face that is marked as a hole is not drawn. Where it lies within the face before it, it is cut out of that.
  let face: { outline: Corner[]; holes: Corner[][]; slot: number } | undefined;
  const finishFace = (): void => {
    if (!face) return;
    if (!batches.has(face.slot)) batches.set(face.slot, new Polygons());
    batches.get(face.slot)!.add(face.outline, false, face.holes);
  };
  for (; place.corner < indices.length; place.corner++) {
    const index = indices[place.corner];
    place.vertex = index < 0 ? ~index : index;
    if (!(3 * place.vertex + 2 < positions.length)) throw damaged(`"${nameOf(geometry)}" uses a vertex that it lacks`);
    corners.push({
      position: vectorAt(positions, place.vertex),
      normal: normals && vectorAt(normals.values, normals.rowAt(place)),
      uvs: uvSets.map(({ values, rowAt }) => [values[2 * rowAt(place)], values[2 * rowAt(place) + 1]]),
      color: colors && [...new Color().fromArray(colors.values, 4 * colors.rowAt(place)).convertSRGBToLinear(), 1],
    });
    if (index >= 0) continue;
    if (!holes?.values[holes.rowAt(place)]) {
      finishFace();
      face = { outline: corners, holes: [], slot: Math.max(slots?.values[slots.rowAt(place)] ?? 0, 0) };
    } else if (face && corners.length > 2 && liesWithin(corners, face.outline)) face.holes.push(corners);
    corners = [];
    place.polygon++;
  }
  finishFace();
  return new Map([...batches].map(([slot, polygons]) => [slot, polygons.finish()]));
}

interface Layer {
  readonly values: ArrayLike<number>;
  rowAt(place: Place): number;
}

const ORDERS = new Map<string, keyof Place>([
  ['ByPolygonVertex', 'corner'],
  ['ByVertice', 'vertex'],
  ['ByVertex', 'vertex'],
  ['ByControlPoint', 'vertex'],
  ['ByPolygon', 'polygon'],
]);

function layerOf(record: FbxRecord | undefined, valuesName: string, indexName: string): Layer | undefined {
  const values = numbersOf(record, valuesName);
  if (values.length === 0) return undefined;
  const order = ORDERS.get(textOf(record, 'MappingInformationType'));
  const rows = textOf(record, 'ReferenceInformationType') === 'Direct' ? [] : numbersOf(record, indexName);
  return {
    values,
    rowAt: (place) => {
      const at = order ? place[order] : 0;
      return rows.length > 0 ? rows[at] : at;
    },
  };
}
