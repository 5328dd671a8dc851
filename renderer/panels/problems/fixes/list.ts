import type { Fix } from '../fix.ts';
import { fromFacets } from '../../../techniques/list.ts';
import { fixBadField } from './bad-field.ts';
import { fixFloating } from './floating.ts';
import { fixJoint } from './joints.ts';
import { fixMissingFile } from './missing-file.ts';
import { fixMissingImage } from './missing-image.ts';
import { fixModelNote } from './model-note.ts';
import { fixOverBudget } from './over-budget.ts';
import { fixOverlapping } from './overlapping.ts';
import { fixOverstressed } from './overstressed.ts';
import { fixRepeatedId } from './repeated-id.ts';
import { fixStaleOverride } from './stale-override.ts';
import { fixUnusable } from './unusable.ts';

export const FIXES: readonly Fix[] = [
  fixFloating,
  fixOverstressed,
  fixOverlapping,
  fixJoint,
  fixMissingFile,
  fixMissingImage,
  fixModelNote,
  fixOverBudget,
  ...fromFacets(({ fixes }) => fixes),
  fixBadField,
  fixRepeatedId,
  fixStaleOverride,
  fixUnusable,
];
