import { findObject, ownerOf, setFields, type Changes, type Level } from '../../core/authoring.ts';
import { useBake } from '../state/bake.ts';
import { asFields } from './fields/binding.ts';

function withoutEmpty(fields: Changes): Changes | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Changes an object of the level, or one that an instance placed (`instance/child`) by overriding it there. */
export function changeOrOverride(level: Level, id: string, changes: Changes): Level {
  const owner = ownerOf(level, id);
  if (!owner || findObject(level, id)) return setFields(level, [id], changes);
  const member = id.slice(owner.id.length + 1);
  const overrides = asFields(owner.overrides);
  const override = withoutEmpty({ ...asFields(overrides[member]), ...changes });
  return setFields(level, [owner.id], { overrides: withoutEmpty({ ...overrides, [member]: override }) });
}

/** For reading only: the level and, under their instances, its prefabs' objects with the overrides that it has now. */
export function withMembers(level: Level): Level {
  const members = useBake.getState().members.flatMap((member) => {
    const owner = ownerOf(level, member.id);
    return owner ? { ...member, ...asFields(asFields(owner.overrides)[member.id.slice(owner.id.length + 1)]) } : [];
  });
  return members.length > 0 ? { ...level, objects: [...level.objects, ...members] } : level;
}
