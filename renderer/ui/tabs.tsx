import { Tabs as Radix } from 'radix-ui';
import type { ComponentType, ReactNode } from 'react';
import { FaultBoundary } from './fault-boundary.tsx';

export interface Tab {
  readonly id: string;
  readonly title: string;
  readonly Content: ComponentType;
  /** Drawn after the title: a count, say. */
  readonly Badge?: ComponentType;
}

interface TabsProps {
  readonly label: string;
  readonly tabs: readonly Tab[];
  readonly value: string;
  /** At the far end of the row of tabs. */
  readonly extra?: ReactNode;
  onChange(id: string): void;
}

/** Only the open tab is mounted. */
export function Tabs({ label, tabs, value, extra, onChange }: TabsProps): ReactNode {
  const open = tabs.find((tab) => tab.id === value) ?? tabs[0];
  return (
    <Radix.Root className="panel" role="region" aria-label={label} value={open?.id}>
      <div className="panel-header tab-row">
        <Radix.List>
          {tabs.map(({ id, title, Badge }) => (
            <Radix.Trigger
              key={id}
              value={id}
              className="tab"
              onClick={() => onChange(id)}
              onFocus={(event) => event.target.matches(':focus-visible') && onChange(id)}
            >
              {title}
              {Badge && <Badge />}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {extra}
      </div>
      {open && (
        <Radix.Content key={open.id} value={open.id} className="panel-body" tabIndex={-1}>
          <FaultBoundary name="panel">
            <open.Content />
          </FaultBoundary>
        </Radix.Content>
      )}
    </Radix.Root>
  );
}
