import { memoize } from '../../../memoize.ts';
import type { PartState } from '../../part-state.ts';

/** The offsets that a view is drawing, by object. A changed dent is a new array. */
export const shownDents = memoize<PartState, Map<number, Float32Array>>(() => new Map());
