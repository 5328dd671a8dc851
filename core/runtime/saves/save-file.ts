import { decode, encode } from '@msgpack/msgpack';
import { sha256 } from '@noble/hashes/sha2';
import { deflateSync, inflateSync } from 'fflate';
import { InputError } from '../../input-error.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Queries } from '../state/queries.ts';
import { checkRecord, damagedRecord, ISLAND_ROW, type DamageRecord } from '../state/record.ts';
import { recallSave, storedSave, storeSave, type Save } from './save.ts';
import { sceneFingerprint } from './signatures.ts';

const MAGIC = new TextEncoder().encode('SPDR');
const VERSION = 2;
/** Magic, version, a fingerprint that only format 1 uses, the size of the inflated body, and its checksum. */
const [VERSION_AT, FINGERPRINT_AT, SIZE_AT, CHECKSUM_AT, HEADER_BYTES] = [4, 8, 24, 28, 36];
/** No deflated stream grows by more than this. */
const MOST_INFLATION = 1032;
const MOST_BYTES = 2 ** 29;

function checksum(bytes: Uint8Array): Uint8Array {
  return sha256(bytes).slice(0, HEADER_BYTES - CHECKSUM_AT);
}

export function encodeSave(structure: Structure, save: Save): Uint8Array {
  const body = encode(storeSave(structure, save));
  const packed = deflateSync(body);
  const bytes = new Uint8Array(HEADER_BYTES + packed.length);
  const header = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  header.setUint32(VERSION_AT, VERSION, true);
  header.setUint32(SIZE_AT, body.length, true);
  bytes.set(checksum(body), CHECKSUM_AT);
  bytes.set(packed, HEADER_BYTES);
  return bytes;
}

/** Throws `InputError` for a save that is corrupt, or does not fit the scene. */
export function decodeSave(queries: Queries, bytes: Uint8Array): Save {
  const { structure } = queries;
  const matches = (expected: Uint8Array, at: number): boolean =>
    expected.every((byte, index) => bytes[at + index] === byte);
  if (!matches(MAGIC, 0))
    throw new InputError('damage record: these bytes are not one. Pass what saveDamage returned.');
  if (bytes.length < HEADER_BYTES) throw damagedRecord();
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const version = header.getUint32(VERSION_AT, true);
  if (version > VERSION) throw new InputError('damage record: a newer Spall saved it. Update Spall.');
  if (version === 1 && !matches(sceneFingerprint(structure.scene), FINGERPRINT_AT))
    throw new InputError('damage record: it belongs to another level, or another version of this one.');

  // Format 1 counts numbers of eight bytes.
  const size = header.getUint32(SIZE_AT, true) * (version === 1 ? 8 : 1);
  if (size > Math.min(MOST_BYTES, MOST_INFLATION * bytes.length)) throw damagedRecord();
  const body = new Uint8Array(size);
  orDamaged(() => inflateSync(bytes.subarray(HEADER_BYTES), { out: body }));
  if (!matches(checksum(body), CHECKSUM_AT)) throw damagedRecord();
  const save =
    version === 1
      ? { record: readFormat1(new Float64Array(body.buffer)) }
      : recallSave(
          structure,
          orDamaged(() => storedSave.parse(decode(body, { maxArrayLength: size }))),
        );
  checkRecord(queries, save.record);
  return save;
}

function orDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch {
    throw damagedRecord();
  }
}

/** Five lists, each after its length, in the numbering of the scene that has its fingerprint. */
function readFormat1(numbers: Float64Array): DamageRecord {
  if (!numbers.every(Number.isFinite)) throw damagedRecord();
  let at = 0;
  const take = (length: number): Float64Array => {
    if (!Number.isInteger(length) || length < 0 || at + length > numbers.length) throw damagedRecord();
    return numbers.subarray(at, (at += length));
  };
  const next = (): number => take(1)[0];
  const list = <Item>(read: () => Item): Item[] => {
    const items: Item[] = [];
    for (let left = next(); left > 0; left--) items.push(read());
    return items;
  };
  return {
    parts: list(() => [next(), next(), next()] as const),
    cutBonds: list(next),
    islands: list(() => [...take(ISLAND_ROW)]),
    bars: [],
    heaps: [],
    deposits: [],
    spent: list(next),
    entries: list(() => [next(), new Float32Array(take(next()))] as const),
  };
}
