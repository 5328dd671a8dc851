import { clamp } from '../geometry/vector.ts';
import type { Update } from './messages.ts';

/** In seconds: the longest that an update waits, and how far motion runs on past the last one. */
const LONGEST_WAIT = 0.4;
const OVERRUN = 0.05;
/** An update is shown from the moment of the one before, but for no more seconds than this. */
const LONGEST_SPAN = 0.1;
/** The clock allows for the slowest of this many updates. */
const REMEMBERED = 90;
/** The most by which it runs slow or fast to do so. */
const SLOWER = 0.25;
const FASTER = 0.05;

interface Waiting {
  readonly update: Update;
  /** Its own moment, and the one from which it is shown. */
  readonly seconds: number;
  readonly due: number;
}

/**
 * Evens out jitter. While islands move, updates wait their turn on a clock that runs just far enough behind the
 * server's for the slowest of them. At any other time, and on a steady link, none waits.
 */
export class Playout {
  /** The moment that is shown, in seconds on the server's clock. */
  now = 0;
  private readonly timeStep: number;
  private readonly apply: (update: Update, seconds: number) => void;
  private waiting: Waiting[] = [];
  /** The client's own clock, and for recent updates how far ahead of it they were due when they came. */
  private local = 0;
  private leads: number[] = [];
  private newest: Waiting | undefined;
  /** A client that is not being advanced, as in a hidden tab, has no clock to wait for. */
  private isRunning = false;

  constructor(timeStep: number, apply: (update: Update, seconds: number) => void) {
    this.timeStep = timeStep;
    this.apply = apply;
  }

  clear(): void {
    [this.waiting, this.leads, this.newest] = [[], [], undefined];
  }

  add(update: Update, tick: number): void {
    const seconds = tick * this.timeStep;
    const due = seconds - Math.min((update.t ?? 0) * this.timeStep, LONGEST_SPAN);
    const isIdle = this.waiting.length === 0 && this.newest?.update.t === undefined;
    this.newest = { update, seconds, due };
    this.waiting.push(this.newest);
    if (!isIdle && due - this.now > LONGEST_WAIT) this.isRunning = false;
    if (isIdle || !this.isRunning) [this.now, this.leads] = [due, []];
    if (this.leads.push(due - this.local) > REMEMBERED) this.leads.shift();
    this.release();
  }

  /** Moves the clock on by a tick. */
  step(): void {
    const { timeStep, newest } = this;
    this.release();
    this.isRunning = true;
    const behind = this.local + Math.min(...this.leads) - this.now;
    this.local += timeStep;
    if (!newest) return;
    const pace = timeStep + clamp(behind, -SLOWER * timeStep, FASTER * timeStep);
    this.now = Math.min(this.now + pace, newest.seconds + OVERRUN);
  }

  /** If the server has come to rest, nothing waits any longer. */
  finish(): void {
    if (this.newest?.update.t === undefined) this.release(Infinity);
  }

  private release(until = this.now + this.timeStep / 2): void {
    while (this.waiting.length > 0 && (this.waiting[0].due <= until || this.newest!.due <= until)) {
      const { update, seconds } = this.waiting.shift()!;
      this.apply(update, seconds);
    }
  }
}
