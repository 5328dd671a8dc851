import { Clapperboard } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Script } from '../../core/index.ts';
import { useBake } from '../state/bake.ts';
import { ActionButton, ButtonGroup } from '../ui/button.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { counted } from '../ui/number-text.ts';
import { Select } from '../ui/select.tsx';
import { Slider } from '../ui/slider.tsx';
import { PAUSE, REPLAY, SAVE_TAKE, SCREENSHOT, STEP, VIDEO } from './play-actions.ts';
import { playSession } from './play-session.ts';
import { usePlay, useReadout } from './play-state.ts';
import { chargeTimes } from './signals.tsx';
import './play.css';

/** Actions closer together than one such share of the take have one mark. */
const MARK_PLACES = 400;
const SCRUB_STEP_SECONDS = 1 / 60;

const NO_ACTIONS: Script['actions'] = [];

/** Newest first. */
function TakeList(): ReactNode {
  const { status, takes, take } = usePlay();
  const isRecording = useReadout(({ isWatching }) => status === 'playing' && !isWatching);
  return (
    <Select
      label="Take"
      placeholder={isRecording ? 'Recording a new take' : 'Choose a take'}
      value={isRecording ? undefined : take?.title}
      options={takes.map(({ title }) => ({ value: title, title })).toReversed()}
      disabled={isRecording}
      onChange={(title) => playSession.choose(takes.find((each) => each.title === title)!)}
    />
  );
}

export function Timeline(): ReactNode {
  const { status, take, takes } = usePlay();
  const readout = useReadout();
  const [dragged, setDragged] = useState<number>();
  const { seconds, length, actions, hash } =
    status === 'playing' || status === 'stopping'
      ? readout
      : { seconds: 0, length: take?.seconds ?? 0, actions: take?.actions ?? NO_ACTIONS, hash: take?.hash };
  const scene = useBake((state) => state.scene);
  const moments = useMemo(
    () => [
      ...actions.map(({ type, at }) => ({ name: type, at, isCharge: false })),
      ...chargeTimes(scene, actions).map(({ id, at }) => ({ name: id, at, isCharge: true })),
    ],
    [actions, scene],
  );
  const marks = [
    ...new Map(
      moments.filter(({ at }) => at < length).map((mark) => [Math.round((mark.at / length) * MARK_PLACES), mark]),
    ),
  ];
  if (status === 'stopped' && takes.length === 0) {
    return (
      <EmptyState icon={Clapperboard} title="No take yet">
        Press F5. Every run is recorded, to scrub through, save as a script and replay after you change the level.
      </EmptyState>
    );
  }

  const scrub = (time: number): void => {
    setDragged(time);
    playSession.scrubTo(time);
  };
  return (
    <div className="timeline">
      <div className="row">
        <ButtonGroup label="Time">
          {[REPLAY, PAUSE, STEP].map((action) => (
            <ActionButton key={action.id} action={action} />
          ))}
        </ButtonGroup>
        <TakeList />
        <span className="timeline-clock">
          {seconds.toFixed(2)} / {length.toFixed(2)} s
        </span>
        <span className="grow faint clipped">{counted(actions.length, 'action')}</span>
        {hash && (
          <span
            className="timeline-hash faint clipped"
            title="Sums up all damage. Equal hashes mean equal worlds, here and in spall play."
          >
            Hash <code>{hash}</code>
          </span>
        )}
        <ButtonGroup label="Keep">
          {[SAVE_TAKE, SCREENSHOT, VIDEO].map((action) => (
            <ActionButton key={action.id} action={action} />
          ))}
        </ButtonGroup>
      </div>
      <div className="timeline-marks" aria-hidden>
        {marks.map(([place, { name, at, isCharge }]) => (
          <span
            key={place}
            className={isCharge ? 'charge' : undefined}
            title={`${name} at ${at.toFixed(2)} s`}
            style={{ left: `${(100 * place) / MARK_PLACES}%` }}
          />
        ))}
      </div>
      <div className="row" onPointerUp={() => setDragged(undefined)} onKeyUp={() => setDragged(undefined)}>
        <Slider
          label="Time in the take"
          disabled={status === 'stopped' && !take}
          max={Math.max(length, SCRUB_STEP_SECONDS)}
          step={SCRUB_STEP_SECONDS}
          value={dragged ?? seconds}
          onChange={scrub}
        />
      </div>
    </div>
  );
}
