import type { Mesh } from '../../geometry/mesh/mesh.ts';
import type { ModelMesh } from '../../models/model.ts';
import type { Asset } from '../../structure/asset.ts';
import type { Bindings, DeformableData } from './data.ts';

/** How far a normal follows its own skeleton triangle, and not the smooth mean: creases read as metal. */
const CRISPNESS = 0.75;

export interface DentedMesh {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

/** The meshes of the asset's part model as the offsets leave them. Writes into `into`, if it is given. */
export function dentMeshes(
  asset: Asset<DeformableData>,
  offsets: Float32Array,
  into?: readonly DentedMesh[],
): DentedMesh[] {
  const { skeleton, skins } = asset.data;
  const tilts = skeletonTilts(skeleton, offsets);
  return (asset.partModel?.meshes ?? []).slice(0, skins.length).map((mesh, index) => ({
    positions: skinPoints(mesh.positions, skins[index], skeleton, offsets, into?.[index].positions),
    normals: skinNormals(mesh, skins[index], skeleton, tilts, into?.[index].normals),
  }));
}

/** Moves each point as its projection on the skeleton has moved. With no offsets, they stay exactly where they are. */
export function skinPoints(
  rest: Float32Array,
  bindings: Bindings,
  skeleton: Mesh,
  offsets: Float32Array,
  into: Float32Array = new Float32Array(rest.length),
): Float32Array {
  blend(bindings, skeleton, offsets, into);
  for (let i = 0; i < rest.length; i++) into[i] += rest[i];
  return into;
}

/** How far each bound point has moved. */
export function dentDepths(bindings: Bindings, skeleton: Mesh, offsets: Float32Array): Float32Array {
  const moves = blend(bindings, skeleton, offsets, new Float32Array(3 * bindings.triangles.length));
  return new Float32Array(bindings.triangles.length).map((_, i) =>
    Math.sqrt(moves[3 * i] * moves[3 * i] + moves[3 * i + 1] * moves[3 * i + 1] + moves[3 * i + 2] * moves[3 * i + 2]),
  );
}

/** Of the drawn surface, in metres. */
export function deepestDent({ skins, skeleton }: DeformableData, offsets: Float32Array): number {
  let deepest = 0;
  for (const skin of skins) for (const depth of dentDepths(skin, skeleton, offsets)) deepest = Math.max(deepest, depth);
  return deepest;
}

/** For each bound point, the blend of a row that the skeleton has for each vertex. Zero for the others. */
// prettier-ignore
export function blend({ triangles, weights }: Bindings, { indices }: Mesh, rows: Float32Array, into: Float32Array): Float32Array {
  into.fill(0);
  for (let point = 0; point < triangles.length; point++) {
    const corner = 3 * triangles[point];
    if (corner < 0) continue;
    const a = 3 * indices[corner], b = 3 * indices[corner + 1], c = 3 * indices[corner + 2];
    const u = weights[2 * point], v = weights[2 * point + 1], w = 1 - u - v;
    into[3 * point] = w * rows[a] + u * rows[b] + v * rows[c];
    into[3 * point + 1] = w * rows[a + 1] + u * rows[b + 1] + v * rows[c + 1];
    into[3 * point + 2] = w * rows[a + 2] + u * rows[b + 2] + v * rows[c + 2];
  }
  return into;
}

/** Turning the author's normals, and not making new ones, keeps hard edges hard and seams unseen. */
// prettier-ignore
function skinNormals(
  { normals }: ModelMesh, bindings: Bindings, skeleton: Mesh, tilts: Tilts,
  into: Float32Array = new Float32Array(normals.length),
): Float32Array {
  blend(bindings, skeleton, tilts.ofVertices, into);
  for (let i = 0; i < normals.length; i += 3) {
    const own = 3 * bindings.triangles[i / 3], x = normals[i], y = normals[i + 1], z = normals[i + 2];
    let tx = into[i], ty = into[i + 1], tz = into[i + 2];
    if (own >= 0) {
      tx += CRISPNESS * (tilts.ofTriangles[own] - tx);
      ty += CRISPNESS * (tilts.ofTriangles[own + 1] - ty);
      tz += CRISPNESS * (tilts.ofTriangles[own + 2] - tz);
    }
    const cx = ty * z - tz * y, cy = tz * x - tx * z, cz = tx * y - ty * x;
    const factor = 2 / (1 + tx * tx + ty * ty + tz * tz);
    into[i] = x + factor * (cx + ty * cz - tz * cy);
    into[i + 1] = y + factor * (cy + tz * cx - tx * cz);
    into[i + 2] = z + factor * (cz + tx * cy - ty * cx);
  }
  return into;
}

/** How the skeleton has turned, as the axis times the tangent of half the angle. It does not depend on the winding. */
interface Tilts {
  readonly ofTriangles: Float32Array;
  /** The mean over their triangles, by area. */
  readonly ofVertices: Float32Array;
}

// prettier-ignore
function skeletonTilts({ positions: p, indices }: Mesh, offsets: Float32Array): Tilts {
  const ofTriangles = new Float32Array(indices.length), ofVertices = new Float32Array(p.length);
  const weights = new Float32Array(p.length / 3);
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i], b = 3 * indices[i + 1], c = 3 * indices[i + 2];
    let ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2];
    let vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
    const nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    ux += offsets[b] - offsets[a]; uy += offsets[b + 1] - offsets[a + 1]; uz += offsets[b + 2] - offsets[a + 2];
    vx += offsets[c] - offsets[a]; vy += offsets[c + 1] - offsets[a + 1]; vz += offsets[c + 2] - offsets[a + 2];
    const mx = uy * vz - uz * vy, my = uz * vx - ux * vz, mz = ux * vy - uy * vx;
    const sizes = Math.sqrt((nx * nx + ny * ny + nz * nz) * (mx * mx + my * my + mz * mz));
    const weight = sizes + Math.max(nx * mx + ny * my + nz * mz, 0);
    if (weight === 0) continue;
    ofTriangles[i] = (ny * mz - nz * my) / weight;
    ofTriangles[i + 1] = (nz * mx - nx * mz) / weight;
    ofTriangles[i + 2] = (nx * my - ny * mx) / weight;
    for (let corner = i; corner < i + 3; corner++) {
      for (let k = 0; k < 3; k++) ofVertices[3 * indices[corner] + k] += sizes * ofTriangles[i + k];
      weights[indices[corner]] += sizes;
    }
  }
  for (let i = 0; i < ofVertices.length; i++) ofVertices[i] /= weights[Math.floor(i / 3)] || 1;
  return { ofTriangles, ofVertices };
}
