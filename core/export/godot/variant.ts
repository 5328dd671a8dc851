import { matrixFromRotation, transpose } from '../../geometry/affine.ts';
import { boundsSize, type Bounds } from '../../geometry/bounds.ts';
import type { Pose } from '../../geometry/pose.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { bytesOf } from '../array-tree.ts';

/** Godot's `Variant.Type`. */
const Type = {
  nil: 0,
  bool: 1,
  int: 2,
  float: 3,
  string: 4,
  vector3: 9,
  plane: 14,
  aabb: 16,
  transform3d: 18,
  dictionary: 27,
  array: 28,
  bytes: 29,
  ints: 30,
  floats: 32,
  doubles: 33,
  vector2s: 35,
  vector3s: 36,
  colors: 37,
} as const;
const DOUBLE = 1 << 16;

/** A value of one of Godot's own types: a run of 32-bit floats, after a count of rows if it is an array. */
class Floats {
  readonly head: readonly number[];
  readonly values: Float32Array;

  constructor(head: readonly number[], values: ArrayLike<number>) {
    this.head = head;
    this.values = values instanceof Float32Array ? values : new Float32Array(values);
  }
}

/** A whole number becomes an `int`. A typed array becomes the packed array of its kind. */
export type Variant =
  | undefined
  | boolean
  | number
  | string
  | Floats
  | Uint8Array
  | Int32Array
  | Float32Array
  | Float64Array
  | readonly Variant[]
  | { readonly [key: string]: Variant };

export const vector3 = (vector: Vec3): Variant => new Floats([Type.vector3], vector);
export const aabb = (bounds: Bounds): Variant => new Floats([Type.aabb], [...bounds.min, ...boundsSize(bounds)]);
export const vector2s = (rows: ArrayLike<number>): Variant => new Floats([Type.vector2s, rows.length / 2], rows);
export const vector3s = (rows: ArrayLike<number>): Variant => new Floats([Type.vector3s, rows.length / 3], rows);
export const colors = (rows: ArrayLike<number>): Variant => new Floats([Type.colors, rows.length / 4], rows);

export function planes(rows: readonly number[]): Variant {
  return Array.from(
    { length: rows.length / 4 },
    (_, row) => new Floats([Type.plane], rows.slice(4 * row, 4 * row + 4)),
  );
}

export function transform3d({ position, rotation }: Pose): Variant {
  return new Floats([Type.transform3d], [...transpose(matrixFromRotation(rotation)).flat(), ...position]);
}

/** What Godot's `bytes_to_var` reads. That function makes no objects, so nothing in here can ever run. */
export function encodeVariant(root: Variant): Uint8Array {
  let bytes = new Uint8Array(1024);
  let end = 0;
  const put = (values: ArrayBufferView): void => {
    const next = end + 4 * Math.ceil(values.byteLength / 4);
    if (next > bytes.length) {
      const grown = new Uint8Array(2 * next);
      grown.set(bytes);
      bytes = grown;
    }
    bytes.set(bytesOf(values), end);
    end = next;
  };
  const putAfter = (head: readonly number[], values?: ArrayBufferView): void => {
    put(new Int32Array(head));
    if (values) put(values);
  };
  const write = (value: Variant): void => {
    if (value === undefined) return putAfter([Type.nil]);
    if (typeof value === 'boolean') return putAfter([Type.bool, Number(value)]);
    if (typeof value === 'number') {
      return value === (value | 0)
        ? putAfter([Type.int, value])
        : putAfter([Type.float | DOUBLE], Float64Array.of(value));
    }
    if (typeof value === 'string') {
      // Godot's strings cannot hold a zero, and would end at one.
      const text = new TextEncoder().encode(value.replaceAll('\0', '\uFFFD'));
      return putAfter([Type.string, text.length], text);
    }
    if (value instanceof Floats) return putAfter(value.head, value.values);
    if (value instanceof Uint8Array) return putAfter([Type.bytes, value.length], value);
    if (value instanceof Int32Array) return putAfter([Type.ints, value.length], value);
    if (value instanceof Float32Array) return putAfter([Type.floats, value.length], value);
    if (value instanceof Float64Array) return putAfter([Type.doubles, value.length], value);
    if (Array.isArray(value)) {
      putAfter([Type.array, value.length]);
      return value.forEach(write);
    }
    const entries = Object.entries(value).filter(([, each]) => each !== undefined);
    putAfter([Type.dictionary, entries.length]);
    entries.flat().forEach(write);
  };
  write(root);
  return bytes.subarray(0, end);
}
