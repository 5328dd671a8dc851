import type { Structure } from '../../structure/structure.ts';

/** One finding for each model. */
export function strayBlobs({ scene }: Structure): { object: string; message: string }[] {
  const parents = new Set(scene.entities.filter(({ kind }) => kind === 'blob').map(({ parent }) => parent));
  return scene.objects
    .filter(({ id, asset }) => parents.has(id) && scene.assets[asset].technique !== 'alpha-clip')
    .map(({ id }) => ({
      object: id,
      message: 'its blobs mark nothing, as its "technique" is not "alpha-clip". Change that, or delete them.',
    }));
}
