import { decode } from 'fast-png';
import type { ModelImage } from './model.ts';

/** A larger image is not worth decoding for a guess. */
const MOST_PIXELS = 2048 * 2048;
const SAMPLES = 1000;

/** A guess: by its name, or else by its colour, which in a normal map is mostly a pale blue. */
export function holdsNormals({ name, mimeType, bytes }: ModelImage): boolean {
  if (/norm|nrm|[-_ ](n|nm|nor|ddn)([-_ .]|$)/i.test(name)) return true;
  if (mimeType !== 'image/png') return false;
  try {
    const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (header.getUint32(16) * header.getUint32(20) > MOST_PIXELS) return false;
    const { data, channels, depth, width, height } = decode(bytes);
    if (channels < 3) return false;
    const mean = [0, 0, 0];
    for (let sample = 0; sample < SAMPLES; sample++) {
      const at = channels * Math.floor((sample * width * height) / SAMPLES);
      for (let i = 0; i < 3; i++) mean[i] += data[at + i] / (SAMPLES * (1 << depth));
    }
    return Math.abs(mean[0] - 0.5) < 0.15 && Math.abs(mean[1] - 0.5) < 0.15 && mean[2] > 0.75;
  } catch {
    return false;
  }
}
