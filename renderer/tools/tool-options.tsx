import type { ReactNode } from 'react';
import { resolveLevel, type Level } from '../../core/authoring.ts';
import { useDocument } from '../state/document.ts';
import { Select, type Option } from '../ui/select.tsx';
import { ToolSetting } from './tool-setting.tsx';
import { settingsFor, useToolSettings } from './tool-settings.ts';

type NumberSetting = 'wallHeight' | 'wallThickness' | 'slabThickness' | 'anchorDepth' | 'weldStrength';

function Setting({ name, label, unit = 'm' }: { name: NumberSetting; label: string; unit?: string }): ReactNode {
  const value = useToolSettings((settings) => settings[name]);
  const onChange = (next: number): void => void useToolSettings.setState({ [name]: next });
  return <ToolSetting {...{ label, unit, value, onChange }} step={0.05} />;
}

export function useSettledLevel(): Level {
  return useDocument(({ steps, stepIndex }) => steps[stepIndex].level);
}

export function materialsOf(level: Level): Option[] {
  return [...resolveLevel(level).materials.keys()].map((value) => ({ value, title: value }));
}

export function WallOptions(): ReactNode {
  const level = useSettledLevel();
  const type = settingsFor(level, useToolSettings()).wallType;
  const options = [{ value: 'wall', title: 'tiled' }, { value: 'sandbags', title: 'sandbags' }, ...materialsOf(level)];
  const choose = (wallType: string): void => {
    const usualSize =
      wallType === 'sandbags' ? { wallHeight: 1, wallThickness: 0.5 } : { wallHeight: 3, wallThickness: 0.3 };
    useToolSettings.setState({ wallType, ...((wallType === 'sandbags' || type === 'sandbags') && usualSize) });
  };
  return (
    <>
      <Select label="Wall type" value={type} options={options} onChange={choose} />
      <Setting name="wallHeight" label="Height" />
      <Setting name="wallThickness" label="Thickness" />
    </>
  );
}

export function SlabOptions(): ReactNode {
  const level = useSettledLevel();
  const material = settingsFor(level, useToolSettings()).slabMaterial;
  const choose = (slabMaterial: string): void => void useToolSettings.setState({ slabMaterial });
  return (
    <>
      <Select label="Slab material" value={material} options={materialsOf(level)} onChange={choose} />
      <Setting name="slabThickness" label="Thickness" />
    </>
  );
}

export function AnchorOptions(): ReactNode {
  return <Setting name="anchorDepth" label="Depth" />;
}

export function WeldOptions(): ReactNode {
  return <Setting name="weldStrength" label="Strength" unit="×" />;
}
