import type { Random } from '../../../geometry/random.ts';
import { shatterConvexes } from '../../../geometry/shatter.ts';
import type { Vec3 } from '../../../geometry/vector.ts';
import type { Asset } from '../../../structure/asset.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { Remains } from '../../form.ts';
import { Role } from '../kinds.ts';

const TILE_PIECES = 8;
const TIMBER_PIECES = 4;

/** A roof's parts are thin and aslant, so pre-cut rubble that is stretched to their boxes would look like boulders. */
export function roofRemains(asset: Asset, row: number, impact: Vec3, random: Random): Remains {
  const { roles, hullStarts } = asset.parts;
  const pieces = Math.max(
    roles[row] === Role.tile ? TILE_PIECES : TIMBER_PIECES,
    hullStarts[row + 1] - hullStarts[row],
  );
  return { pieces, cut: () => shatterConvexes(hullsOfPart(asset, row), impact, pieces, random) };
}
