import { decode as decodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import { Color, SRGBColorSpace } from 'three';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { plainPng } from './plain-png.ts';
import { hasSignature, imageTypeOf, isLfsPointer } from './signatures.ts';

/** A PNG or a JPEG, with nothing in it that would make one engine show it otherwise than another. */
export interface TextureImage {
  readonly mimeType: string;
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** Places in a PNG's header. */
const [PNG_WIDTH, PNG_HEIGHT, PNG_COLOR_TYPE, PNG_PALETTE] = [16, 20, 25, 3];
/** Markers of a JPEG's segments. Only the three common codings have a frame that every engine reads. */
const [FRAMES, SCAN, END, EXIF, PROFILE] = [[0xc0, 0xc1, 0xc2], 0xda, 0xd9, 0xe1, 0xe2] as const;
/** Enough for a mean colour. */
const MOST_SAMPLES = 65_536;

const damaged = (cause?: unknown) => new InputError('it is damaged or cut off. Copy or save it again.', { cause });
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function readPng(file: Uint8Array): TextureImage {
  const view = viewOf(file);
  let at = 8;
  while (!hasSignature(file, 'IEND', at + 4)) at += 12 + view.getUint32(at);
  const [width, height] = [view.getUint32(PNG_WIDTH), view.getUint32(PNG_HEIGHT)];
  return { mimeType: 'image/png', bytes: plainPng(file), width, height };
}

function readJpeg(file: Uint8Array): TextureImage {
  const view = viewOf(file);
  const plain = new Uint8Array(file);
  let [at, dropped, width, height] = [2, 0, 0, 0];
  while (view.getUint8(at + 1) !== SCAN) {
    const marker = file[at + 1];
    // A marker may be padded with bytes of 0xff.
    const end = marker === 0xff ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (FRAMES.some((frame) => frame === marker)) [height, width] = [view.getUint16(at + 5), view.getUint16(at + 7)];
    if (marker === EXIF || marker === PROFILE) dropped += end - at;
    else plain.set(file.subarray(at, end), at - dropped);
    at = end;
  }
  if (file.findLastIndex((byte, i) => byte === END && file[i - 1] === 0xff) < at) throw damaged();
  plain.set(file.subarray(at), at - dropped);
  return { mimeType: 'image/jpeg', bytes: plain.slice(0, file.length - dropped), width, height };
}

/** Checks the file's structure and size. It decodes no pixel. */
export function readTextureImage(file: Uint8Array): TextureImage {
  if (isLfsPointer(file)) throw new InputError('it is a Git LFS pointer, not the image. Run "git lfs pull".');
  const read = { 'image/png': readPng, 'image/jpeg': readJpeg }[imageTypeOf(file) ?? ''];
  if (!read)
    throw new InputError(`it is ${file.length ? 'neither a PNG nor a JPEG' : 'empty'}. Save it as one of those.`);
  let image: TextureImage;
  try {
    image = read(file);
  } catch (cause) {
    throw damaged(cause);
  }
  const { width, height } = image;
  if (width * height === 0) throw damaged();
  if (Math.max(width, height) > LIMITS.imageSide) {
    const most = LIMITS.imageSide.toLocaleString('en');
    throw new InputError(`it is ${width} × ${height} pixels, and the limit is ${most} a side. Scale it down.`);
  }
  return image;
}

/** Gives a pixel's red, green and blue, from 0 to 1. */
type Pixels = (pixel: number) => number[];

function pngPixels({ bytes, width }: TextureImage): Pixels {
  const { data, depth, channels, palette = [] } = decodePng(bytes, { checkCrc: true });
  const white = 2 ** depth - 1;
  const sample = (pixel: number, channel: number): number => {
    if (depth >= 8) return data[channels * pixel + (channels < 3 ? 0 : channel)];
    // Several pixels share a byte, and each row starts a new one.
    const bit = 8 * Math.ceil((width * depth) / 8) * Math.floor(pixel / width) + depth * (pixel % width);
    return (data[bit >> 3] >> (8 - depth - (bit & 7))) & white;
  };
  if (bytes[PNG_COLOR_TYPE] === PNG_PALETTE)
    return (pixel) => (palette[sample(pixel, 0)] ?? [0, 0, 0]).map((value) => value / 255);
  return (pixel) => [0, 1, 2].map((channel) => sample(pixel, channel) / white);
}

function jpegPixels({ bytes }: TextureImage): Pixels {
  const { data } = decodeJpeg(bytes, { useTArray: true, formatAsRGBA: false, maxMemoryUsageInMB: 2048 });
  return (pixel) => [0, 1, 2].map((channel) => data[3 * pixel + channel] / 255);
}

/** What it looks like from afar, in sRGB. */
export function meanColorOf(image: TextureImage): number {
  let pixels: Pixels;
  try {
    pixels = image.mimeType === 'image/png' ? pngPixels(image) : jpegPixels(image);
  } catch (cause) {
    throw damaged(cause);
  }
  const count = image.width * image.height;
  const samples = Math.min(count, MOST_SAMPLES);
  const [sum, color] = [new Color(0), new Color()];
  for (let sample = 0; sample < samples; sample++) {
    // Uneven steps, which no pattern in the image can keep time with.
    const pixel = samples === count ? sample : Math.floor(count * ((sample * Math.SQRT1_2) % 1));
    const [red, green, blue] = pixels(pixel);
    sum.add(color.setRGB(red, green, blue, SRGBColorSpace));
  }
  return sum.multiplyScalar(1 / samples).getHex();
}
