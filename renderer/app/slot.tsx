import type { ComponentType, ReactNode } from 'react';
import { FaultBoundary } from '../ui/fault-boundary.tsx';

export function Slot({ name, members }: { name: string; members: readonly ComponentType[] }): ReactNode {
  return members.map((Member, index) => (
    <FaultBoundary key={index} name={name}>
      <Member />
    </FaultBoundary>
  ));
}
