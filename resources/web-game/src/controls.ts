/** Radians for each pixel that the mouse moves, and for each second that an arrow is held. */
const MOUSE_TURN = 0.0022;
const KEY_TURN = 1.8;

/** The keyboard and the mouse. Keys are known by position, so WASD holds on any layout; the left button is `Mouse0`. */
export class Controls {
  readonly #held = new Set<string>();
  /** Since the last step, so that a tap shorter than a step still counts. */
  readonly #pressed = new Set<string>();
  #mouse = { x: 0, y: 0, wheel: 0 };

  constructor(isPlaying: () => boolean) {
    const press = (code: string): void => {
      if (!isPlaying()) return;
      this.#held.add(code);
      this.#pressed.add(code);
    };
    addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey }) => repeat || ctrlKey || metaKey || press(code));
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('mousedown', ({ button }) => press(`Mouse${button}`));
    addEventListener('mouseup', ({ button }) => this.#held.delete(`Mouse${button}`));
    addEventListener('blur', () => this.#held.clear());
    addEventListener('wheel', ({ deltaY }) => isPlaying() && (this.#mouse.wheel = Math.sign(deltaY)));
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (!isPlaying()) return;
      this.#mouse.x += movementX;
      this.#mouse.y += movementY;
    });
  }

  /** -1, 0 or 1. */
  get wheel(): number {
    return this.#mouse.wheel;
  }

  isDown(...codes: string[]): boolean {
    return codes.some((code) => this.#held.has(code) || this.#pressed.has(code));
  }

  wasPressed(...codes: string[]): boolean {
    return codes.some((code) => this.#pressed.has(code));
  }

  axis(negative: string, positive: string): number {
    return Number(this.isDown(positive)) - Number(this.isDown(negative));
  }

  /** In radians, to the left and up, since the last call. */
  turn(seconds: number): { yaw: number; pitch: number } {
    const { x, y } = this.#mouse;
    this.#mouse.x = this.#mouse.y = 0;
    return {
      yaw: this.axis('ArrowRight', 'ArrowLeft') * KEY_TURN * seconds - x * MOUSE_TURN,
      pitch: this.axis('ArrowDown', 'ArrowUp') * KEY_TURN * seconds - y * MOUSE_TURN,
    };
  }

  endStep(): void {
    this.#pressed.clear();
    this.#mouse.wheel = 0;
  }
}
