import { faceNormal, facePolygon, type Convex } from './convex.ts';
import { nearestOnPolygon } from './polygon.ts';
import { distance, type Vec3 } from './vector.ts';

/** Hulls are this much larger to a ray, so that one along a seam cannot slip between two parts. */
const RAY_MARGIN = 1e-9;

export interface RayHit {
  readonly distance: number;
  readonly normal: Vec3;
}

/** Where a ray first enters. One that starts inside hits at once. */
export function raycastConvex({ planes }: Convex, origin: Vec3, direction: Vec3): RayHit | undefined {
  return raycastPlanes(planes, 0, planes.length / 4, origin, direction);
}

/** The same for the solid within rows `from` up to `to` of a table of planes. */
export function raycastPlanes(
  planes: ArrayLike<number>,
  from: number,
  to: number,
  origin: Vec3,
  direction: Vec3,
): RayHit | undefined {
  let enter = 0;
  let leave = Infinity;
  let entered = -1;
  for (let at = 4 * from; at < 4 * to; at += 4) {
    const height = heightOver(planes, at, origin) - RAY_MARGIN;
    const climb = planes[at] * direction[0] + planes[at + 1] * direction[1] + planes[at + 2] * direction[2];
    if (climb > 0) leave = Math.min(leave, -height / climb);
    else if (height > 0 && (climb === 0 || -height / climb > enter)) {
      enter = climb === 0 ? Infinity : -height / climb;
      entered = at;
    }
    if (enter > leave || enter === Infinity) return undefined;
  }
  const normal: Vec3 =
    entered < 0
      ? [-direction[0], -direction[1], -direction[2]]
      : [planes[entered], planes[entered + 1], planes[entered + 2]];
  return { distance: enter, normal };
}

function heightOver(planes: ArrayLike<number>, at: number, point: Vec3): number {
  return planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] - planes[at + 3];
}

/** Over the highest face plane: negative inside, and never more than the true distance outside. */
export function heightOverConvex({ planes }: Convex, point: Vec3): number {
  let height = -Infinity;
  for (let at = 0; at < planes.length; at += 4) height = Math.max(height, heightOver(planes, at, point));
  return height;
}

/** Whether `heightOverConvex` is under `height`. Most points that are not are known by the first planes. */
export function isWithin({ planes }: Convex, point: Vec3, height = 0): boolean {
  for (let at = 0; at < planes.length; at += 4) if (heightOver(planes, at, point) >= height) return false;
  return true;
}

/** The point itself, where it is inside. */
export function nearestOnConvex(convex: Convex, point: Vec3): Vec3 {
  let nearest = point;
  let least = Infinity;
  for (let face = 0; face < convex.tags.length; face++) {
    const height = heightOver(convex.planes, 4 * face, point);
    if (height <= 0 || height >= least) continue;
    const candidate = nearestOnPolygon(facePolygon(convex, face), faceNormal(convex, face), point);
    if (distance(candidate, point) < least) {
      least = distance(candidate, point);
      nearest = candidate;
    }
  }
  return nearest;
}

export function vertexMean({ vertices }: Convex): Vec3 {
  // prettier-ignore
  let x = 0, y = 0, z = 0;
  for (let i = 0; i < vertices.length; i += 3) {
    x += vertices[i];
    y += vertices[i + 1];
    z += vertices[i + 2];
  }
  const count = vertices.length / 3;
  return [x / count, y / count, z / count];
}

/** The least width across any face. */
export function convexThickness({ vertices, planes }: Convex): number {
  let thickness = Infinity;
  for (let at = 0; at < planes.length; at += 4) {
    let lowest = Infinity;
    for (let i = 0; i < vertices.length; i += 3) {
      lowest = Math.min(
        lowest,
        planes[at] * vertices[i] + planes[at + 1] * vertices[i + 1] + planes[at + 2] * vertices[i + 2],
      );
    }
    thickness = Math.min(thickness, planes[at + 3] - lowest);
  }
  return thickness;
}
