import { Volume2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { runAction } from '../actions/action.ts';
import { ActionButton, Button, ButtonGroup } from '../ui/button.tsx';
import { Tooltip } from '../ui/tooltip.tsx';
import { useSound } from './impact-sounds.ts';
import { MUTE, PAUSE, REPLAY, SLOW, START, STEP, STOP } from './play-actions.ts';
import { usePlay } from './play-state.ts';
import './play.css';

export function PlayControls(): ReactNode {
  const action = usePlay(({ status }) => (status === 'stopped' ? START : STOP));
  const muted = useSound((state) => state.muted);
  return (
    <ButtonGroup label="Play controls">
      <ActionButton action={REPLAY} />
      <Tooltip text={action.title} shortcut="F5">
        <Button variant="primary" className="play-button" icon={action.icon} onClick={() => runAction(action)}>
          {action.title}
        </Button>
      </Tooltip>
      <ActionButton action={PAUSE} />
      <ActionButton action={STEP} />
      <ActionButton action={SLOW} />
      <ActionButton action={muted ? MUTE : { ...MUTE, icon: Volume2 }} />
    </ButtonGroup>
  );
}
