import type { BakedScene } from '../../../core/authoring.ts';
import { useBake } from '../../state/bake.ts';

/** The object's bake, and the ids of all the objects that share it. */
export function bakedAssetOf(
  id: string | undefined,
): { asset: BakedScene['assets'][number]; users: string[] } | undefined {
  const { scene } = useBake.getState();
  const index = scene?.objects.find((object) => object.id === id)?.asset;
  if (!scene || index === undefined) return undefined;
  return {
    asset: scene.assets[index],
    users: scene.objects.filter(({ asset }) => asset === index).map((user) => user.id),
  };
}
