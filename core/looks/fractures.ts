import { boundsSize } from '../geometry/bounds.ts';
import { dot, scale, addScaled, type Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { Asset } from '../structure/asset.ts';
import type { Material } from '../structure/materials.ts';
import { boundsOfParts, isVeneer } from '../structure/parts.ts';

/** How the breaks of a material are drawn. */
export interface Fracture {
  /** How far a broken face strays from its plane along each axis, in facets. */
  readonly relief: Vec3;
  /** The deepest chip out of an edge, in facets. */
  readonly chip: number;
  /** Metres from a break within which the outer surface flakes and cracks. */
  readonly band: number;
  /** It tears along its grain, and leaves splinters. */
  readonly fibrous?: boolean;
  /** The outer surface is a coat, which comes off this look. */
  readonly under?: string;
}

const ROCK: Fracture = { relief: [0.55, 0.55, 0.55], chip: 0.5, band: 0.3 };
/** Beds of mortar part more cleanly than bricks snap. */
const MASONRY: Fracture = { relief: [0.5, 0.07, 0.5], chip: 0.24, band: 0.2 };
const PLASTERED: Fracture = { ...MASONRY, band: 0.42, under: 'brick' };

/** By the name of the inner look. The others, such as glass and steel, break clean. */
const FRACTURES: Readonly<Record<string, Fracture | undefined>> = {
  'broken-concrete': ROCK,
  'broken-stone': ROCK,
  earth: ROCK,
  'broken-brick': MASONRY,
  mortar: { relief: [0.05, 0.05, 0.05], chip: 0.4, band: 0.06 },
  'broken-clay': { relief: [0.3, 0.3, 0.3], chip: 0.3, band: 0.05 },
  'split-wood': { relief: [0.08, 0.08, 0.08], chip: 0.12, band: 0.07, fibrous: true },
};

export function fractureOf({ inner, outer }: Material): Fracture | undefined {
  return outer === 'plaster' && inner === 'broken-brick' ? PLASTERED : FRACTURES[inner];
}

/** The longest edge of a triangle on a broken face, in metres. It is one figure for an asset, so that both sides agree. */
export const facetOf = memoize(({ parts }: Asset): number => {
  const volumes = parts.volumes.filter((_, part) => !isVeneer(parts.traits[part]));
  const side = Math.cbrt(volumes.reduce((sum, volume) => sum + volume, 0) / Math.max(volumes.length, 1));
  const thickness = Math.min(...boundsSize(boundsOfParts(parts)));
  return Math.max(Math.min(0.3 * side, 0.85 * thickness), 0.15 * side, 0.08);
});

/** From -1 to 1 with a period of 1. Its corners make ridges, where a sine would make dunes. */
function zigzag(at: number): number {
  return 4 * Math.abs(at - Math.round(at)) - 1;
}

/** Noise from -1 to 1, with about one ridge to a unit. */
export function ridges(x: number, y: number, z: number, seed: number): number {
  const bend = zigzag(0.31 * x - 0.43 * y + 0.23 * z + 1.7 * seed);
  const one = zigzag(0.71 * x + 0.37 * y - 0.53 * z + 0.3 * bend + 0.37 * seed);
  const other = zigzag(-0.29 * x + 0.67 * y + 0.61 * z + 0.25 * one - 0.2 * bend + 0.59 * seed);
  return 0.5 * (one + other);
}

/** How a point of a break is moved. It depends on the place in the asset alone, which is why the two sides match. */
export function reliefAt(point: Vec3, { relief, fibrous }: Fracture, facet: number, grain: Vec3): Vec3 {
  const [x, y, z] = scale(point, 1 / facet);
  const along = (axis: number): number =>
    relief[axis] *
    facet *
    (0.8 * ridges(x / 4, y / 4, z / 4, axis) + 0.5 * ridges(0.8 * x, 0.8 * y, 0.8 * z, axis + 3));
  const shift: Vec3 = [along(0), along(1), along(2)];
  if (!fibrous) return shift;
  const [u, v, w] = addScaled([x, y, z], grain, (-0.95 * dot(point, grain)) / facet);
  return addScaled(shift, grain, 1.5 * facet * ridges(2.3 * u, 2.3 * v, 2.3 * w, 7));
}
