import { Color } from 'three';
import { vectorAt } from '../../geometry/vector.ts';
import { Polygons, type Corner } from '../polygons.ts';
import { damaged } from '../refusals.ts';
import type { Surface } from '../surface.ts';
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

/** One surface for each of the node's material slots that the geometry uses. */
export function readGeometry(geometry: FbxRecord): Map<number, Surface> {
  const positions = numbersOf(geometry, 'Vertices');
  const indices = numbersOf(geometry, 'PolygonVertexIndex');
  const normals = layerOf(childOf(geometry, 'LayerElementNormal'), 'Normals', 'NormalsIndex');
  const colors = layerOf(childOf(geometry, 'LayerElementColor'), 'Colors', 'ColorIndex');
  const slots = layerOf(childOf(geometry, 'LayerElementMaterial'), 'Materials', '');
  const uvSets = childrenOf(geometry, 'LayerElementUV')
    .slice(0, 2)
    .flatMap((set) => layerOf(set, 'UV', 'UVIndex') ?? []);

  const batches = new Map<number, Polygons>();
  const place: Place = { corner: 0, vertex: 0, polygon: 0 };
  let corners: Corner[] = [];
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
    const slot = Math.max(slots?.values[slots.rowAt(place)] ?? 0, 0);
    if (!batches.has(slot)) batches.set(slot, new Polygons());
    batches.get(slot)!.add(corners);
    corners = [];
    place.polygon++;
  }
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
