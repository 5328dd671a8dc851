import { GROUND, packBonds, type BondDraft } from './bonds.ts';
import type { BakedScene } from './scene.ts';

/** The number that each part of these objects has in a scene of them alone. The ground keeps its own. */
export function renumberParts({ assets, objects }: BakedScene, kept: readonly number[]): Map<number, number> {
  const places = new Map([[GROUND, GROUND]]);
  for (const object of kept) {
    const { asset, firstPart } = objects[object];
    for (let row = 0; row < assets[asset].parts.count; row++) places.set(firstPart + row, places.size - 1);
  }
  return places;
}

/** A scene of these objects alone, in this order. The bonds and the changes number parts as `renumberParts` does. */
export function excerptScene(
  scene: BakedScene,
  kept: readonly number[],
  bonds: readonly BondDraft[],
  changes: Pick<BakedScene, 'bedrock' | 'entities'> & Partial<BakedScene>,
): BakedScene {
  const used = [...new Set(kept.map((object) => scene.objects[object].asset))];
  const assetRows = new Map(used.map((asset, row) => [asset, row]));
  let partCount = 0;
  const objects = kept.map((index) => {
    const object = scene.objects[index];
    const firstPart = partCount;
    partCount += scene.assets[object.asset].parts.count;
    return like(object, { asset: assetRows.get(object.asset)!, firstPart });
  });
  return like(scene, {
    assets: used.map((asset) => scene.assets[asset]),
    assetKeys: used.map((asset) => scene.assetKeys[asset]),
    objects,
    partCount,
    outerBonds: like(scene.outerBonds, packBonds(bonds)),
    ...changes,
  });
}

/** Built key by key, as a loaded scene is. Code compiled for objects of another make would be thrown away at the first blast. */
export function like<Value extends object>(original: Value, changes: Partial<Value>): Value {
  return Object.fromEntries(Object.entries({ ...original, ...changes })) as Value;
}
