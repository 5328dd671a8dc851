import { faceNormal, type Convex } from './convex.ts';
import { applyPose, rotate, type Pose } from './pose.ts';
import { addScaled, cross, dot, normalize, perpendicular, scale, subtract, vectorAt, type Vec3 } from './vector.ts';

/** A flat area of contact, with the rectangle that resists bending as it does. */
export interface Patch {
  readonly area: number;
  readonly centroid: Vec3;
  readonly normal: Vec3;
  /** A principal axis of the area, in its plane. */
  readonly tangent: Vec3;
  /** Along the tangent and along normal × tangent. The second moment along each is area × halfWidth² / 3. */
  readonly halfWidths: readonly [number, number];
}

/** Of convex polygons taken together, as seen along the unit `normal`. Undefined where they have no area. */
export function measurePatch(polygons: readonly (readonly Vec3[])[], normal: Vec3): Patch | undefined {
  const origin = polygons.find((polygon) => polygon.length > 2)?.[0];
  if (!origin) return undefined;
  const u = perpendicular(normal);
  const v = cross(normal, u);
  // prettier-ignore
  let area = 0, su = 0, sv = 0, sn = 0, uu = 0, vv = 0, uv = 0;
  // prettier-ignore
  for (const polygon of polygons) {
    // A fan of triangles a, b, c, with each corner taken along u, v and the normal.
    let au = 0, av = 0, an = 0, cu = 0, cv = 0, cn = 0;
    for (let i = 0; i < polygon.length; i++) {
      const x = polygon[i][0] - origin[0], y = polygon[i][1] - origin[1], z = polygon[i][2] - origin[2];
      const bu = cu, bv = cv, bn = cn;
      cu = x * u[0] + y * u[1] + z * u[2];
      cv = x * v[0] + y * v[1] + z * v[2];
      cn = x * normal[0] + y * normal[1] + z * normal[2];
      if (i === 0) { au = cu; av = cv; an = cn; }
      if (i < 2) continue;
      const weight = Math.abs((bu - au) * (cv - av) - (bv - av) * (cu - au)) / 2;
      const tu = au + bu + cu, tv = av + bv + cv;
      area += weight;
      su += (weight * tu) / 3;
      sv += (weight * tv) / 3;
      sn += (weight * (an + bn + cn)) / 3;
      uu += (weight * (tu * tu + au * au + bu * bu + cu * cu)) / 12;
      vv += (weight * (tv * tv + av * av + bv * bv + cv * cv)) / 12;
      uv += (weight * (tu * tv + au * av + bu * bv + cu * cv)) / 12;
    }
  }
  if (!(area > 0)) return undefined;
  su /= area;
  sv /= area;
  uu = uu / area - su * su;
  vv = vv / area - sv * sv;
  uv = uv / area - su * sv;
  // Every axis of a square is principal, but its corners, where stress peaks, follow its edges.
  const { tangent, halfWidths } = principalAxes(u, v, uu, vv, uv, () => longestEdge(polygons, normal));
  sn /= area;
  const centroid: Vec3 = [
    origin[0] + (u[0] * su + v[0] * sv + normal[0] * sn),
    origin[1] + (u[1] * su + v[1] * sv + normal[1] * sn),
    origin[2] + (u[2] * su + v[2] * sv + normal[2] * sn),
  ];
  return { area, centroid, normal, tangent, halfWidths };
}

/** Used again for each face: making a vector for every corner would be most of a wall's garbage. */
const faceCorners: [number, number, number][] = [];

export function facePatch(convex: Convex, face: number): Patch | undefined {
  const { vertices, corners, faceStarts } = convex;
  const count = faceStarts[face + 1] - faceStarts[face];
  while (faceCorners.length < count) faceCorners.push([0.5, 0.5, 0.5]);
  for (let i = 0; i < count; i++)
    for (let axis = 0; axis < 3; axis++) faceCorners[i][axis] = vertices[3 * corners[faceStarts[face] + i] + axis];
  return measurePatch([faceCorners.slice(0, count)], faceNormal(convex, face));
}

/** From an area's mean second moments along `u` and `v`. `ifRound` gives the tangent where no axis stands out. */
export function principalAxes(
  u: Vec3,
  v: Vec3,
  uu: number,
  vv: number,
  uv: number,
  ifRound: () => Vec3,
): Pick<Patch, 'tangent' | 'halfWidths'> {
  const mean = (uu + vv) / 2;
  const radius = Math.sqrt(((uu - vv) * (uu - vv)) / 4 + uv * uv);
  const major = mean + radius;
  return {
    tangent:
      radius > 1e-6 * mean
        ? normalize(uu > vv ? addScaled(scale(u, major - vv), v, uv) : addScaled(scale(u, uv), v, major - uu))
        : ifRound(),
    halfWidths: [Math.sqrt(3 * major), Math.sqrt(3 * Math.max(mean - radius, 1e-12 * mean))],
  };
}

function longestEdge(polygons: readonly (readonly Vec3[])[], normal: Vec3): Vec3 {
  let longest: Vec3 = [0, 0, 0];
  for (const polygon of polygons) {
    for (let i = 1; i < polygon.length; i++) {
      const edge = cross(normal, subtract(polygon[i], polygon[i - 1]));
      if (dot(edge, edge) > dot(longest, longest)) longest = edge;
    }
  }
  return normalize(longest);
}

/** For contact that has no face of its own. */
export function squarePatch(centroid: Vec3, normal: Vec3, area: number): Patch {
  const half = Math.sqrt(area) / 2;
  return { area, centroid, normal, tangent: perpendicular(normal), halfWidths: [half, half] };
}

export function movePatch(patch: Patch, pose: Pose): Patch {
  return {
    ...patch,
    centroid: applyPose(pose, patch.centroid),
    normal: rotate(pose.rotation, patch.normal),
    tangent: rotate(pose.rotation, patch.tangent),
  };
}

/** The same contact, seen from its other side. */
export function flipPatch(patch: Patch): Patch {
  return { ...patch, normal: scale(patch.normal, -1) };
}

/** Patches in typed arrays, one row each. */
export interface Patches {
  readonly areas: Float64Array;
  readonly centroids: Float64Array;
  readonly normals: Float64Array;
  readonly tangents: Float64Array;
  readonly halfWidths: Float64Array;
}

export function emptyPatches(count: number): Patches {
  const [areas, centroids, normals, tangents, halfWidths] = [1, 3, 3, 3, 2].map(
    (width) => new Float64Array(width * count),
  );
  return { areas, centroids, normals, tangents, halfWidths };
}

export function setPatch(
  { areas, centroids, normals, tangents, halfWidths }: Patches,
  row: number,
  patch: Patch,
): void {
  areas[row] = patch.area;
  for (let i = 0; i < 3; i++) {
    centroids[3 * row + i] = patch.centroid[i];
    normals[3 * row + i] = patch.normal[i];
    tangents[3 * row + i] = patch.tangent[i];
  }
  for (let i = 0; i < 2; i++) halfWidths[2 * row + i] = patch.halfWidths[i];
}

export function packPatches(patches: readonly Patch[]): Patches {
  const packed = emptyPatches(patches.length);
  patches.forEach((patch, row) => setPatch(packed, row, patch));
  return packed;
}

export function patchAt(patches: Patches, row: number): Patch {
  return {
    area: patches.areas[row],
    centroid: vectorAt(patches.centroids, row),
    normal: vectorAt(patches.normals, row),
    tangent: vectorAt(patches.tangents, row),
    halfWidths: [patches.halfWidths[2 * row], patches.halfWidths[2 * row + 1]],
  };
}
