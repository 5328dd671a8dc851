import type { ComponentProps, ReactNode } from 'react';
import { NumberField } from '../ui/number-field.tsx';

/** A number among a tool's options. `caption` is shown where `label` would be too long. */
export function ToolSetting({
  caption,
  ...field
}: ComponentProps<typeof NumberField> & { caption?: string }): ReactNode {
  return (
    <div className="tool-setting">
      <span className="muted">{caption ?? field.label}</span>
      <NumberField unit="m" min={0.01} max={1000} {...field} />
    </div>
  );
}
