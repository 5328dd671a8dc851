import type { Structure } from '../../structure/structure.ts';
import { TECHNIQUES } from '../../techniques/list.ts';

/** One finding for each model with attachments, such as blobs, that belong to another technique than its own. */
export function strayBlobs({ scene }: Structure): { object: string; message: string }[] {
  const attached = TECHNIQUES.flatMap(({ name, kinds }) =>
    kinds.flatMap((kind) => (kind.attached ? { owner: name, kind: kind.name } : [])),
  );
  return attached.flatMap(({ owner, kind }) => {
    const parents = new Set(scene.entities.filter((entity) => entity.kind === kind).map(({ parent }) => parent));
    const message = `its ${kind}s mark nothing, as its "technique" is not "${owner}". Change that, or delete them.`;
    return scene.objects
      .filter(({ id, asset }) => parents.has(id) && scene.assets[asset].technique !== owner)
      .map(({ id }) => ({ object: id, message }));
  });
}
