import type { Vec3 } from '../../geometry/vector.ts';

/** Linear colours. */
export const GRASS: Vec3 = [0.105, 0.155, 0.045];
export const SOIL: Vec3 = [0.17, 0.12, 0.075];

/** The y of the normal at which grass starts to thin, and at which it is gone: slopes of 26° and 41°. */
export const GRASSY = 0.9;
export const BARE = 0.75;
