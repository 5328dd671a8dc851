import { mixSeed } from '../geometry/random.ts';
import { BRICK } from '../structure/materials.ts';
import { BRICKS_ACROSS, ROOF_ROWS } from './looks.ts';
import { ramp, SIDE, texelAt, type Noises } from './noise.ts';

/** One point of a surface. */
export interface Texel {
  /** A factor on the look's colour, as displayed. */
  shade: number;
  /** Shifts the hue: above 0 towards red, below towards blue. */
  warmth: number;
  /** How much of the look's grout covers it. */
  grout: number;
  /** Metres. */
  height: number;
  roughness: number;
}

type Painter = (texel: Texel, noise: Noises, i: number, x: number, y: number) => void;

const BRICK_IDS = Array.from({ length: 3 * BRICKS_ACROSS ** 2 }, (_, brick) => mixSeed(brick) / 2 ** 32);

/** A second number in [0, 1) from a cell's id. */
function reroll(id: number): number {
  return (id * 97.31) % 1;
}

/** From the nearest whole number. */
function offWhole(value: number): number {
  return Math.abs(value - Math.round(value));
}

const concrete: Painter = (texel, { broad, medium, fine, streaks, stones }, i, x, y) => {
  const pore = stones.ids[i] < 0.3 ? 1 - ramp(0.03, 0.06 + 0.25 * stones.ids[i], stones.radii[i]) : 0;
  const boardLine = 1 - ramp(0.001, 0.008, offWhole((4 * y) / SIDE + 0.003 * medium[i]));
  const runs = streaks[i] * ramp(-0.3, 0.7, broad[texelAt(x + 200, y + 90)]);
  texel.shade = 1 + 0.06 * broad[i] + 0.03 * medium[i] + 0.04 * fine[i] + 0.05 * runs - 0.3 * pore - 0.07 * boardLine;
  texel.warmth = 0.012 * broad[texelAt(y, x)];
  texel.height = 0.0005 * medium[i] + 0.0004 * fine[i] - 0.003 * pore - 0.001 * boardLine;
  texel.roughness = 0.82 + 0.1 * broad[i];
};

const brokenConcrete: Painter = (texel, { broad, medium, fine, stones, facets }, i, x, y) => {
  const id = stones.ids[i];
  const inset = Math.min(stones.depths[i] - 0.1, 0.25 + 0.5 * id - stones.radii[i]);
  const stone = id > 0.25 ? ramp(0, 0.07, inset) : 0;
  const small = texelAt(3 * x, 3 * y);
  const grit = (1 - stone) * ramp(0.2, 0.35, stones.depths[small]) * (stones.ids[small] - 0.6);
  const tone = reroll(id);
  texel.shade = 1 + 0.07 * broad[i] + 0.06 * medium[i] + 0.07 * fine[i] + 0.2 * grit + stone * (0.55 * tone - 0.38);
  texel.shade *= 0.9 + 0.1 * ramp(0, 0.35, facets.depths[i]);
  texel.warmth = stone * (0.13 * reroll(tone) - 0.035);
  const swell = id > 0.25 ? ramp(-0.05, 0.3, inset) * (reroll(tone) < 0.25 ? -0.003 : 0.003) : 0;
  texel.height = 0.016 * broad[i] + 0.018 * facets.depths[i] + 0.002 * medium[i] + 0.0004 * fine[i] + swell;
  texel.roughness = 0.95 - 0.25 * stone;
};

const tile: Painter = (texel, { broad, medium, fine }, i, x, y) => {
  const corner = 0.05;
  const u = Math.max(corner - offWhole((x + 0.5) / SIDE), 0);
  const v = Math.max(corner - offWhole((y + 0.5) / SIDE), 0);
  const edge = corner - Math.sqrt(u * u + v * v);
  texel.grout = 1 - ramp(0.014, 0.02, edge);
  // Glaze runs thin and pale over the edge.
  texel.shade = 1 + 0.05 * broad[i] + 0.012 * medium[i] + 0.14 * (1 - ramp(0.02, 0.045, edge));
  texel.height = 0.0011 * ramp(0.008, 0.05, edge) + 0.00012 * broad[i] + 0.00008 * texel.grout * fine[i];
  texel.roughness = 0.13 + 0.04 * broad[i] + 0.75 * texel.grout;
};

const mortar: Painter = (texel, { broad, medium, fine }, i) => {
  texel.shade = 1 + 0.06 * broad[i] + 0.05 * medium[i] + 0.06 * fine[i];
  texel.height = 0.004 * broad[i] + 0.0014 * medium[i] + 0.0003 * fine[i];
  texel.roughness = 0.95;
};

const brick: Painter = (texel, { broad, medium, fine }, i, x, y) => {
  const up = ((y + 0.5) / SIDE) * ((BRICKS_ACROSS * BRICK.length) / BRICK.course);
  const course = Math.floor(up);
  const along = ((x + 0.5) / SIDE) * BRICKS_ACROSS + 0.5 * (course & 1);
  const id = BRICK_IDS[course * BRICKS_ACROSS + (Math.floor(along) % BRICKS_ACROSS)];
  const edge = Math.min(offWhole(up) * BRICK.course, offWhole(along) * BRICK.length) + 0.0014 * medium[i];
  const face = texelAt(x + 500 * id, y + 900 * id);
  texel.grout = 1 - ramp(0.35 * BRICK.joint, 0.6 * BRICK.joint, edge);
  texel.shade = 0.86 + 0.28 * id + 0.08 * broad[face] + 0.07 * medium[face] + 0.06 * fine[i];
  if (reroll(id) < 0.1) texel.shade *= 0.8;
  texel.warmth = 0.09 * (reroll(id) - 0.6);
  texel.height = 0.004 * ramp(0.002, 0.009, edge) + 0.0008 * medium[face] + 0.0004 * fine[i];
  texel.roughness = 0.88;
};

const brokenBrick: Painter = (texel, { broad, medium, fine, facets }, i) => {
  texel.grout = 0.85 * ramp(0.1, 0.5, broad[i] + 0.6 * medium[i] + 0.3 * fine[i]);
  texel.shade = 0.98 + 0.09 * medium[i] + 0.09 * fine[i];
  texel.height = 0.01 * facets.depths[i] + 0.002 * medium[i] + 0.0005 * fine[i] + 0.002 * texel.grout;
  texel.roughness = 0.95;
};

const STONE_COURSES = 9;
const STONES_ACROSS = 4;

/** Squared stones of uneven lengths, in courses. */
const stone: Painter = (texel, { broad, medium, fine, facets }, i, x, y) => {
  const up = ((y + 0.5) / SIDE) * STONE_COURSES;
  const course = Math.floor(up);
  const even = ((x + 0.5) / SIDE + BRICK_IDS[course]) * STONES_ACROSS;
  const along = even + 0.2 * Math.sin((Math.PI / 2) * even + 9 * course);
  const id = BRICK_IDS[STONE_COURSES + course * STONES_ACROSS + ((Math.floor(along) + STONES_ACROSS) % STONES_ACROSS)];
  const edge = Math.min(0.3 * offWhole(up), 0.67 * offWhole(along)) + 0.006 * medium[i];
  const face = texelAt(x + 500 * id, y + 900 * id);
  texel.grout = 1 - ramp(0.004, 0.012, edge);
  texel.shade = 0.84 + 0.26 * id + 0.09 * broad[face] + 0.08 * medium[face] + 0.05 * fine[i];
  texel.warmth = 0.07 * (reroll(id) - 0.5);
  texel.height = ramp(0.002, 0.035, edge) * (0.012 + 0.012 * facets.depths[face]) + 0.002 * medium[face];
  texel.roughness = 0.9;
};

const brokenStone: Painter = (texel, { broad, medium, fine, facets }, i) => {
  texel.shade = 0.92 + 0.1 * facets.ids[i] + 0.06 * broad[i] + 0.06 * medium[i] + 0.08 * fine[i];
  texel.height = 0.02 * facets.depths[i] + 0.01 * broad[i] + 0.002 * medium[i] + 0.0004 * fine[i];
  texel.roughness = 0.95;
};

const plaster: Painter = (texel, { broad, medium, fine, streaks }, i, x, y) => {
  const runs = streaks[i] * ramp(-0.2, 0.8, broad[texelAt(x + 130, y + 310)]);
  texel.shade = 1 + 0.035 * broad[i] + 0.015 * medium[i] + 0.015 * fine[i] + 0.03 * runs;
  texel.warmth = 0.01 * broad[texelAt(y, x)];
  texel.height = 0.002 * broad[i] + 0.0008 * medium[i] + 0.0003 * fine[i];
  texel.roughness = 0.9;
};

const ROOF_TILES_ACROSS = 8;

/** Each row laps over the one below it. */
const roofTile: Painter = (texel, { broad, medium, fine }, i, x, y) => {
  const up = ((y + 0.5) / SIDE) * ROOF_ROWS;
  const row = Math.floor(up);
  const along = ((x + 0.5) / SIDE) * ROOF_TILES_ACROSS + 0.5 * (row & 1);
  const id = BRICK_IDS[row * ROOF_TILES_ACROSS + (Math.floor(along) % ROOF_TILES_ACROSS)];
  const open = ramp(0, 0.05, offWhole(along)) * (1 - 0.9 * ramp(0.8, 1, up - row));
  texel.shade = (0.85 + 0.28 * id + 0.08 * broad[i] + 0.05 * medium[i] + 0.04 * fine[i]) * (0.55 + 0.45 * open);
  texel.warmth = 0.1 * (reroll(id) - 0.6);
  texel.height = 0.014 * (1 - (up - row)) * ramp(0, 0.06, up - row) + 0.008 * Math.sin(Math.PI * (along % 1));
  texel.roughness = 0.78;
};

const soil: Painter = (texel, { broad, medium, fine, stones }, i) => {
  const pebble = stones.ids[i] < 0.2 ? 1 - ramp(0.15, 0.3, stones.radii[i]) : 0;
  texel.shade = 1 + 0.1 * broad[i] + 0.1 * medium[i] + 0.1 * fine[i] + 0.25 * pebble;
  texel.warmth = -0.06 * pebble;
  texel.height = 0.015 * broad[i] + 0.005 * medium[i] + 0.001 * fine[i] + 0.006 * pebble;
  texel.roughness = 1;
};

const wood: Painter = (texel, { broad, fine, streaks }, i, x, y) => {
  const turn = (2 * Math.PI) / SIDE;
  const sway = 1.6 * Math.sin(turn * y + 2.2 * Math.sin(3 * turn * x)) + 2.5 * Math.sin(2 * turn * x);
  const ring = ((46 * x) / SIDE + sway + 0.35 * streaks[i] + 0.25 * broad[i] + 16) % 1;
  const latewood = ramp(0.45, 0.9, ring) * (1 - ramp(0.9, 1, ring));
  const fibre = streaks[texelAt(3 * x, 2 * y)];
  texel.shade = 1.05 - 0.2 * latewood + 0.08 * streaks[i] + 0.06 * fibre + 0.05 * broad[i] + 0.015 * fine[i];
  texel.warmth = 0.05 * latewood;
  texel.height = 0.0003 * latewood + 0.0002 * fibre;
  texel.roughness = 0.68 - 0.1 * latewood;
};

const splitWood: Painter = (texel, { fine, streaks }, i, x, y) => {
  const fibre = streaks[texelAt(2 * x + 99, 2 * y)];
  texel.shade = 0.98 + 0.14 * streaks[i] + 0.1 * fibre + 0.03 * fine[i];
  texel.warmth = -0.03 * streaks[i];
  texel.height = 0.004 * streaks[i] + 0.0012 * fibre;
  texel.roughness = 0.9;
};

const steel: Painter = (texel, { broad, medium, fine, streaks }, i, x, y) => {
  const scale = ramp(0, 0.6, broad[i] + 0.4 * medium[i]);
  const brushing = streaks[texelAt(3 * x, y)];
  texel.shade = 1 - 0.09 * scale + 0.012 * brushing + 0.015 * fine[i];
  texel.warmth = 0.02 * scale;
  texel.height = 0.00002 * brushing + 0.0001 * medium[i];
  texel.roughness = 0.38 + 0.14 * scale + 0.025 * brushing;
};

const sacking: Painter = (texel, { broad, medium, fine, streaks }, i, x, y) => {
  const thread = Math.PI / 8;
  const weave = Math.sin(thread * x + medium[i]) * Math.sin(thread * y + medium[texelAt(y, x)]);
  const slubs = streaks[texelAt(2 * x, y)] + streaks[texelAt(2 * y, x)];
  texel.shade = 0.9 + 0.2 * Math.abs(weave) + 0.06 * slubs + 0.07 * broad[i] + 0.04 * fine[i];
  texel.height = 0.0007 * weave + 0.006 * broad[i];
  texel.roughness = 1;
};

const sand: Painter = (texel, { broad, medium, fine }, i) => {
  texel.shade = 1 + 0.04 * broad[i] + 0.03 * medium[i] + 0.12 * fine[i];
  texel.height = 0.005 * broad[i] + 0.0005 * fine[i];
  texel.roughness = 1;
};

/** Its relief is painted in. */
const earth: Painter = (texel, { broad, medium, fine, stones }, i, x, y) => {
  const pebble = (at: number): number => (stones.ids[at] < 0.3 ? 1 - ramp(0.16, 0.3, stones.radii[at]) : 0);
  const gravel = ramp(-0.4, 0.5, broad[texelAt(y, x)]);
  const lit = pebble(texelAt(3 * x, 3 * y)) - 0.9 * pebble(texelAt(3 * x - 3, 3 * y - 3));
  const slope = medium[i] - medium[texelAt(x - 1, y - 1)];
  texel.shade = 1 + 0.008 * broad[i] + 0.025 * medium[i] + 0.06 * fine[i] + 0.22 * gravel * lit + 0.12 * slope;
  texel.warmth = 0.01 * medium[texelAt(y, x)];
};

/** The textures that are painted in code. */
export const PAINTERS: Readonly<Record<string, Painter>> = {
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
  earth,
  stone,
  'broken-stone': brokenStone,
  plaster,
  'roof-tile': roofTile,
  soil,
};
