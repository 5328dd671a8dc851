import { hasSignature } from './signatures.ts';

const SLICE_BYTES = 1 << 22;

/** Calls `visit` with each trimmed line and its number. Decodes in slices, as a large file does not fit in one string. */
export function forEachLine(bytes: Uint8Array, visit: (line: string, number: number) => void): void {
  const decoder = new TextDecoder();
  let rest = '';
  let number = 0;
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    const text = rest + decoder.decode(bytes.subarray(start, start + SLICE_BYTES), { stream: true });
    const lines = text.split(/\r\n|\r(?!$)|\n/);
    rest = lines.pop()!;
    for (const line of lines) visit(line.trim(), ++number);
  }
  if (rest.endsWith('\r')) visit(rest.trim(), ++number);
  visit(rest.endsWith('\r') ? '' : rest.trim(), number + 1);
}

/** Windows programs save text as UTF-16, and then begin it with a byte-order mark. Undefined for anything else. */
export function utf16Of(bytes: Uint8Array): string | undefined {
  return hasSignature(bytes, '\xff\xfe') ? 'utf-16le' : hasSignature(bytes, '\xfe\xff') ? 'utf-16be' : undefined;
}

export function asUtf8(bytes: Uint8Array): Uint8Array {
  return utf16Of(bytes) ? new TextEncoder().encode(new TextDecoder(utf16Of(bytes)).decode(bytes)) : bytes;
}

/** A line's first word in lower case, and what follows it. */
export function splitKeyword(line: string): [keyword: string, rest: string] {
  const gap = line.search(/\s/);
  return gap < 0 ? [line.toLowerCase(), ''] : [line.slice(0, gap).toLowerCase(), line.slice(gap).trimStart()];
}

export function decodeBase64(text: string): Uint8Array {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}
