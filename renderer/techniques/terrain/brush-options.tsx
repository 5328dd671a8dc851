import type { ReactNode } from 'react';
import { ToolSetting } from '../../tools/tool-setting.tsx';
import { Segments } from '../../ui/segments.tsx';
import { BRUSHES, useBrush } from './brush-settings.ts';

export function BrushOptions(): ReactNode {
  const { effect, radius, strength } = useBrush();
  const choose = (chosen: string): void =>
    void useBrush.setState({ effect: BRUSHES.find(({ title }) => title === chosen)!.value });
  return (
    <>
      <Segments
        label="Brush"
        value={BRUSHES.find(({ value }) => value === effect)!.title}
        options={BRUSHES.map(({ title }) => title)}
        onChange={choose}
      />
      <ToolSetting
        label="Brush radius"
        caption="Radius"
        value={radius}
        min={0.1}
        step={0.5}
        onChange={(value) => void useBrush.setState({ radius: value })}
      />
      <ToolSetting
        label="Brush strength"
        caption="Strength"
        unit="%"
        value={Math.round(100 * strength)}
        min={1}
        max={100}
        step={5}
        onChange={(value) => void useBrush.setState({ strength: value / 100 })}
      />
    </>
  );
}
