import type { Asset } from '../structure/asset.ts';
import { jointEntities } from '../structure/joint-entities.ts';
import { ductilityOf } from '../structure/materials.ts';
import { Trait } from '../structure/parts.ts';
import type { BakedScene } from '../structure/scene.ts';
import { EXPORT_FACETS } from './techniques/list.ts';

/** Something that a level may have, and an export may lose. */
export type Feature =
  | 'surfaces'
  | 'breaks'
  | 'heaps'
  | 'stress'
  | 'reinforcement'
  | 'terrain'
  | 'props'
  | 'roofs'
  | 'panes'
  | 'rebar'
  | 'sand'
  | 'burning'
  | 'dents'
  | 'hinges'
  | 'weakHinges'
  | 'ropes'
  | 'charges'
  | 'triggers';

type Has = Partial<Record<Feature, boolean>>;

function assetFeatures(asset: Asset): Has {
  const { parts, materials, heightField, technique } = asset;
  const facet = EXPORT_FACETS.get(technique);
  const breaks = parts.strengths.some(Number.isFinite);
  return {
    surfaces: true,
    breaks,
    stress: parts.traits.some((traits) => traits & Trait.stressed),
    reinforcement: breaks && !facet?.cage && parts.count > 1 && materials.some((each) => ductilityOf(each) === 'hangs'),
    terrain: heightField !== undefined && materials.length === 0,
    ...facet?.features?.(asset),
  };
}

/** What an unbreakable object never shows. */
const INTACT: Has = {
  breaks: false,
  reinforcement: false,
  panes: false,
  rebar: false,
  sand: false,
  burning: false,
  dents: false,
};

/** For each feature that the level has, the ids of what has it. */
export function featuresOf(scene: BakedScene): Map<Feature, string[]> {
  const found = new Map<Feature, string[]>();
  const note = (id: string, has: Has): void => {
    for (const feature of Object.keys(has) as Feature[]) {
      if (has[feature] && !found.get(feature)?.push(id)) found.set(feature, [id]);
    }
  };
  const ofAssets = scene.assets.map(assetFeatures);
  for (const { id, asset, unbreakable, prop } of scene.objects) {
    const has = { ...ofAssets[asset], ...(unbreakable && INTACT) };
    note(id, {
      ...has,
      heaps: has.breaks && !has.burning && scene.settings.ruins,
      props: has.breaks && prop,
      stress: has.stress && !prop,
    });
  }
  for (const { id, kind, fields } of jointEntities(scene)) {
    const isHinge = kind === 'hinge';
    note(id, { hinges: isHinge, weakHinges: isHinge && fields.strength !== undefined, ropes: !isHinge });
  }
  for (const { id, kind } of scene.entities) note(id, { charges: kind === 'charge', triggers: kind === 'trigger' });
  return found;
}
