import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';

/**
 * JSON for a tree of plain values and typed arrays. An array becomes `{ "$array": "Float32", "$block": 3 }`, with no
 * block if it is empty; a number that JSON lacks becomes `{ "$number": "Infinity" }`; and a key of the tree's own that
 * starts with `$` gets a second one.
 */
export const ARRAY_TYPES = {
  Int8: Int8Array,
  Uint8: Uint8Array,
  Uint8Clamped: Uint8ClampedArray,
  Int16: Int16Array,
  Uint16: Uint16Array,
  Int32: Int32Array,
  Uint32: Uint32Array,
  Float32: Float32Array,
  Float64: Float64Array,
} as const;
export type ArrayType = keyof typeof ARRAY_TYPES;
type TypedArray = InstanceType<(typeof ARRAY_TYPES)[ArrayType]>;

const TYPE_NAMES = Object.keys(ARRAY_TYPES) as ArrayType[];

export function bytesOf(array: ArrayBufferView): Uint8Array<ArrayBuffer> {
  return new Uint8Array(array.buffer as ArrayBuffer, array.byteOffset, array.byteLength);
}

/** `store` keeps an array's bytes, and gives the number of its block. It is told the key that holds the array. */
export function packTree(value: unknown, store: (array: ArrayBufferView, key: string) => number, heldBy = ''): unknown {
  if (typeof value === 'number') {
    if (Object.is(value, -0)) return { $number: '-0' };
    return Number.isFinite(value) ? value : { $number: String(value) };
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((entry) => packTree(entry, store));
  if (ArrayBuffer.isView(value)) {
    const $array = TYPE_NAMES.find((name) => value instanceof ARRAY_TYPES[name]);
    if ($array) return value.byteLength ? { $array, $block: store(value, heldBy) } : { $array };
  }
  const tag = Object.prototype.toString.call(value);
  if (tag !== '[object Object]') throw new TypeError(`A baked scene holds plain data only, not ${tag}.`);
  const escape = (key: string): string => (key.startsWith('$') ? `$${key}` : key);
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [escape(key), packTree(entry, store, key)]));
}

/** Arrays are copied out of the blocks, once for each block and type. */
export function unpackTree(tree: unknown, blocks: readonly Uint8Array[]): unknown {
  const arrays = new Map<string, TypedArray>();
  const arrayOf = (name: unknown, block: unknown): TypedArray => {
    const type = TYPE_NAMES.find((known) => known === name);
    const bytes = block === undefined ? new Uint8Array() : typeof block === 'number' ? blocks[block] : undefined;
    if (!type || !bytes || bytes.length % ARRAY_TYPES[type].BYTES_PER_ELEMENT) {
      throw new InputError('an array does not fit its block');
    }
    const key = `${type} ${block}`;
    if (!arrays.has(key)) arrays.set(key, new ARRAY_TYPES[type](new Uint8Array(bytes).buffer));
    return arrays.get(key)!;
  };
  const unpack = (value: unknown, depth: number): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (depth > 2 * LIMITS.nesting) throw new InputError('its values are nested too deeply');
    if (Array.isArray(value)) return value.map((entry) => unpack(entry, depth + 1));
    if ('$number' in value) return typeof value.$number === 'string' ? Number(value.$number) : NaN;
    if ('$array' in value) return arrayOf(value.$array, '$block' in value ? value.$block : undefined);
    const entries = Object.entries(value).map(([key, entry]) => [key.replace(/^\$/, ''), unpack(entry, depth + 1)]);
    return Object.fromEntries(entries);
  };
  return unpack(tree, 0);
}
