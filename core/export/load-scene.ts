import { sha256 } from '@noble/hashes/sha2';
import { inflateSync } from 'fflate';
import { z } from 'zod';
import { InputError } from '../input-error.ts';
import { evenScene } from '../structure/even-scene.ts';
import type { BakedScene } from '../structure/scene.ts';
import { bytesOf, unpackTree } from './array-tree.ts';
import { checksumOf, SCENE_EXTENSION, SCENE_FORMAT, sceneExtension } from './scene-format.ts';
import { checkRanges } from './scene-ranges.ts';
import { sceneSchema } from './scene-schema.ts';

/** "glTF", read as a little-endian number. */
const GLB_MAGIC = 0x46546c67;
const JSON_START = 20;
const CHUNK_HEADER = 8;
/** DEFLATE shrinks nothing by more than this factor, and no scene's arrays come to more than this many bytes. */
const TIGHTEST_PACKING = 1032;
const MOST_UNPACKED = 2 ** 31 - 1;

const container = z.object({
  bufferViews: z.array(z.object({ byteOffset: z.int().min(0).default(0) })),
  extensions: z.object({ [SCENE_EXTENSION]: sceneExtension }),
});
const declaration = z.object({ extensions: z.object({ [SCENE_EXTENSION]: z.object({ version: z.number() }) }) });

function isGlb(bytes: Uint8Array): boolean {
  return bytes.length >= 4 && new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true) === GLB_MAGIC;
}

function readJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return undefined;
  }
}

function conforming<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  if (error) throw new InputError(`${z.core.toDotPath(error.issues[0].path) || 'its JSON'} is not valid`);
  return data;
}

function inflated(packed: Uint8Array, length: number): Uint8Array {
  try {
    if (length <= Math.min(TIGHTEST_PACKING * packed.length, MOST_UNPACKED)) {
      const bytes = inflateSync(packed, { out: new Uint8Array(length) });
      if (bytes.length === length) return bytes;
    }
  } catch {
    // It is refused below.
  }
  throw new InputError('its packed blocks cannot be unpacked');
}

function readBlocks(gltf: unknown, binary: Uint8Array): Uint8Array[] {
  const { bufferViews, extensions } = conforming(container, gltf);
  const { blocks: places, packed: packedPlace, checksum } = extensions[SCENE_EXTENSION];
  let total = 0;
  const bytesAt = ([view, offset, length]: readonly number[]): Uint8Array => {
    const start = (bufferViews[view]?.byteOffset ?? Infinity) + offset;
    // Blocks never overlap, so a small file cannot ask for much memory.
    total += length;
    if (start + length > binary.length || total > binary.length) throw new InputError('a block lies outside the file');
    return binary.subarray(start, start + length);
  };
  const blocks = places.map((place) => (typeof place === 'number' ? place : bytesAt(place)));
  const packed = packedPlace && bytesAt(packedPlace);
  const lengths = blocks.filter((block) => typeof block === 'number');
  const digests = blocks.filter((block) => typeof block !== 'number').map((block) => sha256(block));
  if (checksumOf(digests, packed, lengths) !== checksum) throw new InputError('its checksum is wrong');
  const size = lengths.reduce((sum, length) => sum + length, 0);
  const unpacked = size > 0 ? inflated(packed ?? new Uint8Array(), size) : new Uint8Array();
  let end = 0;
  return blocks.map((block) => (typeof block === 'number' ? unpacked.subarray(end, (end += block)) : block));
}

function readScene(gltf: unknown, binary: Uint8Array): BakedScene {
  const blocks = readBlocks(gltf, binary);
  const stored = unpackTree(readJson(blocks.at(-1)!), blocks);
  conforming(sceneSchema, stored);
  const entries = Object.entries(stored as object).map(([key, value]) => [
    key === 'joints' ? 'outerBonds' : key,
    value,
  ]);
  const scene: BakedScene = Object.fromEntries(entries);
  checkRanges(scene);
  return evenScene(scene);
}

/**
 * Reads a GLB that `spall export` wrote. Any other, or one that is damaged, is refused with an `InputError` that starts
 * with `fileName`. It reads the container itself, so that a game carries no glTF library for it.
 */
export async function loadScene(file: Uint8Array | ArrayBuffer, fileName = 'scene'): Promise<BakedScene> {
  const bytes = ArrayBuffer.isView(file) ? bytesOf(file) : new Uint8Array(file);
  const refuse = (message: string): never => {
    throw new InputError(`${fileName}: ${message}`);
  };
  if (!isGlb(bytes)) {
    const pointer = new TextDecoder().decode(bytes.subarray(0, 40)).startsWith('version https://git-lfs');
    if (pointer) refuse('is a Git LFS pointer, not the file itself. Run "git lfs pull".');
    refuse('is not a GLB file. Make one from a level with "spall export".');
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < JSON_START || header.getUint32(8, true) > bytes.length) {
    refuse(`is cut off after ${bytes.length.toLocaleString('en')} bytes. Copy or export it again.`);
  }
  const jsonEnd = JSON_START + header.getUint32(12, true);
  const gltf = readJson(bytes.subarray(JSON_START, jsonEnd));
  const version = declaration.safeParse(gltf).data?.extensions[SCENE_EXTENSION].version;
  if (gltf !== undefined && version === undefined) {
    refuse('holds no Spall scene: it is a model or a take, or another program has saved it. Export it from its level.');
  }
  if (version !== undefined && version > SCENE_FORMAT) {
    refuse(`has scene format version ${version}, newer than this Spall reads (${SCENE_FORMAT}). Update Spall.`);
  }
  try {
    return readScene(gltf, bytes.subarray(jsonEnd + CHUNK_HEADER));
  } catch (error) {
    if (error instanceof InputError) refuse(`is damaged: ${error.message}. Export it again.`);
    throw error;
  }
}
