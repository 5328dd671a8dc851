import { mixSeed, Random } from '../../../geometry/random.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import { HEAP_CELL } from '../../../structure/heap-field.ts';
import type { State } from '../../state/state.ts';
import type { Spills } from './spills.ts';

/**
 * Spills parts that broke before the view was watching. The damage record does not say where their rubble flew, but it
 * does say which heaps their object gave to, so each is strewn round one of those cells.
 */
export function strew({ structure, heaps }: State, spills: Spills, parts: readonly number[]): void {
  if (parts.length === 0) return;
  const places = new Map<number, Vec3[]>();
  for (const { x, z, base, depth, strata } of heaps.field.cells()) {
    for (let at = 0; at < strata.length; at += 2) {
      if (!places.has(strata[at])) places.set(strata[at], []);
      places.get(strata[at])!.push([x * HEAP_CELL, base + depth, z * HEAP_CELL]);
    }
  }
  for (const part of parts) {
    const own = places.get(structure.objectOf[part]);
    spills.addStrewn(part, own?.[new Random(mixSeed(part)).integer(0, own.length - 1)] ?? structure.centroidOf(part));
  }
}
