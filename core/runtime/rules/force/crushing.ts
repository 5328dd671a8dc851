import { clamp, scale } from '../../../geometry/vector.ts';
import type { Blow } from '../../../techniques/behaviour.ts';
import type { Rules } from '../rules.ts';
import type { Bearing } from './bearings.ts';
import { footprintOf, type Footprint } from './footprint.ts';

/** With energy to spare, a blow crushes as deep as it would go in this many steps, or it would stall at each layer. */
const STEPS_AHEAD = 1.5;

/** Where neither side gives way, this share of a blow's budget wears them. The rest may open cracks. */
const WEAR_SHARE = 0.15;

function blowOf({ point, normal, closing }: Bearing, side: number, impulse: number): Blow {
  return {
    cause: 'impact',
    point,
    direction: scale(normal, side ? -1 : 1),
    damage: 0,
    impulse,
    speed: clamp(closing / 3, 1, 6),
  };
}

/**
 * Deals a blow's `budget` of joules to the parts at it. Both sides feel the same force, so the weaker gives way. Where
 * neither does, they share the wear. `heaviest` is the mass of the heavier body.
 */
export function wearDown(
  rules: Rules,
  bearing: Bearing,
  prints: readonly (Footprint | undefined)[],
  budget: number,
  heaviest: number,
): { spent: number; hasGiven: boolean } {
  const { structure } = rules;
  const { stepSeconds } = rules.state.pace;
  const strengthLeft = (part: number): number => (structure.isBroken(part) ? 0 : structure.strengthLeft(part));
  const resistanceOf = (parts: readonly number[]): number =>
    parts.reduce((sum, part) => sum + (strengthLeft(part) < Infinity ? strengthLeft(part) : 0), 0) || Infinity;
  const lists = prints.map((print) => print?.parts ?? []);
  const resistance = lists.map(resistanceOf);
  const weaker = Number(resistance[1] < resistance[0]);
  const givesWay = budget >= resistance[weaker];
  const wear = givesWay ? resistance[weaker] : WEAR_SHARE * budget;
  const yields = givesWay && lists[weaker].every((part) => strengthLeft(part) < Infinity);
  const stopped = bearing.pressed * (yields ? 1 - Math.sqrt(1 - wear / budget) : 1);
  const weight = { mass: heaviest, force: bearing.pressed / stepSeconds };
  lists.forEach((parts, side) => {
    const share = givesWay && side === weaker ? 1 : wear / 2 / resistance[side];
    const blow = { ...blowOf(bearing, side, stopped / parts.length), weight };
    const damages = parts.map((part) =>
      strengthLeft(part) < Infinity ? share * strengthLeft(part) : budget / parts.length,
    );
    parts.forEach((part, at) => rules.strike(part, { ...blow, damage: damages[at] }));
  });

  // A technique may break parts by rules of its own.
  const given = lists.findIndex((parts) => parts.length > 0 && parts.every((part) => structure.isBroken(part)));
  if (given < 0) return { spent: wear, hasGiven: false };
  const deeper =
    footprintOf(rules.queries, bearing, given ? 'other' : 'own', STEPS_AHEAD * bearing.closing * stepSeconds)?.parts ??
    [];
  const more = resistanceOf(deeper);
  if (resistance[given] + more > budget / 2) return { spent: resistance[given], hasGiven: true };
  for (const part of deeper) if (strengthLeft(part) < Infinity) rules.shatter(part, blowOf(bearing, given, 0));
  return { spent: resistance[given] + more, hasGiven: true };
}

/** Crushes the side that cannot bear a steady force, if there is one. Says whether anything broke. */
export function crush(
  rules: Rules,
  bearing: Bearing,
  prints: readonly (Footprint | undefined)[],
  force: number,
  heaviest: number,
): boolean {
  const capacities = prints.map((print) => print?.capacity ?? Infinity);
  const weaker = Number(capacities[1] < capacities[0]);
  prints.forEach((print, side) => {
    const blow = { ...blowOf(bearing, side, 0), weight: { mass: heaviest, force } };
    for (const part of print?.parts ?? []) {
      if (side === weaker && force > capacities[side]) rules.shatter(part, blow, 'stress');
      else rules.strike(part, blow);
    }
  });
  return prints.some((print) => print?.parts.some((part) => rules.structure.isBroken(part)));
}
