import type { ComponentType } from 'react';
import type { LevelObject } from '../../../core/authoring.ts';

export interface SectionProps {
  /** The selection: never empty. */
  readonly objects: readonly LevelObject[];
}

/** Shown above the generated fields. Each draws nothing for a selection that is not its business. */
export const INSPECTOR_SECTIONS: readonly ComponentType<SectionProps>[] = [];
