import type { Mesh } from '../../geometry/mesh/mesh.ts';
import { distance, vectorAt } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';

export interface Edges {
  /** Two vertices for each edge. */
  readonly ends: Uint32Array;
  /** At rest. */
  readonly lengths: Float64Array;
}

/** Each edge once. Remembered, as every object of an asset asks. */
export const edgesOf = memoize(({ positions, indices }: Mesh): Edges => {
  const seen = new Set<number>();
  const ends: number[] = [];
  const lengths: number[] = [];
  indices.forEach((a, corner) => {
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const key = Math.min(a, b) * positions.length + Math.max(a, b);
    if (a === b || seen.has(key)) return;
    seen.add(key);
    ends.push(a, b);
    lengths.push(distance(vectorAt(positions, a), vectorAt(positions, b)));
  });
  return { ends: new Uint32Array(ends), lengths: new Float64Array(lengths) };
});
