import {
  Bomb,
  CircleDot,
  Columns2,
  Crosshair,
  Footprints,
  Eraser,
  Flame,
  Grip,
  Hand,
  History,
  Pause,
  Play,
  Save,
  Snail,
  Square,
  StepForward,
  Camera,
  Video,
  VolumeX,
  Wrench,
  type LucideIcon,
} from 'lucide-react';
import type { EditorAction } from '../actions/action.ts';
import { chooseScript, saveScript } from '../files/script-files.ts';
import { saveScreenshot, saveVideo } from './capture.ts';
import { useSound } from './play-sound.ts';
import { pinVariant, unpinVariant, usePinned } from './pinned-variant.ts';
import { isAtRest, playSession } from './play-session.ts';
import { usePlay } from './play-state.ts';
import { keepTake } from './takes.ts';
import { WEAPONS } from './weapons.ts';

const SLOW_MOTION = 0.2;
const SPEEDS = [0.05, SLOW_MOTION, 0.5, 1, 2];

const WEAPON_ICONS: Readonly<Record<string, LucideIcon>> = {
  rifle: Crosshair,
  shotgun: Grip,
  grenade: Bomb,
  cannon: CircleDot,
  remove: Eraser,
  repair: Wrench,
  demolish: Flame,
  push: Hand,
};

const state = () => usePlay.getState();
const running = { menu: 'Play', section: 'run' } as const;
const timing = { menu: 'Play', section: 'time', mode: 'play' } as const;
const capturing = { menu: 'Play', section: 'capture' } as const;
const taking = { menu: 'Play', section: 'takes' } as const;

export const START: EditorAction = {
  ...running,
  id: 'play.start',
  title: 'Play',
  shortcut: 'F5',
  icon: Play,
  enabled: () => isAtRest(),
  run: () => playSession.start(),
};

export const STOP: EditorAction = {
  ...running,
  id: 'play.stop',
  title: 'Stop',
  shortcut: ['F5', 'Escape'],
  icon: Square,
  enabled: () => !isAtRest(),
  run: () => playSession.stop(),
};

export const WALK: EditorAction = {
  ...running,
  id: 'play.walk',
  title: 'Walk in first person',
  shortcut: 'V',
  icon: Footprints,
  checked: () => state().walking,
  run: () => playSession.toggleWalking(),
};

export const PIN: EditorAction = {
  ...running,
  id: 'play.pin',
  title: 'Pin as variant A, to compare',
  shortcut: 'Alt+P',
  icon: Columns2,
  enabled: () => state().status === 'stopped',
  checked: () => usePinned.getState().pinned !== undefined,
  run: () => (usePinned.getState().pinned ? unpinVariant() : pinVariant()),
};

export const PAUSE: EditorAction = {
  ...timing,
  id: 'play.pause',
  title: 'Pause',
  shortcut: 'P',
  icon: Pause,
  checked: () => state().paused,
  run: () => playSession.togglePause(),
};

export const STEP: EditorAction = {
  ...timing,
  id: 'play.step',
  title: 'Step one tick',
  shortcut: ['.', 'F7'],
  icon: StepForward,
  run: () => playSession.step(),
};

export const SLOW: EditorAction = {
  ...timing,
  id: 'play.slow',
  title: 'Slow motion',
  shortcut: 'T',
  icon: Snail,
  checked: () => state().speed < 1,
  run: () => usePlay.setState({ speed: state().speed < 1 ? 1 : SLOW_MOTION }),
};

export const REPLAY: EditorAction = {
  ...taking,
  id: 'play.replay',
  title: 'Replay take',
  shortcut: 'Shift+F5',
  icon: History,
  enabled: () => state().status === 'stopped' && state().take !== undefined,
  run: () => playSession.start(state().take),
};

export const SAVE_TAKE: EditorAction = {
  ...taking,
  id: 'play.saveTake',
  title: 'Save take as script…',
  icon: Save,
  enabled: () => state().status === 'playing' || state().take !== undefined,
  run: async () => saveScript((await playSession.currentTake())!),
};

export const SCREENSHOT: EditorAction = {
  ...capturing,
  id: 'play.screenshot',
  title: 'Save screenshot…',
  shortcut: 'F9',
  icon: Camera,
  run: saveScreenshot,
};

export const VIDEO: EditorAction = {
  ...capturing,
  id: 'play.video',
  title: 'Save video of take…',
  icon: Video,
  enabled: () => state().status === 'playing' || state().take !== undefined,
  run: saveVideo,
};

export const MUTE: EditorAction = {
  ...capturing,
  id: 'play.mute',
  title: 'Mute',
  shortcut: 'Alt+M',
  icon: VolumeX,
  checked: () => useSound.getState().muted,
  run: () => useSound.setState(({ muted }) => ({ muted: !muted })),
};

export const WEAPON_ACTIONS: readonly EditorAction[] = WEAPONS.map(({ id, title }, index) => ({
  menu: 'Play',
  section: 'weapons',
  mode: 'play',
  id: `play.weapon.${id}`,
  title,
  shortcut: String(index + 1),
  icon: WEAPON_ICONS[id],
  checked: () => state().weapon === id,
  run: () => usePlay.setState({ weapon: id }),
}));

export const PLAY_ACTIONS: readonly EditorAction[] = [
  START,
  STOP,
  WALK,
  PIN,
  PAUSE,
  STEP,
  SLOW,
  ...SPEEDS.map((speed) => ({
    ...timing,
    id: `play.speed.${speed}`,
    title: `Speed ${speed} ×`,
    submenu: 'Speed',
    checked: () => state().speed === speed,
    run: () => usePlay.setState({ speed }),
  })),
  ...WEAPON_ACTIONS,
  REPLAY,
  SAVE_TAKE,
  {
    ...taking,
    id: 'play.script',
    title: 'Play a script…',
    enabled: () => state().status === 'stopped',
    run: () => chooseScript().then((chosen) => chosen && playSession.start(keepTake(chosen.script, chosen.name))),
  },
  SCREENSHOT,
  VIDEO,
  MUTE,
];
