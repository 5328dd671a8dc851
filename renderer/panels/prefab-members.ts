import { findObject, ownerOf, setFields, type Changes, type Level } from '../../core/authoring.ts';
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
