import type { ColliderDesc } from '@dimforge/rapier3d-compat';
import { boundsCenter, boundsOfPoints, boundsSize, type Bounds } from '../geometry/bounds.ts';
import { convexThickness } from '../geometry/convex-queries.ts';
import { fanTriangles, type Convex } from '../geometry/convex.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import type { HeightField } from '../structure/height-field.ts';
import type { Rapier } from './rapier.ts';

export type Shape =
  | { readonly box: Bounds }
  | { readonly convex: Convex }
  /** The hull of these points. */
  | { readonly points: Float32Array }
  | { readonly radius: number }
  /** Its top alone. It must be neither sheared nor mirrored. */
  | { readonly field: HeightField }
  | { readonly positions: Float32Array; readonly indices: Uint32Array };

/** Rapier does not reliably reject a flat hull, so none thinner than this reaches it, in metres. */
export const THINNEST = 0.0005;

function isUprightBox({ planes }: Convex): boolean {
  return planes.length === 24 && planes.every((value, at) => at % 4 === 3 || value === 0 || Math.abs(value) === 1);
}

/**
 * With the point of the shape's space that the collider is centred on. Undefined for a sliver. With `keepsFaces`,
 * Rapier is given a convex shape's faces, and need not search for its hull.
 */
export function describeShape(rapier: Rapier, shape: Shape, keepsFaces = false): [ColliderDesc, Vec3] | undefined {
  const { ColliderDesc } = rapier;
  if ('box' in shape) {
    const [x, y, z] = boundsSize(shape.box);
    return [ColliderDesc.cuboid(x / 2, y / 2, z / 2), boundsCenter(shape.box)];
  }
  if ('convex' in shape && isUprightBox(shape.convex) && convexThickness(shape.convex) >= THINNEST)
    return describeShape(rapier, { box: boundsOfPoints(shape.convex.vertices) });
  if ('field' in shape) {
    const { columns, rows, heights, span } = shape.field;
    const byColumn = heights.map((_, at) => heights[(at % rows) * columns + Math.floor(at / rows)]);
    const size = { x: span[0][0], y: span[1][1], z: span[2][2] };
    return [
      ColliderDesc.heightfield(rows - 1, columns - 1, byColumn, size, rapier.HeightFieldFlags.FIX_INTERNAL_EDGES),
      ZERO,
    ];
  }
  if ('radius' in shape) return [ColliderDesc.ball(shape.radius), ZERO];
  if ('indices' in shape)
    return shape.indices.length > 0 ? [ColliderDesc.trimesh(shape.positions, shape.indices), ZERO] : undefined;
  if ('convex' in shape && convexThickness(shape.convex) < THINNEST) return undefined;

  // About their own middle, the points keep their precision as 32-bit floats.
  const coordinates = 'points' in shape ? shape.points : shape.convex.vertices;
  const center: [number, number, number] = [0, 0, 0];
  for (let i = 0; i < coordinates.length; i++) center[i % 3] += (3 * coordinates[i]) / coordinates.length;
  const points = new Float32Array(coordinates.length);
  for (let i = 0; i < coordinates.length; i++) points[i] = coordinates[i] - center[i % 3];
  const hull =
    keepsFaces && 'convex' in shape
      ? ColliderDesc.convexMesh(points, fanTriangles(shape.convex))
      : ColliderDesc.convexHull(points);
  return hull ? [hull, center] : undefined;
}
