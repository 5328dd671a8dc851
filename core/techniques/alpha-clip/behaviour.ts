import type { Behaviour, BehaviourHost } from '../behaviour.ts';
import { damageEntry, isConsumed } from './damage-entry.ts';

export function alphaClipBehaviour(host: BehaviourHost): Behaviour {
  const { structure } = host;
  return {
    acted(object, action, amount) {
      const entry = host.entryOf(object);
      if (action === 'repair' && (amount === 0 || !entry)) return;
      const consumed = structure.partsOf(object).map((part, row) => {
        if (structure.isBroken(part)) return isConsumed(entry, row);
        return action !== 'repair' && !structure.isUnbreakable(part);
      });
      host.setEntry(object, damageEntry(action !== 'repair', consumed));
    },
  };
}
