/** Effort is counted afresh this often, which is once in a game's frame. */
const BEATS_PER_SECOND = 60;
/** A beat that has taken this much effort leaves colliders and physics to the next. */
const BUSY = 2000;
/** In seconds: how far bodies may fall behind, and the longest step that they may take to catch up. */
const MOST_OWED = 3 / 60;
const LONGEST_STEP = 2 / 60;

/** What each job counts as. A part that a shot breaks is `cut` into rubble. The unit is about a microsecond on a build machine. */
export const Effort = {
  break: 10,
  cut: 1500,
  freedPart: 2,
  laidPart: 0.5,
  blast: 1200,
  ray: 7,
  push: 30,
  body: 25,
  collider: 20,
  corner: 2.5,
  operation: 0.001,
} as const;

/**
 * Says when bodies move. A tick that has broken or freed a great deal leaves physics to a later one, which takes a
 * longer step; and a crowd takes one step a beat, whatever the tick rate. It counts, and never reads a clock.
 */
export class Pace {
  /** Plain data, for checkpoints. In ticks: what bodies have yet to move through, and what their last step covered. */
  counts = { owed: 0, span: 1, effort: 0, wasBusy: false };
  private readonly timeStep: number;
  private readonly ticksInBeat: number;

  constructor(timeStep: number) {
    this.timeStep = timeStep;
    this.ticksInBeat = Math.round(1 / (BEATS_PER_SECOND * timeStep));
  }

  /** The length of the last step of physics, in seconds. */
  get stepSeconds(): number {
    return this.counts.span * this.timeStep;
  }

  /** How long a step that is taken in this tick would be. */
  get nextStepSeconds(): number {
    return Math.min((this.counts.owed + 1) * this.timeStep, LONGEST_STEP);
  }

  /** Whether this beat has the last one's physics to do as well. It is never so twice running. */
  get isCatchingUp(): boolean {
    return this.counts.wasBusy && this.counts.owed > 0;
  }

  /** Whether physics had better wait. */
  get isBusy(): boolean {
    return this.counts.effort > BUSY && (this.counts.owed + 0.5) * this.timeStep < MOST_OWED;
  }

  begin(tick: number): void {
    if (tick % this.ticksInBeat !== 0) return;
    this.counts.wasBusy = this.counts.effort > BUSY && !this.counts.wasBusy;
    this.counts.effort = 0;
  }

  spend(effort: number): void {
    this.counts.effort += effort;
  }

  /** Once a tick, while anything moves. Says whether physics steps in this one. */
  takeTurn(tick: number, isCrowd: boolean): boolean {
    const { counts, ticksInBeat } = this;
    const waits = this.isBusy || (isCrowd && (tick + 1) % ticksInBeat !== 0);
    counts.owed++;
    if (waits) return false;
    counts.span = Math.min(counts.owed, Math.round(LONGEST_STEP / this.timeStep));
    counts.owed -= counts.span;
    return true;
  }

  /** Once nothing moves. */
  forgive(): void {
    this.counts.owed = 0;
    this.counts.span = 1;
  }

  /** Whether the last step, which was taken in this tick, passed a whole number of periods. In seconds. */
  hasPassed(period: number, tick: number): boolean {
    return (tick - this.counts.owed) % Math.round(period / this.timeStep) < this.counts.span;
  }
}

/** How many steps from the start of the last one a frame lies, that is `blend` of the way through the last tick. */
export function stepsInto({ owed, span }: { owed: number; span: number }, blend: number): number {
  return (owed + span - 1 + blend) / span;
}
