import { Random } from '../../../geometry/random.ts';
import { lookOf } from '../../../looks/looks.ts';
import { noises, ramp, SIDE, texelAt } from '../../../looks/noise.ts';
import type { Material } from '../../../structure/materials.ts';

export const ART_SIDE = 256;
/** The layers of the art. */
export const Art = { scorch: 0, crater: 1, splinters: 2, puncture: 3, cracks: 4, pit: 5 } as const;
export const ART_LAYERS = Object.keys(Art).length;

/** What a shot leaves. Without a material it hit scenery. */
export function holeArt(material: Material | undefined): number {
  if (!material) return Art.crater;
  const look = lookOf(material, false);
  if (!look.texture) return Art.cracks;
  if (look.metalness) return Art.puncture;
  if (look.grained) return Art.splinters;
  return lookOf(material, true).sheds === 'grains' ? Art.pit : Art.crater;
}

/** The share of light that is left, the share of the inside that is laid bare, and the depth. */
type Texel = [shade: number, bare: number, depth: number];
/** `radius` is 1 at the mark's edge, and `turn` runs from 0 to 1 round it. `x` and `y` are texels of the noise fields. */
type Painter = (radius: number, turn: number, x: number, y: number) => Texel;

const within = (edge: number, radius: number, blur = 0.015): number => 1 - ramp(edge - blur, edge + blur, radius);

function painters(): Painter[] {
  const { broad, medium, fine, streaks, facets } = noises();
  const round = (field: Float32Array, turn: number, row: number): number => field[texelAt(turn * SIDE, row)];
  const random = new Random(17);
  const RAYS = 13;
  const rays = Array.from({ length: RAYS }, () => ({
    offset: random.between(0.2, 0.8),
    length: random.between(0.45, 0.98),
    rings: [random.between(0.13, 0.2), random.between(0.24, 0.5)],
  }));
  const scorch: Painter = (radius, turn, x, y) => {
    const ragged = radius * (1 + 0.11 * round(streaks, turn, 90 * radius)) + 0.17 * broad[texelAt(x, y)];
    const soot = (1 - ramp(0.2, 0.95, ragged + 0.09 * medium[texelAt(x, y)])) * within(0.9, radius, 0.08);
    return [1 - 0.93 * soot * (2 - soot), 0, 0];
  };
  const crater: Painter = (radius, turn, x, y) => {
    const facet = facets.ids[texelAt(2 * x, 2 * y)];
    const edge = 0.42 + 0.16 * round(broad, turn, 40) + 0.22 * facet;
    const [inside, bore] = [within(edge, radius), within(0.16 + 0.04 * medium[texelAt(x, y)], radius, 0.06)];
    const slope = Math.max(1 - radius / edge, 0);
    const powder = 0.3 * within(0.7, radius, 0.28) * (0.6 + fine[texelAt(x, y)]);
    const lip = inside * (1 - within(edge - 0.05, radius));
    const shade = (1 - 0.92 * bore) * (1 - 0.55 * slope - 0.3 * lip - 0.2 * inside * facet);
    return [shade, Math.max(inside, powder), 0.7 * slope + 0.1 * inside + 0.2 * bore];
  };
  const splinters: Painter = (radius, _, x, y) => {
    const fibre = streaks[texelAt(x, y / 3)];
    const torn = within(0.55 + 0.4 * fibre, Math.hypot((2.3 * (2 * x - SIDE)) / SIDE, (2 * y - SIDE) / SIDE), 0.04);
    const bore = within(0.13 + 0.04 * fibre, radius, 0.04);
    const bare = torn * within(0.93, radius, 0.05);
    return [
      (1 - 0.95 * bore) * (1 - 0.35 * bare * ramp(-0.1, 0.5, -fibre)),
      bare,
      0.3 * bare * (1 - radius) + 0.3 * bore,
    ];
  };
  const puncture: Painter = (radius, turn) => {
    const bore = within(0.13, radius, 0.03);
    const bright = within(0.3 + 0.06 * round(medium, turn, 9), radius);
    const smudge = within(0.5 + 0.15 * round(streaks, turn, 5), radius, 0.2) * (1 - bright);
    return [(1 - 0.95 * bore) * (1 - 0.55 * smudge), bright, 0.6 * within(0.2, radius, 0.2)];
  };
  const cracks: Painter = (radius, turn, x, y) => {
    const along = (RAYS * (turn + 0.006 * broad[texelAt(x, y)] + 1)) % RAYS;
    const ray = rays[Math.floor(along)];
    const aside = (along % 1) - ray.offset;
    const spoke = within(0.011 * (1.2 - radius), (Math.abs(aside) * radius * 2 * Math.PI) / RAYS, 0.005);
    const { rings } = rays[(Math.floor(along) + (aside < 0 ? RAYS - 1 : 0)) % RAYS];
    const ring = Math.max(...rings.map((at) => within(0.005, Math.abs(radius - at - 0.04 * Math.abs(aside)), 0.005)));
    const crushed = within(0.1 + 0.05 * round(streaks, turn, 70), radius, 0.04);
    return [
      1,
      Math.max(spoke * within(ray.length, radius), 0.8 * ring, crushed) * (1 - within(0.03, radius, 0.008)),
      0,
    ];
  };
  const pit: Painter = (radius, _, x, y) => {
    const ragged = radius + 0.12 * medium[texelAt(x, y)] + 0.1 * fine[texelAt(x, y)];
    return [1 - 0.8 * within(0.22, ragged, 0.16), 0.8 * within(0.5, ragged, 0.15), 0.7 * within(0.25, ragged, 0.25)];
  };
  return [scorch, crater, splinters, puncture, cracks, pit];
}

let painted: Uint8Array | undefined;

/** Each layer has a `Texel` in red, green and blue. Alpha is a mottle that tiles, for dust. */
export function paintMarks(): Uint8Array {
  if (painted) return painted;
  const { broad, medium, fine } = noises();
  const area = ART_SIDE * ART_SIDE;
  const texels = new Uint8ClampedArray(4 * area * ART_LAYERS);
  const [all, step] = [painters(), SIDE / ART_SIDE];
  for (let texel = 0; texel < area; texel++) {
    const [x, y] = [step * (texel % ART_SIDE), step * Math.floor(texel / ART_SIDE)];
    const [across, down] = [(2 * x + step) / SIDE - 1, (2 * y + step) / SIDE - 1];
    const [radius, turn] = [Math.hypot(across, down), Math.atan2(down, across) / (2 * Math.PI) + 0.5];
    const noise = texelAt(x, y);
    texels[4 * texel + 3] = 128 + 70 * broad[noise] + 35 * medium[noise] + 25 * fine[noise];
    for (let layer = 0; layer < ART_LAYERS; layer++) {
      const channels = radius < 1 ? all[layer](radius, turn, x, y) : [1, 0, 0];
      for (let channel = 0; channel < 3; channel++)
        texels[4 * (layer * area + texel) + channel] = 255 * channels[channel];
    }
  }
  return (painted = new Uint8Array(texels.buffer));
}
