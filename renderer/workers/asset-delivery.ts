import { IMAGE_SLOTS, type BakedScene } from '../../core/authoring.ts';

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

const imagesIn = ({ materials }: BakedScene['assets'][number]) =>
  materials
    .flatMap(({ outerImages, innerImages }) => [outerImages, innerImages])
    .flatMap((images) => IMAGE_SLOTS.flatMap((slot) => images?.[slot] ?? []));

/** Each delivery brings its own copy of an image, and a level that is built wall by wall would keep them all. */
function shareImages(delivery: SceneDelivery, known: KnownAssets | undefined): void {
  const fresh = delivery.assets.flatMap((asset) => (asset ? imagesIn(asset) : []));
  const held = new Map(
    fresh.length > 0 ? known?.assets.flatMap(imagesIn).map((each) => [each.digest, each.bytes]) : [],
  );
  for (const image of fresh) Object.assign(image, { bytes: held.get(image.digest) ?? image.bytes });
}

export function withKnownAssets(delivery: SceneDelivery, known: KnownAssets | undefined): BakedScene {
  shareImages(delivery, known);
  const byKey = new Map(known?.assetKeys.map((key, index) => [key, known.assets[index]]));
  return { ...delivery, assets: delivery.assets.map((asset, index) => asset ?? byKey.get(delivery.assetKeys[index])!) };
}
