import { cubeRoot } from '../../geometry/portable-math.ts';
import { shatterConvexes } from '../../geometry/shatter.ts';
import { clamp, vectorAt } from '../../geometry/vector.ts';
import { hullsOfPart } from '../../structure/parts.ts';
import type { SceneReader } from '../behaviour.ts';
import { cutInto, WHOLE, type Form } from '../form.ts';
import { pooledRubble } from './rubble-pool.ts';

/** A shard smaller across than this, in metres, is rubble as it is. */
const SMALL_SHARD = 0.08;
/** A live cut makes a piece for about each this many metres across the shard, within these bounds. */
const CUT_STEP = 0.035;
const FEWEST_CUT = 4;
const MOST_CUT = 20;

export function graphForm({ structure }: SceneReader): Form {
  return {
    remains({ part, blow, impact, random }) {
      const asset = structure.assetOf(part);
      const row = structure.rowOf(part);
      const box = structure.boxOf(part);
      const volume = structure.volumeOf(part);
      const across = Math.max(...box.max.map((high, axis) => high - box.min[axis]));
      if (blow.cause === 'shot') {
        const count = clamp(Math.round((across + cubeRoot(volume)) / 2 / CUT_STEP), FEWEST_CUT, MOST_CUT);
        return cutInto(shatterConvexes(hullsOfPart(asset, row), impact, count, random));
      }
      return across < SMALL_SHARD
        ? WHOLE
        : cutInto(pooledRubble(box, vectorAt(asset.parts.centroids, row), volume, random));
    },
  };
}
