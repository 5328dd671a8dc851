import { add } from '../../core/authoring.ts';
import { useTool } from '../state/tool.ts';
import { useViewport } from '../viewport/handle.ts';
import { usePlay, useWeaponSettings } from './play-state.ts';
import type { Trigger } from './recorded-world.ts';
import { findWeapon, WEAPONS } from './weapons.ts';

/** A click shorter than this fires once, whatever the weapon's rate. */
const HOLD_MS = 300;

/** Fires the chosen weapon at the cursor, or at the middle of the view while the pointer is locked. */
export function listenForTrigger(pull: (trigger: Trigger) => void, signal: AbortSignal): void {
  let cursor = { clientX: 0, clientY: 0 };
  let repeat: ReturnType<typeof setTimeout> | undefined;
  const release = () => clearTimeout(repeat);

  function fire(isHeld: boolean): void {
    const viewport = useViewport.getState().viewport!;
    const { left, top, width, height } = viewport.canvas.getBoundingClientRect();
    const middle = { clientX: left + width / 2, clientY: top + height / 2 };
    const { origin, direction } = viewport.rayAt(document.pointerLockElement ? middle : cursor);
    const { weapon, paused, speed } = usePlay.getState();
    const settings = findWeapon(weapon).settings.safeParse(useWeaponSettings.getState()[weapon] ?? {}).data ?? {};
    pull({ weapon, settings, from: origin, toward: add(origin, direction) });
    if (typeof settings.rate !== 'number' || paused) return;
    repeat = setTimeout(() => fire(true), Math.max(isHeld ? 0 : HOLD_MS, 1000 / settings.rate / speed));
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0 || event.altKey || event.target !== useViewport.getState().viewport?.canvas) return;
    cursor = event;
    release();
    fire(false);
  }

  const options = { signal, capture: true };
  addEventListener('pointerdown', press, options);
  addEventListener('pointermove', (event) => (cursor = event), options);
  for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, release, { signal });

  const editingHints = useTool.getState().hints;
  showHints();
  const unsubscribe = usePlay.subscribe(showHints);
  signal.addEventListener('abort', () => {
    release();
    unsubscribe();
    useTool.setState({ hints: editingHints });
  });
}

function showHints(): void {
  useTool.setState({
    hints: [
      ['Click', findWeapon(usePlay.getState().weapon).hint],
      [`1–${WEAPONS.length}`, 'Tools'],
      ['P', 'Pause'],
      ['T', 'Slow motion'],
      ['F5', 'Stop'],
    ],
  });
}
