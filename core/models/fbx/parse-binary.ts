import { unzlibSync } from 'fflate';
import { cutOff, damaged, refusePastByteLimit } from '../refusals.ts';
import { MAX_RECORD_DEPTH, type FbxRecord, type FbxValue } from './record.ts';

const VERSION_OFFSET = 23;
const FIRST_WIDE_VERSION = 7500;
const ARRAY_TYPES = { f: Float32Array, d: Float64Array, i: Int32Array };

/** NaN where the file ends before it. */
export function binaryVersion(bytes: Uint8Array): number {
  return bytes[VERSION_OFFSET] + 256 * bytes[VERSION_OFFSET + 1];
}

export function parseBinaryFbx(bytes: Uint8Array): FbxRecord {
  return { name: '', values: [], children: new BinaryRecords(bytes).readList(Infinity, 0) };
}

class BinaryRecords {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly decoder = new TextDecoder();
  private readonly wide: boolean;
  private offset = VERSION_OFFSET;
  private unpackedBytes = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.wide = this.uint32() >= FIRST_WIDE_VERSION;
  }

  /** Reads up to `limit`, or to the empty record that closes a list. */
  readList(limit: number, depth: number): FbxRecord[] {
    if (depth > MAX_RECORD_DEPTH) throw damaged(`its records lie more than ${MAX_RECORD_DEPTH} deep`);
    const records: FbxRecord[] = [];
    while (this.offset < limit) {
      const end = this.size();
      const count = this.size();
      this.size();
      const name = this.decoder.decode(this.take(this.take(1)[0]));
      if (end === 0) break;
      if (end > this.bytes.length) throw cutOff(`it ends within its "${name}" record`);
      const values: FbxValue[] = [];
      while (values.length < count) values.push(this.readValue());
      records.push({ name, values, children: this.readList(end, depth + 1) });
      if (this.offset > end) throw damaged(`its "${name}" record is longer than it says`);
      this.offset = end;
    }
    return records;
  }

  private readValue(): FbxValue {
    const type = String.fromCharCode(this.take(1)[0]);
    switch (type) {
      case 'B':
      case 'C':
      case 'Z':
        return this.take(1)[0];
      case 'Y':
        return this.view.getInt16(this.skip(2), true);
      case 'I':
        return this.view.getInt32(this.skip(4), true);
      case 'L':
        return this.view.getBigInt64(this.skip(8), true);
      case 'F':
        return this.view.getFloat32(this.skip(4), true);
      case 'D':
        return this.view.getFloat64(this.skip(8), true);
      case 'S':
        return this.decoder.decode(this.take(this.uint32()));
      case 'R':
        return this.take(this.uint32());
      case 'f':
      case 'd':
      case 'i':
        return this.readArray(ARRAY_TYPES[type]);
      case 'b':
      case 'c':
        return this.readArray(Uint8Array);
      // Times, which geometry does not use.
      case 'l':
        this.skip(8);
        return this.take(this.uint32());
      default:
        throw damaged(`the value at byte ${this.offset - 1} has an unknown type`);
    }
  }

  private readArray(Type: (typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES] | Uint8ArrayConstructor): FbxValue {
    const count = this.uint32();
    const packed = this.uint32() === 1;
    const stored = this.take(this.uint32());
    refusePastByteLimit((this.unpackedBytes += count * Type.BYTES_PER_ELEMENT));
    const array = new Type(count);
    const out = new Uint8Array(array.buffer);
    if (packed) unzlibSync(stored, { out });
    else out.set(stored);
    return array;
  }

  private size(): number {
    return this.wide ? Number(this.view.getBigUint64(this.skip(8), true)) : this.uint32();
  }

  private uint32(): number {
    return this.view.getUint32(this.skip(4), true);
  }

  private take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset);
  }

  /** Returns where the skipped bytes start. */
  private skip(length: number): number {
    if (this.offset + length > this.bytes.length) throw cutOff(`it ends at byte ${this.bytes.length}, within a record`);
    this.offset += length;
    return this.offset - length;
  }
}
