import { BUILT_IN_MATERIALS, type Level } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { nameOf } from '../../../state/object-name.ts';
import { useOverlays } from '../../../state/preferences.ts';
import { titleOf } from '../../fields/shape.ts';
import { changeOrOverride } from '../../prefab-members.ts';
import { bakedAssetOf } from '../baked-asset.ts';
import type { Fix, Remedy } from '../fix.ts';

const STRONGER = ['reinforced-concrete', 'steel'];

function strengthOf(id: string): number {
  return bakedAssetOf(id)?.asset.materials[0]?.tension ?? Infinity;
}

export const fixOverstressed: Fix = ({ code, object, other }) => {
  if (code !== 'overstressed' || object === undefined) return [];
  // A bond is as strong as its weaker side, so that one is tried first, and then both.
  const sides = (other === undefined ? [object] : [object, other]).sort((a, b) => strengthOf(a) - strengthOf(b));
  const remedies = STRONGER.flatMap((material) => {
    const weak = sides.filter((id) => strengthOf(id) < BUILT_IN_MATERIALS.get(material)!.tension);
    return weak.map((_, last): Remedy => {
      const ids = weak.slice(0, last + 1);
      const whose = ids.length > 1 ? ' for both' : ids[0] === object ? '' : ` for ${nameOf(currentLevel(), ids[0])}`;
      const change = (level: Level): Level =>
        ids.reduce((before, id) => changeOrOverride(before, id, { material }), level);
      return { title: `Use ${titleOf(material).toLowerCase()}${whose}`, aim: 'material', change };
    });
  });
  return [{ title: 'Show stress', run: () => useOverlays.setState({ stress: true }) }, ...remedies];
};
