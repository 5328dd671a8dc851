import { beginGesture, cancelGesture, commitGesture, useDocument } from '../state/document.ts';
import { notifyError } from '../state/notices.ts';
import type { Sketch } from '../viewport/sketch.ts';
import { findTool } from './list.ts';
import type { Drag, Pointer } from './tool.ts';

/** A press that wanders less than this many pixels is a click. */
export const CLICK_SLOP = 4;

/** Turns presses and moves into a tool's clicks and gestures. */
export class ToolDriver {
  #held: { readonly drag: Drag; readonly start: Pointer; dragging: boolean } | undefined;

  /** Escape and Undo end the gesture from outside; the rest of the drag then does nothing. */
  get #drag(): Drag | undefined {
    return this.#held?.dragging && useDocument.getState().gesture ? this.#held.drag : undefined;
  }

  press(pointer: Pointer): void {
    this.#guarded(() => {
      const drag = findTool().press(pointer);
      this.#held = drag && { drag, start: pointer, dragging: false };
    });
  }

  move(pointer: Pointer): void {
    const held = this.#held;
    if (held && !held.dragging && Math.hypot(pointer.x - held.start.x, pointer.y - held.start.y) > CLICK_SLOP) {
      held.dragging = true;
      beginGesture(held.drag.label);
    }
    this.#guarded(() => this.#drag?.move(pointer));
  }

  release(): void {
    this.#guarded(() => this.#drag?.finish?.());
    if (this.#drag) commitGesture();
    else if (this.#held?.dragging === false) this.#guarded(() => this.#held?.drag.click?.());
    this.#held = undefined;
  }

  cancel(): void {
    if (this.#drag) cancelGesture();
    this.#held = undefined;
  }

  draw(sketch: Sketch, pointer: Pointer | undefined): void {
    if (this.#drag && pointer) this.#drag.draw?.(sketch, pointer);
    else findTool().draw?.(sketch, pointer);
  }

  #guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.cancel();
      notifyError(error);
    }
  }
}
