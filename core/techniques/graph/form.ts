import { boundsSize } from '../../geometry/bounds.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { shatterConvexes } from '../../geometry/shatter.ts';
import { clamp } from '../../geometry/vector.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import type { SceneReader } from '../behaviour.ts';
import { cutInto, type Form } from '../form.ts';
import { isRoof } from './roof/data.ts';
import { roofRemains } from './roof/remains.ts';
import { pooledRubble } from './rubble-pool.ts';

/** A live cut makes a piece for about each this many metres across the shard, within these bounds. */
export const CUT_STEP = 0.035;
const FEWEST_CUT = 4;
const MOST_CUT = 20;

export function graphForm({ structure }: SceneReader): Form {
  return {
    remains({ part, blow, impact, random }) {
      const asset = structure.assetOf(part);
      const row = structure.rowOf(part);
      if (isRoof(asset)) return roofRemains(asset, row, impact, random);
      if (blow.cause !== 'shot') return pooledRubble(asset.parts, row, random);
      const across = Math.max(...boundsSize(structure.boxOf(part)));
      const count = clamp(
        Math.round((across + cubeRoot(structure.volumeOf(part))) / 2 / CUT_STEP),
        FEWEST_CUT,
        MOST_CUT,
      );
      return cutInto(shatterConvexes(hullsOfPart(asset, row), impact, count, random));
    },
  };
}
