import { FaceTag, faceNormal, facePolygon, type Convex } from '../geometry/convex.ts';
import { trianglePoints } from '../geometry/mesh/mesh.ts';
import { TriangleTree } from '../geometry/mesh/triangle-tree.ts';
import {
  add,
  addScaled,
  clamp,
  cross,
  distance,
  dot,
  normalize,
  scale,
  subtract,
  vectorAt,
  type Vec3,
} from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { ModelMesh } from '../models/model.ts';
import type { Asset, PartMesh, PartModel } from '../structure/asset.ts';

// Rubble is cut from a part's hulls, which know nothing of the model's triangles. Each outer face of a piece takes its
// look from the triangle that lies under its middle.

/** A face takes no look from a triangle that leans further from it than this cosine. */
const FACING = 0.3;
/** Two triangles are mapped alike where they agree to within this share of the way across the texture between them. */
const SAME_MAPPING = 0.2;
/** A break's pieces come together, so few parts need their trees kept. */
const TREES_KEPT = 16;

/** A piece of a part that has triangles of its own. */
export interface SkinnedPiece {
  /** Its faces that show the model, in the model's materials. */
  readonly meshes: readonly ModelMesh[];
  /** Its shape, in which those faces are outer and all others inner. */
  readonly shape: Convex;
}

/** One of a part's triangles, and the point at which a ray met it. */
interface Spot {
  readonly mesh: PartMesh;
  readonly triangle: number;
  readonly point: Vec3;
}

class PartSurface {
  private readonly tree: TriangleTree;
  private readonly sources: { readonly mesh: PartMesh; readonly triangle: number }[] = [];

  constructor({ meshes }: PartModel, row: number) {
    const points: number[] = [];
    for (const mesh of meshes) {
      for (let triangle = mesh.triangleStarts[row]; triangle < mesh.triangleStarts[row + 1]; triangle++) {
        this.sources.push({ mesh, triangle });
        points.push(...trianglePoints(mesh, triangle));
      }
    }
    const indices = new Uint32Array(points.length / 3).map((_, corner) => corner);
    this.tree = new TriangleTree({ positions: new Float32Array(points), indices });
  }

  /** The surface that faces along `normal` under a point, or over it where the point lies within the part. */
  under(point: Vec3, normal: Vec3, lift: number): Spot | undefined {
    const from = addScaled(point, normal, lift);
    for (const way of [-1, 1]) {
      const hit = this.tree.raycast(from, scale(normal, way));
      if (hit?.back === way > 0)
        return { ...this.sources[hit.triangle], point: addScaled(from, normal, way * hit.distance) };
    }
    return undefined;
  }
}

const surfacesOf = memoize<PartModel, Map<number, PartSurface>>(() => new Map());

function partSurface(model: PartModel, row: number): PartSurface {
  const surfaces = surfacesOf(model);
  if (!surfaces.has(row)) {
    if (surfaces.size >= TREES_KEPT) surfaces.delete(surfaces.keys().next().value!);
    surfaces.set(row, new PartSurface(model, row));
  }
  return surfaces.get(row)!;
}

/** Undefined for an asset whose parts are only their hulls. */
export function skinPiece({ partModel, parts }: Asset, row: number, shape: Convex): SkinnedPiece | undefined {
  if (!partModel) return undefined;
  const surface = partSurface(partModel, row);
  const centroid = vectorAt(parts.centroids, row);
  const lift = 1e-3 * distance(vectorAt(parts.bounds, 2 * row), vectorAt(parts.bounds, 2 * row + 1));
  const meshes: ModelMesh[] = [];
  const tags = shape.tags.map((tag, face) => {
    if (tag !== FaceTag.outer) return FaceTag.inner;
    const [corners, normal] = [facePolygon(shape, face), faceNormal(shape, face)];
    const middle = scale(corners.reduce(add), 1 / corners.length);
    // A piece that was not cut from this very part may reach past its edge.
    const inward = addScaled(centroid, normal, dot(subtract(middle, centroid), normal));
    const spot = surface.under(middle, normal, lift) ?? surface.under(inward, normal, lift);
    if (!spot || spot.mesh.inner || dot(normalize(frontOf(spot)), normal) < FACING) return FaceTag.inner;
    const looks = corners.map((corner) => {
      const near = surface.under(addScaled(middle, subtract(corner, middle), 0.98), normal, lift);
      // Carried on past its edges, a triangle's mapping would run into another swatch of a palette.
      return near && isMappedAlike(spot, near) ? weightsAt(spot, corner) : withinTriangle(spot, corner);
    });
    meshes.push(faceMesh(spot, corners, normal, looks));
    return FaceTag.outer;
  });
  return { meshes, shape: { ...shape, tags } };
}

function cornersOf({ mesh, triangle }: Spot): Vec3[] {
  return [0, 1, 2].map((corner) => vectorAt(mesh.positions, mesh.indices[3 * triangle + corner]));
}

function frontOf(spot: Spot): Vec3 {
  const [a, b, c] = cornersOf(spot);
  return cross(subtract(b, a), subtract(c, a));
}

/** The weight of each of the triangle's corners, for a point seen along its normal. Past its edges, some are negative. */
function weightsAt(spot: Spot, point: Vec3): Vec3 {
  const front = frontOf(spot);
  const [a, b, c] = cornersOf(spot).map((corner) => subtract(corner, point));
  return scale([dot(cross(b, c), front), dot(cross(c, a), front), dot(cross(a, b), front)], 1 / dot(front, front));
}

/** The weights on the way from the spot to a point, as far as that way stays within the triangle. */
function withinTriangle(spot: Spot, point: Vec3): Vec3 {
  const [from, to] = [weightsAt(spot, spot.point), weightsAt(spot, point)];
  const share = Math.min(...from.map((weight, corner) => (to[corner] < 0 ? weight / (weight - to[corner]) : 1)));
  return addScaled(from, subtract(to, from), clamp(share || 0, 0, 1));
}

function blend({ mesh, triangle }: Spot, values: Float32Array, width: number, weights: Vec3): number[] {
  const at = (corner: number, i: number): number => values[width * mesh.indices[3 * triangle + corner] + i];
  return Array.from({ length: width }, (_, i) => dot(weights, [at(0, i), at(1, i), at(2, i)]));
}

function isMappedAlike(spot: Spot, other: Spot): boolean {
  if (other.mesh !== spot.mesh) return false;
  return spot.mesh.uvs.every((set) => {
    const uvAt = (of: Spot, point: Vec3): Vec3 => {
      const [u, v] = blend(of, set, 2, weightsAt(of, point));
      return [u, v, 0];
    };
    const expected = uvAt(spot, other.point);
    return distance(expected, uvAt(other, other.point)) <= SAME_MAPPING * distance(expected, uvAt(spot, spot.point));
  });
}

function faceMesh(spot: Spot, corners: readonly Vec3[], normal: Vec3, looks: readonly Vec3[]): ModelMesh {
  const { path, properties, material, uvs, colors } = spot.mesh;
  const column = (values: Float32Array, width: number): Float32Array =>
    new Float32Array(looks.flatMap((weights) => blend(spot, values, width, weights)));
  return {
    path,
    properties,
    material,
    positions: new Float32Array(corners.flat()),
    normals: new Float32Array(corners.flatMap(() => normal)),
    uvs: uvs.map((set) => column(set, 2)),
    colors: colors && column(colors, 4).map((value) => clamp(value, 0, 1)),
    indices: new Uint32Array(corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2])),
  };
}
