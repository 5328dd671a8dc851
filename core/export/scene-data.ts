import { Accessor, type Texture, type WriterContext } from '@gltf-transform/core';
import { hexToBytes } from '@noble/hashes/utils';
import type { BakedScene } from '../structure/scene.ts';
import { bytesOf, packTree } from './array-tree.ts';
import type { GltfFile } from './gltf-file.ts';
import { checksumOf, SCENE_EXTENSION, SCENE_FORMAT, type SceneExtension } from './scene-format.ts';

function placeOf(holder: Accessor | Texture, context: WriterContext): [view: number, offset: number] {
  const { accessors, images } = context.jsonDoc.json;
  if (!(holder instanceof Accessor)) return [images![context.imageIndexMap.get(holder)!].bufferView!, 0];
  const { bufferView, byteOffset = 0 } = accessors![context.accessorIndexMap.get(holder)!];
  return [bufferView!, byteOffset];
}

/** Arrays that the visible level already holds are pointed at; the others get buffer views of their own. */
export function addSceneData(file: GltfFile, scene: BakedScene): void {
  const blocks: { digest: string; bytes: Uint8Array<ArrayBuffer> }[] = [];
  const numbers = new Map<string, number>();
  const store = (array: ArrayBufferView): number => {
    const digest = file.digest(array);
    if (!numbers.has(digest)) numbers.set(digest, blocks.push({ digest, bytes: bytesOf(array) }) - 1);
    return numbers.get(digest)!;
  };
  const { outerBonds: joints, overloaded, ...rest } = scene;
  store(new TextEncoder().encode(JSON.stringify(packTree({ ...rest, joints, overloaded }, store))));

  file.extend(SCENE_EXTENSION, {
    prewrite: (context) => {
      const own = blocks.filter(({ digest }) => !file.holders.has(digest)).map(({ bytes }) => bytes);
      context.otherBufferViews.set(file.buffer, own);
    },
    write: (context) => {
      const extension: SceneExtension = {
        version: SCENE_FORMAT,
        checksum: checksumOf(blocks.map(({ digest }) => hexToBytes(digest))),
        blocks: blocks.map(({ digest, bytes }) => {
          const holder = file.holders.get(digest);
          const [view, offset] = holder ? placeOf(holder, context) : [context.otherBufferViewsIndexMap.get(bytes)!, 0];
          return [view, offset, bytes.length];
        }),
      };
      context.jsonDoc.json.extensions = { ...context.jsonDoc.json.extensions, [SCENE_EXTENSION]: extension };
    },
  });
}
