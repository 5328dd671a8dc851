import type { ReactNode } from 'react';
import { resolveLevel, ROOF_STYLES, USUAL_ROOM, type Level, type RoofStyle } from '../../../core/authoring.ts';
import { rememberedStore } from '../../state/store.ts';
import { Segments } from '../../ui/segments.tsx';
import { Select } from '../../ui/select.tsx';
import { materialsOf, useSettledLevel } from '../tool-options.tsx';
import { ToolSetting } from '../tool-setting.tsx';

export const useRoomSettings = rememberedStore('rooms', {
  ...USUAL_ROOM,
  roofStyle: 'gable' as RoofStyle,
  /** In degrees. */
  roofPitch: 35,
  stairsMaterial: 'wood',
  stairsWidth: 1,
});

const MATERIALS = ['wallMaterial', 'floorMaterial', 'stairsMaterial'] as const;

/** A material that this level lacks gives way to the default. */
export function roomSettingsFor(level: Level, settings = useRoomSettings.getState()): typeof settings {
  const lacking = MATERIALS.filter((name) => !resolveLevel(level).materials.has(settings[name]));
  return { ...settings, ...Object.fromEntries(lacking.map((name) => [name, useRoomSettings.getInitialState()[name]])) };
}

function Material({ name, label }: { name: (typeof MATERIALS)[number]; label: string }): ReactNode {
  const level = useSettledLevel();
  const value = roomSettingsFor(level, useRoomSettings())[name];
  const onChange = (next: string): void => void useRoomSettings.setState({ [name]: next });
  return <Select {...{ label, value, onChange }} options={materialsOf(level)} />;
}

interface AmountProps {
  readonly name: 'wallHeight' | 'wallThickness' | 'roofPitch' | 'stairsWidth';
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  readonly step?: number;
}

function Amount({ name, ...field }: AmountProps): ReactNode {
  const value = useRoomSettings((settings) => settings[name]);
  return (
    <ToolSetting step={0.05} {...field} value={value} onChange={(next) => useRoomSettings.setState({ [name]: next })} />
  );
}

export function RoomOptions(): ReactNode {
  return (
    <>
      <Material name="wallMaterial" label="Wall material" />
      <Amount name="wallHeight" label="Height" min={1.5} max={50} />
      <Amount name="wallThickness" label="Thickness" min={0.02} max={1.4} />
      <div className="tool-setting">
        <span className="muted">Floor</span>
        <Material name="floorMaterial" label="Floor material" />
      </div>
    </>
  );
}

export function RoofOptions(): ReactNode {
  const style = useRoomSettings((settings) => settings.roofStyle);
  const choose = (roofStyle: string): void => void useRoomSettings.setState({ roofStyle: roofStyle as RoofStyle });
  return (
    <>
      <Segments label="Roof style" options={ROOF_STYLES} value={style} onChange={choose} />
      {style !== 'flat' && <Amount name="roofPitch" label="Pitch" unit="°" min={10} max={70} step={1} />}
    </>
  );
}

export function StairsOptions(): ReactNode {
  return (
    <>
      <Material name="stairsMaterial" label="Stairs material" />
      <Amount name="stairsWidth" label="Width" min={0.7} max={20} />
    </>
  );
}
