import { GROUND } from '../../structure/bonds.ts';
import { neighboursOf } from '../../structure/footings.ts';
import { REMOVED, STANDING } from '../../structure/holders.ts';
import { Trait } from '../../structure/parts.ts';
import type { ObjectAction } from '../../techniques/behaviour.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import { cutRazedFootings } from './razed-footings.ts';
import type { Rules } from './rules.ts';

/** The speed at which a demolished object's pieces leave it, in m/s. */
export const DEMOLITION_SPEED = 1.5;

/** Bedrock and unbreakable parts go too: this asks what would happen without the object. */
export function remove(rules: Rules, object: number): void {
  const { structure } = rules;
  for (const part of structure.partsOf(object)) {
    if (!structure.isBroken(part)) rules.state.break(part, undefined, 'unsupported');
    rules.state.wear(part, REMOVED);
  }
  if (structure.assetOfObject(object).scenery) raze(rules, object, 'remove');
  rules.heaping.takeBack(object, 1);
  report(rules, 'remove', object);
}

export function demolish(rules: Rules, object: number): void {
  const { structure } = rules;
  if (structure.scene.objects[object].unbreakable) return;
  raze(rules, object, 'demolish');
  for (const part of structure.partsOf(object)) {
    if (!structure.isBroken(part))
      rules.shatter(part, { ...collapseBlow(rules, part, DEMOLITION_SPEED), cause: 'demolish' });
  }
  report(rules, 'demolish', object);
}

function raze(rules: Rules, object: number, action: ObjectAction): void {
  rules.behaviourOf(object).acted?.(object, action, 1);
  if (rules.queries.shapeOf(object).razed) cutRazedFootings(rules, neighboursOf(rules.structure, object));
}

/** Restores supports before what they carry, so that a partial repair stands. */
export function repair(rules: Rules, objects: readonly number[], amount: number): void {
  const { structure, state, support } = rules;
  const { holders, damage } = structure;
  const { depths } = support.search;
  const parts = objects.flatMap((object) => structure.partsOf(object));
  const cladding = (part: number): number => structure.traits[part] & Trait.cladding;
  const lost = parts
    .filter((part) => holders[part] !== STANDING)
    .sort((a, b) => depths[a] - depths[b] || cladding(a) - cladding(b) || a - b);
  const restored = new Set(lost.slice(0, Math.ceil(amount * lost.length - 1e-9)));
  for (const object of objects) takeFromHeaps(rules, object, restored);
  for (const part of restored) {
    const hangers = structure.isBroken(part) ? [] : rules.state.break(part, undefined, 'unsupported');
    // Fallen cladding goes home with the last part that it hung on.
    for (const hanger of hangers) restored.add(hanger);
  }
  for (const part of restored) state.mend(part);
  for (const part of parts) {
    if (holders[part] !== STANDING) continue;
    rules.state.wear(part, damage[part] * (1 - amount));
    if (amount < 1 && !restored.has(part)) continue;
    for (const bond of structure.bondsOf(part)) {
      const other = structure.across(bond, part);
      if (other === GROUND || holders[other] === STANDING) state.mendBond(bond);
    }
  }
  for (const part of restored) state.shake(part, 'unsupported');
  for (const object of objects) {
    rules.behaviourOf(object).acted?.(object, 'repair', amount);
    report(rules, 'repair', object);
  }
  // A torn joint is whole again once what it held is back in place.
  for (const joint of state.levelJoints) if (state.spent.has(joint.entity!) && restored.has(joint.a)) state.tie(joint);
  cutRazedFootings(rules, objects);
}

/** What the broken ones among these parts gave. */
function takeFromHeaps({ structure, heaping }: Rules, object: number, restored: ReadonlySet<number>): void {
  const heaped = structure
    .partsOf(object)
    .filter((part) => structure.isBroken(part) && structure.damage[part] !== REMOVED);
  const volumeOf = (parts: number[]): number => parts.reduce((sum, part) => sum + structure.volumeOf(part), 0);
  if (heaped.length > 0)
    heaping.takeBack(object, volumeOf(heaped.filter((part) => restored.has(part))) / volumeOf(heaped));
}

function report({ state, structure }: Rules, action: ObjectAction, object: number): void {
  if (structure.assetOfObject(object).parts.count > 0)
    state.note({ type: 'acted', action, object, standing: structure.standingCounts[object] });
}
