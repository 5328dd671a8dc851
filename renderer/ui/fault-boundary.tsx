import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { attempt, causeOf, copyDetails } from '../state/notices.ts';
import { Button } from './button.tsx';
import { EmptyState } from './empty-state.tsx';

/** Keeps a fault in one part of the window from taking the rest, and the way to save, with it. */
export class FaultBoundary extends Component<{ name: string; children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (!error) return this.props.children;
    return (
      <EmptyState icon={TriangleAlert} title={`The ${this.props.name} stopped. The level is unharmed.`}>
        <p role="alert">{causeOf(error)}</p>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
        <Button onClick={() => attempt(() => copyDetails(error))}>Copy details</Button>
      </EmptyState>
    );
  }
}
