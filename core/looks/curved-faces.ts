import { clipPolygon } from '../geometry/polygon.ts';
import { add, clamp, cross, dot, normalize, scale, subtract, type Vec3 } from '../geometry/vector.ts';
import type { Curve } from '../structure/asset.ts';
import { BRICK } from '../structure/materials.ts';
import { aspectOf, type Look } from './looks.ts';

/** `u` and `v` are in metres of texture. */
export interface CurvedCorner {
  readonly point: Vec3;
  readonly normal: Vec3;
  readonly u: number;
  readonly v: number;
}

/** The corners of a facet lie within this share of the true radius, and it faces within this cosine of the true way. */
const ON_RIM = 0.02;
const FACING = 0.985;
const MOST_STRETCH = 0.04;
/** The angle at which an image's ends meet: at the back of a tube, and under an arch. No facet looks exactly that way. */
const SEAM = -Math.PI / 2 + 1e-3;
const MOST_STRIPS = 16;
const TURN = 2 * Math.PI;

/** The radii at a share of the way from the inner side to the outer. */
function radiiAt({ inner, outer }: Curve, share: number): number[] {
  return inner.map((radius, i) => radius + share * (outer[i] - radius));
}

/** A point's angle round the ring, and its distance from the axis as a share of the radii. */
function polar({ axis }: Curve, [a, b]: readonly number[], point: Vec3): { angle: number; reach: number } {
  const [p, q] = [point[0] / a, point[3 - axis] / b];
  return { angle: Math.atan2(q, p), reach: Math.hypot(p, q) };
}

function inPlane({ axis }: Curve, p: number, q: number): Vec3 {
  return axis === 1 ? [p, 0, q] : [p, q, 0];
}

/** The same angle, within half a turn of `other`. */
function nearest(angle: number, other: number): number {
  return angle + TURN * Math.round((other - angle) / TURN);
}

/** Metres of texture on a whole turn: so many that it meets itself, and that its mortar lies on the ring's joints. */
function girthOf(curve: Curve, { texture, size, course }: Look): number {
  const [a, b] = radiiAt(curve, curve.axis === 1 ? 1 : 0.5);
  const whole = (unit: number): number => unit * Math.max(Math.round((Math.PI * (a + b)) / unit), 1);
  if (curve.axis === 2) return whole(course ? course * curve.joints : size);
  return texture === 'brick' ? curve.joints * BRICK.length : whole(size);
}

/** The same for the author's image on one side of a ring. It meets itself only where that hardly stretches it. */
function imageGirthOf([a, b]: readonly number[], repeat: number): number {
  const girth = Math.PI * (a + b);
  const whole = repeat * Math.round(girth / repeat);
  return Math.abs(whole / girth - 1) < MOST_STRETCH ? whole : girth;
}

/** An outer face that lies on a ring, as polygons that are mapped along it. Undefined for any other face. */
export function curvedFace(
  curve: Curve,
  look: Look,
  points: readonly Vec3[],
  normal: Vec3,
): CurvedCorner[][] | undefined {
  const girth = girthOf(curve, look);
  const corner = (point: Vec3, facing: Vec3, angle: number, across: number): CurvedCorner => {
    const along = (angle / TURN - curve.start) * girth;
    // Courses run round a tube, and across an arch.
    return { point, normal: facing, ...(curve.axis === 1 ? { u: along, v: across } : { u: across, v: along }) };
  };
  const isHollow = curve.inner[0] > 0;
  if (Math.abs(normal[curve.axis]) > FACING)
    return isHollow && look.course
      ? endFace(curve, girth / look.course, points, (...place) => corner(place[0], normal, place[1], place[2]))
      : undefined;
  for (const side of isHollow ? [1, -1] : [1]) {
    const radii = side > 0 ? curve.outer : curve.inner;
    const places = points.map((point) => polar(curve, radii, point));
    if (places.some(({ reach }) => Math.abs(reach - 1) > ON_RIM)) continue;
    const facings = places.map(({ angle }) =>
      scale(normalize(inPlane(curve, Math.cos(angle) / radii[0], Math.sin(angle) / radii[1])), side),
    );
    if (dot(normalize(facings.reduce(add)), normal) < FACING) continue;
    if (look.images) {
      const around = imageGirthOf(radii, look.size / (curve.axis === 1 ? 1 : aspectOf(look.images)));
      // Taken from the facet, so that a seam runs straight and shows no crack.
      const facet = nearest(Math.atan2(normal[3 - curve.axis], normal[0]), SEAM + Math.PI);
      return [
        points.map((point, i) => {
          const along = (-side * around * nearest(places[i].angle, facet)) / TURN;
          const [u, v] = curve.axis === 1 ? [along, point[1]] : [point[2], along];
          return { point, normal: facings[i], u, v };
        }),
      ];
    }
    return [
      points.map((point, i) => corner(point, facings[i], nearest(places[i].angle, places[0].angle), point[curve.axis])),
    ];
  }
  return undefined;
}

/** The face of an arch or the top of a tube, in strips as wide as a course, as a wider one would bend its mortar. */
function endFace(
  curve: Curve,
  courses: number,
  points: readonly Vec3[],
  corner: (point: Vec3, angle: number, fromInside: number) => CurvedCorner,
): CurvedCorner[][] {
  const { inner, outer } = curve;
  const placeOf = (point: Vec3): { angle: number; share: number } => {
    const [fromInner, fromOuter] = [inner, outer].map((radii) => polar(curve, radii, point).reach);
    const share = ((fromInner - 1) * fromOuter) / (fromInner - fromOuter) || 0;
    return { angle: polar(curve, radiiAt(curve, clamp(share, 0, 1)), point).angle, share };
  };
  const first = placeOf(points[0]).angle;
  const angles = points.map((point) => nearest(placeOf(point).angle, first));
  const [low, high] = [Math.min(...angles), Math.max(...angles)];
  const strips = clamp(Math.round(((high - low) / TURN) * courses), 1, MOST_STRIPS);
  const polygons: (readonly Vec3[])[] = [];
  let rest = points;
  for (let strip = 1; strip < strips && rest.length > 2; strip++) {
    const angle = low + ((high - low) * strip) / strips;
    const [from, to] = [inner, outer].map(([a, b]) => inPlane(curve, a * Math.cos(angle), b * Math.sin(angle)));
    const onward = cross(cross(inPlane(curve, 1, 0), inPlane(curve, 0, 1)), subtract(to, from));
    polygons.push(clipPolygon(rest, onward, dot(onward, from)));
    rest = clipPolygon(rest, scale(onward, -1), -dot(onward, from));
  }
  return [...polygons, rest]
    .filter((polygon) => polygon.length > 2)
    .map((polygon) =>
      polygon.map((point) => {
        const { angle, share } = placeOf(point);
        return corner(point, nearest(angle, first), share * (outer[0] - inner[0]));
      }),
    );
}
