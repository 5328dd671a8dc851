import { emptyLevel, loadLevel, parseLevel } from '../../../core/authoring.ts';
import type { FileSource } from '../../../core/models/file-source.ts';

/** As read from a file, so that a test sees only what JSON can hold. */
export function levelOf(objects, fields = {}) {
  return parseLevel(JSON.stringify({ ...emptyLevel(), ...fields, objects }), 'test.spall');
}

/** Files by path: text and bytes as they are, and anything else as JSON. */
export function filesOf(contents = {}): FileSource {
  const bytes = (path) => {
    const content = contents[path];
    if (content instanceof Uint8Array) return content;
    return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
  };
  const folder = (path) => (path === '.' || path === '' ? '' : `${path}/`);
  return {
    stat: async (path) => (Object.hasOwn(contents, path) ? { size: bytes(path).length, version: '' } : undefined),
    read: async (path) => bytes(path),
    list: async (path) =>
      Object.keys(contents)
        .filter((name) => name.startsWith(folder(path)))
        .map((name) => name.slice(folder(path).length).split('/')[0]),
  };
}

export function load(objects, fields = {}, contents = {}) {
  return loadLevel(levelOf(objects, fields), { files: filesOf(contents) });
}

/** A cube of one metre, as an OBJ file. */
export const CUBE_OBJ = [
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${i & 1} ${(i >> 1) & 1} ${i >> 2}`),
  ...['1 5 7 3', '2 4 8 6', '1 2 6 5', '3 7 8 4', '1 3 4 2', '5 6 8 7'].map((face) => `f ${face}`),
].join('\n');
