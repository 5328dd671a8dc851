import { Euler, type PerspectiveCamera } from 'three';
import { add, clamp, rotate, scale, type BakedScene, type Vec3 } from '../../core/authoring.ts';
import type { WalkerInput } from '../../core/index.ts';
import { shortcutOfPress } from '../actions/keys.ts';
import { focusKeeps } from '../actions/shortcuts.ts';
import { useDialog } from '../state/dialog.ts';
import { rig } from '../viewport/camera-rig.ts';
import { focusViewport, useViewport } from '../viewport/handle.ts';
import { surfaceAlong } from '../viewport/picking.ts';
import { playThread } from './play-thread.ts';

const FIELD_OF_VIEW = 65;
const EYE_HEIGHT = 1.65;
/** In m/s. */
const SPEEDS = { walk: 3.5, run: 6.5, crouch: 1.6 };
const RADIANS_PER_PIXEL = 0.0025;
const RADIANS_PER_SECOND = 1.6;
const STEEPEST = Math.PI / 2 - 0.01;
/** Someone this far below their start has fallen off the level, and starts again. */
const LONGEST_FALL = 200;

/** By position, so that they are the same keys on any layout. Ctrl does not crouch, as Ctrl+W closes a browser's tab. */
const KEYS = /^(Key[WASDC]|Arrow\w+|Space|Shift\w+)$/;

interface Stance {
  readonly feet: Vec3;
  readonly forward: Vec3;
}

/** The player start, or else the floor under the camera. */
function startOf({ entities }: BakedScene): Stance {
  const marker = entities.find(({ kind, fields }) => kind === 'marker' && fields.role === 'player');
  if (marker) return { feet: marker.pose.position, forward: rotate(marker.pose.rotation, [0, 0, -1]) };
  const floor = surfaceAlong({ origin: rig.eye, direction: [0, -1, 0] });
  return { feet: floor?.point ?? [rig.eye[0], 0, rig.eye[2]], forward: rig.forward };
}

/** First person: takes the camera and the keys until `signal` ends it. It walks in real time, also in a paused world. */
export class Walk {
  readonly #start: Stance;
  readonly #signal: AbortSignal;
  readonly #held = new Set<string>();
  readonly #turn = new Euler(0, 0, 0, 'YXZ');
  /** Keys that went down since the last stride count for it, however soon they came up. */
  readonly #tapped = new Set<string>();
  #eyes: Vec3;
  #isPlaced = false;

  constructor(scene: BakedScene, signal: AbortSignal) {
    this.#start = startOf(scene);
    this.#signal = signal;
    this.#eyes = add(this.#start.feet, [0, EYE_HEIGHT, 0]);
    this.#turn.y = Math.atan2(-this.#start.forward[0], -this.#start.forward[2]);
    rig.enabled = false;
    (rig.camera as PerspectiveCamera).fov = FIELD_OF_VIEW;
    this.#look(0, 0);
    this.#listen();
    focusViewport();
    void lockPointer();
    signal.addEventListener('abort', () => {
      document.exitPointerLock();
      rig.enabled = true;
    });
  }

  /** True where it has added to the take. */
  async stride(seconds: number): Promise<boolean> {
    const keys = new Set([...this.#held, ...this.#tapped]);
    this.#tapped.clear();
    const axis = (more: string, less: string): number => Number(keys.has(more)) - Number(keys.has(less));
    const crouch = keys.has('KeyC');
    const speed = crouch ? SPEEDS.crouch : keys.has('ShiftLeft') || keys.has('ShiftRight') ? SPEEDS.run : SPEEDS.walk;
    const [right, back] = [axis('KeyD', 'KeyA'), axis('KeyS', 'KeyW')];
    const [sin, cos] = [Math.sin(this.#turn.y), Math.cos(this.#turn.y)];
    const heading: Vec3 = [right * cos + back * sin, 0, back * cos - right * sin];
    const velocity = scale(heading, speed / (Math.hypot(right, back) || 1));

    const { eyes, hasActed } = await this.#move({ velocity, crouch, jump: keys.has('Space') }, seconds);
    const swing = RADIANS_PER_SECOND * seconds;
    const [yaw, pitch] = [axis('ArrowLeft', 'ArrowRight') * swing, axis('ArrowUp', 'ArrowDown') * swing];
    const hasMoved = yaw || pitch || eyes.some((value, index) => value !== this.#eyes[index]);
    this.#eyes = eyes;
    if (hasMoved && !this.#signal.aborted) this.#look(yaw, pitch);
    return hasActed;
  }

  #move(input: WalkerInput, seconds: number): Promise<{ eyes: Vec3; hasActed: boolean }> {
    const { feet } = this.#start;
    const startsOver = !this.#isPlaced || this.#eyes[1] < feet[1] - LONGEST_FALL;
    this.#isPlaced = true;
    return playThread.call(async (api) => {
      if (startsOver) await api.standAt(feet);
      return api.walk(input, seconds);
    });
  }

  #look(yaw: number, pitch: number): void {
    this.#turn.y += yaw;
    this.#turn.x = clamp(this.#turn.x + pitch, -STEEPEST, STEEPEST);
    rig.camera.position.set(...this.#eyes);
    rig.camera.quaternion.setFromEuler(this.#turn);
    rig.set({});
  }

  #listen(): void {
    const options = { signal: this.#signal, capture: true };
    const press = (event: KeyboardEvent): void => {
      if (event.code === 'Escape' && document.pointerLockElement) {
        event.preventDefault();
        document.exitPointerLock();
      }
      if (!KEYS.test(event.code) || event.ctrlKey || event.metaKey || event.altKey || !isViewportKey(event)) return;
      event.preventDefault();
      for (const keys of [this.#held, this.#tapped]) keys.add(event.code);
    };
    // Taking the pointer from outside the window counts its jump to the window as a move.
    let hasJumped = false;
    const turn = ({ buttons, target, movementX, movementY }: PointerEvent): void => {
      if (document.pointerLockElement && !hasJumped) return void (hasJumped = true);
      const isDragging = buttons & 2 && target === useViewport.getState().viewport?.canvas;
      if (document.pointerLockElement || isDragging)
        this.#look(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
    };
    addEventListener('keydown', press, options);
    addEventListener('keyup', ({ code }) => this.#held.delete(code), options);
    addEventListener('blur', () => this.#held.clear(), { signal: this.#signal });
    addEventListener('pointermove', turn, options);
    addEventListener('pointerlockchange', () => (hasJumped &&= !!document.pointerLockElement), options);
  }
}

/** False while a field, a menu or a dialog has a use for the key. */
export function isViewportKey(event: KeyboardEvent): boolean {
  const isInList = event.target instanceof Element && event.target.closest('[role=tree]');
  return !isInList && !useDialog.getState().dialog && !focusKeeps(event.target, shortcutOfPress(event));
}

/** False where it is refused. The arrows and the right button turn all the same. */
export function lockPointer(): Promise<boolean> {
  return useViewport
    .getState()
    .viewport!.canvas.requestPointerLock()
    .then(
      () => true,
      () => false,
    );
}
