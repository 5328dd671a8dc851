import type { ComponentType } from 'react';
import { fromFacets } from '../../techniques/list.ts';
import { FittingFields } from './fitting-fields.tsx';
import { InstanceOverrides } from './instance-overrides.tsx';
import type { SectionProps } from './section-props.ts';
import { TechniqueButtons } from './technique-buttons.tsx';

/** Shown above the generated fields. Each draws nothing for a selection that is not its business. */
export const INSPECTOR_SECTIONS: readonly ComponentType<SectionProps>[] = [
  TechniqueButtons,
  FittingFields,
  ...fromFacets(({ sections }) => sections),
  InstanceOverrides,
];
