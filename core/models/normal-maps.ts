import type { ModelImage } from './model.ts';
import { pngHeader, pngPixels } from './png.ts';

/** A larger image is not worth decoding for a guess. */
const MOST_PIXELS = 2048 * 2048;
const SAMPLES = 1000;

/** A guess: by its name, or else by its colour, which in a normal map is mostly a pale blue. */
export function holdsNormals({ name, mimeType, bytes }: ModelImage): boolean {
  if (/norm|nrm|[-_ ](n|nm|nor|ddn)([-_ .]|$)/i.test(name)) return true;
  if (mimeType !== 'image/png') return false;
  try {
    const { width, height } = pngHeader(bytes);
    if (width * height > MOST_PIXELS) return false;
    const { white, sample } = pngPixels(bytes);
    const mean = [0, 0, 0];
    for (let step = 0; step < SAMPLES; step++) {
      const pixel = Math.floor((step * width * height) / SAMPLES);
      for (let channel = 0; channel < 3; channel++) mean[channel] += sample(pixel, channel) / (SAMPLES * white);
    }
    return Math.abs(mean[0] - 0.5) < 0.15 && Math.abs(mean[1] - 0.5) < 0.15 && mean[2] > 0.75;
  } catch {
    return false;
  }
}
