import type { BakedScene } from '../../core/authoring.ts';

/** A scene on its way to another thread, with gaps for the assets that the other side has. */
export interface SceneDelivery extends Omit<BakedScene, 'assets'> {
  readonly assets: readonly (BakedScene['assets'][number] | undefined)[];
}

export type KnownAssets = Pick<BakedScene, 'assets' | 'assetKeys'>;

export function withoutKnownAssets(scene: BakedScene, knownKeys: readonly string[]): SceneDelivery {
  const known = new Set(knownKeys);
  return {
    ...scene,
    assets: scene.assets.map((asset, index) => (known.has(scene.assetKeys[index]) ? undefined : asset)),
  };
}

export function withKnownAssets(delivery: SceneDelivery, known: KnownAssets | undefined): BakedScene {
  const byKey = new Map(known?.assetKeys.map((key, index) => [key, known.assets[index]]));
  return { ...delivery, assets: delivery.assets.map((asset, index) => asset ?? byKey.get(delivery.assetKeys[index])!) };
}
