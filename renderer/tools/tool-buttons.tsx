import type { ReactNode } from 'react';
import { ActionButton, ButtonGroup } from '../ui/button.tsx';
import { TOOL_CHOICES } from './tool-actions.ts';

export function ToolButtons(): ReactNode {
  return [...new Set(TOOL_CHOICES.map(({ section }) => section))].map((section) => (
    <ButtonGroup key={section} label={`${section} tools`}>
      {TOOL_CHOICES.filter((action) => action.section === section).map((action) => (
        <ActionButton key={action.id} action={action} />
      ))}
    </ButtonGroup>
  ));
}
