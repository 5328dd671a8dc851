import { decode, type DecodedPng } from 'fast-png';
import type { HeightGrid } from '../geometry/height-grid.ts';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { plainPng } from './plain-png.ts';
import { imageTypeOf, isLfsPointer } from './signatures.ts';

/** Places in a PNG's header. */
const [WIDTH, HEIGHT, DEPTH, COLOR_TYPE, INTERLACE, HEADER_END] = [16, 20, 24, 25, 28, 33];
const PALETTE = 3;

const SAVE_AS = 'Save it as a grey PNG of 8 or 16 bits.';

function checkHeader(bytes: Uint8Array): void {
  if (isLfsPointer(bytes)) throw new InputError('it is a Git LFS pointer, not the image. Run "git lfs pull".');
  if (imageTypeOf(bytes) !== 'image/png' || bytes.length < HEADER_END)
    throw new InputError(`it is ${bytes.length > 0 ? 'not a PNG image' : 'empty'}. ${SAVE_AS}`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_END);
  const sides = [header.getUint32(WIDTH), header.getUint32(HEIGHT)];
  const size = `it is ${sides.join(' × ')} pixels`;
  if (Math.max(...sides) > LIMITS.terrainSide)
    throw new InputError(`${size}, and the limit is ${LIMITS.terrainSide.toLocaleString('en')} a side. Scale it down.`);
  if (Math.min(...sides) < 2) throw new InputError(`${size}, but a height map needs at least 2 × 2. Scale it up.`);
  // The decoder would scramble its pixels.
  if (bytes[INTERLACE] && bytes[DEPTH] < 8)
    throw new InputError(`it is interlaced and has fewer than 8 bits a pixel. ${SAVE_AS}`);
}

function decoded(bytes: Uint8Array): DecodedPng {
  try {
    return decode(plainPng(bytes), { checkCrc: true });
  } catch (cause) {
    throw new InputError('it is damaged or cut off. Copy or save it again.', { cause });
  }
}

/** Black is 0 and white is 1. A colour counts as the mean of its red, green and blue, and transparency is ignored. */
export function readHeightMap(bytes: Uint8Array): HeightGrid<Float32Array> {
  checkHeader(bytes);
  const { width: columns, height: rows, depth, channels, data, palette = [] } = decoded(bytes);
  const white = 2 ** depth - 1;
  const greys = bytes[COLOR_TYPE] === PALETTE && palette.map(([red, green, blue]) => (red + green + blue) / (3 * 255));
  const sample = (pixel: number): number => {
    const at = channels * pixel;
    if (depth >= 8) return channels < 3 ? data[at] : (data[at] + data[at + 1] + data[at + 2]) / 3;
    // Several pixels share a byte, and each row starts a new one.
    const bit = 8 * Math.ceil((columns * depth) / 8) * Math.floor(pixel / columns) + depth * (pixel % columns);
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & white;
  };
  const heights = new Float32Array(columns * rows).map((_, pixel) =>
    greys ? (greys[sample(pixel)] ?? 0) : sample(pixel) / white,
  );
  return { columns, rows, heights };
}
