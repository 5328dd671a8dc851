import { add, clamp, length, normalize, scale, UP, ZERO, type Vec3 } from '../../core/authoring.ts';
import { rememberedStore } from '../state/store.ts';
import { rig } from './camera-rig.ts';
import { pixelOf } from './handle.ts';
import { focusAt } from './picking.ts';

const RADIANS_PER_PIXEL = 0.006;
const LOOK_RADIANS_PER_PIXEL = 0.0035;
const PIXELS_PER_WHEEL_LINE = 33;
/** A scroll that pauses this long has ended. */
const SCROLL_PAUSE_MS = 200;

/** By position, so that they are the same keys on any layout. */
const FLY_KEYS: Readonly<Record<string, () => Vec3>> = {
  KeyW: () => rig.forward,
  KeyS: () => scale(rig.forward, -1),
  KeyD: () => rig.right,
  KeyA: () => scale(rig.right, -1),
  KeyE: () => UP,
  KeyQ: () => scale(UP, -1),
};

/** `trackpad` or `mouse` is the user's word on what scrolls. With neither, `fingers` is what the last scrolling showed. */
export const useNavigation = rememberedStore('navigation', {
  trackpad: false,
  mouse: false,
  fingers: false,
  flySpeed: 6,
});

/** What one click of a wheel adds to `wheelDelta`. */
const NOTCH = 120;

/** A page is not told what scrolls. But only fingers move both ways at once, and only a wheel goes in whole clicks. */
export function isTwoFingers(event: WheelEvent & { readonly wheelDelta?: number }, begins: boolean): boolean {
  const { trackpad, mouse, fingers } = useNavigation.getState();
  if (trackpad || mouse) return trackpad;
  const { deltaX, deltaY, deltaMode, wheelDelta } = event;
  const isNotch = deltaMode !== 0 || (!!wheelDelta && wheelDelta % NOTCH === 0);
  // Fingers that speed up pass through whole clicks too, but do not begin with one.
  const found = deltaX !== 0 && deltaY !== 0 ? true : fingers && !(begins && isNotch);
  if (found !== fingers) useNavigation.setState({ fingers: found });
  return found;
}

export function isCameraPress({ button, altKey }: PointerEvent): boolean {
  return button === 1 || button === 2 || (button === 0 && altKey);
}

function listenForFlying(isLooking: () => boolean, signal: AbortSignal): void {
  const held = new Set<string>();
  let haste = 1;
  let before: number | undefined;
  const fly = (now: number): void => {
    const heading = [...held].reduce((sum, code) => add(sum, FLY_KEYS[code]()), ZERO);
    const seconds = clamp((now - before!) / 1000, 0, 0.25);
    before = held.size && !signal.aborted ? now : undefined;
    if (before !== undefined) requestAnimationFrame(fly);
    if (isLooking() && length(heading) > 0)
      rig.move(scale(normalize(heading), seconds * haste * useNavigation.getState().flySpeed));
  };
  const onKey = (event: KeyboardEvent): void => {
    haste = event.shiftKey ? 4 : 1;
    if (event.type === 'keyup') return void held.delete(event.code);
    // A key still down when the button is let go must not turn into a shortcut.
    if (!Object.hasOwn(FLY_KEYS, event.code) || !(isLooking() || held.has(event.code))) return;
    event.preventDefault();
    held.add(event.code);
    if (before === undefined) fly((before = performance.now()));
  };
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, { signal, capture: true });
  addEventListener('blur', () => held.clear(), { signal });
}

/** Moves the camera by mouse, trackpad and keys. */
export function listenForNavigation(canvas: HTMLCanvasElement, signal: AbortSignal): void {
  let drag: { readonly way: 'orbit' | 'pan' | 'look'; readonly focus: Vec3; last: PointerEvent } | undefined;
  let scroll: { readonly focus: Vec3; readonly time: number } | undefined;

  const press = (event: PointerEvent): void => {
    if (!rig.enabled || !isCameraPress(event) || drag) return;
    const turns = event.button !== 2 ? 'orbit' : rig.outlook.orthographic ? 'pan' : 'look';
    const way = event.shiftKey && turns === 'orbit' ? 'pan' : turns;
    drag = { way, focus: focusAt(pixelOf(canvas, event)), last: event };
    canvas.setPointerCapture(event.pointerId);
  };
  const move = (event: PointerEvent): void => {
    if (!drag) return;
    const [x, y] = [event.clientX - drag.last.clientX, event.clientY - drag.last.clientY];
    drag.last = event;
    if (drag.way === 'pan') rig.pan(x, y, drag.focus);
    else if (drag.way === 'orbit') rig.orbit(-x * RADIANS_PER_PIXEL, -y * RADIANS_PER_PIXEL);
    else rig.orbit(-x * LOOK_RADIANS_PER_PIXEL, -y * LOOK_RADIANS_PER_PIXEL, rig.eye);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (!rig.enabled) return;
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const [x, y] = [event.deltaX * unit, event.deltaY * unit];
    const { flySpeed } = useNavigation.getState();
    const goesOn = scroll && event.timeStamp - scroll.time < SCROLL_PAUSE_MS;
    scroll = { focus: goesOn ? scroll!.focus : focusAt(pixelOf(canvas, event)), time: event.timeStamp };
    if (drag?.way === 'look') useNavigation.setState({ flySpeed: clamp(flySpeed * 1.002 ** -y, 0.2, 500) });
    // A pinch arrives as a small turn of the wheel with Ctrl held.
    else if (event.ctrlKey) rig.zoom(1.01 ** clamp(y, -20, 20), scroll.focus);
    else if (!isTwoFingers(event, !goesOn)) rig.zoom(1.0015 ** clamp(y, -400, 400), scroll.focus);
    else if (event.shiftKey) rig.pan(-x, -y, scroll.focus);
    else rig.orbit(x * LOOK_RADIANS_PER_PIXEL, y * LOOK_RADIANS_PER_PIXEL);
  };

  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('lostpointercapture', () => (drag = undefined), { signal });
  canvas.addEventListener('pointerup', () => (drag = undefined), { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  listenForFlying(() => drag?.way === 'look', signal);
}
