import { GROUND } from '../structure/bonds.ts';
import { STANDING } from '../structure/holders.ts';
import { Trait } from '../structure/parts.ts';
import { collapseBlow } from '../techniques/collapse-blow.ts';
import { cutRazedFootings, neighboursOf } from './razed-footings.ts';
import type { Simulation } from './simulation.ts';

/** The damage of a part that was removed, not broken: it leaves no piece behind. */
export const TAKEN_AWAY = -1;
/** The speed at which a demolished object's pieces leave it, in m/s. */
const DEMOLITION_SPEED = 1.5;

/** Bedrock and unbreakable parts go too: this asks what would happen without the object. */
export function remove(simulation: Simulation, object: number): void {
  const { structure } = simulation;
  for (const part of structure.partsOf(object)) {
    if (!structure.isBroken(part)) simulation.takeOut(part, 'unsupported');
    structure.setDamage(part, TAKEN_AWAY);
  }
  if (structure.assetOfObject(object).scenery) raze(simulation, object);
  simulation.loose.rubble.clear((part) => structure.objectOf[part] === object);
  report(simulation, 'remove', object);
}

export function demolish(simulation: Simulation, object: number): void {
  const { structure } = simulation;
  if (structure.scene.objects[object].unbreakable) return;
  raze(simulation, object);
  for (const part of structure.partsOf(object)) {
    if (!structure.isBroken(part))
      simulation.shatter(part, { ...collapseBlow(simulation, part, DEMOLITION_SPEED), cause: 'demolish' });
  }
  report(simulation, 'demolish', object);
}

function raze(simulation: Simulation, object: number): void {
  const behaviour = simulation.behaviourOf(object);
  behaviour.demolished?.(object);
  simulation.updateScenery(object);
  if (behaviour.razed?.(object)) cutRazedFootings(simulation, neighboursOf(simulation, object));
}

/** Restores supports before what they carry, so that a partial repair stands. */
export function repair(simulation: Simulation, objects: readonly number[], amount: number): void {
  const { structure, collapse } = simulation;
  const { holders, damage } = structure;
  const { depths } = collapse.search;
  const parts = objects.flatMap((object) => structure.partsOf(object));
  const cladding = (part: number): number => structure.traits[part] & Trait.cladding;
  const lost = parts
    .filter((part) => holders[part] !== STANDING)
    .sort((a, b) => depths[a] - depths[b] || cladding(a) - cladding(b) || a - b);
  const restored = new Set(lost.slice(0, Math.ceil(amount * lost.length - 1e-9)));
  for (const part of restored) {
    const hangers = structure.isBroken(part) ? [] : simulation.takeOut(part, 'unsupported');
    // Fallen cladding goes home with the last part that it hung on.
    for (const hanger of hangers) restored.add(hanger);
  }
  // Islands must let go of these parts while they are still broken.
  collapse.settle();
  for (const part of restored) {
    structure.setHolder(part, STANDING);
    structure.setDamage(part, 0);
  }
  for (const part of parts) {
    if (holders[part] !== STANDING) continue;
    structure.setDamage(part, damage[part] * (1 - amount));
    if (amount < 1 && !restored.has(part)) continue;
    for (const bond of structure.bondsOf(part)) {
      const other = structure.across(bond, part);
      if (other === GROUND || holders[other] === STANDING) structure.setCut(bond, false);
    }
  }
  for (const part of restored) collapse.loosen(part, 'unsupported');
  simulation.loose.rubble.clear((part) => restored.has(part));
  for (const object of objects) {
    simulation.bodies.ropes.untie(object);
    simulation.behaviourOf(object).repaired?.(object, amount);
    simulation.updateScenery(object);
    report(simulation, 'repair', object);
  }
  cutRazedFootings(simulation, objects);
}

function report(simulation: Simulation, type: 'remove' | 'demolish' | 'repair', object: number): void {
  if (simulation.structure.assetOfObject(object).parts.count === 0) return;
  simulation.outbox.events.push({
    type,
    ...simulation.changeOf(object, simulation.structure.scene.objects[object].bounds),
  });
}
