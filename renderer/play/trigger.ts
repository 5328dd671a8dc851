import { add } from '../../core/authoring.ts';
import { useTool } from '../state/tool.ts';
import { isInPopup } from '../ui/popups.ts';
import { rig } from '../viewport/camera-rig.ts';
import { focusViewport, pixelOf, useViewport } from '../viewport/handle.ts';
import { usePlay, useWeaponSettings } from './play-state.ts';
import type { Trigger } from './recorded-world.ts';
import { isViewportKey, lockPointer } from './walking.ts';
import { findWeapon, WEAPONS } from './weapons.ts';

/** A click shorter than this fires once, whatever the weapon's rate. */
const HOLD_MS = 300;
/** How often a steady tool is aimed again. */
const STEADY_MS = 20;

/** Fires the chosen weapon at the cursor, or at the middle of the view: on foot, and with Enter. */
export function listenForTrigger(pull: (trigger: Trigger) => void, letGo: () => void, signal: AbortSignal): void {
  let cursor = { clientX: 0, clientY: 0 };
  let aimsAtCursor = true;
  /** While true, a click on foot takes the pointer and does not fire. */
  let mayLock = true;
  let repeat: ReturnType<typeof setTimeout> | undefined;

  function release(): void {
    clearTimeout(repeat);
    letGo();
  }

  function fire(isHeld: boolean): void {
    const { canvas } = useViewport.getState().viewport!;
    const { origin, direction } = rig.rayThrough(aimsAtCursor ? pixelOf(canvas, cursor) : rig.center);
    const atPinned = aimsAtCursor && cursor.clientX - canvas.getBoundingClientRect().left < rig.left;
    const { weapon, paused, speed } = usePlay.getState();
    const settings = findWeapon(weapon).settings.safeParse(useWeaponSettings.getState()[weapon] ?? {}).data ?? {};
    pull({ weapon, settings, from: origin, toward: add(origin, direction), atPinned });
    if (findWeapon(weapon).isSteady) repeat = setTimeout(() => fire(true), STEADY_MS);
    if (typeof settings.rate !== 'number' || paused) return;
    repeat = setTimeout(() => fire(true), Math.max(isHeld ? 0 : HOLD_MS, 1000 / settings.rate / speed));
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0 || event.altKey || event.target !== useViewport.getState().viewport?.canvas) return;
    const { walking } = usePlay.getState();
    if (walking && mayLock && !document.pointerLockElement) return void lockPointer().then((took) => (mayLock = took));
    cursor = event;
    begin(!walking);
  }

  function pressKey(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.repeat && isViewportKey(event)) begin(false);
  }

  /** A button that was clicked would keep Enter and Space. One that opens something gives them back when that closes. */
  function takeKeysBack({ detail, target }: MouseEvent): void {
    const button = detail > 0 && target instanceof Element && target.closest('button');
    if (button && !button.hasAttribute('aria-expanded') && !isInPopup(button)) focusViewport();
  }

  function begin(atCursor: boolean): void {
    aimsAtCursor = atCursor;
    release();
    fire(false);
  }

  const options = { signal, capture: true };
  addEventListener('pointerdown', press, options);
  addEventListener('click', takeKeysBack, options);
  addEventListener('keydown', pressKey, options);
  addEventListener('keyup', ({ key }) => key === 'Enter' && release(), options);
  addEventListener('pointerlockchange', () => (mayLock = true), options);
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

const WALKING_HINTS = [
  ['WASD', 'Walk'],
  ['Arrows', 'Turn'],
  ['Space', 'Jump'],
  ['C', 'Crouch'],
  ['Shift', 'Run'],
  ['Escape', 'Free the pointer'],
  ['V', 'Fly'],
] as const;

function showHints(): void {
  const { weapon, walking } = usePlay.getState();
  useTool.setState({
    hints: [
      ['Click', findWeapon(weapon).hint],
      ...(walking ? WALKING_HINTS : ([['V', 'Walk']] as const)),
      [`1–${WEAPONS.length}`, 'Tools'],
      ['P', 'Pause'],
      ['T', 'Slow motion'],
      ['F5', 'Stop'],
    ],
  });
}
