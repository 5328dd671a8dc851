import type { Problem } from '../../../core/authoring.ts';

/** A way out of a problem, offered as a button beside it. */
export interface Fix {
  readonly title: string;
  applies(problem: Problem): boolean;
  run(problem: Problem): unknown;
}
