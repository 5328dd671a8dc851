import type { ReactNode } from 'react';
import { runAction } from '../actions/action.ts';
import { ActionButton, Button, ButtonGroup } from '../ui/button.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { PAUSE, PIN, REPLAY, SLOW, START, STEP, STOP, WALK } from './play-actions.ts';
import { isAtRest } from './play-session.ts';
import { usePlay } from './play-state.ts';
import './play.css';

/** As many buttons before Play as after it, so that it is in the middle of the window. */
export function PlayControls(): ReactNode {
  const action = usePlay(isAtRest) ? START : STOP;
  return (
    <ButtonGroup label="Play controls">
      <ActionButton action={PIN} />
      <ActionButton action={REPLAY} />
      <ActionButton action={WALK} />
      <Tooltip text={action.title} shortcut="F5">
        <Button variant="primary" className="play-button" icon={action.icon} onClick={() => runAction(action)}>
          {action.title}
        </Button>
      </Tooltip>
      <ActionButton action={PAUSE} />
      <ActionButton action={STEP} />
      <ActionButton action={SLOW} />
    </ButtonGroup>
  );
}
