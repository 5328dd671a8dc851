import type { ReactNode } from 'react';
import { Slot } from './slot.tsx';
import { VIEWPORT_LAYERS } from './slots.ts';

export function Workspace(): ReactNode {
  return (
    <main className="viewport-area" aria-label="Viewport">
      <Slot name="viewport" members={VIEWPORT_LAYERS} />
    </main>
  );
}
