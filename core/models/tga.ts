import { encode } from 'fast-png';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { LIMITS } from '../limits.ts';

/** Undefined for what is not a TGA image, or is too large. */
export function pngFromTga(bytes: Uint8Array): Uint8Array | undefined {
  const [width, height] = [12, 14].map((at) => bytes[at] | (bytes[at + 1] << 8));
  // A few bytes may declare any size.
  if (Math.max(width, height) > LIMITS.imageSide) return undefined;
  try {
    const { data } = new TGALoader().parse(new Uint8Array(bytes).buffer) as unknown as { data: Uint8Array };
    return encode({ width, height, data }, { zlib: { level: 1 } });
  } catch {
    return undefined;
  }
}
