import { Clapperboard } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { Script } from '../../core/index.ts';
import { useBake } from '../state/bake.ts';
import { ActionButton, ButtonGroup } from '../ui/button.tsx';
import { EmptyState } from '../ui/empty-state.tsx';
import { Slider } from '../ui/slider.tsx';
import { PAUSE, REPLAY, SAVE_TAKE, SCREENSHOT, STEP, VIDEO } from './play-actions.ts';
import { currentTake, scrubTo } from './play-run.ts';
import { usePlay, useReadout } from './play-state.ts';
import { chargeTimes } from './signals.tsx';
import './play.css';

/** Actions closer together than one such share of the take have one mark. */
const MARK_PLACES = 400;
const SCRUB_STEP_SECONDS = 1 / 60;

/** While playing, it is fetched again with each half second that the take grows, and at each pause. */
function useActions(length: number): Script['actions'] {
  const { status, paused, take } = usePlay();
  const [actions, setActions] = useState<Script['actions']>([]);
  const halves = Math.floor(2 * length);
  useEffect(() => {
    // A run that ends meanwhile has no take to give, and changes `status`.
    currentTake().then(
      (script) => setActions(script?.actions ?? []),
      () => {},
    );
  }, [status, paused, take, halves]);
  return actions;
}

export function Timeline(): ReactNode {
  const { status, take } = usePlay();
  const readout = useReadout();
  const [dragged, setDragged] = useState<number>();
  const { seconds, length } = status === 'playing' ? readout : { seconds: 0, length: take?.seconds ?? 0 };
  const actions = useActions(length);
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
  if (status === 'stopped' && !take) {
    return (
      <EmptyState icon={Clapperboard} title="No take yet">
        Press F5. Every run is recorded, to scrub through, save as a script and replay after you change the level.
      </EmptyState>
    );
  }

  const scrub = (time: number): void => {
    setDragged(time);
    scrubTo(time);
  };
  return (
    <div className="timeline">
      <div className="row">
        <ButtonGroup label="Time">
          {[REPLAY, PAUSE, STEP].map((action) => (
            <ActionButton key={action.id} action={action} />
          ))}
        </ButtonGroup>
        <span>
          {seconds.toFixed(2)} / {length.toFixed(2)} s
        </span>
        <span className="grow faint clipped">{actions.length === 1 ? '1 action' : `${actions.length} actions`}</span>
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
          max={Math.max(length, SCRUB_STEP_SECONDS)}
          step={SCRUB_STEP_SECONDS}
          value={dragged ?? seconds}
          onChange={scrub}
        />
      </div>
    </div>
  );
}
