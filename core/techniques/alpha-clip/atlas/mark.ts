import { boundsOfPoints, grow } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import type { Atlas } from '../data.ts';
import type { TexelMap } from './texel-map.ts';

export const MOST_CANDIDATES = 0x1_0000;
/** More than the depth of any tree of runs. */
const DEEPEST = 64;

/**
 * Walks the tree of runs with one blob. Each node hands its children only the planes that pass through its box, so
 * a run's texels meet two or three planes, and none where it lies wholly inside.
 */
abstract class Marker {
  protected readonly map: TexelMap;
  /** The planes in play at each depth, one stretch after another. */
  protected planes = new Float64Array(0);
  protected id = 0;
  /** For each node: nothing under it is left to mark. */
  private readonly finished: Uint8Array;
  private readonly box = new Float64Array(6);

  constructor(map: TexelMap) {
    this.map = map;
    this.finished = new Uint8Array(map.runs.links.length);
  }

  mark(id: number, blob: Convex, tolerance: number): void {
    const { min, max } = grow(boundsOfPoints(blob.vertices), tolerance);
    const count = blob.planes.length;
    if (this.planes.length < DEEPEST * count) this.planes = new Float64Array(DEEPEST * count);
    for (let at = 0; at < count; at++) this.planes[at] = blob.planes[at] + (at % 4 === 3 ? tolerance : 0);
    this.box.set([...min, ...max]);
    this.id = id;
    if (this.finished.length > 0) this.descend(0, 0, count);
  }

  /** The run's texels meet the planes from `first` to `end`. True where no later blob can change it. */
  protected abstract markRun(run: number, first: number, end: number): boolean;

  // prettier-ignore
  private descend(node: number, first: number, end: number): void {
    const { planes, box, finished } = this;
    const { boxes, links } = this.map.runs;
    const at = 6 * node;
    const x0 = boxes[at], y0 = boxes[at + 1], z0 = boxes[at + 2], x1 = boxes[at + 3], y1 = boxes[at + 4], z1 = boxes[at + 5];
    if (x0 > box[3] || y0 > box[4] || z0 > box[5] || x1 < box[0] || y1 < box[1] || z1 < box[2]) return;
    const x = (x0 + x1) / 2, y = (y0 + y1) / 2, z = (z0 + z1) / 2, halfX = x - x0, halfY = y - y0, halfZ = z - z0;
    let kept = end;
    for (let i = first; i < end; i += 4) {
      const nx = planes[i], ny = planes[i + 1], nz = planes[i + 2], d = planes[i + 3];
      const height = nx * x + ny * y + nz * z - d;
      const reach = Math.abs(nx) * halfX + Math.abs(ny) * halfY + Math.abs(nz) * halfZ;
      if (height > reach) return;
      planes[kept] = nx;
      planes[kept + 1] = ny;
      planes[kept + 2] = nz;
      planes[kept + 3] = d;
      kept += +(height >= -reach) << 2;
    }
    const second = links[node];
    if (second < 0) {
      if (this.markRun(~second, end, kept)) finished[node] = 1;
      return;
    }
    if (!finished[node + 1]) this.descend(node + 1, end, kept);
    if (!finished[second]) this.descend(second, end, kept);
    finished[node] = finished[node + 1] & finished[second];
  }
}

class IdMarker extends Marker {
  readonly ids = new Uint16Array(this.map.size * this.map.size);
  /** Each run's texels that have no id yet come first, and end here. */
  private readonly waiting = this.map.order.slice();
  private readonly ends = this.map.runStarts.slice(1);

  // prettier-ignore
  protected markRun(run: number, first: number, end: number): boolean {
    const { planes, ids, id, waiting } = this;
    const { texels, balls, runStarts } = this.map;
    const start = runStarts[run];
    let left = start;
    for (let slot = start, last = this.ends[run]; slot < last; slot++) {
      const i = waiting[slot];
      const x = balls[4 * i], y = balls[4 * i + 1], z = balls[4 * i + 2];
      // No branch depends on the answer: near a blob's edge the processor could only guess it.
      let inside = 1;
      for (let at = first; at < end; at += 4) inside &= +(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z <= planes[at + 3]);
      ids[texels[i]] = id & -inside;
      waiting[left] = i;
      left += 1 - inside;
    }
    this.ends[run] = left;
    return left === start;
  }
}

/**
 * Blobs come in order of priority, and each joins the list of every texel that it reaches, until one holds all of it.
 * Texels with the same list share it. While lists grow they run backwards: each entry names the one before.
 */
class RimMarker extends Marker {
  /** For each texel of the map, its latest entry. The first entries are the chunks alone, by id. */
  readonly lists = new Uint32Array(this.map.texels.length);
  /** For each of those: whether its last blob holds all of it. */
  readonly held = new Uint8Array(this.map.texels.length);
  readonly chunks: number[];
  readonly earlier: number[];
  private readonly later: number[];

  constructor(map: TexelMap, blobs: number) {
    super(map);
    this.chunks = Array.from({ length: blobs + 1 }, (_, id) => id);
    this.earlier = this.chunks.map(() => 0);
    this.later = this.chunks.map(() => 0);
  }

  // prettier-ignore
  protected markRun(run: number, first: number, end: number): boolean {
    const { planes, id, lists, held, chunks, later } = this;
    const { balls, runStarts } = this.map;
    let finished = true;
    for (let i = runStarts[run], last = runStarts[run + 1]; i < last; i++) {
      if (held[i]) continue;
      const x = balls[4 * i], y = balls[4 * i + 1], z = balls[4 * i + 2], radius = balls[4 * i + 3];
      let at = first, within = true;
      for (; at < end; at += 4) {
        const height = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
        if (height > radius) break;
        if (height > -radius) within = false;
      }
      if (at === end && within) held[i] = 1;
      else finished = false;
      if (at < end) continue;
      const list = lists[i];
      if (list && chunks[later[list]] !== id) this.extend(list);
      lists[i] = list ? later[list] : id;
    }
    return finished;
  }

  private extend(list: number): void {
    this.later[list] = this.chunks.push(this.id) - 1;
    this.earlier.push(list);
    this.later.push(0);
  }
}

function pad(values: Uint16Array, { padding }: TexelMap): Uint16Array {
  for (let at = 0; at < padding.length; at += 2) values[padding[at]] = values[padding[at + 1]];
  return values;
}

/** For each texel, one more than the index of the first blob that holds its point, to within `tolerance`. */
export function markIds(map: TexelMap, blobs: readonly Convex[], tolerance: number): Uint16Array {
  const marker = new IdMarker(map);
  blobs.forEach((blob, index) => marker.mark(index + 1, blob, tolerance));
  return pad(marker.ids, map);
}

/** Lists the blobs that share each texel, so that a shader can find the exact edge of a hole by testing their planes. */
export function markRims(
  map: TexelMap,
  blobs: readonly Convex[],
  tolerance: number,
): Pick<Atlas, 'rims' | 'candidates'> {
  const marker = new RimMarker(map, blobs.length);
  blobs.forEach((blob, index) => marker.mark(index + 1, blob, tolerance));
  const { lists, held, chunks, earlier } = marker;
  const candidates = [0, 0];
  const entries = new Map<number, number>();
  /** Writes a list out from its end, sharing tails. A texel whose list finds no room keeps its plain id. */
  const write = (list: number): number => {
    let next = 0;
    for (; list; list = earlier[list]) {
      const key = chunks[list] * MOST_CANDIDATES + next;
      if (!entries.has(key) && entries.size + 1 === MOST_CANDIDATES) return 0;
      if (!entries.has(key)) entries.set(key, candidates.push(chunks[list], next) / 2 - 1);
      next = entries.get(key)!;
    }
    return next;
  };
  const written = new Int32Array(chunks.length).fill(-1);
  const rims = new Uint16Array(map.size * map.size);
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    if (held[i] && !earlier[list]) continue;
    if (written[list] < 0) written[list] = write(list);
    rims[map.texels[i]] = written[list];
  }
  return { rims: pad(rims, map), candidates: new Uint16Array(candidates) };
}
