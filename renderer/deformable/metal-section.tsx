import type { ReactNode } from 'react';
import type { SectionProps } from '../panels/inspector/section-props.ts';
import { TOOL_CHOICES } from '../tools/tool-actions.ts';
import { ActionButton } from '../ui/button.tsx';
import { isDeformable, LAYER_ACTIONS, PASTE_PROPERTIES_ACTION } from './metal-actions.tsx';

export function MetalSection({ objects }: SectionProps): ReactNode {
  if (!objects.every(isDeformable)) return null;
  const tools = TOOL_CHOICES.filter(({ section }) => section === 'metal');
  return (
    <div className="technique-buttons" role="group" aria-label="Dents">
      {[...tools, ...LAYER_ACTIONS, PASTE_PROPERTIES_ACTION].map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
