import { FaceTag, type Convex } from '../geometry/convex.ts';

/** Many convex polyhedra in typed arrays. Each `…Starts` ends with one more entry: where the last row ends. */
export interface Hulls {
  /** For each hull, its first row in `vertices`. */
  readonly vertexStarts: Uint32Array;
  /** For each hull, its first face. */
  readonly faceStarts: Uint32Array;
  /** For each face, its first entry in `corners`. */
  readonly cornerStarts: Uint32Array;
  readonly vertices: Float64Array;
  /** Counted from the hull's own first vertex. */
  readonly corners: Uint16Array;
  readonly planes: Float64Array;
  /** A `FaceTag` for each face. */
  readonly tags: Int8Array;
}

/** Faces that name a neighbour become inner ones. */
export function packHulls(convexes: readonly Convex[]): Hulls {
  const total = (count: (convex: Convex) => number): number => convexes.reduce((sum, each) => sum + count(each), 0);
  const faces = total((convex) => convex.tags.length);
  const hulls: Hulls = {
    vertexStarts: new Uint32Array(convexes.length + 1),
    faceStarts: new Uint32Array(convexes.length + 1),
    cornerStarts: new Uint32Array(faces + 1),
    vertices: new Float64Array(total((convex) => convex.vertices.length)),
    corners: new Uint16Array(total((convex) => convex.corners.length)),
    planes: new Float64Array(4 * faces),
    tags: new Int8Array(faces),
  };
  convexes.forEach(({ vertices, corners, faceStarts, planes, tags }, hull) => {
    const firstFace = hulls.faceStarts[hull];
    const firstCorner = hulls.cornerStarts[firstFace];
    hulls.vertices.set(vertices, 3 * hulls.vertexStarts[hull]);
    hulls.corners.set(corners, firstCorner);
    hulls.planes.set(planes, 4 * firstFace);
    for (let face = 0; face < tags.length; face++) {
      hulls.tags[firstFace + face] = tags[face] < 0 ? tags[face] : FaceTag.inner;
      hulls.cornerStarts[firstFace + face + 1] = firstCorner + faceStarts[face + 1];
    }
    hulls.vertexStarts[hull + 1] = hulls.vertexStarts[hull] + vertices.length / 3;
    hulls.faceStarts[hull + 1] = firstFace + tags.length;
  });
  return hulls;
}

function copy(values: ArrayLike<number>, start: number, end: number, less = 0): number[] {
  const copied: number[] = [];
  for (let i = start; i < end; i++) copied.push(values[i] - less);
  return copied;
}

export function hullAt(hulls: Hulls, hull: number): Convex {
  const firstFace = hulls.faceStarts[hull];
  const endFace = hulls.faceStarts[hull + 1];
  const firstCorner = hulls.cornerStarts[firstFace];
  return {
    vertices: copy(hulls.vertices, 3 * hulls.vertexStarts[hull], 3 * hulls.vertexStarts[hull + 1]),
    corners: copy(hulls.corners, firstCorner, hulls.cornerStarts[endFace]),
    faceStarts: copy(hulls.cornerStarts, firstFace, endFace + 1, firstCorner),
    planes: copy(hulls.planes, 4 * firstFace, 4 * endFace),
    tags: copy(hulls.tags, firstFace, endFace),
  };
}

export function unpackHulls(hulls: Hulls): Convex[] {
  return Array.from({ length: hulls.faceStarts.length - 1 }, (_, hull) => hullAt(hulls, hull));
}
