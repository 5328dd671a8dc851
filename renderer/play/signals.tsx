import { Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { triggerHolds } from '../../core/authoring.ts';
import type { Action, BakedScene, Script } from '../../core/index.ts';
import type { EditorAction } from '../actions/action.ts';
import { ActionButton } from '../ui/button.tsx';
import { playSession } from './play-session.ts';
import { usePlay } from './play-state.ts';

/** The rest are in the menu. */
const MOST_BUTTONS = 4;

function chargesOf(scene: BakedScene | undefined): { id: string; delay: number; signal?: string }[] {
  const charges = scene?.entities.filter(({ kind }) => kind === 'charge') ?? [];
  return charges.map(({ id, fields }) => ({
    id,
    delay: Number(fields.delay),
    signal: (fields.signal as string) || undefined,
  }));
}

/** When the charges go off, for those that wait for no signal or for one that the take sends. */
export function chargeTimes(scene: BakedScene | undefined, actions: Script['actions']): { id: string; at: number }[] {
  const sent = new Map<string | undefined, number>([[undefined, 0]]);
  const triggers = scene?.entities.filter(({ kind }) => kind === 'trigger') ?? [];
  const signalsOf = (action: Action): string[] => {
    if (action.type !== 'visit') return action.type === 'signal' ? [action.signal] : [];
    return triggers.filter((each) => triggerHolds(each, action.point)).map(({ fields }) => String(fields.signal));
  };
  for (const action of actions.toSorted((a, b) => a.at - b.at))
    for (const signal of signalsOf(action)) if (!sent.has(signal)) sent.set(signal, action.at);
  return chargesOf(scene).flatMap(({ id, delay, signal }) =>
    sent.has(signal) ? { id, at: sent.get(signal)! + delay } : [],
  );
}

/** One for each signal that a charge of the running level waits for. */
export function signalActions(): EditorAction[] {
  const signals = new Set(chargesOf(usePlay.getState().scene).flatMap(({ signal }) => signal ?? []));
  return [...signals].map((signal) => ({
    menu: 'Play',
    submenu: 'Send signal',
    section: 'signals',
    mode: 'play',
    id: `play.signal.${signal}`,
    title: signal,
    icon: Zap,
    run: () => playSession.signal(signal),
  }));
}

export function SignalButtons(): ReactNode {
  const actions = signalActions().slice(0, MOST_BUTTONS);
  if (actions.length === 0) return null;
  return (
    <div className="floating row play-signals" role="group" aria-label="Send signal">
      <span className="muted">Send</span>
      {actions.map((action) => (
        <ActionButton key={action.id} action={action} labelled />
      ))}
    </div>
  );
}
