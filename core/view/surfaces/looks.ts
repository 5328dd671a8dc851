import { mixSeed } from '../../geometry/random.ts';
import { BRICK, type Surface } from '../../structure/materials.ts';
import { ramp, SIDE, texelAt, type Noises } from './noise.ts';

/** One point of a surface. */
export interface Texel {
  /** A factor on the look's colour, as displayed. */
  shade: number;
  /** Shifts the hue: above 0 towards red, below towards blue. */
  warmth: number;
  /** How much of the look's joint colour covers it. */
  joint: number;
  /** Metres. */
  height: number;
  roughness: number;
}

export interface Look {
  /** Metres along a side of the texture. */
  readonly size: number;
  /** sRGB. */
  readonly color: number;
  /** Of grout or mortar. */
  readonly joint?: number;
  readonly metalness?: number;
  /** Its texture runs along the object's longest side, not up. */
  readonly grained?: boolean;
  paint(texel: Texel, noise: Noises, i: number, x: number, y: number): void;
}

const BRICKS_ACROSS = 6;
const BRICK_WALL = BRICKS_ACROSS * BRICK.length;
const BRICK_IDS = Array.from({ length: 3 * BRICKS_ACROSS ** 2 }, (_, brick) => mixSeed(brick) / 2 ** 32);

/** A second number in [0, 1) from a cell's id. */
function reroll(id: number): number {
  return (id * 97.31) % 1;
}

/** From the nearest whole number. */
function offWhole(value: number): number {
  return Math.abs(value - Math.round(value));
}

const concrete: Look = {
  size: 2.4,
  color: 0xa5a39d,
  paint(texel, { broad, medium, fine, streaks, stones }, i, x, y) {
    const pore = stones.ids[i] < 0.3 ? 1 - ramp(0.03, 0.06 + 0.25 * stones.ids[i], stones.radii[i]) : 0;
    const boardLine = 1 - ramp(0.001, 0.008, offWhole((4 * y) / SIDE + 0.003 * medium[i]));
    const runs = streaks[i] * ramp(-0.3, 0.7, broad[texelAt(x + 200, y + 90)]);
    texel.shade = 1 + 0.06 * broad[i] + 0.03 * medium[i] + 0.04 * fine[i] + 0.05 * runs - 0.3 * pore - 0.07 * boardLine;
    texel.warmth = 0.012 * broad[texelAt(y, x)];
    texel.height = 0.0005 * medium[i] + 0.0004 * fine[i] - 0.003 * pore - 0.001 * boardLine;
    texel.roughness = 0.82 + 0.1 * broad[i];
  },
};

const brokenConcrete: Look = {
  size: 0.6,
  color: 0xa3a19b,
  paint(texel, { broad, medium, fine, stones, facets }, i, x, y) {
    const id = stones.ids[i];
    const inset = Math.min(stones.depths[i] - 0.1, 0.25 + 0.5 * id - stones.radii[i]);
    const stone = id > 0.25 ? ramp(0, 0.07, inset) : 0;
    const small = texelAt(3 * x, 3 * y);
    const grit = (1 - stone) * ramp(0.2, 0.35, stones.depths[small]) * (stones.ids[small] - 0.6);
    const tone = reroll(id);
    texel.shade = 1 + 0.07 * broad[i] + 0.06 * medium[i] + 0.07 * fine[i] + 0.2 * grit + stone * (0.36 * tone - 0.25);
    texel.shade *= 0.9 + 0.1 * ramp(0, 0.35, facets.depths[i]);
    texel.warmth = stone * (0.08 * reroll(tone) - 0.04);
    const swell = id > 0.25 ? ramp(-0.05, 0.3, inset) * (reroll(tone) < 0.25 ? -0.003 : 0.003) : 0;
    texel.height = 0.016 * broad[i] + 0.018 * facets.depths[i] + 0.002 * medium[i] + 0.0004 * fine[i] + swell;
    texel.roughness = 0.95 - 0.25 * stone;
  },
};

const tile: Look = {
  size: 0.15,
  color: 0x47807e,
  joint: 0xc9c4b6,
  paint(texel, { broad, medium, fine }, i, x, y) {
    const corner = 0.05;
    const u = Math.max(corner - offWhole((x + 0.5) / SIDE), 0);
    const v = Math.max(corner - offWhole((y + 0.5) / SIDE), 0);
    const edge = corner - Math.sqrt(u * u + v * v);
    texel.joint = 1 - ramp(0.014, 0.02, edge);
    // Glaze runs thin and pale over the edge.
    texel.shade = 1 + 0.05 * broad[i] + 0.012 * medium[i] + 0.14 * (1 - ramp(0.02, 0.045, edge));
    texel.height = 0.0011 * ramp(0.008, 0.05, edge) + 0.00012 * broad[i] + 0.00008 * texel.joint * fine[i];
    texel.roughness = 0.13 + 0.04 * broad[i] + 0.75 * texel.joint;
  },
};

const mortar: Look = {
  size: 0.6,
  color: 0xb3aea2,
  paint(texel, { broad, medium, fine }, i) {
    texel.shade = 1 + 0.06 * broad[i] + 0.05 * medium[i] + 0.06 * fine[i];
    texel.height = 0.004 * broad[i] + 0.0014 * medium[i] + 0.0003 * fine[i];
    texel.roughness = 0.95;
  },
};

const brick: Look = {
  size: BRICK_WALL,
  color: 0x945a47,
  joint: 0xb3ab9c,
  paint(texel, { broad, medium, fine }, i, x, y) {
    const up = ((y + 0.5) / SIDE) * (BRICK_WALL / BRICK.course);
    const course = Math.floor(up);
    const along = ((x + 0.5) / SIDE) * BRICKS_ACROSS + 0.5 * (course & 1);
    const id = BRICK_IDS[course * BRICKS_ACROSS + (Math.floor(along) % BRICKS_ACROSS)];
    const edge = Math.min(offWhole(up) * BRICK.course, offWhole(along) * BRICK.length) + 0.0014 * medium[i];
    const face = texelAt(x + 500 * id, y + 900 * id);
    texel.joint = 1 - ramp(0.35 * BRICK.joint, 0.6 * BRICK.joint, edge);
    texel.shade = 0.86 + 0.28 * id + 0.08 * broad[face] + 0.07 * medium[face] + 0.06 * fine[i];
    if (reroll(id) < 0.1) texel.shade *= 0.8;
    texel.warmth = 0.09 * (reroll(id) - 0.6);
    texel.height = 0.004 * ramp(0.002, 0.009, edge) + 0.0008 * medium[face] + 0.0004 * fine[i];
    texel.roughness = 0.88;
  },
};

const brokenBrick: Look = {
  size: 0.7,
  color: 0xa96b51,
  joint: 0xb9b0a0,
  paint(texel, { broad, medium, fine, facets }, i) {
    texel.joint = 0.85 * ramp(0.1, 0.5, broad[i] + 0.6 * medium[i] + 0.3 * fine[i]);
    texel.shade = 0.98 + 0.09 * medium[i] + 0.09 * fine[i];
    texel.height = 0.01 * facets.depths[i] + 0.002 * medium[i] + 0.0005 * fine[i] + 0.002 * texel.joint;
    texel.roughness = 0.95;
  },
};

const wood: Look = {
  size: 1,
  color: 0xa2805a,
  grained: true,
  paint(texel, { broad, fine, streaks }, i, x, y) {
    const turn = (2 * Math.PI) / SIDE;
    const sway = 1.6 * Math.sin(turn * y + 2.2 * Math.sin(3 * turn * x)) + 2.5 * Math.sin(2 * turn * x);
    const ring = ((46 * x) / SIDE + sway + 0.35 * streaks[i] + 0.25 * broad[i] + 16) % 1;
    const latewood = ramp(0.45, 0.9, ring) * (1 - ramp(0.9, 1, ring));
    const fibre = streaks[texelAt(3 * x, 2 * y)];
    texel.shade = 1.05 - 0.2 * latewood + 0.08 * streaks[i] + 0.06 * fibre + 0.05 * broad[i] + 0.015 * fine[i];
    texel.warmth = 0.05 * latewood;
    texel.height = 0.0003 * latewood + 0.0002 * fibre;
    texel.roughness = 0.68 - 0.1 * latewood;
  },
};

const splitWood: Look = {
  size: 0.6,
  color: 0xd3b283,
  grained: true,
  paint(texel, { fine, streaks }, i, x, y) {
    const fibre = streaks[texelAt(2 * x + 99, 2 * y)];
    texel.shade = 0.98 + 0.14 * streaks[i] + 0.1 * fibre + 0.03 * fine[i];
    texel.warmth = -0.03 * streaks[i];
    texel.height = 0.004 * streaks[i] + 0.0012 * fibre;
    texel.roughness = 0.9;
  },
};

const steel: Look = {
  size: 1.6,
  color: 0xa9afb6,
  metalness: 0.7,
  grained: true,
  paint(texel, { broad, medium, fine, streaks }, i, x, y) {
    const scale = ramp(0, 0.6, broad[i] + 0.4 * medium[i]);
    const brushing = streaks[texelAt(3 * x, y)];
    texel.shade = 1 - 0.09 * scale + 0.012 * brushing + 0.015 * fine[i];
    texel.warmth = 0.02 * scale;
    texel.height = 0.00002 * brushing + 0.0001 * medium[i];
    texel.roughness = 0.38 + 0.14 * scale + 0.025 * brushing;
  },
};

const sacking: Look = {
  size: 0.45,
  color: 0xa59473,
  paint(texel, { broad, medium, fine, streaks }, i, x, y) {
    const thread = Math.PI / 8;
    const weave = Math.sin(thread * x + medium[i]) * Math.sin(thread * y + medium[texelAt(y, x)]);
    const slubs = streaks[texelAt(2 * x, y)] + streaks[texelAt(2 * y, x)];
    texel.shade = 0.9 + 0.2 * Math.abs(weave) + 0.06 * slubs + 0.07 * broad[i] + 0.04 * fine[i];
    texel.height = 0.0007 * weave + 0.006 * broad[i];
    texel.roughness = 1;
  },
};

const sand: Look = {
  size: 0.5,
  color: 0xc9b184,
  paint(texel, { broad, medium, fine }, i) {
    texel.shade = 1 + 0.04 * broad[i] + 0.03 * medium[i] + 0.12 * fine[i];
    texel.height = 0.005 * broad[i] + 0.0005 * fine[i];
    texel.roughness = 1;
  },
};

/** Glass has no texture: its skin draws it. */
export const GLASS_COLOR = 0xa9d2d6;

export type SolidSurface = Exclude<Surface, 'glass'>;

export const LOOKS: Readonly<Record<SolidSurface, Look>> = {
  concrete,
  'broken-concrete': brokenConcrete,
  tile,
  mortar,
  brick,
  'broken-brick': brokenBrick,
  wood,
  'split-wood': splitWood,
  steel,
  sacking,
  sand,
};
