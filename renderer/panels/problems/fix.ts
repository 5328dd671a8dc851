import type { Problem } from '../../../core/authoring.ts';
import type { Change } from '../../state/document.ts';

/** A button that leaves the level as it is, or asks the user what to do. */
export interface Command {
  readonly title: string;
  run(): unknown;
}

/** An edit that may mend a problem. It is offered only once it has been tried, so it may be a guess. */
export interface Remedy {
  readonly title: string;
  /** Of remedies with one aim, which by default is the title, the first that works is offered. */
  readonly aim?: string;
  /** Called only for a trial, while the bake is that of the level. Work that takes time belongs in here. */
  readonly change: Change;
}

/** Gives nothing for a problem that is not its business. */
export type Fix = (problem: Problem) => readonly (Command | Remedy)[];
