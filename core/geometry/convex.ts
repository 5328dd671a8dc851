import { applyAffine, applyMatrix, determinant, matrixFromRotation, normalMatrix, type Affine } from './affine.ts';
import type { Bounds } from './bounds.ts';
import type { Pose } from './pose.ts';
import { dot, normalize, vectorAt, type Vec3 } from './vector.ts';

/** What a face of a hull is. Tags of 0 and up are free for the caller, to name the neighbour across a cut. */
export const FaceTag = {
  /** On the surface of the intact object. */
  outer: -1,
  /** Shows only once the object is broken. */
  inner: -2,
  /** Between two hulls of one part: never shows. */
  seam: -3,
} as const;

/** A closed convex polyhedron. Plain arrays, because small typed ones are slow to make. */
export interface Convex {
  /** x, y, z. */
  readonly vertices: readonly number[];
  /** Vertex indices of one face after another, anticlockwise from outside. */
  readonly corners: readonly number[];
  /** Where each face starts in `corners`, and where the last one ends. */
  readonly faceStarts: readonly number[];
  /** Four numbers a face: its outward unit normal n, and d, with n·p ≤ d inside. */
  readonly planes: readonly number[];
  /** One a face. */
  readonly tags: readonly number[];
}

/** Faces come in the order -x, +x, -y, +y, -z, +z. */
export function boxConvex(bounds: Bounds, tags: number | readonly number[] = FaceTag.outer): Convex {
  const [[x0, y0, z0], [x1, y1, z1]] = [bounds.min, bounds.max];
  return {
    // prettier-ignore
    vertices: [x0, y0, z0, x1, y0, z0, x0, y1, z0, x1, y1, z0, x0, y0, z1, x1, y0, z1, x0, y1, z1, x1, y1, z1],
    corners: [0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6],
    faceStarts: [0, 4, 8, 12, 16, 20, 24],
    planes: [-1, 0, 0, -x0, 1, 0, 0, x1, 0, -1, 0, -y0, 0, 1, 0, y1, 0, 0, -1, -z0, 0, 0, 1, z1],
    tags: typeof tags === 'number' ? [tags, tags, tags, tags, tags, tags] : tags,
  };
}

export function faceNormal({ planes }: Convex, face: number): Vec3 {
  return [planes[4 * face], planes[4 * face + 1], planes[4 * face + 2]];
}

export function facePolygon({ vertices, corners, faceStarts }: Convex, face: number): Vec3[] {
  const polygon: Vec3[] = [];
  for (let i = faceStarts[face]; i < faceStarts[face + 1]; i++) polygon.push(vectorAt(vertices, corners[i]));
  return polygon;
}

/** Faces stay outward under a mirror. */
export function transformConvex(convex: Convex, affine: Affine): Convex {
  const { faceStarts, tags } = convex;
  const vertices: number[] = [];
  for (let i = 0; 3 * i < convex.vertices.length; i++) {
    const point = applyAffine(affine, vectorAt(convex.vertices, i));
    vertices.push(point[0], point[1], point[2]);
  }
  const toNormal = normalMatrix(affine.linear);
  const planes: number[] = [];
  for (let face = 0; face < tags.length; face++) {
    const normal = normalize(applyMatrix(toNormal, faceNormal(convex, face)));
    planes.push(normal[0], normal[1], normal[2], dot(normal, vectorAt(vertices, convex.corners[faceStarts[face]])));
  }
  const corners =
    determinant(affine.linear) < 0
      ? tags.flatMap((_, face) => convex.corners.slice(faceStarts[face], faceStarts[face + 1]).reverse())
      : convex.corners;
  return { vertices, corners, faceStarts, planes, tags };
}

export function poseConvex(convex: Convex, pose: Pose): Convex {
  return transformConvex(convex, { linear: matrixFromRotation(pose.rotation), offset: pose.position });
}

/** Its faces as triangles, anticlockwise from outside. */
export function fanTriangles({ corners, faceStarts, tags }: Convex): Uint32Array {
  const indices = new Uint32Array(3 * (corners.length - 2 * tags.length));
  for (let face = 0, at = 0; face < tags.length; face++) {
    for (let corner = faceStarts[face] + 2; corner < faceStarts[face + 1]; corner++) {
      indices[at++] = corners[faceStarts[face]];
      indices[at++] = corners[corner - 1];
      indices[at++] = corners[corner];
    }
  }
  return indices;
}
