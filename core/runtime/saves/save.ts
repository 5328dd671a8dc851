import { z } from 'zod';
import { vectorAt } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { GROUND } from '../../structure/bonds.ts';
import type { Structure } from '../../structure/structure.ts';
import { sceneryFloor } from '../state/heaps.ts';
import { BAR_ROW } from '../state/joints.ts';
import { damagedRecord, ISLAND_ROW, type DamageRecord, type Fuse, type IslandLoads } from '../state/record.ts';
import { objectSignatures } from './signatures.ts';

/** What a save holds, in the numbering of one scene. */
export interface Save {
  readonly record: DamageRecord;
  /** These two are absent from format 1. */
  readonly fuses?: readonly Fuse[];
  readonly loads?: readonly IslandLoads[];
}

const index = z.int().min(0);
const end = z.int().min(GROUND);

/** The same as it is stored. Parts are numbered through its own `objects`, so that the level may change round them. */
export const storedSave = z.object({
  objects: z.array(z.tuple([z.string(), z.string(), index])),
  parts: z.array(z.tuple([index, z.int(), z.number()])),
  /** Both ends, and which of the bonds between them it is. */
  cutBonds: z.array(z.tuple([index, end, index])),
  islands: z.array(z.array(z.number()).length(ISLAND_ROW)),
  spent: z.array(z.string()),
  entries: z.array(z.tuple([index, z.array(z.number())])),
  bars: z.array(z.array(z.number()).length(BAR_ROW)),
  /** For each frozen island, its id and then each load that it puts on what stands: the part, the force and the moment. */
  loads: z.array(z.tuple([index, z.array(z.array(z.number().min(-1e15).max(1e15)).length(7))])),
  heaps: z.array(z.array(z.number())),
  deposits: z.array(z.array(z.number())),
  /** The seconds that each has left. */
  fuses: z.array(z.tuple([z.string(), z.number().min(0)])),
});
export type StoredSave = z.output<typeof storedSave>;

function bondsBetween(structure: Structure, a: number, b: number): number[] {
  return [...structure.bondsOf(a)].filter((bond) => structure.across(bond, a) === b);
}

export function storeSave(structure: Structure, { record, fuses = [], loads = [] }: Save): StoredSave {
  const { objects, entities, settings } = structure.scene;
  const signatures = objectSignatures(structure);
  return {
    objects: objects.map(({ id }, object) => [id, signatures[object], structure.assetOfObject(object).parts.count]),
    parts: record.parts.map((row) => [...row]),
    cutBonds: record.cutBonds.map((bond) => {
      const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
      return [a, b, bondsBetween(structure, a, b).indexOf(bond)];
    }),
    islands: record.islands.map((row) => [...row]),
    bars: record.bars.map((row) => [...row]),
    loads: loads.map(([island, list]) => [island, list.map(({ part, force, moment }) => [part, ...force, ...moment])]),
    heaps: record.heaps.map((row) => [...row]),
    deposits: record.deposits.map((row) => [...row]),
    spent: record.spent.map((entity) => entities[entity].id),
    entries: record.entries.map(([object, entry]) => [object, [...entry]]),
    fuses: fuses.map(([entity, ticks]) => [entities[entity].id, ticks / settings.tickRate]),
  };
}

/** Throws `InputError`, naming the object, if parts or bonds that the save knew have changed. */
export function recallSave(structure: Structure, stored: StoredSave): Save {
  const { objects, entities, settings } = structure.scene;
  const [objectOf, entityOf] = [objects, entities].map((list) => new Map(list.map(({ id }, at) => [id, at])));
  const partOf: number[] = [];
  const places = stored.objects.map(([id, signature, count]) => {
    const object = objectOf.get(id);
    if (object === undefined || objectSignatures(structure)[object] !== signature) {
      const change = object === undefined ? 'is not in this one' : 'has other parts or bonds in this one';
      throw new InputError(
        `damage record: it belongs to another level, or another version of this one: "${id}" ${change}.`,
      );
    }
    if (count !== structure.assetOfObject(object).parts.count || partOf.length + count > structure.partCount)
      throw damagedRecord();
    for (let row = 0; row < count; row++) partOf.push(objects[object].firstPart + row);
    return object;
  });
  const known = (value: number | undefined): number => {
    if (value === undefined) throw damagedRecord();
    return value;
  };
  const part = (saved: number): number => (saved === GROUND ? GROUND : known(partOf[saved]));
  const byFirst = (a: readonly [number, ...unknown[]], b: readonly [number, ...unknown[]]): number => a[0] - b[0];
  return {
    record: {
      parts: stored.parts.map(([saved, holder, damage]) => [part(saved), holder, damage] as const).sort(byFirst),
      cutBonds: stored.cutBonds
        .map(([a, b, which]) => known(bondsBetween(structure, part(a), part(b))[which]))
        .sort((a, b) => a - b),
      islands: stored.islands,
      bars: stored.bars.map(([a, b, ...rest]) => [part(a), part(b), ...rest]),
      heaps: stored.heaps.map(([x, z, base, floor, ...strata]) => [
        x,
        z,
        base,
        floor < GROUND ? sceneryFloor(known(places[sceneryFloor(floor)])) : part(floor),
        ...strata.map((value, at) => (at % 2 ? value : known(places[value]))),
      ]),
      deposits: stored.deposits.map(([saved, ...rest]) => [known(places[saved]), ...rest]),
      // A charge that has been deleted since is simply not there to spend.
      spent: stored.spent.flatMap((id) => entityOf.get(id) ?? []).sort((a, b) => a - b),
      entries: stored.entries
        .map(([saved, entry]) => [known(places[saved]), new Float32Array(entry)] as const)
        .sort(byFirst),
    },
    loads: stored.loads.map(([island, rows]) => [
      island,
      rows.map(([saved, ...wrench]) => ({
        part: known(partOf[saved]),
        force: vectorAt(wrench, 0),
        moment: vectorAt(wrench, 1),
      })),
    ]),
    fuses: stored.fuses.flatMap(([id, seconds]) =>
      entityOf.has(id) ? [[entityOf.get(id)!, Math.round(seconds * settings.tickRate)] as const] : [],
    ),
  };
}
