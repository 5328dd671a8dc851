import { InputError, PlanError } from '../../../core/authoring.ts';
import { updateGesture, type Change } from '../../state/document.ts';
import { notify } from '../../state/notices.ts';
import { COLORS } from '../../viewport/colors.ts';
import type { Sketch } from '../../viewport/sketch.ts';

export function drawRefusal(sketch: Sketch, refusal: InputError | undefined): void {
  if (!(refusal instanceof PlanError)) return;
  sketch.dot(refusal.place, COLORS.fault, 7);
  sketch.label(refusal.place, refusal.message.split('. ')[0]);
}

/** What the work is refused with, if it is. */
export function refusalOf(work: () => unknown): InputError | undefined {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  return undefined;
}

/** A drag may pass through places where nothing can be built. The level then stays as it last was, and the drag goes on. */
export class Trial {
  #refusal: InputError | undefined;

  update(change: Change): void {
    this.#refusal = refusalOf(() => updateGesture(change));
  }

  draw(sketch: Sketch): void {
    drawRefusal(sketch, this.#refusal);
  }

  readonly finish = (): void => this.#refusal && notify('info', this.#refusal.message);
}
