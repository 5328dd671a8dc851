import type { Mesh } from './mesh.ts';
import { nextCorner, type Topology } from './topology.ts';

/** Triangles that close every hole in a mesh, so that a ray can count its way out. They may cross it and each other. */
export function lidsOf({ positions }: Mesh, { corners, unpaired }: Topology): Mesh {
  const rims = unpaired.map((corner): Edge => [corners[nextCorner(corner)], corners[corner]]);
  return { positions, indices: Uint32Array.from(coverRims(rims)) };
}

export type Edge = readonly [from: number, to: number];

/**
 * Three vertices for each of the triangles that fill loops of edges, wound as those run. Every other corner of a loop is
 * cut off, round after round, which keeps most of them small.
 */
export function coverRims(edges: readonly Edge[]): number[] {
  const ways = new Map<number, number[]>();
  for (const [from, to] of edges) if (!ways.get(from)?.push(to)) ways.set(from, [to]);
  const indices: number[] = [];
  // As many edges leave a vertex as reach it, so a walk can only end where it began.
  for (const [start, onward] of ways) {
    while (onward.length > 0) {
      let rim = [start];
      for (let at = onward.pop()!; at !== start; at = ways.get(at)!.pop()!) rim.push(at);
      for (; rim.length > 2; rim = rim.filter((_, place) => place % 2 === 0)) {
        for (let i = 1; i < rim.length; i += 2) indices.push(rim[i - 1], rim[i], rim[(i + 1) % rim.length]);
      }
    }
  }
  return indices;
}
