import { decode } from 'fast-png';

/** Places in a PNG's header. */
const [WIDTH, HEIGHT, DEPTH, COLOR_TYPE, INTERLACE] = [16, 20, 24, 25, 28];
export const PNG_HEADER_BYTES = 33;
const PALETTE = 3;

/** Throws where the file ends within its header. */
export function pngHeader(bytes: Uint8Array): { width: number; height: number; depth: number; interlaced: boolean } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [width, height] = [view.getUint32(WIDTH), view.getUint32(HEIGHT)];
  return { width, height, depth: bytes[DEPTH], interlaced: bytes[INTERLACE] > 0 };
}

export interface Pixels {
  /** What a channel holds at its brightest. */
  readonly white: number;
  /** Channels 0, 1 and 2 are red, green and blue. Pixels are counted row by row. */
  sample(pixel: number, channel: number): number;
}

/** Reads grey, colour and palette images alike. Throws for one that is damaged. */
export function pngPixels(bytes: Uint8Array): Pixels {
  const { data, width, depth, channels, palette = [] } = decode(bytes, { checkCrc: true });
  const white = 2 ** depth - 1;
  const stored = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[channels * pixel + (channels < 3 ? 0 : channel)];
    // Several pixels share a byte, and each row starts a new one.
    const bit = 8 * Math.ceil((width * depth) / 8) * Math.floor(pixel / width) + depth * (pixel % width);
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & white;
  };
  if (bytes[COLOR_TYPE] !== PALETTE) return { white, sample: stored };
  return { white: 255, sample: (pixel, channel) => palette[stored(pixel, 0)]?.[channel] ?? 0 };
}
