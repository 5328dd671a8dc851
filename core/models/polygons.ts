import { ShapeUtils, Vector2 } from 'three';
import { add, cross, dot, normalize, perpendicular, subtract, ZERO, type Vec3 } from '../geometry/vector.ts';
import { surfaceFromCorners, type Surface } from './surface.ts';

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

  /** Corners without a normal are shaded flat, unless the polygon is `smooth`. */
  add(corners: readonly Corner[], smooth = false): void {
    const points = corners.map((corner) => corner.position);
    const facing = polygonNormal(points);
    for (const index of triangulate(points, facing)) {
      const { position, normal, uvs, color } = corners[index];
      const earlier = this.positions.length / 3;
      while (this.uvs.length < uvs.length) this.uvs.push(Array.from({ length: 2 * earlier }, () => 0));
      if (color) this.colors ??= Array.from({ length: 4 * earlier }, () => 1);
      this.positions.push(...position);
      this.normals.push(...(normal ?? (smooth ? ZERO : facing)));
      this.uvs.forEach((set, i) => set.push(uvs[i]?.[0] ?? 0, 1 - (uvs[i]?.[1] ?? 0)));
      this.colors?.push(...(color ?? WHITE));
    }
  }

  finish(): Surface {
    return surfaceFromCorners({
      positions: new Float32Array(this.positions),
      normals: new Float32Array(this.normals),
      uvs: this.uvs.map((set) => new Float32Array(set)),
      ...(this.colors && { colors: new Float32Array(this.colors) }),
    });
  }
}

function polygonNormal(points: readonly Vec3[]): Vec3 {
  let sum = ZERO;
  for (let i = 2; i < points.length; i++) {
    sum = add(sum, cross(subtract(points[i - 1], points[0]), subtract(points[i], points[0])));
  }
  return normalize(sum);
}

/** Three corner numbers for each triangle, wound like the polygon, which may be concave. */
function triangulate(points: readonly Vec3[], facing: Vec3): number[] {
  const faces = (a: number, b: number, c: number): boolean =>
    dot(cross(subtract(points[b], points[a]), subtract(points[c], points[a])), facing) >= 0;
  const fan: number[] = [];
  let fanFits = true;
  for (let i = 2; i < points.length; i++) {
    fan.push(0, i - 1, i);
    fanFits &&= faces(0, i - 1, i);
  }
  if (fanFits || points.length === 3) return fan;

  const across = perpendicular(facing);
  const along = cross(facing, across);
  const outline = points.map((point) => new Vector2(dot(point, across), dot(point, along)));
  const ears = ShapeUtils.triangulateShape(outline, []).flatMap(([a, b, c]) =>
    faces(a, b, c) ? [a, b, c] : [a, c, b],
  );
  return ears.length > 0 ? ears : fan;
}
