import { BUILT_IN_MATERIALS } from '../../../../core/authoring.ts';
import { edit } from '../../../state/document.ts';
import { useOverlays } from '../../../state/preferences.ts';
import { titleOf } from '../../fields/shape.ts';
import { changeOrOverride } from '../../prefab-members.ts';
import { bakedAssetOf } from '../baked-asset.ts';
import type { Fix } from '../fix.ts';

const STRONGER = ['reinforced-concrete', 'steel'];

export const fixOverstressed: Fix = ({ code, object }) => {
  if (code !== 'overstressed' || object === undefined) return [];
  const show = { title: 'Show stress', run: () => useOverlays.setState({ stress: true }) };
  const [now] = bakedAssetOf(object)?.asset.materials ?? [];
  const material = now && STRONGER.find((id) => BUILT_IN_MATERIALS.get(id)!.tension > now.tension);
  if (!material) return [show];
  const title = `Use ${titleOf(material).toLowerCase()}`;
  return [show, { title, run: () => edit(title, (level) => changeOrOverride(level, object, { material })) }];
};
