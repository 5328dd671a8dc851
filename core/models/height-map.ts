import type { HeightGrid } from '../geometry/height-grid.ts';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { plainPng } from './plain-png.ts';
import { PNG_HEADER_BYTES, pngHeader, pngPixels, type Pixels } from './png.ts';
import { damagedImage, refuseImagePointer, refusePastSideLimit } from './refusals.ts';
import { imageTypeOf } from './signatures.ts';

const SAVE_AS = 'Save it as a grey PNG of 8 or 16 bits.';

function checkedSize(bytes: Uint8Array): [columns: number, rows: number] {
  refuseImagePointer(bytes);
  if (imageTypeOf(bytes) !== 'image/png' || bytes.length < PNG_HEADER_BYTES)
    throw new InputError(`it is ${bytes.length > 0 ? 'not a PNG image' : 'empty'}. ${SAVE_AS}`);
  const { width, height, depth, interlaced } = pngHeader(bytes);
  refusePastSideLimit(width, height, LIMITS.terrainSide);
  if (Math.min(width, height) < 2)
    throw new InputError(`it is ${width} × ${height} pixels, but a height map needs at least 2 × 2. Scale it up.`);
  // The decoder would scramble its pixels.
  if (interlaced && depth < 8) throw new InputError(`it is interlaced and has fewer than 8 bits a pixel. ${SAVE_AS}`);
  return [width, height];
}

function decoded(bytes: Uint8Array): Pixels {
  try {
    return pngPixels(plainPng(bytes));
  } catch (cause) {
    throw damagedImage(cause);
  }
}

/** Black is 0 and white is 1. A colour counts as the mean of its red, green and blue, and transparency is ignored. */
export function readHeightMap(bytes: Uint8Array): HeightGrid<Float32Array> {
  const [columns, rows] = checkedSize(bytes);
  const { white, sample } = decoded(bytes);
  const heights = new Float32Array(columns * rows).map(
    (_, pixel) => (sample(pixel, 0) + sample(pixel, 1) + sample(pixel, 2)) / 3 / white,
  );
  return { columns, rows, heights };
}
