import type { Mesh } from './mesh.ts';
import { nextCorner, type Topology } from './topology.ts';

/**
 * Triangles that close every hole in a mesh, so that a ray can count its way out. They may cross it and each other.
 * Each hole is covered by cutting off every other corner of its rim, round after round, which keeps most of them small.
 */
export function lidsOf({ positions }: Mesh, { corners, unpaired }: Topology): Mesh {
  const ways = new Map<number, number[]>();
  for (const corner of unpaired) {
    const from = corners[nextCorner(corner)];
    if (!ways.get(from)?.push(corners[corner])) ways.set(from, [corners[corner]]);
  }
  const indices: number[] = [];
  // As many unpaired edges leave a vertex as reach it, so a walk can only end where it began.
  for (const [start, onward] of ways) {
    while (onward.length > 0) {
      let rim = [start];
      for (let at = onward.pop()!; at !== start; at = ways.get(at)!.pop()!) rim.push(at);
      for (; rim.length > 2; rim = rim.filter((_, place) => place % 2 === 0)) {
        for (let i = 1; i < rim.length; i += 2) indices.push(rim[i - 1], rim[i], rim[(i + 1) % rim.length]);
      }
    }
  }
  return { positions, indices: Uint32Array.from(indices) };
}
