import { boundsSize } from '../../geometry/bounds.ts';
import { conjugate, rotate } from '../../geometry/pose.ts';
import { assetBounds } from '../../structure/asset-trees.ts';
import { bearingArea } from '../../structure/mass.ts';
import { isGlass } from '../../structure/materials.ts';
import type { Behaviour, BehaviourHost } from '../behaviour.ts';
import { collapseBlow } from '../collapse-blow.ts';
import type { GraphData } from './kinds.ts';
import { paneAround } from './model/panes.ts';
import { isRoof } from './roof/data.ts';
import { joltTiles } from './roof/jolts.ts';
import { Sagging } from './roof/sagging.ts';

/**
 * A bonded shard shares a bullet with those round it, over this many m². So a default shot bores about 7 cm of brick
 * or 4 cm of concrete, however finely the wall is cut.
 */
export const BULLET_SPREAD = 0.5;
/** Glass no thicker than this, in metres, and no tougher than this, in J/m³, is a pane: it shatters as a whole. */
const PANE_THICKNESS = 0.05;
const PANE_TOUGHNESS = 5000;

export function graphBehaviour(host: BehaviourHost<GraphData>): Behaviour {
  const { structure } = host;
  let isShattering = false;
  const roofs = [...structure.scene.objects.keys()].filter((object) => isRoof(structure.assetOfObject(object)));
  const sagging = roofs.length > 0 ? new Sagging(host, roofs) : undefined;
  return {
    step: () => sagging?.step(),
    resume: () => sagging?.resume(),
    struck(part, blow) {
      if (isRoof(structure.assetOf(part))) joltTiles(host, part, blow);
      if (blow.cause !== 'shot' || structure.bondsOf(part).every((bond) => structure.cut[bond]))
        return host.damage(part, blow);
      const section = bearingArea(structure, part, rotate(conjugate(host.poseOf(part).rotation), blow.direction));
      host.damage(part, { ...blow, damage: blow.damage * Math.min(section / BULLET_SPREAD, 1) });
    },
    broken(part, blow) {
      if (isShattering || !isGlass(structure.materialOf(part))) return;
      if (structure.strengthOf(part) > PANE_TOUGHNESS * structure.volumeOf(part)) return;
      const asset = structure.assetOf(part);
      const isPane = asset.materials.length === 1 && Math.min(...boundsSize(assetBounds(asset))) <= PANE_THICKNESS;
      isShattering = true;
      for (const other of isPane
        ? structure.partsOf(structure.objectOf[part])
        : paneAround(structure, part, PANE_THICKNESS)) {
        if (!structure.isBroken(other))
          host.shatter(other, { ...collapseBlow(host, other, blow.speed / 4), direction: blow.direction });
      }
      isShattering = false;
    },
  };
}
