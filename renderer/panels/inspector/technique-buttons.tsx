import type { ReactNode } from 'react';
import { TECHNIQUE_ACTIONS } from '../../actions/techniques.ts';
import { ActionButton } from '../../ui/button.tsx';
import type { SectionProps } from './section-props.ts';

export function TechniqueButtons({ objects }: SectionProps): ReactNode {
  if (!objects.every(({ kind }) => kind === 'model')) return null;
  return (
    <div className="technique-buttons" role="group" aria-label="How it breaks">
      {TECHNIQUE_ACTIONS.map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
