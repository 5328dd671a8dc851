import { boundsCorners, type Bounds } from '../../../geometry/bounds.ts';
import { distance, lerp, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import { PLAIN_MATERIAL } from '../../../models/model-builder.ts';
import type { Guide, Model, ModelMesh } from '../../../models/model.ts';
import { joinSurfaces, sumFaceNormals, type Surface } from '../../../models/surface.ts';

/** Linear r, g, b. */
export type Paint = Vec3;

export const BARE_STEEL: Paint = [0.5, 0.5, 0.52];

/** A cubic fit of the sRGB curve, which needs no `pow`. */
export function paintOf(hex: string): Paint {
  const channel = (at: number): number => {
    const c = parseInt(hex.slice(at, at + 2), 16) / 255;
    return c * (c * (c * 0.3053 + 0.6822) + 0.0125);
  };
  return [channel(1), channel(3), channel(5)];
}

/** `count` + 1 values, evenly from `from` to `to`. */
export function steps(from: number, to: number, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, i) => (i === count ? to : from + ((to - from) * i) / count));
}

/**
 * A smooth surface through rows of points. Its front is where a row runs to the right and the rows run upward.
 * Rows that end where they start are shaded across the join.
 */
export function loft(rows: readonly (readonly Vec3[])[], paint: Paint = BARE_STEEL): Surface {
  const width = rows[0].length;
  const closed = rows.every((row) => row[0].every((value, axis) => value === row[width - 1][axis]));
  const columns = closed ? width - 1 : width;
  const positions = new Float32Array(rows.flatMap((row) => row.slice(0, columns).flat()));
  const corners: number[] = [];
  const add = (...triangle: number[]): void => {
    const [a, b, c] = triangle.map((vertex) => vectorAt(positions, vertex));
    if (distance(a, b) > 0 && distance(b, c) > 0 && distance(c, a) > 0) corners.push(...triangle);
  };
  for (let row = 0; row + 1 < rows.length; row++) {
    for (let column = 0; column + 1 < width; column++) {
      const a = row * columns + column;
      const b = row * columns + ((column + 1) % columns);
      // Alternate diagonals, so that dents lean no one way.
      const even = (row + column) % 2 === 0;
      add(a, b, (even ? b : a) + columns);
      add(even ? a : b, b + columns, a + columns);
    }
  }
  const indices = new Uint32Array(corners);
  const count = positions.length / 3;
  const colors = new Float32Array(4 * count).map((_, i) => paint[i % 4] ?? 1);
  return { positions, normals: sumFaceNormals(positions, indices), uvs: [], colors, indices };
}

/** Faces as corners of `boundsCorners`, in two rows each. */
const BOX_FACES = [
  [4, 5, 6, 7],
  [1, 0, 3, 2],
  [5, 1, 7, 3],
  [0, 4, 2, 6],
  [6, 7, 2, 3],
  [0, 1, 4, 5],
];

/** Its faces are grids of cells no longer than `cell`, as halving a long, thin face would leave many slivers. */
export function box(bounds: Bounds, cell: number, paint?: Paint): Surface {
  const corners = boundsCorners(bounds);
  const along = (from: Vec3, to: Vec3): Vec3[] =>
    steps(0, 1, Math.ceil(distance(from, to) / cell)).map((t) => lerp(from, to, t));
  const face = ([a, b, c, d]: number[]): Surface => {
    const right = along(corners[b], corners[d]);
    const rows = along(corners[a], corners[c]).map((left, row) => along(left, right[row]));
    return loft(rows, paint);
  };
  return joinSurfaces(BOX_FACES.map(face));
}

export interface Metalwork {
  readonly drawn: Surface;
  readonly proxy: Surface;
  /** Absent where one is to be generated. */
  readonly skeleton?: Surface;
}

/** Names the meshes as an artist would, so that they bake as an imported model does. */
export function metalworkModel(name: string, { drawn, proxy, skeleton }: Metalwork, metallic: number): Model {
  const node = (nodeName: string, surface: Surface, guide?: Guide): ModelMesh => ({
    ...surface,
    ...(guide && { guide }),
    path: [nodeName],
    properties: {},
    material: 0,
  });
  return {
    meshes: [
      node(name, drawn),
      node('proxy', proxy, 'proxy'),
      ...(skeleton ? [node(`skeleton_${name}`, skeleton, 'skeleton')] : []),
    ],
    materials: [{ ...PLAIN_MATERIAL, name: 'painted steel', color: [1, 1, 1, 1], metallic, roughness: 0.36 }],
    images: [],
  };
}
