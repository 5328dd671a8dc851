import { memoize } from '../memoize.ts';
import type { Look } from './looks.ts';
import { noises, ramp, SIDE, texelAt } from './noise.ts';
import { PAINTERS, type Texel } from './painters.ts';

export interface Painting {
  /** sRGB, then broad noise to be read at a larger scale, which hides the tiling. */
  readonly colors: Uint8ClampedArray;
  /** The normal's x and y, roughness, and how early a crack opens there. */
  readonly reliefs: Uint8ClampedArray;
}

export const paint = memoize((look: Look): Painting => {
  const [painter, noise] = [PAINTERS[look.texture!], noises()];
  const colors = new Uint8ClampedArray(4 * SIDE * SIDE);
  const reliefs = new Uint8ClampedArray(4 * SIDE * SIDE);
  const heights = new Float32Array(SIDE * SIDE);
  const texel: Texel = { shade: 1, warmth: 0, grout: 0, height: 0, roughness: 1 };
  const { color, grout = 0 } = look;
  for (let y = 0, i = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, i++) {
      painter(texel, noise, i, x, y);
      const own = texel.shade * (1 - texel.grout);
      const filled = texel.grout * (1 + 0.08 * noise.fine[i]);
      colors[4 * i] = (color >> 16) * own * (1 + texel.warmth) + (grout >> 16) * filled;
      colors[4 * i + 1] = ((color >> 8) & 255) * own + ((grout >> 8) & 255) * filled;
      colors[4 * i + 2] = (color & 255) * own * (1 - texel.warmth) + (grout & 255) * filled;
      colors[4 * i + 3] = 128 + 110 * noise.broad[i];
      reliefs[4 * i + 2] = 255 * texel.roughness;
      reliefs[4 * i + 3] = 255 * (1 - ramp(0, 0.04, noise.facets.depths[i])) * (0.85 + 0.25 * noise.broad[i]);
      heights[i] = texel.height;
    }
  }
  const perMetre = SIDE / look.size / 2;
  for (let y = 0, i = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++, i++) {
      const across = (heights[texelAt(x - 1, y)] - heights[texelAt(x + 1, y)]) * perMetre;
      const down = (heights[texelAt(x, y - 1)] - heights[texelAt(x, y + 1)]) * perMetre;
      const scale = 127 / Math.sqrt(across * across + down * down + 1);
      reliefs[4 * i] = 127.5 + across * scale;
      reliefs[4 * i + 1] = 127.5 + down * scale;
    }
  }
  return { colors, reliefs };
});
