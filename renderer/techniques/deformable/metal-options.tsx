import type { ReactNode } from 'react';
import { NumberField } from '../../ui/number-field.tsx';
import { Select } from '../../ui/select.tsx';
import { useMetalTools } from './metal-settings.ts';

const CAUSES = [
  { value: 'shot', title: 'Shot' },
  { value: 'impact', title: 'Blunt hit' },
];

export function TestHitOptions(): ReactNode {
  const settings = useMetalTools();
  const { cause } = settings;
  const choose = (value: string): void => void useMetalTools.setState({ cause: value as typeof cause });
  const setImpulse = (value: number): void => void useMetalTools.setState({ [cause]: value });
  return (
    <>
      <Select label="Sort of hit" value={cause} options={CAUSES} onChange={choose} />
      <div className="tool-setting">
        <span className="muted">Impulse</span>
        <NumberField
          label="Impulse"
          unit="N·s"
          value={settings[cause]}
          min={0}
          max={1e6}
          step={5}
          onChange={setImpulse}
        />
      </div>
    </>
  );
}

export function PinOptions(): ReactNode {
  const radius = useMetalTools(({ pinRadius }) => pinRadius);
  const setRadius = (pinRadius: number): void => void useMetalTools.setState({ pinRadius });
  return (
    <div className="tool-setting">
      <span className="muted">Radius</span>
      <NumberField
        label="Brush radius"
        unit="m"
        value={radius}
        min={0.005}
        max={100}
        step={0.02}
        onChange={setRadius}
      />
    </div>
  );
}
