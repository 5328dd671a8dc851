import type { Fix } from '../fix.ts';

export const FIXES: readonly Fix[] = [];
