import type { ReactNode } from 'react';
import { ToolSetting } from '../../tools/tool-setting.tsx';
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
      <ToolSetting
        label="Impulse"
        unit="N·s"
        value={settings[cause]}
        min={0}
        max={1e6}
        step={5}
        onChange={setImpulse}
      />
    </>
  );
}

export function PinOptions(): ReactNode {
  const value = useMetalTools(({ pinRadius }) => pinRadius);
  const onChange = (pinRadius: number): void => void useMetalTools.setState({ pinRadius });
  return (
    <ToolSetting label="Brush radius" caption="Radius" min={0.005} max={100} step={0.02} {...{ value, onChange }} />
  );
}
