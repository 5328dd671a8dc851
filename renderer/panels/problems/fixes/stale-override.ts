import { findObject, setFields } from '../../../../core/authoring.ts';
import { currentLevel } from '../../../state/document.ts';
import { asFields } from '../../fields/binding.ts';
import type { Fix } from '../fix.ts';

export const fixStaleOverride: Fix = ({ code, object, message }) => {
  const instance = code === 'stale-override' ? findObject(currentLevel(), object) : undefined;
  const stale = Object.keys(asFields(instance?.overrides)).find((id) => message.includes(JSON.stringify(id)));
  if (!instance || stale === undefined) return [];
  const overrides = { ...asFields(instance.overrides), [stale]: undefined };
  return [{ title: 'Remove the override', change: (level) => setFields(level, [instance.id], { overrides }) }];
};
