import type { LevelObject } from '../../../core/authoring.ts';

export interface SectionProps {
  /** The selection: never empty. */
  readonly objects: readonly LevelObject[];
}
