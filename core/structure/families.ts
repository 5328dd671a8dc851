import { InputError } from '../input-error.ts';
import { memoize } from '../memoize.ts';
import type { BakedScene } from './scene.ts';

const familiesOf = memoize(({ objects, entities }: BakedScene) => {
  const children = new Map<string, string[]>([...objects, ...entities].map(({ id }) => [id, []]));
  for (const { id, parent } of [...objects, ...entities]) if (parent !== undefined) children.get(parent)?.push(id);
  return { children, indices: new Map(objects.map(({ id }, index) => [id, index])) };
});

/** Whether any object or entity has this id. */
function hasId(scene: BakedScene, id: string): boolean {
  return familiesOf(scene).children.has(id);
}

/** Gives the id back, or throws `InputError`. */
export function knownId(scene: BakedScene, id: string): string {
  if (!hasId(scene, id)) throw new InputError(`the level has no object "${id}". Check its id.`);
  return id;
}

/** The index of the object with this id; or, for a group or an instance, of every object that it holds. */
export function objectsUnder(scene: BakedScene, id: string): number[] {
  const { children, indices } = familiesOf(scene);
  const family = new Set([id]);
  for (const member of family) {
    if (!indices.has(id)) for (const child of children.get(member) ?? []) family.add(child);
  }
  return [...family].flatMap((member) => indices.get(member) ?? []);
}
