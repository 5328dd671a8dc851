import { cubeRoot } from '../../../geometry/portable-math.ts';
import { conjugate, rotate } from '../../../geometry/pose.ts';
import { addScaled, clamp, distance, dot, length, scale, UP, type Vec3 } from '../../../geometry/vector.ts';
import { memoize } from '../../../memoize.ts';
import { rotationOf, SPIN, vectorOf } from '../../../physics/body.ts';
import type { Asset } from '../../../structure/asset.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import { Trait } from '../../../structure/parts.ts';
import type { Load } from '../../../structure/stress/loads.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Island } from '../../state/islands.ts';
import type { Rules } from '../rules.ts';
import { asIsland, massOfMoving, type Bearing, type Reading } from './bearings.ts';
import { crush } from './crushing.ts';
import { footprintOf, loadOfPull, loadsOn } from './footprint.ts';
import { ON_GROUND, ON_PARTS, type Watch } from './watches.ts';

/** A frozen island wakes under a new load of this share of its weight. A lighter one passes through it. */
const WAKING_LOAD = 0.5;
/** A bearing holds a body up where its normal rises by this much. */
const UPWARD = 0.2;
/** One with less than this share of all that presses on the body would not be missed. */
const SLIGHT = 0.08;

/** One reading of a rocking body may be this far out, so a smaller overload must show in two running. */
const SURE_OVERLOAD = 2.5;

/** Takes a body's steady contacts and joints as loads: on what stands, on frozen wreckage, and on the body itself. */
export function weigh(rules: Rules, reading: Reading, watch: Watch): void {
  const { queries, watches, state } = rules;
  const { stepSeconds } = state.pace;
  const { owner, island, bearings, pulls } = reading;
  const total =
    (bearings.reduce((sum, { pressed }) => sum + pressed, 0) +
      pulls.reduce((sum, { impulse }) => sum + length(impulse), 0)) /
    stepSeconds;
  // A body that settles reads several times its weight for a step, so a load counts only as far as it has lasted.
  const lasting = total > 0 ? clamp((1.02 * watch.force) / total, 0, 1) : 1;
  const perImpulse = lasting / stepSeconds;
  watch.force = total;
  const keyOf = ({ partner, isOnParts }: Bearing): number =>
    partner ? watches.of(partner).key : isOnParts ? ON_PARTS : ON_GROUND;
  watch.supports = bearings
    .filter(({ normal, pressed }) => normal[1] > -UPWARD && pressed > SLIGHT * total * stepSeconds)
    .map(keyOf);
  watch.carries = bearings.filter(({ normal }) => normal[1] < -UPWARD).map(keyOf);
  watch.touchesGuest =
    reading.isForced || bearings.some(({ partner }) => partner && !asIsland(partner) && !('radius' in partner));
  const lift = bearings.reduce((sum, { impulse }) => sum + Math.max(impulse[1], 0), 0) / stepSeconds;
  watch.isBorne = lift > 0.7 * GRAVITY * massOfMoving(owner);
  if (lasting === 0) return;

  const [standing, own]: Load[][] = [[], []];
  const canCrack = island && rules.cracking.canCrack(island);
  let hasBroken = false;
  for (const bearing of reading.isForced ? [] : bearings) {
    const { partner } = bearing;
    const force = scale(bearing.impulse, perImpulse);
    const frozen = partner?.body.frozen ? asIsland(partner) : undefined;
    if (frozen) standing.push(...passThrough(rules, frozen, watch.key, force));
    if (!bearing.isOnParts && !canCrack && isLight(rules.structure, bearing, perImpulse)) continue;
    // An island that moves reads its own side.
    const prints = [
      island && footprintOf(queries, bearing, 'own'),
      bearing.isOnParts || frozen ? footprintOf(queries, bearing, 'other') : undefined,
    ];
    if (prints[0] && canCrack) own.push(...loadsOn(queries, prints[0], bearing, perImpulse));
    if (prints[1] && !partner) standing.push(...loadsOn(queries, prints[1], bearing, -perImpulse));
    const mayGive = (): boolean =>
      bearing.pressed * perImpulse > (prints[0]?.capacity ?? Infinity) ||
      leastCapacityOf(rules.structure.assetOfObject(bearing.contacts[0].other.object)) === 0;
    if (partner && asIsland(partner) && !prints[1] && mayGive()) prints[1] = footprintOf(queries, bearing, 'other');
    const heaviest = Math.max(massOfMoving(owner), partner ? massOfMoving(partner) : 0);
    hasBroken = crush(rules, bearing, prints, bearing.pressed * perImpulse, heaviest) || hasBroken;
  }
  for (const pull of pulls) {
    const other = state.islandOf(pull.other);
    if (length(pull.impulse) * perImpulse > pull.joint.strength) {
      state.tear(pull.joint);
      hasBroken = true;
      continue;
    }
    own.push(loadOfPull(queries, pull.part, pull, perImpulse));
    if (other?.body.frozen) standing.push(...passThrough(rules, other, watch.key, scale(pull.impulse, perImpulse)));
    if (other) watch.supports.push(other.id);
    else if (pull.other !== GROUND) standing.push(loadOfPull(queries, pull.other, pull, -perImpulse));
    if (!other) watch.supports.push(ON_PARTS);
  }
  rules.loads.set(watch.key, standing);
  watch.isSound =
    !hasBroken &&
    (lasting > 0.8 || watch.slow > 2) &&
    (!island || reading.isForced || bearsItself(rules, island, own.concat(rules.loads.pushesOn(island)), watch));
}

/** Whether the force is surely too small to crush a shard on either side. */
function isLight(structure: Structure, { contacts, pressed }: Bearing, perImpulse: number): boolean {
  return [contacts[0].own, contacts[0].other].every(
    ({ object }) => object < 0 || pressed * perImpulse < leastCapacityOf(structure.assetOfObject(object)),
  );
}

/** About what its average part bears on its smallest face, in newtons; 0 where its technique has rules of its own. */
const leastCapacityOf = memoize(({ parts, materials }: Asset): number => {
  const side = cubeRoot(parts.volumes.reduce((sum, volume) => sum + volume, 0) / parts.count);
  return parts.count === 0
    ? Infinity
    : parts.traits[0] & Trait.stressed
      ? 0.05 * side * side * materials[0].compression
      : 0;
});

/** `force` is what the frozen island gives the body that leans on it. Gives the loads that reach standing parts. */
function passThrough({ watches, stress, state, rest }: Rules, frozen: Island, source: number, force: Vec3): Load[] {
  const { carries, force: borne } = watches.of(frozen);
  if (carries.includes(source)) return [];
  const weight = GRAVITY * frozen.inertia.mass;
  // Wreckage on the ground would only be ground between the two.
  const matters = source < 0 || stress.loads.has(frozen.id);
  if (matters && length(force) > WAKING_LOAD * weight && rest.mayWake(frozen, source < 0)) state.push(frozen);
  const share = Math.max(force[1], 0) / Math.max(borne, weight);
  return (stress.loads.get(frozen.id) ?? []).map(({ part, force: own, moment }) => ({
    part,
    force: scale(own, share),
    moment: scale(moment, share),
  }));
}

/** Solves it only where its loads have changed enough to matter at its margin. False while it waits for the budget. */
function bearsItself(
  { cracking, crowding, structure }: Rules,
  island: Island,
  loads: readonly Load[],
  watch: Watch,
): boolean {
  if (crowding.isLocking || !cracking.canCrack(island)) return true;
  const { body, reach, parts, inertia } = island;
  const spin = vectorOf(body.state, SPIN);
  const whirl = dot(spin, spin) * reach * inertia.mass;
  // Spinning alone strains it by about ρ ω² r².
  const { density, tension } = structure.materialOf(parts[0]);
  if (loads.length === 0 && density * dot(spin, spin) * reach * reach < tension / 20) return true;
  const force = loads.reduce((sum, load) => sum + length(load.force), whirl);
  const point = loads.reduce(
    (sum, load) => addScaled(sum, structure.centroidOf(load.part), length(load.force) / force),
    scale(inertia.center, whirl / force),
  );
  const down = rotate(conjugate(rotationOf(body.state)), UP);
  const { solved } = watch;
  if (solved?.parts === parts.length) {
    const change =
      Math.abs(force / solved.force - 1) + distance(down, solved.down) + distance(point, solved.point) / reach;
    if (change < 0.02 + 0.2 * (1 - solved.worst)) return true;
  }
  if (!cracking.canAfford(false)) return false;
  const { worst } = cracking.crackIsland(island, loads, [], { threshold: watch.isStrained ? 1 : SURE_OVERLOAD });
  watch.isStrained = worst > 1;
  watch.solved = worst > 1 ? undefined : { parts: parts.length, force, down, point, worst };
  return worst <= 1;
}
