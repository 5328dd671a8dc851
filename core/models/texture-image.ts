import { decode as decodeJpeg } from 'jpeg-js';
import { Color, SRGBColorSpace } from 'three';
import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { plainPng } from './plain-png.ts';
import { pngHeader, pngPixels, type Pixels } from './png.ts';
import { damagedImage, refuseImagePointer, refusePastSideLimit } from './refusals.ts';
import { hasSignature, imageTypeOf } from './signatures.ts';

/** A PNG or a JPEG, with nothing in it that would make one engine show it otherwise than another. */
export interface TextureImage {
  readonly mimeType: string;
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** Markers of a JPEG's segments. Only the three common codings have a frame that every engine reads. */
const [FRAMES, SCAN, END, EXIF, PROFILE] = [[0xc0, 0xc1, 0xc2], 0xda, 0xd9, 0xe1, 0xe2] as const;
/** Enough for a mean colour. */
const MOST_SAMPLES = 65_536;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function readPng(file: Uint8Array): TextureImage {
  const view = viewOf(file);
  let at = 8;
  while (!hasSignature(file, 'IEND', at + 4)) at += 12 + view.getUint32(at);
  const { width, height } = pngHeader(file);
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
  if (file.findLastIndex((byte, i) => byte === END && file[i - 1] === 0xff) < at) throw damagedImage();
  plain.set(file.subarray(at), at - dropped);
  return { mimeType: 'image/jpeg', bytes: plain.slice(0, file.length - dropped), width, height };
}

/** Checks the file's structure and size. It decodes no pixel. */
export function readTextureImage(file: Uint8Array): TextureImage {
  refuseImagePointer(file);
  const read = { 'image/png': readPng, 'image/jpeg': readJpeg }[imageTypeOf(file) ?? ''];
  if (!read)
    throw new InputError(`it is ${file.length ? 'neither a PNG nor a JPEG' : 'empty'}. Save it as one of those.`);
  let image: TextureImage;
  try {
    image = read(file);
  } catch (cause) {
    throw damagedImage(cause);
  }
  const { width, height } = image;
  if (width * height === 0) throw damagedImage();
  refusePastSideLimit(width, height, LIMITS.imageSide);
  return image;
}

function jpegPixels(bytes: Uint8Array): Pixels {
  const { data } = decodeJpeg(bytes, { useTArray: true, formatAsRGBA: false, maxMemoryUsageInMB: 2048 });
  return { white: 255, sample: (pixel, channel) => data[3 * pixel + channel] };
}

/** What it looks like from afar, in sRGB. */
export function meanColorOf(image: TextureImage): number {
  let pixels: Pixels;
  try {
    pixels = (image.mimeType === 'image/png' ? pngPixels : jpegPixels)(image.bytes);
  } catch (cause) {
    throw damagedImage(cause);
  }
  const count = image.width * image.height;
  const samples = Math.min(count, MOST_SAMPLES);
  const [sum, color] = [new Color(0), new Color()];
  for (let sample = 0; sample < samples; sample++) {
    // Uneven steps, which no pattern in the image can keep time with.
    const pixel = samples === count ? sample : Math.floor(count * ((sample * Math.SQRT1_2) % 1));
    const [red, green, blue] = [0, 1, 2].map((channel) => pixels.sample(pixel, channel) / pixels.white);
    sum.add(color.setRGB(red, green, blue, SRGBColorSpace));
  }
  return sum.multiplyScalar(1 / samples).getHex();
}
