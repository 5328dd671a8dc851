import { beginGesture, commitGesture, edit, updateGesture, type Change } from '../../state/document.ts';
import type { Scrub } from '../../ui/number-field.tsx';

let phase: 'idle' | 'held' | 'moving' = 'idle';

/** Makes one undo step of all the `editField` calls of a drag. */
export const levelScrub: Scrub = {
  begin() {
    phase = 'held';
  },
  end() {
    phase = 'idle';
    commitGesture();
  },
};

export function editField(label: string, change: Change): void {
  if (phase === 'idle') return edit(label, change);
  if (phase === 'held') beginGesture(label);
  phase = 'moving';
  updateGesture(change);
}
