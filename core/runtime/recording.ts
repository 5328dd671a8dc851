import { vectorAt } from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { ROTATION, VELOCITY } from '../physics/body.ts';
import { GROUND } from '../structure/bonds.ts';
import { BROKEN, STANDING } from '../structure/holders.ts';
import type { Structure } from '../structure/structure.ts';
import { collapseBlow } from '../techniques/collapse-blow.ts';
import type { Agenda } from './agenda.ts';
import { damagedRecord, type DamageRecord } from './damage-record.ts';
import { TAKEN_AWAY } from './object-actions.ts';
import type { Simulation } from './simulation.ts';

/** No island is farther out, or faster, than this. */
const LARGEST_STATE = 1e9;

/** Whether the holders of its ends alone say that the bond is cut. */
export function isParted({ holders, bondA, bondB }: Structure, bond: number): boolean {
  const holder = holders[bondA[bond]];
  return holder === BROKEN || holder !== (bondB[bond] === GROUND ? STANDING : holders[bondB[bond]]);
}

export function takeRecord(simulation: Simulation, agenda: Pick<Agenda, 'spent'>): DamageRecord {
  const { structure } = simulation;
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
    islands: simulation.bodies.islands.all.flatMap((island) =>
      island ? [[island.id, ...island.body.pivot, ...island.body.state]] : [],
    ),
    spent: [...agenda.spent].sort((a, b) => a - b),
    entries: structure.scene.objects.flatMap((_, object) => {
      const entry = simulation.behaviourOf(object).record?.(object);
      return entry ? [[object, entry.slice()] as const] : [];
    }),
  };
}

export function isIslandRow(row: readonly number[]): boolean {
  const turn = row.slice(4 + ROTATION, 4 + VELOCITY).reduce((sum, value) => sum + value * value, 0);
  return Math.abs(turn - 1) < 0.01 && row.every((value) => Math.abs(value) < LARGEST_STATE);
}

/** Throws for a record that names what the scene does not have, or that contradicts itself. */
export function checkRecord({ partCount, bondCount, scene }: Structure, record: DamageRecord): void {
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
    record.islands.every(isIslandRow);
  if (!sound) throw damagedRecord();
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

export function restoreEntries(simulation: Simulation, record: DamageRecord): void {
  const entries = new Map(record.entries);
  simulation.structure.scene.objects.forEach((_, object) =>
    simulation.behaviourOf(object).restore?.(object, entries.get(object)?.slice()),
  );
}

/** Puts the world in the record's state, with no rubble but the pieces that last. */
export function applyRecord(simulation: Simulation, agenda: Pick<Agenda, 'spent'>, record: DamageRecord): void {
  const { structure, bodies, loose } = simulation;
  structure.scene.objects.forEach((_, object) => bodies.ropes.untie(object));
  for (const island of bodies.islands.all) if (island) bodies.islands.remove(island);
  bodies.balls.clear();
  loose.rubble.clear(() => true);
  restoreStructure(structure, record);

  const members = groupBy(record.parts, ([, holder]) => holder);
  for (const [id, ...row] of record.islands) {
    const island = bodies.islands.create(
      id,
      members.get(id)!.map(([part]) => part),
      undefined,
      vectorAt(row, 0),
    );
    bodies.physics.setState(island.body, row.slice(3));
  }
  restoreEntries(simulation, record);
  structure.scene.objects.forEach((_, object) => simulation.updateScenery(object));
  for (const [part, , damage] of members.get(BROKEN) ?? []) {
    const behaviour = simulation.behaviourOf(structure.objectOf[part]);
    if (damage !== TAKEN_AWAY && behaviour.restingPose)
      loose.debris.recall(part, collapseBlow(simulation, part, 0), behaviour);
  }
  agenda.spent = new Set(record.spent);
  simulation.stress.reset();
}
