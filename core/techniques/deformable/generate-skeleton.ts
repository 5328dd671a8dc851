import { boundsOfPoints } from '../../geometry/bounds.ts';
import { longestSide, triangleCross, type Mesh } from '../../geometry/mesh/mesh.ts';
import { clamp, length } from '../../geometry/vector.ts';

/** Metres: about the width of the dent that a shot leaves in sheet steel. */
const IDEAL_SPACING = 0.085;
const FEWEST_VERTICES = 150;
const USUAL_MOST_VERTICES = 1500;
const MOST_VERTICES = 5000;
/** An even scatter of points one spacing apart has about this many in a square of that side. */
const DENSITY = 1.15;
const RELAXATIONS = 3;

/** `wanted`, or what suits the surface, within what the solver handles quickly. */
export function skeletonSpacing(area: number, longest: number, wanted?: number): number {
  const spacingFor = (vertices: number): number =>
    Math.max(Math.sqrt((DENSITY * area) / vertices), (8 * longest) / vertices);
  if (wanted !== undefined) return clamp(wanted, spacingFor(MOST_VERTICES), longest / 2);
  return clamp(IDEAL_SPACING, spacingFor(USUAL_MOST_VERTICES), spacingFor(FEWEST_VERTICES));
}

export function meshSpacing(mesh: Mesh, wanted?: number): number {
  let area = 0;
  for (let triangle = 0; triangle < mesh.indices.length / 3; triangle++)
    area += length(triangleCross(mesh, triangle)) / 2;
  return skeletonSpacing(area, longestSide(boundsOfPoints(mesh.positions)), wanted);
}

/**
 * Scatters vertices evenly over a surface whose edges are shorter than `spacing`, and joins those whose regions
 * meet. Regions reach through space, so both faces of a thin wall and parts that touch share one skeleton.
 */
export function generateSkeleton(surface: Mesh, spacing: number): Mesh {
  const { positions } = surface;
  const count = positions.length / 3;
  // Scattered at random they end up a little farther apart than the least distance.
  const least = 0.8 * spacing;
  let sites: number[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    if (nearestSite(sites, positions, at, least) < 0) sites.push(positions[at], positions[at + 1], positions[at + 2]);
    if (sites.length > 6 * MOST_VERTICES) return generateSkeleton(surface, 1.5 * spacing);
  }

  const owners = new Int32Array(count);
  for (let pass = 0; pass < RELAXATIONS; pass++) {
    for (let vertex = 0; vertex < count; vertex++) owners[vertex] = nearestSite(sites, positions, 3 * vertex, Infinity);
    sites = regionMiddles(positions, owners, sites.length / 3);
  }
  return { positions: new Float32Array(sites), indices: joinRegions(surface.indices.map((vertex) => owners[vertex])) };
}

function nearestSite(sites: readonly number[], positions: Float32Array, at: number, within: number): number {
  // prettier-ignore
  const x = positions[at], y = positions[at + 1], z = positions[at + 2];
  let nearest = -1;
  let least = within * within;
  for (let i = 0; i < sites.length; i += 3) {
    // prettier-ignore
    const dx = sites[i] - x, dy = sites[i + 1] - y, dz = sites[i + 2] - z;
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared >= least) continue;
    least = squared;
    nearest = i / 3;
  }
  return nearest;
}

/** Drops regions that have emptied, and renumbers `owners` to match. */
function regionMiddles(positions: Float32Array, owners: Int32Array, regions: number): number[] {
  const renumbered = new Int32Array(regions).fill(-1);
  const sums: number[] = [];
  const counts: number[] = [];
  owners.forEach((owner, vertex) => {
    if (renumbered[owner] < 0) {
      renumbered[owner] = counts.push(0) - 1;
      sums.push(0, 0, 0);
    }
    const region = (owners[vertex] = renumbered[owner]);
    counts[region]++;
    for (let axis = 0; axis < 3; axis++) sums[3 * region + axis] += positions[3 * vertex + axis];
  });
  return sums.map((sum, i) => sum / counts[Math.floor(i / 3)]);
}

/** From triangles whose corners are regions: first those that join three, then rods and points for what is left. */
function joinRegions(corners: Uint32Array): Uint32Array {
  const covered = new Set<number>();
  const keyOf = (a: number, b: number, c: number): number => (a * 0x10000 + b) * 0x10000 + c;
  const indices: number[] = [];
  for (const distinct of [3, 2, 1]) {
    for (let i = 0; i < corners.length; i += 3) {
      const low = Math.min(corners[i], corners[i + 1], corners[i + 2]);
      const high = Math.max(corners[i], corners[i + 1], corners[i + 2]);
      const between = corners[i] + corners[i + 1] + corners[i + 2] - low - high;
      const middle = between === low ? high : between;
      if (1 + Number(low < middle) + Number(middle < high) !== distinct || covered.has(keyOf(low, middle, high)))
        continue;
      indices.push(low, middle, high);
      covered.add(keyOf(low, middle, high));
      for (const a of [low, middle, high]) for (const b of [low, middle, high]) if (a <= b) covered.add(keyOf(a, b, b));
    }
  }
  return new Uint32Array(indices);
}
