import { determinant, diagonal } from '../../../geometry/affine.ts';
import { baseCentredBounds, boundsAround, boundsOfPoints, grow } from '../../../geometry/bounds.ts';
import { boxConvex, faceNormal, facePolygon, transformConvex, type Convex } from '../../../geometry/convex.ts';
import { clipConvex } from '../../../geometry/cutter.ts';
import { convexHull } from '../../../geometry/hull.ts';
import { polygonArea, Side, sideOfPlane } from '../../../geometry/mesh/flat-polygon.ts';
import { longestSide, toleranceWithin } from '../../../geometry/mesh/mesh.ts';
import { normalize, scale, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import type { ModelMesh } from '../../../models/model.ts';
import type { Attachment } from '../../contract.ts';
import { blobFields, type BlobFields } from '../fields.ts';

export interface Blob {
  readonly hull: Convex;
  readonly priority: number;
  readonly demolition: BlobFields['demolition'];
  /** Where the author made it: an attached object, or a mesh of this name. An automatic blob has neither. */
  readonly attachment?: number;
  readonly meshName?: string;
}

export function isPlaced(blob: Blob): boolean {
  return blob.attachment !== undefined || blob.meshName !== undefined;
}

const GOLDEN = (1 + Math.sqrt(5)) / 2;

/** The 32 faces of a football, with the volume of the unit sphere to within 1 %. */
const BALL = [normalize([0, 1, GOLDEN]), normalize([0, GOLDEN, 1 / GOLDEN]), normalize([1, 1, 1])]
  .flatMap(([x, y, z]) => [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1 ? -x : x, i & 2 ? -y : y, i & 4 ? -z : z]))
  .flatMap(([x, y, z]): Vec3[] => [
    [x, y, z],
    [y, z, x],
    [z, x, y],
  ])
  .reduce((ball, normal) => clipConvex(ball, normal, 0.966)!, boxConvex(boundsAround(ZERO, 2)));

/** A convex hull whose faces are whole again where rounding of the points has broken them into triangles. */
function wrapPoints(points: readonly number[]): Convex {
  const bounds = boundsOfPoints(points);
  const size = longestSide(bounds);
  const blur = toleranceWithin(bounds);
  const exact = convexHull(points, 1e-6 * size || undefined);
  const faces = exact.tags.map((_, face) => ({ face, area: polygonArea(facePolygon(exact, face).flat()) }));
  let hull = boxConvex(grow(bounds, size + blur));
  for (const { face } of faces.sort((a, b) => b.area - a.area)) {
    const offset = exact.planes[4 * face + 3];
    if (sideOfPlane(hull.vertices, exact.planes, 4 * face, blur) & Side.ahead) {
      hull = clipConvex(hull, faceNormal(exact, face), offset) ?? hull;
    }
  }
  return hull;
}

/** In the blob's own space. A box or sphere stands on the origin. Undefined for a hull with too few points. */
export function blobShape({ shape, size, points }: Pick<BlobFields, 'shape' | 'size' | 'points'>): Convex | undefined {
  if (shape === 'box') return boxConvex(baseCentredBounds(size));
  if (shape === 'hull') return points.length < 4 ? undefined : wrapPoints(points.flat());
  return transformConvex(BALL, { linear: diagonal(scale(size, 0.5)), offset: [0, size[1] / 2, 0] });
}

/** Those with no volume are left out. */
export function attachedBlobs(attachments: readonly Attachment[]): Blob[] {
  return attachments.flatMap(({ fields, transform }, attachment): Blob[] => {
    const { priority, demolition, ...outline } = blobFields.parse(fields);
    const shape = blobShape(outline);
    if (!shape || determinant(transform.linear) === 0) return [];
    return [{ hull: transformConvex(shape, transform), priority, demolition, attachment }];
  });
}

/** One for each node, in the file's order. A node's meshes follow one another, each with another material. */
export function meshBlobs(meshes: readonly ModelMesh[]): Blob[] {
  const nodes: ModelMesh[][] = [];
  for (const mesh of meshes) {
    const last = nodes.at(-1);
    const continues = last?.every((other) => other.material !== mesh.material && `${other.path}` === `${mesh.path}`);
    if (last && continues) last.push(mesh);
    else nodes.push([mesh]);
  }
  return nodes.map((node) => {
    const { burnable } = node[0].properties;
    const points = node.flatMap((mesh) => [...mesh.positions]);
    return {
      hull: wrapPoints(points),
      priority: 0,
      demolition: burnable === undefined ? 'model' : burnable ? 'burnable' : 'static',
      meshName: node[0].path.at(-1),
    };
  });
}
