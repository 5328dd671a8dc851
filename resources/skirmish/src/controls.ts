import { Euler, MathUtils } from 'three';

/** Radians for each pixel that the mouse moves. */
const SENSITIVITY = 0.002;

/** The keyboard and the mouse, whose buttons are `Mouse0` and so on. */
export class Controls {
  readonly look = new Euler(0, 0, 0, 'YXZ');
  readonly #down = new Set<string>();
  readonly #pressed = new Set<string>();

  constructor(canvas: HTMLCanvasElement) {
    addEventListener('keydown', ({ code, repeat }) => repeat || this.#press(code));
    addEventListener('keyup', ({ code }) => this.#down.delete(code));
    canvas.addEventListener('mousedown', ({ button }) => this.#press(`Mouse${button}`));
    addEventListener('mouseup', ({ button }) => this.#down.delete(`Mouse${button}`));
    addEventListener('blur', () => this.#down.clear());
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (!document.pointerLockElement) return;
      this.look.y -= SENSITIVITY * movementX;
      this.look.x = MathUtils.clamp(this.look.x - SENSITIVITY * movementY, -1.5, 1.5);
    });
  }

  /** From -1 to 1. */
  get forward(): number {
    return Number(this.#down.has('KeyW')) - Number(this.#down.has('KeyS'));
  }

  get right(): number {
    return Number(this.#down.has('KeyD')) - Number(this.#down.has('KeyA'));
  }

  /** True once for each press. */
  takePress(code: string): boolean {
    return this.#pressed.delete(code);
  }

  #press(code: string): void {
    this.#down.add(code);
    this.#pressed.add(code);
  }
}
