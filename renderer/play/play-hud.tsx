import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAction } from '../actions/action.ts';
import { SchemaForm } from '../panels/fields/schema-form.tsx';
import { Button } from '../ui/button.tsx';
import { Popover } from '../ui/popover.tsx';
import { WEAPON_ACTIONS } from './play-actions.ts';
import { usePlay, useReadout, useWeaponSettings } from './play-state.ts';
import { findWeapon, WEAPONS } from './weapons.ts';
import './play.css';

export function PlayHud(): ReactNode {
  const { status, paused, speed } = usePlay();
  if (status === 'stopped') return null;
  const banner = status === 'starting' ? 'Starting…' : paused ? 'Paused' : speed !== 1 && `${speed} × speed`;
  return (
    <div className="play-hud">
      {banner && <output className="floating play-banner">{banner}</output>}
      {status === 'playing' && <ReadoutPanel />}
      {status === 'playing' && <WeaponBar />}
    </div>
  );
}

function ReadoutPanel(): ReactNode {
  const { seconds, stepMs, bodies, drawCalls } = useReadout();
  return (
    <dl className="floating play-readout" aria-label="Readout">
      <dt>Time</dt>
      <dd>{seconds.toFixed(2)} s</dd>
      <dt>Step</dt>
      <dd>{stepMs.toFixed(2)} ms</dd>
      <dt>Bodies</dt>
      <dd>{bodies}</dd>
      <dt>Draw calls</dt>
      <dd>{drawCalls}</dd>
    </dl>
  );
}

function WeaponBar(): ReactNode {
  const weapon = findWeapon(usePlay((state) => state.weapon));
  const settings = useWeaponSettings((all) => all[weapon.id]) ?? {};
  const label = `${weapon.title} settings`;
  const hasSettings = Object.keys(weapon.settings.shape).length > 0;
  return (
    <div className="floating play-weapons" role="group" aria-label="Play tools">
      {WEAPON_ACTIONS.map((action, index) => (
        <Button
          key={action.id}
          variant="quiet"
          className="weapon"
          icon={action.icon}
          aria-pressed={WEAPONS[index] === weapon}
          onClick={() => runAction(action)}
        >
          {action.title}
          <kbd aria-hidden>{index + 1}</kbd>
        </Button>
      ))}
      <Popover
        side="top"
        label={label}
        trigger={
          <Button
            variant="quiet"
            className="icon"
            icon={SlidersHorizontal}
            aria-label={label}
            title={label}
            disabled={!hasSettings}
          />
        }
      >
        <strong>{weapon.title}</strong>
        <SchemaForm
          schema={weapon.settings}
          value={settings}
          onChange={(value) => useWeaponSettings.setState({ [weapon.id]: value })}
        />
      </Popover>
    </div>
  );
}
