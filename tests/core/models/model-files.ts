import { posix } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { cross, dot, vectorAt } from '../../../core/geometry/vector.ts';
import { importModel } from '../../../core/models/import-model.ts';

/** Files by path, on a disk that tells letter case apart. `touched` lists every path that was asked for. */
export function disk(contents: Record<string, string | Uint8Array>) {
  const bytesOf = (path) => Buffer.from(contents[path]);
  const touched: string[] = [];
  return {
    touched,
    async stat(path) {
      touched.push(path);
      return Object.hasOwn(contents, path) ? { size: bytesOf(path).length, version: '1' } : undefined;
    },
    read: async (path) => bytesOf(path),
    async list(folder) {
      touched.push(folder);
      const inside = Object.keys(contents).map((path) => posix.relative(`/${folder}`, `/${path}`));
      return inside.filter((path) => !path.startsWith('..')).map((path) => path.split('/')[0]);
    },
  };
}

/** Imports the first of the files. */
export function importFiles(contents: Record<string, string | Uint8Array>) {
  return importModel(Object.keys(contents)[0], disk(contents));
}

function pngChunk(type: string, data: Uint8Array) {
  const chunk = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  chunk.writeUInt32BE(data.length);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

/** One red pixel. */
export const PNG = Buffer.concat([
  Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
  pngChunk('IHDR', Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 1, 8, 2, 0, 0, 0)),
  pngChunk('IDAT', deflateSync(Uint8Array.of(0, 255, 0, 0))),
  pngChunk('IEND', new Uint8Array(0)),
]);

export const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 12345\n`;

/** A cube from 0 to 1, anticlockwise from outside. */
export const CUBE_POINTS = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [i & 1, (i >> 1) & 1, i >> 2]);
export const CUBE_QUADS = [
  [4, 5, 7, 6],
  [1, 0, 2, 3],
  [5, 1, 3, 7],
  [0, 4, 6, 2],
  [6, 7, 3, 2],
  [0, 1, 5, 4],
];
export const CUBE_INDICES = CUBE_QUADS.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** The JSON of a glTF cube, whose buffer is `CUBE_BIN`, with `changes` laid over it. */
export function cubeGltf(changes = {}, uri: string | undefined = `data:;base64,${CUBE_BIN.toString('base64')}`) {
  return JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri: uri || undefined, byteLength: CUBE_BIN.length }],
    bufferViews: [
      { buffer: 0, byteLength: 96 },
      { buffer: 0, byteOffset: 96, byteLength: 72 },
    ],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: 8 },
      { bufferView: 1, componentType: 5123, type: 'SCALAR', count: 36 },
    ],
    meshes: [
      { primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 'materials' in changes ? 0 : undefined }] },
    ],
    nodes: [{ mesh: 0, name: 'cube' }],
    ...changes,
  });
}

export const CUBE_BIN = Buffer.concat([
  Buffer.from(new Float32Array(CUBE_POINTS).buffer),
  Buffer.from(new Uint16Array(CUBE_INDICES).buffer),
]);

/** Negative for a surface that is inside out. */
export function signedVolume({ meshes }) {
  let sum = 0;
  for (const { positions, indices } of meshes) {
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((corner) => vectorAt(positions, indices[i + corner]));
      sum += dot(a, cross(b, c)) / 6;
    }
  }
  return sum;
}

export function rounded({ min, max }) {
  return [...min, ...max].map((value) => +value.toFixed(4) + 0);
}
