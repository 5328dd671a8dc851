import { Accessor, type Texture, type WriterContext } from '@gltf-transform/core';
import { hexToBytes } from '@noble/hashes/utils';
import { deflateSync } from 'fflate';
import type { BakedScene } from '../structure/scene.ts';
import { bytesOf, packTree } from './array-tree.ts';
import type { GltfFile } from './gltf-file.ts';
import { checksumOf, SCENE_EXTENSION, SCENE_FORMAT, type SceneExtension } from './scene-format.ts';

/** 32-bit floats, such as a model's vertices, hardly shrink. Past this many bytes, packing them only slows loading. */
const MOST_PACKED_FLOATS = 16_384;
/** What holds an encoded image, which is compressed already. */
const IMAGE_KEY = 'bytes';

interface Block {
  readonly digest: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly isPacked: boolean;
}

/** Neighbouring hulls repeat each other's corners and planes, so one stream over them all is a seventh of their size. */
function pack(blocks: readonly Block[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(blocks.reduce((sum, { bytes }) => sum + bytes.length, 0));
  blocks.reduce((at, { bytes }) => (joined.set(bytes, at), at + bytes.length), 0);
  return deflateSync(joined, { level: 4 }) as Uint8Array<ArrayBuffer>;
}

function placeOf(holder: Accessor | Texture, context: WriterContext): [view: number, offset: number] {
  const { accessors, images } = context.jsonDoc.json;
  if (!(holder instanceof Accessor)) return [images![context.imageIndexMap.get(holder)!].bufferView!, 0];
  const { bufferView, byteOffset = 0 } = accessors![context.accessorIndexMap.get(holder)!];
  return [bufferView!, byteOffset];
}

/** Arrays that the visible level already holds are pointed at. Most others are packed, and the rest get buffer views. */
export function addSceneData(file: GltfFile, scene: BakedScene): void {
  const blocks: Block[] = [];
  const numbers = new Map<string, number>();
  const add = (array: ArrayBufferView, isPacked: boolean): number =>
    blocks.push({ digest: file.digest(array), bytes: bytesOf(array), isPacked }) - 1;
  const store = (array: ArrayBufferView, key: string): number => {
    const digest = file.digest(array);
    const isNoise = key === IMAGE_KEY || (array instanceof Float32Array && array.byteLength > MOST_PACKED_FLOATS);
    if (!numbers.has(digest)) numbers.set(digest, add(array, !isNoise && !file.holders.has(digest)));
    return numbers.get(digest)!;
  };
  const { outerBonds: joints, overloaded, ...rest } = scene;
  add(new TextEncoder().encode(JSON.stringify(packTree({ ...rest, joints, overloaded }, store))), true);
  const [inside, placed] = [true, false].map((wanted) => blocks.filter(({ isPacked }) => isPacked === wanted));
  const packed = pack(inside);

  file.extend(SCENE_EXTENSION, {
    prewrite: (context) => {
      const own = placed.filter(({ digest }) => !file.holders.has(digest)).map(({ bytes }) => bytes);
      context.otherBufferViews.set(file.buffer, [...own, packed]);
    },
    write: (context) => {
      const extension: SceneExtension = {
        version: SCENE_FORMAT,
        checksum: checksumOf(
          placed.map(({ digest }) => hexToBytes(digest)),
          packed,
          inside.map(({ bytes }) => bytes.length),
        ),
        packed: [context.otherBufferViewsIndexMap.get(packed)!, 0, packed.length],
        blocks: blocks.map(({ digest, bytes, isPacked }) => {
          if (isPacked) return bytes.length;
          const holder = file.holders.get(digest);
          const [view, offset] = holder ? placeOf(holder, context) : [context.otherBufferViewsIndexMap.get(bytes)!, 0];
          return [view, offset, bytes.length];
        }),
      };
      context.jsonDoc.json.extensions = { ...context.jsonDoc.json.extensions, [SCENE_EXTENSION]: extension };
    },
  });
}
