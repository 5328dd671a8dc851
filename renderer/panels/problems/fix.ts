import type { Problem } from '../../../core/authoring.ts';

/** A way out of a problem, offered as a button beside it. */
export interface Offer {
  readonly title: string;
  run(): unknown;
}

/** Gives nothing for a problem that is not its business. */
export type Fix = (problem: Problem) => readonly Offer[];
