import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { deflateSync, inflateSync } from 'fflate';
import { InputError } from '../../input-error.ts';
import { memoize } from '../../memoize.ts';
import { STATE_SIZE } from '../../physics/body.ts';
import type { BakedScene } from '../../structure/scene.ts';

/** All that damage has changed in a scene. Lists are in rising order, so equal states give equal records. */
export interface DamageRecord {
  /** Those that are damaged or not standing. */
  readonly parts: readonly (readonly [part: number, holder: number, damage: number])[];
  /** Those whose ends are unbroken and on one holder; any other is cut anyway. */
  readonly cutBonds: readonly number[];
  /** The id, the pivot, and the body's state. */
  readonly islands: readonly (readonly number[])[];
  /** Entities: charges that have gone off and triggers that have fired. */
  readonly spent: readonly number[];
  /** What techniques keep, such as dents. */
  readonly entries: readonly (readonly [object: number, values: Float32Array])[];
}

const MAGIC = new TextEncoder().encode('SPDR');
const VERSION = 1;
const FINGERPRINT_BYTES = 16;
/** Magic, version, fingerprint, the count of numbers, and a checksum of them. */
const [VERSION_AT, FINGERPRINT_AT, COUNT_AT, CHECKSUM_AT, HEADER_BYTES] = [4, 8, 24, 28, 36];
/** No deflated stream grows by more than this. */
const MOST_INFLATION = 1032;
const MOST_NUMBERS = 2 ** 26;
export const ISLAND_ROW = 4 + STATE_SIZE;

/** Equal for scenes whose damage records are interchangeable. Ids, tags and the rubble budget do not count. */
export const sceneFingerprint = memoize((scene: BakedScene): Uint8Array => {
  const placed = scene.objects.map(({ asset, pose, unbreakable, toughness }) => [
    scene.assetKeys[asset],
    pose.position,
    pose.rotation,
    unbreakable,
    toughness,
  ]);
  const outerBonds = [scene.outerBonds.a, scene.outerBonds.b, scene.bedrock].map((parts) => parts.join());
  return sha256(JSON.stringify([placed, outerBonds])).slice(0, FINGERPRINT_BYTES);
});

function flatten({ parts, cutBonds, islands, spent, entries }: DamageRecord): Uint8Array {
  const lists = [
    parts,
    cutBonds,
    islands,
    spent,
    entries.map(([object, values]) => [object, values.length, ...values]),
  ];
  // Adding zero turns -0 into 0.
  return new Uint8Array(
    Float64Array.from(
      lists.flatMap((list) => [list.length, ...list.flat()]),
      (value) => value + 0,
    ).buffer,
  );
}

export function hashRecord(record: DamageRecord): string {
  return bytesToHex(checksum(flatten(record)));
}

function checksum(bytes: Uint8Array): Uint8Array {
  return sha256(bytes).slice(0, HEADER_BYTES - CHECKSUM_AT);
}

export function encodeRecord(record: DamageRecord, scene: BakedScene): Uint8Array {
  const numbers = flatten(record);
  const packed = deflateSync(numbers);
  const bytes = new Uint8Array(HEADER_BYTES + packed.length);
  const header = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  header.setUint32(VERSION_AT, VERSION, true);
  bytes.set(sceneFingerprint(scene), FINGERPRINT_AT);
  header.setUint32(COUNT_AT, numbers.length / 8, true);
  bytes.set(checksum(numbers), CHECKSUM_AT);
  bytes.set(packed, HEADER_BYTES);
  return bytes;
}

export function damagedRecord(): InputError {
  return new InputError('damage record: it is cut off or corrupt. Save it again.');
}

export function decodeRecord(bytes: Uint8Array, scene: BakedScene): DamageRecord {
  const matches = (expected: Uint8Array, at: number): boolean =>
    expected.every((byte, index) => bytes[at + index] === byte);
  if (!matches(MAGIC, 0))
    throw new InputError('damage record: these bytes are not one. Pass what saveDamage returned.');
  if (bytes.length < HEADER_BYTES) throw damagedRecord();
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (header.getUint32(VERSION_AT, true) > VERSION)
    throw new InputError('damage record: a newer Spall saved it. Update Spall.');
  if (!matches(sceneFingerprint(scene), FINGERPRINT_AT)) {
    throw new InputError('damage record: it belongs to another level, or another version of this one.');
  }
  const count = header.getUint32(COUNT_AT, true);
  if (count > MOST_NUMBERS || 8 * count > MOST_INFLATION * bytes.length) throw damagedRecord();
  const numbers = new Float64Array(count);
  try {
    inflateSync(bytes.subarray(HEADER_BYTES), { out: new Uint8Array(numbers.buffer) });
  } catch {
    throw damagedRecord();
  }
  if (!matches(checksum(new Uint8Array(numbers.buffer)), CHECKSUM_AT) || !numbers.every(Number.isFinite))
    throw damagedRecord();

  let at = 0;
  const take = (length: number): Float64Array => {
    if (!Number.isInteger(length) || length < 0 || at + length > count) throw damagedRecord();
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
    spent: list(next),
    entries: list(() => [next(), new Float32Array(take(next()))] as const),
  };
}
