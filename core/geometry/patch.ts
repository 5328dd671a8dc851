import { faceNormal, type Convex } from './convex.ts';
import { applyPose, rotate, type Pose } from './pose.ts';
import { cross, dot, normalize, perpendicular, scale, subtract, vectorAt, type Vec3 } from './vector.ts';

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

/** Polygons as a hull lists its faces. */
type Faces = Pick<Convex, 'vertices' | 'corners' | 'faceStarts'>;

/** Of convex polygons taken together, as seen along the unit `normal`. Undefined where they have no area. */
export function measurePatch(polygons: readonly (readonly Vec3[])[], normal: Vec3): Patch | undefined {
  const faces = { vertices: [] as number[], corners: [] as number[], faceStarts: [0] };
  for (const polygon of polygons) {
    for (const point of polygon) faces.corners.push(faces.vertices.push(point[0], point[1], point[2]) / 3 - 1);
    faces.faceStarts.push(faces.corners.length);
  }
  return measureFaces(faces, 0, polygons.length, normal);
}

export function facePatch(convex: Convex, face: number): Patch | undefined {
  return measureFaces(convex, face, face + 1, faceNormal(convex, face));
}

// prettier-ignore
function measureFaces(faces: Faces, first: number, end: number, normal: Vec3): Patch | undefined {
  const { vertices: p, corners, faceStarts } = faces;
  let whole = first;
  while (whole < end && faceStarts[whole + 1] - faceStarts[whole] < 3) whole++;
  if (whole === end) return undefined;
  const origin = 3 * corners[faceStarts[whole]], ox = p[origin], oy = p[origin + 1], oz = p[origin + 2];
  const u = perpendicular(normal), ux = u[0], uy = u[1], uz = u[2], nx = normal[0], ny = normal[1], nz = normal[2];
  const vx = ny * uz - nz * uy, vy = nz * ux - nx * uz, vz = nx * uy - ny * ux;
  let area = 0, su = 0, sv = 0, sn = 0, uu = 0, vv = 0, uv = 0;
  for (let face = whole; face < end; face++) {
    // A fan of triangles a, b, c, with each corner taken along u, v and the normal.
    let au = 0, av = 0, an = 0, cu = 0, cv = 0, cn = 0;
    for (let start = faceStarts[face], i = start; i < faceStarts[face + 1]; i++) {
      const at = 3 * corners[i], x = p[at] - ox, y = p[at + 1] - oy, z = p[at + 2] - oz;
      const bu = cu, bv = cv, bn = cn;
      cu = x * ux + y * uy + z * uz;
      cv = x * vx + y * vy + z * vz;
      cn = x * nx + y * ny + z * nz;
      if (i === start) { au = cu; av = cv; an = cn; }
      if (i < start + 2) continue;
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
  sn /= area;
  // Every axis of a square is principal, but its corners, where stress peaks, follow its edges.
  const { tangent, halfWidths } = principalAxes(
    u, [vx, vy, vz], uu / area - su * su, vv / area - sv * sv, uv / area - su * sv, () => longestEdge(faces, first, end, normal),
  );
  const centroid: Vec3 = [ox + (ux * su + vx * sv + nx * sn), oy + (uy * su + vy * sv + ny * sn), oz + (uz * su + vz * sv + nz * sn)];
  return { area, centroid, normal, tangent, halfWidths };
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
  const a = uu > vv ? major - vv : uv;
  const b = uu > vv ? uv : major - uu;
  return {
    tangent:
      radius > 1e-6 * mean ? normalize([u[0] * a + v[0] * b, u[1] * a + v[1] * b, u[2] * a + v[2] * b]) : ifRound(),
    halfWidths: [Math.sqrt(3 * major), Math.sqrt(3 * Math.max(mean - radius, 1e-12 * mean))],
  };
}

function longestEdge({ vertices, corners, faceStarts }: Faces, first: number, end: number, normal: Vec3): Vec3 {
  let longest: Vec3 = [0, 0, 0];
  for (let face = first; face < end; face++) {
    for (let i = faceStarts[face] + 1; i < faceStarts[face + 1]; i++) {
      const edge = cross(normal, subtract(vectorAt(vertices, corners[i]), vectorAt(vertices, corners[i - 1])));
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
    area: patch.area,
    centroid: applyPose(pose, patch.centroid),
    normal: rotate(pose.rotation, patch.normal),
    tangent: rotate(pose.rotation, patch.tangent),
    halfWidths: patch.halfWidths,
  };
}

/** The same contact, seen from its other side. */
export function flipPatch({ area, centroid, normal, tangent, halfWidths }: Patch): Patch {
  return { area, centroid, normal: scale(normal, -1), tangent, halfWidths };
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

export function patchAt(patches: Patches, row: number): Patch {
  return {
    area: patches.areas[row],
    centroid: vectorAt(patches.centroids, row),
    normal: vectorAt(patches.normals, row),
    tangent: vectorAt(patches.tangents, row),
    halfWidths: [patches.halfWidths[2 * row], patches.halfWidths[2 * row + 1]],
  };
}
