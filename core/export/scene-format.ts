import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { z } from 'zod';

/** The glTF extension, on the file's root, that carries the baked scene. Viewers need not know it. */
export const SCENE_EXTENSION = 'SPALL_scene';

/** The newest version of the scene format that this build reads, and the one it writes. */
export const SCENE_FORMAT = 1;

const count = z.int().min(0);
const block = z.tuple([count, count, count]).meta({ description: 'bufferView, byte offset in it, and byte length.' });

export const sceneExtension = z.object({
  version: z.literal(SCENE_FORMAT),
  checksum: z.string().meta({ description: 'SHA-256, in hex, of the SHA-256 digests of the blocks in order.' }),
  blocks: z
    .array(block)
    .min(1)
    .meta({ description: 'The last is the scene, as JSON in UTF-8. The others are the arrays that it refers to.' }),
});
export type SceneExtension = z.output<typeof sceneExtension>;

export function checksumOf(digests: readonly Uint8Array[]): string {
  const hash = sha256.create();
  for (const digest of digests) hash.update(digest);
  return bytesToHex(hash.digest());
}
