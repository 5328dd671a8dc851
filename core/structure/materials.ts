import type { TextureImage } from '../models/texture-image.ts';

/** Metres per second squared, along -y. */
export const GRAVITY = 9.81;

export const PATTERNS = ['voronoi', 'brick', 'radial', 'splinter', 'slice'] as const;
export type Pattern = (typeof PATTERNS)[number];

export const IMAGE_SLOTS = ['color', 'normal', 'roughness', 'occlusion'] as const;
export type ImageSlot = (typeof IMAGE_SLOTS)[number];

/** Still encoded: a world never looks into it. */
export interface SurfaceImage extends TextureImage {
  readonly name: string;
  /** Of its bytes. */
  readonly digest: string;
  /** For a colour image: what it looks like from afar, in sRGB. */
  readonly mean?: number;
}

/** The author's images for one side of a material. `size` is the metres across them. */
export type SurfaceImages = Readonly<Partial<Record<ImageSlot, SurfaceImage>>> & { readonly size: number };

export interface Material {
  readonly id: string;
  /** kg/m³. */
  readonly density: number;
  /** Limits, in Pa. */
  readonly compression: number;
  readonly tension: number;
  readonly shear: number;
  /** Young's modulus, in Pa. */
  readonly elasticity: number;
  /** The damage that breaks a cubic metre, in J/m³. A game's figure, not a handbook's. */
  readonly toughness: number;
  /** The names of the looks of its outside and of its broken faces. */
  readonly outer: string;
  readonly inner: string;
  /** `#rrggbb`, in place of the outer look's own colour, or a factor on its colour image. */
  readonly color?: string;
  /** In place of the looks' own textures. */
  readonly outerImages?: SurfaceImages;
  readonly innerImages?: SurfaceImages;
  readonly pattern: Pattern;
  /** It breaks as glass does. Read it through `isGlass`. */
  readonly glassy?: boolean;
}

/** Stored levels and scenes do not say, and in those it is what looks like glass. Filling it in would change their assets' keys. */
export function isGlass({ glassy, outer }: Material): boolean {
  return glassy ?? outer === 'glass';
}

/**
 * What is left across a crack. Only reinforcement gives a material a quarter of its compression limit in tension, and
 * only fibres or metal nearly all of it. So an author's own materials follow from their limits too.
 */
export function ductilityOf({ tension, compression }: Material): 'brittle' | 'hangs' | 'bends' {
  return tension >= 0.8 * compression ? 'bends' : tension >= 0.25 * compression ? 'hangs' : 'brittle';
}

/** In Pa: what a tension limit of 0 is kept as, so that a limit can always be divided by. */
export const NO_TENSION = 1;

type Row = readonly [density: number, compression: number, tension: number, shear: number, elasticity: number];

/** Limits are given in MPa, the modulus in GPa and toughness in kJ/m³. */
function material(id: string, row: Row, toughness: number, outer: string, inner: string, pattern: Pattern): Material {
  const [density, compression, tension, shear, elasticity] = row;
  const limits = { compression: compression * 1e6, tension: tension * 1e6 || NO_TENSION, shear: shear * 1e6 };
  return { id, density, ...limits, elasticity: elasticity * 1e9, toughness: toughness * 1e3, outer, inner, pattern };
}

export const BUILT_IN_MATERIALS: ReadonlyMap<string, Material> = new Map(
  [
    material('concrete', [2400, 30, 3, 4, 30], 100, 'concrete', 'broken-concrete', 'voronoi'),
    material('reinforced-concrete', [2400, 40, 15, 10, 33], 200, 'concrete', 'broken-concrete', 'voronoi'),
    material('brick', [1900, 10, 0.8, 0.8, 6], 60, 'brick', 'broken-brick', 'brick'),
    material('wood', [500, 35, 40, 6, 11], 150, 'wood', 'split-wood', 'splinter'),
    material('glass', [2500, 1000, 45, 35, 70], 2, 'glass', 'glass', 'radial'),
    material('steel', [7850, 355, 355, 205, 210], 50_000, 'steel', 'steel', 'slice'),
    material('stone', [2500, 20, 0.3, 1.2, 15], 120, 'stone', 'broken-stone', 'voronoi'),
    material('dry-stone', [2500, 20, 0, 1.2, 15], 120, 'stone', 'broken-stone', 'brick'),
    material('plaster', [1850, 10, 0.8, 0.8, 6], 60, 'plaster', 'broken-brick', 'brick'),
    material('roof-tile', [1900, 15, 1.5, 1.5, 8], 10, 'roof-tile', 'broken-clay', 'voronoi'),
    material('earth', [1800, 1.5, 0.1, 0.1, 0.5], 40, 'earth', 'earth', 'voronoi'),
  ].map((entry) => [entry.id, entry]),
);

/** Stored levels have materials of their own called "stone" and the like, which start from concrete. So later built-in ones are not here. */
const IMPLIED_BASES = ['reinforced-concrete', 'brick', 'wood', 'glass', 'steel'];

/** What a level's own material starts from when it names no base. */
export function impliedBase(id: string): string {
  return IMPLIED_BASES.includes(id) ? id : 'concrete';
}

/**
 * Metres, with one joint: the view draws this bond and the brick pattern cracks along it. Courses count from y = 0 in
 * asset space, and odd ones are shifted by half a brick.
 */
export const BRICK = { length: 0.225, course: 0.075, joint: 0.01 } as const;

/** Metres of one tile that show, up the slope. The view draws these rows, and a roof's courses are whole ones. */
export const ROOF_TILE = { row: 0.25 } as const;
