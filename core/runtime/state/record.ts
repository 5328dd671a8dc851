import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { vectorAt } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { InputError } from '../../input-error.ts';
import { ROTATION, STATE_SIZE, VELOCITY } from '../../physics/body.ts';
import { GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import type { Load } from '../../structure/stress/loads.ts';
import type { Structure } from '../../structure/structure.ts';
import { heapRow, isHeapRow } from './heaps.ts';
import { barOf, barRow, isBarRow } from './joints.ts';
import type { Queries } from './queries.ts';
import type { State } from './state.ts';

/** All that damage has changed in a scene. Lists are in rising order, so equal states give equal records. */
export interface DamageRecord {
  /** Those that are damaged or not standing. */
  readonly parts: readonly (readonly [part: number, holder: number, damage: number])[];
  /** Those whose ends are unbroken and on one holder; any other is cut anyway. */
  readonly cutBonds: readonly number[];
  /** The id, the pivot, and the body's state. */
  readonly islands: readonly (readonly number[])[];
  /** Entities: charges that have gone off, triggers that have fired and joints that have torn. */
  readonly spent: readonly number[];
  /** What techniques keep, such as dents. */
  readonly entries: readonly (readonly [object: number, values: Float32Array])[];
  /** As `barRow` gives them. */
  readonly bars: readonly (readonly number[])[];
  /** The cells of heaps, as `heapRow` gives them. */
  readonly heaps: readonly (readonly number[])[];
  /** Rubble on its way there: the object, the volume, the ticks until it moves, the position and the velocity. */
  readonly deposits: readonly (readonly number[])[];
}

export const ISLAND_ROW = 4 + STATE_SIZE;
/** No island is farther out, or faster, than this. */
const LARGEST_STATE = 1e9;

/** Whether the holders of its ends alone say that the bond is cut. */
export function isParted({ holders, bondA, bondB }: Structure, bond: number): boolean {
  const holder = holders[bondA[bond]];
  return holder === BROKEN || holder !== (bondB[bond] === GROUND ? STANDING : holders[bondB[bond]]);
}

export function takeRecord(state: State): DamageRecord {
  const { structure } = state;
  const { holders, damage } = structure;
  const parts: [number, number, number][] = [];
  for (let part = 0; part < structure.partCount; part++) {
    if (holders[part] !== STANDING || damage[part] !== 0) parts.push([part, holders[part], damage[part]]);
  }
  const cutBonds: number[] = [];
  for (let bond = 0; bond < structure.bondCount; bond++)
    if (structure.cut[bond] && !isParted(structure, bond)) cutBonds.push(bond);
  return {
    parts,
    cutBonds,
    islands: state.islands.flatMap((island) =>
      island ? [[island.id, ...island.body.pivot, ...island.body.state]] : [],
    ),
    bars: state.bars.map(barRow),
    heaps: state.heaps.field.cells().map(heapRow),
    deposits: state.heaps.deposits.map(({ object, volume, ticks, position, velocity }) => [
      object,
      volume,
      ticks,
      ...position,
      ...velocity,
    ]),
    spent: [...state.spent].sort((a, b) => a - b),
    entries: [...state.entries].sort(([a], [b]) => a - b),
  };
}

export function hashRecord({ parts, cutBonds, islands, spent, entries, bars, heaps, deposits }: DamageRecord): string {
  const lists = [
    parts,
    cutBonds,
    islands,
    spent,
    bars,
    heaps,
    deposits,
    entries.map(([object, values]) => [object, values.length, ...values]),
  ];
  // Adding zero turns -0 into 0.
  const numbers = Float64Array.from(
    lists.flatMap((list) => [list.length, ...list.flat()]),
    (value) => value + 0,
  );
  return bytesToHex(sha256(new Uint8Array(numbers.buffer)).slice(0, 8));
}

export function damagedRecord(): InputError {
  return new InputError('damage record: it is cut off or corrupt. Save it again.');
}

export function isIslandRow(row: readonly number[]): boolean {
  const turn = row.slice(4 + ROTATION, 4 + VELOCITY).reduce((sum, value) => sum + value * value, 0);
  return Math.abs(turn - 1) < 0.01 && row.every((value) => Math.abs(value) < LARGEST_STATE);
}

/** Throws for a record that names what the scene does not have, or that contradicts itself. */
export function checkRecord(queries: Queries, record: DamageRecord): void {
  const { partCount, bondCount, scene } = queries.structure;
  const rises = (indices: readonly number[], end: number): boolean =>
    indices.every((index, at) => Number.isInteger(index) && index > (indices[at - 1] ?? -1) && index < end);
  const ids = record.islands.map(([id]) => id);
  const held = new Set(
    record.parts.map(([, holder]) => holder).filter((holder) => holder !== STANDING && holder !== BROKEN),
  );
  const sound =
    rises(
      record.parts.map(([part]) => part),
      partCount,
    ) &&
    rises(record.cutBonds, bondCount) &&
    rises(ids, partCount) &&
    rises(record.spent, scene.entities.length) &&
    rises(
      record.entries.map(([object]) => object),
      scene.objects.length,
    ) &&
    held.size === ids.length &&
    ids.every((id) => held.has(id)) &&
    record.bars.every((row) => isBarRow(partCount, row)) &&
    record.heaps.every((row) => isHeapRow(scene, row)) &&
    record.deposits.every(
      (row) =>
        row.length === 9 &&
        row[0] in scene.objects &&
        row[1] > 0 &&
        row.every((value) => Math.abs(value) < LARGEST_STATE),
    ) &&
    record.islands.every(isIslandRow);
  if (!sound) throw damagedRecord();
  for (const [object, entry] of record.entries) queries.checkEntry(object, entry);
}

/** Sets holders, damage and cuts, and nothing that is built on them. */
export function restoreStructure(structure: Structure, { parts, cutBonds }: DamageRecord): void {
  let next = 0;
  for (let part = 0; part < structure.partCount; part++) {
    const [, holder, damage] = parts[next]?.[0] === part ? parts[next++] : [part, STANDING, 0];
    structure.setHolder(part, holder);
    structure.setDamage(part, damage);
  }
  const cut = new Set(cutBonds);
  for (let bond = 0; bond < structure.bondCount; bond++)
    structure.setCut(bond, isParted(structure, bond) || cut.has(bond));
}

export function restoreHeaps(state: State, { heaps, deposits }: DamageRecord): void {
  for (const cell of state.heaps.field.cells()) state.heap(cell, []);
  for (const row of heaps) state.heap(state.heaps.cellOf(row), row.slice(4));
  state.heaps.deposits = deposits.map(([object, volume, ticks, ...motion]) => ({
    object,
    volume,
    ticks,
    position: vectorAt(motion, 0),
    velocity: vectorAt(motion, 1),
  }));
}

/** Replaces the whole state: the one path of a save and of a late join. */
export function applyRecord(state: State, record: DamageRecord): void {
  for (const island of state.islands) if (island) state.end(island);
  while (state.balls.length > 0) state.dropOldestBall();
  restoreStructure(state.structure, record);
  const members = groupBy(record.parts, ([, holder]) => holder);
  for (const row of record.islands)
    state.formAt(
      row,
      members.get(row[0])!.map(([part]) => part),
    );
  const entries = new Map(record.entries);
  for (const object of new Set([...state.entries.keys(), ...entries.keys()]))
    state.setEntry(object, entries.get(object));
  state.bars = record.bars.map(barOf);
  restoreHeaps(state, record);
  state.spent = new Set(record.spent);
  state.note({ type: 'everything' });
}

/** A charge that is burning, or a trigger whose signal is on its way. */
export type Fuse = readonly [entity: number, ticksLeft: number];

/** What an island at rest puts on standing parts. */
export type IslandLoads = readonly [island: number, loads: readonly Load[]];
