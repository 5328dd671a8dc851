import type { ReactNode } from 'react';
import { Slot } from './slot.tsx';
import { TOOLBAR_LEFT, TOOLBAR_MIDDLE, TOOLBAR_RIGHT } from './slots.ts';

export function Toolbar(): ReactNode {
  return (
    <header className="toolbar" aria-label="Toolbar">
      {[TOOLBAR_LEFT, TOOLBAR_MIDDLE, TOOLBAR_RIGHT].map((members, index) => (
        <div key={index} className="toolbar-third">
          <Slot name="toolbar" members={members} />
        </div>
      ))}
    </header>
  );
}
