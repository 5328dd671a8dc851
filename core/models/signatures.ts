/** Whether `bytes` spell `text`, one byte a character, from `offset` on. */
export function hasSignature(bytes: Uint8Array, text: string, offset = 0): boolean {
  return [...text].every((character, i) => bytes[offset + i] === character.charCodeAt(0));
}

export function isLfsPointer(bytes: Uint8Array): boolean {
  return /^version \S*git-lfs/.test(new TextDecoder().decode(bytes.subarray(0, 64)));
}

/** By content, because textures are often renamed without being converted. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  if (hasSignature(bytes, '\x89PNG')) return 'image/png';
  if (hasSignature(bytes, '\xff\xd8\xff')) return 'image/jpeg';
  if (hasSignature(bytes, 'RIFF') && hasSignature(bytes, 'WEBP', 8)) return 'image/webp';
  return undefined;
}
