import { isGlass, type Material } from '../structure/materials.ts';

/** How a kilogram of something sounds when it is struck. */
export interface Timbre {
  /** Of its lowest mode, in Hz, and the others as multiples of that. */
  readonly pitch: number;
  readonly modes: readonly number[];
  /** Seconds in which the lowest mode, and the noise of the contact, fall to a third. */
  readonly ring: number;
  readonly crunch: number;
  /** The noise's share of the sound. */
  readonly grit: number;
  /** A heavy mass sounds no lower than this share of the pitch, since it is still made of small pieces. */
  readonly deepest: number;
}

/** The modes of a free bar, of a free square plate, and of a lump, which has no pattern. */
const BAR = [1, 2.76, 5.4, 8.93];
const PLATE = [1, 1.46, 1.8, 2.58, 4.53, 4.72];
const LUMP = [1, 1.31, 1.73, 2.21, 2.9];

export const TIMBRES = {
  stone: { pitch: 950, modes: LUMP, ring: 0.012, crunch: 0.035, grit: 0.7, deepest: 0.2 },
  brick: { pitch: 1150, modes: LUMP, ring: 0.02, crunch: 0.03, grit: 0.55, deepest: 0.22 },
  ceramic: { pitch: 2000, modes: PLATE, ring: 0.04, crunch: 0.012, grit: 0.35, deepest: 0.5 },
  glass: { pitch: 3300, modes: PLATE, ring: 0.12, crunch: 0.02, grit: 0.25, deepest: 0.65 },
  wood: { pitch: 400, modes: BAR, ring: 0.03, crunch: 0.012, grit: 0.35, deepest: 0.25 },
  metal: { pitch: 820, modes: [...PLATE, 5.71, 7.83], ring: 0.22, crunch: 0.01, grit: 0.2, deepest: 0.2 },
  earth: { pitch: 260, modes: [1], ring: 0.015, crunch: 0.04, grit: 0.8, deepest: 0.35 },
} as const satisfies Record<string, Timbre>;

const BY_LOOK: Readonly<Record<string, Timbre>> = {
  brick: TIMBRES.brick,
  plaster: TIMBRES.brick,
  tile: TIMBRES.ceramic,
  'roof-tile': TIMBRES.ceramic,
  wood: TIMBRES.wood,
  steel: TIMBRES.metal,
  earth: TIMBRES.earth,
  sand: TIMBRES.earth,
  sacking: TIMBRES.earth,
};

/** By its looks, which a level's own materials get from their base. */
export function timbreOf(material: Material): Timbre {
  return isGlass(material) ? TIMBRES.glass : (BY_LOOK[material.outer] ?? BY_LOOK[material.inner] ?? TIMBRES.stone);
}
