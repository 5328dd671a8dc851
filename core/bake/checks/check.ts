import type { Problem } from '../../level/level.ts';
import type { Structure } from '../../structure/structure.ts';
import type { BakeCache } from '../bake-cache.ts';

export type Finding = Pick<Problem, 'message' | 'object' | 'field' | 'other' | 'places'>;

export interface CheckOptions {
  readonly cache?: BakeCache;
  readonly signal?: AbortSignal;
}

export type Check = (structure: Structure, options: CheckOptions) => Finding[] | Promise<Finding[]>;
