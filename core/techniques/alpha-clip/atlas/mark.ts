import { boundsOfPoints, grow } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import type { Atlas } from '../data.ts';
import type { TexelMap } from './texel-map.ts';

const MOST_CANDIDATES = 0x1_0000;

/** Copies the planes that pass through a box into `crossing`, and gives their length; -1 where one shuts the box out. */
// prettier-ignore
function crossingPlanes(planes: Float64Array, boxes: Float64Array, box: number, crossing: Float64Array): number {
  const at = 6 * box;
  const x = (boxes[at] + boxes[at + 3]) / 2, y = (boxes[at + 1] + boxes[at + 4]) / 2, z = (boxes[at + 2] + boxes[at + 5]) / 2;
  const halfX = x - boxes[at], halfY = y - boxes[at + 1], halfZ = z - boxes[at + 2];
  let count = 0;
  for (let i = 0; i < planes.length; i += 4) {
    const nx = planes[i], ny = planes[i + 1], nz = planes[i + 2];
    const height = nx * x + ny * y + nz * z - planes[i + 3];
    const reach = Math.abs(nx) * halfX + Math.abs(ny) * halfY + Math.abs(nz) * halfZ;
    if (height > reach) return -1;
    if (height < -reach) continue;
    crossing[count++] = nx;
    crossing[count++] = ny;
    crossing[count++] = nz;
    crossing[count++] = planes[i + 3];
  }
  return count;
}

/** Calls `visit` for each run that the blob may reach, with the planes that pass through it. */
function visitRuns(
  map: TexelMap,
  blob: Convex,
  tolerance: number,
  visit: (start: number, end: number, planes: Float64Array, length: number) => void,
): void {
  const planes = new Float64Array(blob.planes);
  for (let at = 3; at < planes.length; at += 4) planes[at] += tolerance;
  const crossing = new Float64Array(planes.length);
  for (const run of map.runs.overlapping(grow(boundsOfPoints(blob.vertices), tolerance))) {
    const length = crossingPlanes(planes, map.runBoxes, run, crossing);
    if (length >= 0) visit(map.runStarts[run], map.runStarts[run + 1], crossing, length);
  }
}

function pad(values: Uint16Array, { padding }: TexelMap): Uint16Array {
  for (let at = 0; at < padding.length; at += 2) values[padding[at]] = values[padding[at + 1]];
  return values;
}

/** For each texel, one more than the index of the first blob that holds its point, to within `tolerance`. */
export function markIds(map: TexelMap, blobs: readonly Convex[], tolerance: number): Uint16Array {
  const { texels, balls } = map;
  const ids = new Uint16Array(map.size * map.size);
  let id = 0;
  // prettier-ignore
  const mark = (start: number, end: number, planes: Float64Array, length: number): void => {
    for (let i = start; i < end; i++) {
      if (ids[texels[i]]) continue;
      const x = balls[4 * i], y = balls[4 * i + 1], z = balls[4 * i + 2];
      let at = 0;
      while (at < length && planes[at] * x + planes[at + 1] * y + planes[at + 2] * z <= planes[at + 3]) at += 4;
      if (at === length) ids[texels[i]] = id;
    }
  };
  for (const blob of blobs) {
    id++;
    visitRuns(map, blob, tolerance, mark);
  }
  return pad(ids, map);
}

/**
 * Lists the blobs that share each texel, so that a shader can find the exact edge of a hole by testing their planes.
 * Blobs are taken last to first, each put in front of a texel's list; texels with the same list share its entries.
 */
export function markRims(
  map: TexelMap,
  blobs: readonly Convex[],
  tolerance: number,
): Pick<Atlas, 'rims' | 'candidates'> {
  const { texels, balls } = map;
  const rims = new Uint16Array(map.size * map.size);
  /** For a texel with no list, the id of the blob that holds all of it. */
  const holders = new Uint16Array(rims.length);
  const candidates = [0, 0];
  const lastEntries = new Uint16Array(blobs.length + 1);
  const successors = new Uint16Array(MOST_CANDIDATES);
  let id = 0;
  const add = (chunk: number, next: number): number =>
    candidates.length < 2 * MOST_CANDIDATES ? candidates.push(chunk, next) / 2 - 1 : 0;
  const alone = (chunk: number): number => chunk && (lastEntries[chunk] ||= add(chunk, 0));
  const before = (next: number): number => {
    if (!next) return alone(id);
    if (candidates[2 * successors[next]] !== id) successors[next] = add(id, next);
    return successors[next];
  };
  // prettier-ignore
  const mark = (start: number, end: number, planes: Float64Array, length: number): void => {
    for (let i = start; i < end; i++) {
      const x = balls[4 * i], y = balls[4 * i + 1], z = balls[4 * i + 2], radius = balls[4 * i + 3];
      let height = -Infinity;
      for (let at = 0; at < length && height <= radius; at += 4) {
        const over = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
        if (over > height) height = over;
      }
      if (height > radius) continue;
      const texel = texels[i];
      if (height < -radius) holders[texel] = id;
      rims[texel] = height < -radius ? 0 : before(rims[texel] || alone(holders[texel]));
    }
  };
  for (id = blobs.length; id > 0; id--) visitRuns(map, blobs[id - 1], tolerance, mark);
  // Once entries run out, lists are cut short; the plain ids are then the safer guide.
  if (candidates.length >= 2 * MOST_CANDIDATES) return { rims: rims.fill(0), candidates: new Uint16Array(2) };
  return { rims: pad(rims, map), candidates: new Uint16Array(candidates) };
}
