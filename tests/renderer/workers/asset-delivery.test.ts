import { expect, test } from 'vitest';
import { BakeCache, bakeLevel, resolveLevel } from '../../../core/authoring.ts';
import { withKnownAssets, withoutKnownAssets } from '../../../renderer/workers/asset-delivery.ts';

test('only new assets cross to the page, which still ends with the whole scene', async () => {
  const cache = new BakeCache();
  const bake = async (...objects) => (await bakeLevel(resolveLevel({ spall: 1, objects }), { cache })).scene;
  const pillar = { id: 'p', kind: 'pillar', size: [0.3, 0.6, 0.3] };
  const shown = structuredClone(await bake(pillar));
  const next = await bake({ ...pillar, id: 'q', size: [0.3, 0.3, 0.3], position: [2, 0, 0] }, pillar);

  const delivery = structuredClone(withoutKnownAssets(next, shown.assetKeys));
  expect(delivery.assets.map(Boolean)).toEqual([true, false]);
  const received = withKnownAssets(delivery, shown);
  expect(received).toEqual(next);
  expect(received.assets[1]).toBe(shown.assets[0]);
});
