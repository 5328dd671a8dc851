import type { ReactNode } from 'react';
import type { SectionProps } from '../../panels/inspector/section-props.ts';
import { toolChoice } from '../../tools/tool.ts';
import { ActionButton } from '../../ui/button.tsx';
import { isDeformable, METAL_ACTIONS, METAL_TOOLS } from './metal-actions.tsx';

export function MetalSection({ objects }: SectionProps): ReactNode {
  if (!objects.every(isDeformable)) return null;
  return (
    <div className="technique-buttons" role="group" aria-label="Dents">
      {[...METAL_TOOLS.map(toolChoice), ...METAL_ACTIONS].map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
