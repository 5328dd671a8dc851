import { cosDegrees, sinDegrees } from '../../../geometry/portable-math.ts';
import { clamp, type Vec3 } from '../../../geometry/vector.ts';
import type { Model } from '../../../models/model.ts';
import { joinSurfaces, type Surface } from '../../../models/surface.ts';
import { skeletonSpacing } from '../generate-skeleton.ts';
import type { BarrelFields } from '../kinds.ts';
import { BARE_STEEL, loft, metalworkModel, paintOf, steps, type Paint } from './metalwork.ts';
import { weather } from './weathering.ts';

/** A point of the outline that is turned: shares of the radius and of the height. */
type Outline = readonly (readonly [radius: number, height: number])[];

const SEGMENTS = 48;
const PROXY_SEGMENTS = 24;
/** The rims and hoops reach the full radius; the wall and the lids lie this far in. */
const WALL = 0.965;
const LID = 0.022;
const HOOPS = [1 / 3, 2 / 3];
const HOOP_HALF = 0.024;

/** A steel drum: two rolled rims, two rolling hoops, sunken lids and two bungs. */
export function barrelModel({ size, color, band = color, spacing }: BarrelFields): Model {
  const [width, height, depth] = size;
  const turn = (outline: Outline, segments: number, paint?: Paint, shift = 0): Surface => {
    const ring = ([radius, y]: Outline[number]): Vec3[] =>
      steps(0, 360, segments).map((degrees) => [
        ((shift + radius * sinDegrees(degrees)) * width) / 2,
        y * height,
        (radius * cosDegrees(degrees) * depth) / 2,
      ]);
    return loft(outline.map(ring), paint);
  };
  const flip = (outline: Outline): Outline => outline.map(([radius, y]) => [radius, 1 - y] as const).toReversed();
  const wall = (from: number, to: number): Outline => steps(from, to, 7).map((y) => [WALL, y]);
  const hoop = (y: number): Outline =>
    [0, 0.15, 0.75, 1, 0.75, 0.15, 0].map((out, i) => [WALL + out * (1 - WALL), y + (HOOP_HALF * (i - 3)) / 3]);
  const bung = (radius: number, shift: number): Surface[] => [
    turn(
      [
        [radius, 1 - LID],
        [radius, 0.996],
      ],
      12,
      BARE_STEEL,
      shift,
    ),
    turn(
      [
        [radius, 0.996],
        [0, 0.996],
      ],
      12,
      BARE_STEEL,
      shift,
    ),
  ];

  const paint = paintOf(color);
  const lid: Outline = steps(0, 0.93, 6).map((radius) => [radius, LID]);
  const rim: Outline = [
    [0.93, LID],
    [0.935, 0.007],
    [0.955, 0],
    [0.98, 0],
    [1, 0.008],
    [0.995, 0.019],
    [WALL, 0.026],
  ];
  const lower = [lid, rim, wall(0.026, HOOPS[0] - HOOP_HALF), hoop(HOOPS[0])];
  const drawn = joinSurfaces([
    ...[...lower, ...lower.map(flip)].map((outline) => turn(outline, SEGMENTS, paint)),
    turn(wall(HOOPS[0] + HOOP_HALF, HOOPS[1] - HOOP_HALF), SEGMENTS, paintOf(band)),
    ...bung(0.11, 0.68),
    ...bung(0.06, -0.72),
  ]);
  const nearRim = ([x, y, z]: Vec3): number => {
    const out = 4 * ((x * x) / (width * width) + (z * z) / (depth * depth));
    return clamp(Math.max(1 - (7 * Math.min(y, height - y)) / height, 20 * (out - 0.96)), 0, 1) * Math.min(out, 1);
  };

  const girth = (Math.PI * (width + depth)) / 2;
  const gap = skeletonSpacing(girth * height + (girth * girth) / (2 * Math.PI), Math.max(...size), spacing);
  const count = (length: number, least: number): number => Math.max(Math.round(length / gap), least);
  // Just inside the wall and the lids, so that all of it moves.
  const [inner, floor] = [WALL - 0.04, LID + 0.004];
  const rings = count((width + depth) / 4, 1);
  const base: Outline = steps(0, inner, Math.ceil(rings / 1.5))
    .slice(0, -1)
    .map((radius) => [radius, floor]);
  const side: Outline = steps(floor, 1 - floor, count(height, 2)).map((y) => [inner, y]);
  const skeleton = turn([...base, ...side, ...flip(base)], 2 * count(girth / 2, 4));

  const proxyWall: Outline = steps(0, 1, count(1.5 * height, 2)).map((y) => [y === 0 || y === 1 ? 1 : WALL, y]);
  const proxy = turn([[0, 0], ...proxyWall, [0, 1]], PROXY_SEGMENTS);
  return metalworkModel('barrel', { drawn: weather(drawn, nearRim), proxy, skeleton }, 0.3);
}
