import { findObject, ownerOf, type Level } from '../../core/authoring.ts';
import { useBake } from './bake.ts';

/** What the editor calls an object: its name, or its id where that is absent or blank. */
export function objectName({ id, name }: { readonly id: string; readonly name?: unknown }): string {
  return (typeof name === 'string' && name.trim()) || id;
}

/** By id, which may be that of a prefab's object: that is named after its instance. */
export function nameOf(level: Level, id: string): string {
  const owner = ownerOf(level, id);
  if (!owner || findObject(level, id)) return owner ? objectName(owner) : id;
  const member = useBake.getState().members.find((each) => each.id === id);
  return `${objectName(owner)} / ${objectName({ id: id.slice(owner.id.length + 1), name: member?.name })}`;
}
