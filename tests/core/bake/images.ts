import { encode } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import { basename, dirname, normalize } from 'pathe';
import { loadLevel } from '../../../core/bake/load-level.ts';

function texels(width, height, colorAt) {
  const data = new Uint8Array(4 * width * height).fill(255);
  for (let at = 0; at < width * height; at++) data.set(colorAt(at % width, Math.floor(at / width)), 4 * at);
  return { width, height, data };
}

/** `colorAt` takes a pixel from the top left. */
export const png = (width, height, colorAt) => encode(texels(width, height, colorAt));
export const jpeg = (width, height, colorAt) => new Uint8Array(encodeJpeg(texels(width, height, colorAt), 95).data);

/** Bakes a level beside these files, which are bytes or JSON. */
export function bakeWith(disk, level, options = {}) {
  const bytesAt = (path) => (disk[path] instanceof Uint8Array ? disk[path] : Buffer.from(JSON.stringify(disk[path])));
  const files = {
    stat: async (path) => disk[path] && { size: bytesAt(path).length, version: bytesAt(path).slice(-64).join() },
    read: async (path) => bytesAt(path),
    list: async (folder) =>
      Object.keys(disk)
        .filter((path) => dirname(path) === normalize(folder))
        .map((path) => basename(path)),
  };
  return loadLevel({ spall: 1, ...level }, { files, checks: false, ...options });
}
