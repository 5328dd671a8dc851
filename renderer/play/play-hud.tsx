import { SlidersHorizontal, Volume2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAction } from '../actions/action.ts';
import { levelName } from '../files/file-state.ts';
import { SchemaForm } from '../panels/fields/schema-form.tsx';
import { ActionButton, Button } from '../ui/button.tsx';
import { Popover } from '../ui/popover.tsx';
import { focusViewport } from '../viewport/handle.ts';
import { useSound } from './play-sound.ts';
import { usePinned } from './pinned-variant.ts';
import { MUTE, WEAPON_ACTIONS } from './play-actions.ts';
import { NO_READOUT, usePlay, useReadout, useWeaponSettings } from './play-state.ts';
import { SignalButtons } from './signals.tsx';
import { findWeapon, WEAPONS } from './weapons.ts';
import './play.css';

export function PlayHud(): ReactNode {
  const { status, paused, speed, walking } = usePlay();
  const pinned = usePinned((state) => state.pinned);
  if (status === 'stopped') return null;
  const banner = status === 'starting' ? 'Starting…' : paused ? 'Paused' : speed !== 1 && `${speed} × speed`;
  return (
    <div className={walking ? 'play-hud walking' : 'play-hud'}>
      {status === 'playing' && (
        <div className="play-panes">
          {pinned && <Pane title={`A: ${pinned.name}, pinned`} isPinned />}
          <Pane title={pinned && `B: ${levelName()}, now`} />
        </div>
      )}
      {banner && <output className="floating play-banner">{banner}</output>}
      {status === 'playing' && <SignalButtons />}
      {status === 'playing' && <WeaponBar />}
    </div>
  );
}

function Pane({ title, isPinned }: { title?: string; isPinned?: boolean }): ReactNode {
  const readout = useReadout();
  const { stepMs, bodies, drawCalls } = isPinned ? (readout.pinned ?? NO_READOUT) : readout;
  return (
    <div className="play-pane">
      <section className="floating play-readout" aria-label={title ?? 'Readout'}>
        {title && <strong className="clipped">{title}</strong>}
        <dl>
          <dt>Time</dt>
          <dd>{readout.seconds.toFixed(2)} s</dd>
          <dt>Step</dt>
          <dd>{stepMs.toFixed(2)} ms</dd>
          <dt>Bodies</dt>
          <dd>{bodies}</dd>
          <dt>Draw calls</dt>
          <dd>{drawCalls}</dd>
        </dl>
      </section>
    </div>
  );
}

function WeaponBar(): ReactNode {
  const weapon = findWeapon(usePlay((state) => state.weapon));
  const settings = useWeaponSettings((all) => all[weapon.id]) ?? {};
  const muted = useSound((state) => state.muted);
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
          title={action.title}
          aria-pressed={WEAPONS[index] === weapon}
          onClick={() => runAction(action)}
        >
          {action.title}
          <kbd aria-hidden>{index + 1}</kbd>
        </Button>
      ))}
      <Popover
        side="top"
        focusAfter={focusViewport}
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
      <ActionButton action={muted ? MUTE : { ...MUTE, icon: Volume2 }} />
    </div>
  );
}
