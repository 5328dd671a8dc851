import { footingsOn, neighboursOf } from '../../structure/footings.ts';
import type { Rules } from './rules.ts';

/** Cuts the bonds by which these objects stand on scenery that is gone. */
export function cutRazedFootings({ structure, queries, state }: Rules, objects: readonly number[]): void {
  for (const object of objects) {
    for (const other of neighboursOf(structure, object)) {
      if (!structure.assetOfObject(other).scenery || !queries.shapeOf(other).razed) continue;
      for (const bond of footingsOn(structure, object, other)) if (!structure.cut[bond]) state.cut(bond, 'unsupported');
    }
  }
}
