import { ShapeUtils, Vector2 } from 'three';
import { coverRims, type Edge } from '../geometry/mesh/lids.ts';
import { add, cross, dot, normalize, perpendicular, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { originNear, surfaceFromCorners, type Surface } from './surface.ts';

export interface Corner {
  readonly position: Vec3;
  readonly normal?: Vec3;
  /** With v running up the image, as in OBJ and FBX. */
  readonly uvs: readonly (readonly [number, number])[];
  readonly color?: readonly number[];
}

const WHITE = [1, 1, 1, 1];

/** Gathers the polygons of one mesh as triangles. */
export class Polygons {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly uvs: number[][] = [];
  private colors: number[] | undefined;
  private origin: Vec3 | undefined;

  /** Corners without a normal are shaded flat, unless the polygon is `smooth`. `holes` lie within it. */
  add(outline: readonly Corner[], smooth = false, holes: readonly (readonly Corner[])[] = []): void {
    const origin = (this.origin ??= originNear(outline[0].position));
    const points = positionsOf(outline);
    const facing = polygonNormal(points);
    const corners = holes.length > 0 ? outline.concat(...holes) : outline;
    const triangles = holes.length > 0 ? clipEars(points, holes.map(positionsOf), facing) : triangulate(points, facing);
    for (const index of triangles) {
      const { position, normal, uvs, color } = corners[index];
      const earlier = this.positions.length / 3;
      while (this.uvs.length < uvs.length) this.uvs.push(Array.from({ length: 2 * earlier }, () => 0));
      if (color) this.colors ??= Array.from({ length: 4 * earlier }, () => 1);
      this.positions.push(...subtract(position, origin));
      this.normals.push(...(normal ?? (smooth ? ZERO : facing)));
      this.uvs.forEach((set, i) => set.push(uvs[i]?.[0] ?? 0, 1 - (uvs[i]?.[1] ?? 0)));
      this.colors?.push(...(color ?? WHITE));
    }
  }

  finish(): Surface {
    const surface = surfaceFromCorners({
      positions: new Float32Array(this.positions),
      normals: new Float32Array(this.normals),
      uvs: this.uvs.map((set) => new Float32Array(set)),
      ...(this.colors && { colors: new Float32Array(this.colors) }),
    });
    return { ...surface, origin: this.origin };
  }
}

function positionsOf(corners: readonly Corner[]): Vec3[] {
  return corners.map((corner) => corner.position);
}

/** Whether one polygon lies in the plane of another, within its outline, and shares no corner with it. */
export function liesWithin(inner: readonly Corner[], outer: readonly Corner[]): boolean {
  const points = positionsOf(outer);
  const facing = polygonNormal(points);
  const outline = flatten(points, facing);
  const slack = 1e-3 * Math.sqrt(Math.abs(ShapeUtils.area(outline)));
  if (inner.some(({ position }) => Math.abs(dot(subtract(position, points[0]), facing)) > slack)) return false;
  return flatten(positionsOf(inner), facing).every((point) => {
    const crossed = outline.filter((a, i) => {
      const b = outline.at(i - 1)!;
      return a.y > point.y !== b.y > point.y && point.x < a.x + ((point.y - a.y) * (b.x - a.x)) / (b.y - a.y);
    });
    return crossed.length % 2 === 1 && !outline.some((corner) => corner.equals(point));
  });
}

function polygonNormal(points: readonly Vec3[]): Vec3 {
  let sum = ZERO;
  for (let i = 2; i < points.length; i++) {
    sum = add(sum, cross(subtract(points[i - 1], points[0]), subtract(points[i], points[0])));
  }
  return normalize(sum);
}

function flatten(points: readonly Vec3[], facing: Vec3): Vector2[] {
  const across = perpendicular(facing);
  const along = cross(facing, across);
  return points.map((point) => new Vector2(dot(point, across), dot(point, along)));
}

/** Corners are numbered through the outline and then the holes. Those that add no area may go unused. */
function clipEars(points: readonly Vec3[], holes: readonly (readonly Vec3[])[], facing: Vec3): number[] {
  const all = points.concat(...holes);
  const ears = ShapeUtils.triangulateShape(
    flatten(points, facing),
    holes.map((hole) => flatten(hole, facing)),
  );
  const area = ears.reduce((sum, [a, b, c]) => sum + areaAlong(facing, all[a], all[b], all[c]), 0);
  return ears.flatMap((ear) => (area < 0 ? ear.toReversed() : ear));
}

/** Twice a triangle's area as it is seen from `facing`; negative from behind. */
function areaAlong(facing: Vec3, a: Vec3, b: Vec3, c: Vec3): number {
  return dot(cross(subtract(b, a), subtract(c, a)), facing);
}

/**
 * Three corner numbers for each triangle, wound like the polygon, which may be concave or twisted. Every edge of it gets
 * a triangle, so that a closed mesh stays closed.
 */
function triangulate(points: readonly Vec3[], facing: Vec3): number[] {
  const count = points.length;
  const fan: number[] = [];
  let fanFits = true;
  for (let i = 2; i < count; i++) {
    fan.push(0, i - 1, i);
    fanFits &&= areaAlong(facing, points[0], points[i - 1], points[i]) >= 0;
  }
  if (fanFits || count === 3) return fan;

  const ears = clipEars(points, [], facing);
  if (ears.length === fan.length) return ears;
  const open = new Map<number, Edge>();
  const addEdge = (from: number, to: number): unknown =>
    open.delete(to * count + from) || open.set(from * count + to, [from, to]);
  for (let i = 0; i < count; i++) addEdge(i, (i + 1) % count);
  for (let i = 0; i < ears.length; i++) addEdge(ears[i % 3 === 2 ? i - 2 : i + 1], ears[i]);
  const whole = [...ears, ...coverRims([...open.values()])];
  return whole.length === fan.length || coversOutline(points, ears, facing) ? whole : fan;
}

function coversOutline(points: readonly Vec3[], ears: readonly number[], facing: Vec3): boolean {
  const wanted = 2 * Math.abs(ShapeUtils.area(flatten(points, facing)));
  let area = 0;
  for (let i = 0; i < ears.length; i += 3)
    area += areaAlong(facing, points[ears[i]], points[ears[i + 1]], points[ears[i + 2]]);
  return Math.abs(area - wanted) < 1e-6 * wanted;
}
