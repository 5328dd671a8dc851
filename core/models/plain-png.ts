import { hasSignature } from './signatures.ts';

/** Colour profiles, pixel shape and animation: glTF has viewers ignore them, and its validator warns of them. */
const IGNORED_CHUNKS = ['iCCP', 'gAMA', 'cHRM', 'cICP', 'pHYs', 'acTL', 'fcTL', 'fdAT'];
const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const FRAME_BYTES = 12;

/** A copy of a PNG with the same pixels, and nothing that tells a viewer to show them otherwise. */
export function plainPng(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const plain = new Uint8Array(bytes);
  let [at, dropped] = [SIGNATURE_BYTES, 0];
  while (at + FRAME_BYTES <= bytes.length) {
    const end = Math.min(at + FRAME_BYTES + view.getUint32(at), bytes.length);
    if (IGNORED_CHUNKS.some((name) => hasSignature(bytes, name, at + 4))) dropped += end - at;
    else plain.set(bytes.subarray(at, end), at - dropped);
    at = end;
  }
  return dropped ? plain.slice(0, at - dropped) : plain;
}
