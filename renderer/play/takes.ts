import type { Script } from '../../core/index.ts';
import { usePlay, type Take } from './play-state.ts';

/** Adds a script to the list and chooses it. None is ever replaced. */
export function keepTake(script: Script, source: string, hash?: string): Take {
  const { takes } = usePlay.getState();
  const take = { ...script, title: `Take ${takes.length + 1}: ${source}`, hash };
  usePlay.setState({ take, takes: [...takes, take] });
  return take;
}
