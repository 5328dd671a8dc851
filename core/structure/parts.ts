import { boundsOfPoints, packBounds, unite, type Bounds } from '../geometry/bounds.ts';
import type { Convex } from '../geometry/convex.ts';
import { measureConvexes } from '../geometry/measure.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import { hullAt, packHulls, type Hulls } from './hulls.ts';
import type { Material } from './materials.ts';

/** How a part takes its place in the support graph. Bits, to be combined. */
export const Trait = {
  /** Its bonds fail under stress. Other parts pass load on, but only damage cuts them. */
  stressed: 1,
  /** Hangs on parts of its own object, carries nothing, and breaks when the last of them goes. */
  cladding: 2,
  /** Bonds to other objects only as a bearing, from below. */
  stacked: 4,
  /** Never part of an island: it breaks off when it loses support. So that an intact one stands, it is never left without any. */
  crumbling: 8,
  /** Bonds to nothing: a rigid body from the start. */
  prop: 16,
  /** Cladding with only a frame behind it, such as a roof's tiles: it collides for itself, and can come loose whole. */
  sheathing: 32,
} as const;

/** Whether a part with these traits is cladding that lies on a solid, which collides in its place. */
export function isVeneer(traits: number): boolean {
  return (traits & (Trait.cladding | Trait.sheathing)) === Trait.cladding;
}

/** One row a part. */
export interface Parts {
  readonly count: number;
  /** One of the numbers in its technique's `roles`. */
  readonly roles: Uint8Array;
  readonly traits: Uint8Array;
  /** Index into the asset's materials. */
  readonly materials: Uint16Array;
  readonly volumes: Float64Array;
  readonly masses: Float64Array;
  /** The damage that breaks it, in joules; Infinity for none. */
  readonly strengths: Float64Array;
  /** x, y, z of the centre of mass. */
  readonly centroids: Float64Array;
  /** The mean of r rᵀ about the centroid, as xx, yy, zz, xy, xz, yz in m². Inertia follows from it and the mass. */
  readonly spreads: Float64Array;
  /** Min and max. */
  readonly bounds: Float64Array;
  /** Each part's first hull, and where the last one's end. */
  readonly hullStarts: Uint32Array;
}

export interface PartDraft {
  readonly role: number;
  readonly traits: number;
  readonly material: number;
  /** At least one, and not overlapping. */
  readonly hulls: readonly Convex[];
  /** These three default to what the hulls and the material give. */
  readonly volume?: number;
  readonly mass?: number;
  readonly strength?: number;
}

export function packParts(
  drafts: readonly PartDraft[],
  materials: readonly Material[],
): { parts: Parts; hulls: Hulls } {
  const count = drafts.length;
  const boxOf = (draft: PartDraft) => draft.hulls.map((hull) => boundsOfPoints(hull.vertices)).reduce(unite);
  const parts: Parts = {
    count,
    roles: new Uint8Array(count),
    traits: new Uint8Array(count),
    materials: new Uint16Array(count),
    volumes: new Float64Array(count),
    masses: new Float64Array(count),
    strengths: new Float64Array(count),
    centroids: new Float64Array(3 * count),
    spreads: new Float64Array(6 * count),
    bounds: packBounds(drafts.map(boxOf)),
    hullStarts: new Uint32Array(count + 1),
  };
  drafts.forEach((draft, part) => {
    const measured = measureConvexes(draft.hulls);
    const volume = draft.volume ?? measured.volume;
    const { density, toughness } = materials[draft.material];
    parts.roles[part] = draft.role;
    parts.traits[part] = draft.traits;
    parts.materials[part] = draft.material;
    parts.volumes[part] = volume;
    parts.masses[part] = draft.mass ?? density * volume;
    parts.strengths[part] = draft.strength ?? toughness * volume;
    parts.centroids.set(measured.centroid, 3 * part);
    parts.spreads.set(measured.spread, 6 * part);
    parts.hullStarts[part + 1] = parts.hullStarts[part] + draft.hulls.length;
  });
  return { parts, hulls: packHulls(drafts.flatMap((draft) => draft.hulls)) };
}

/** Remembered, because every piece of rubble asks. */
export const boundsOfParts = memoize((parts: Parts): Bounds => boundsOfPoints(parts.bounds));

/** Whether they are a frame under sheathing, whose members run every way, and not the pieces of one solid. */
export const isFramed = memoize(({ traits }: Parts): boolean => traits.some((each) => each & Trait.sheathing));

export function hullsOfPart({ parts, hulls }: { parts: Parts; hulls: Hulls }, part: number): Convex[] {
  const convexes: Convex[] = [];
  for (let hull = parts.hullStarts[part]; hull < parts.hullStarts[part + 1]; hull++) convexes.push(hullAt(hulls, hull));
  return convexes;
}

/** The least `heightOverConvex` of its hulls, without unpacking them. */
export function heightOverPart({ parts, hulls }: { parts: Parts; hulls: Hulls }, part: number, point: Vec3): number {
  const { planes, faceStarts } = hulls;
  let least = Infinity;
  for (let hull = parts.hullStarts[part]; hull < parts.hullStarts[part + 1]; hull++) {
    let height = -Infinity;
    for (let at = 4 * faceStarts[hull]; at < 4 * faceStarts[hull + 1]; at += 4) {
      const over = planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] - planes[at + 3];
      if (over > height) height = over;
    }
    least = Math.min(least, height);
  }
  return least;
}

/** How far along an axis each vertex of its hulls lies, without unpacking them. */
export function heightsAlong({ parts, hulls }: { parts: Parts; hulls: Hulls }, part: number, axis: Vec3): number[] {
  const { vertexStarts, vertices } = hulls;
  const heights: number[] = [];
  for (let at = 3 * vertexStarts[parts.hullStarts[part]]; at < 3 * vertexStarts[parts.hullStarts[part + 1]]; at += 3)
    heights.push(vertices[at] * axis[0] + vertices[at + 1] * axis[1] + vertices[at + 2] * axis[2]);
  return heights;
}
