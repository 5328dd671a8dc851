import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';

export function digestOf(content: Uint8Array | string): string {
  return bytesToHex(sha256(content));
}

/** Short enough to store with each asset. */
export function contentKey(content: Uint8Array | string): string {
  return digestOf(content).slice(0, 32);
}
