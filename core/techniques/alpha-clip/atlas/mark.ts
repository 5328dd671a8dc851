import type { Convex } from '../../../geometry/convex.ts';
import type { Atlas } from '../data.ts';
import { findTexels } from './texel-finder.ts';
import type { TexelMap } from './texel-map.ts';

export const MOST_CANDIDATES = 0x1_0000;

/**
 * Blobs come in order of priority, and each joins the list of every texel that it reaches, until one holds all of it.
 * Texels with the same list share it. While lists grow they run backwards: each entry names the one before.
 */
class RimLists {
  /** For each texel of the map, its latest entry. The first entries are the chunks alone, by id. */
  readonly lists: Uint32Array;
  /** For each of those: whether its last blob holds all of it. */
  readonly held: Uint8Array;
  readonly chunks: number[];
  readonly earlier: number[];
  private readonly later: number[];

  constructor(texels: number, blobs: number) {
    this.lists = new Uint32Array(texels);
    this.held = new Uint8Array(texels);
    this.chunks = Array.from({ length: blobs + 1 }, (_, id) => id);
    this.earlier = this.chunks.map(() => 0);
    this.later = this.chunks.map(() => 0);
  }

  add(id: number, found: Uint32Array): void {
    const { lists, held, chunks, later } = this;
    for (let at = 0; at < found.length; at++) {
      const i = found[at] >> 1;
      const list = lists[i];
      held[i] = found[at] & 1;
      if (list && chunks[later[list]] !== id) this.extend(list, id);
      lists[i] = list ? later[list] : id;
    }
  }

  private extend(list: number, id: number): void {
    this.later[list] = this.chunks.push(id) - 1;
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
  const { size, texels } = map;
  const ids = new Uint16Array(size * size);
  findTexels(map, blobs, { tolerance, as: 'points' }, (id, found) => {
    for (let at = 0; at < found.length; at++) ids[texels[found[at] >> 1]] = id;
  });
  return pad(ids, map);
}

/** Lists the blobs that share each texel, so that a shader can find the exact edge of a hole by testing their planes. */
export function markRims(
  map: TexelMap,
  blobs: readonly Convex[],
  tolerance: number,
): Pick<Atlas, 'rims' | 'candidates'> {
  const growing = new RimLists(map.texels.length, blobs.length);
  findTexels(map, blobs, { tolerance, as: 'balls' }, (id, found) => growing.add(id, found));
  const { lists, held, chunks, earlier } = growing;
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
