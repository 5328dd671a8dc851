import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { z } from 'zod';

/** The glTF extension, on the file's root, that carries the baked scene. Viewers need not know it. */
export const SCENE_EXTENSION = 'SPALL_scene';

/** The newest version of the scene format that this build reads, and the one it writes. */
export const SCENE_FORMAT = 2;

const count = z.int().min(0);
const place = z.tuple([count, count, count]).meta({ description: 'bufferView, byte offset in it, and byte length.' });
const packedLength = count.meta({ description: 'The next so many bytes of what `packed` inflates to.' });

export const sceneExtension = z.object({
  version: z.literal([1, SCENE_FORMAT]),
  checksum: z.string().meta({
    description:
      'SHA-256, in hex, of the SHA-256 digests of the placed blocks in order; and then, with `packed`, of its bytes and of the packed lengths joined by commas.',
  }),
  packed: place.optional().meta({ description: 'One raw DEFLATE stream. Version 1 has none.' }),
  blocks: z
    .array(z.union([place, packedLength]))
    .min(1)
    .meta({ description: 'The last is the scene, as JSON in UTF-8. The others are the arrays that it refers to.' }),
});
export type SceneExtension = z.output<typeof sceneExtension>;

/** `digests` are those of the placed blocks. What is packed is checked as it is stored, which is far quicker. */
export function checksumOf(
  digests: readonly Uint8Array[],
  packed?: Uint8Array,
  lengths: readonly number[] = [],
): string {
  const hash = sha256.create();
  for (const digest of digests) hash.update(digest);
  if (packed) hash.update(sha256(packed)).update(sha256(lengths.join()));
  return bytesToHex(hash.digest());
}
