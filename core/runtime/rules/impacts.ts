import { conjugate, rotate, unapplyPose } from '../../geometry/pose.ts';
import { clamp, length, lerp, scale, type Vec3 } from '../../geometry/vector.ts';
import {
  centerOfBody,
  poseOfBody,
  SPIN,
  vectorOf,
  VELOCITY,
  velocityAt,
  type Body,
  type Mover,
} from '../../physics/body.ts';
import { GRAVITY } from '../../structure/materials.ts';
import { Trait } from '../../structure/parts.ts';
import { Sections, type Load } from '../../structure/sections.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Blow } from '../../techniques/behaviour.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import type { Island } from '../state/islands.ts';
import type { PhysicsPort } from '../state/port.ts';
import type { State } from '../state/state.ts';
import { gatherCollisions, partsAt, type Collision, type Touch } from './collisions.ts';
import type { Rules } from './rules.ts';

/** Slower contact than this does no damage, in m/s. */
const GENTLE_SPEED = 1;
/** A body whose speed changes by more than this in a step, gravity aside, has hit something. */
const JOLT = 0.4;
/** A force of less than this share of a body's weight is rounding. */
const UNFELT = 0.001;
/** The share of an impact's energy that goes into breaking; the rest is heat, sound and shaking. */
const BREAKING_SHARE = 0.3;
/** How long an impact's force lasts, in seconds. */
const IMPACT_SECONDS = 0.05;
/** Parts that break under a body still pass on this share of the force that would have stopped it. */
const CRUSHING_SHARE = 0.3;
/** Bodies that are awake are checked this often for failing under a steady load, in seconds. */
const STEADY_SECONDS = 0.1;
/** Where an impact cracks an island, a lone part between the cracks with less than this share of its mass is crushed. */
const SPLINTER_SHARE = 0.08;
/** Quieter impacts raise no dust and make no sound, in joules. */
const AUDIBLE = 100;

/** What the collisions of one step did to one body. */
interface Shock {
  readonly island?: Island;
  /** In the body's rest space, with impulses in place of forces. */
  readonly loads: Load[];
  energy: number;
  impulse: number;
  /** The part of that impulse that came from parts that gave way. */
  yielded: number;
  /** The speed of the fastest thing that it touched, itself included. */
  fastest: number;
}

/** Turns the collisions of the last step into damage, and cracks the islands that cannot take them. */
export function resolveImpacts(rules: Rules, physics: PhysicsPort): void {
  const watched = watchedBodies(rules.state, physics.movers());
  if (watched) resolveFor(rules, physics, watched);
}

/** Those whose collisions could break something. Where there are none, it allocates nothing. */
function watchedBodies({ islands, timeStep, tick }: State, projectiles: readonly Mover[]): Set<Body> | undefined {
  const steady = tick % Math.round(STEADY_SECONDS / timeStep) === 0;
  let watched: Set<Body> | undefined;
  for (let i = 0; i < islands.length; i++) {
    const island = islands[i];
    if (!island?.body.awake) continue;
    const isLoaded = steady && island.parts.length > 1 && !isFalling(island.body, timeStep);
    if (isLoaded || isJolted(island.body, island.reach, timeStep)) (watched ??= new Set()).add(island.body);
  }
  for (let i = 0; i < projectiles.length; i++) {
    const { body } = projectiles[i];
    if (body.awake && isJolted(body, 0, timeStep)) (watched ??= new Set()).add(body);
  }
  return watched;
}

function resolveFor(rules: Rules, physics: PhysicsPort, watched: ReadonlySet<Body>): void {
  const { state } = rules;
  const shocks = new Map<Body, Shock>();
  const blows: (() => void)[] = [];
  for (const collision of gatherCollisions(rules.state, physics.contactsOf(watched), watched))
    blows.push(weigh(rules, collision, watched, shocks));
  const cracked = [...shocks.values()].flatMap((shock) => crack(rules, shock) ?? []);
  for (const [body, { impulse, yielded }] of shocks) if (yielded > 0) carryOn(rules, body, body, yielded / impulse);
  for (const [body, shock] of shocks) restrain(rules, body, shock);
  for (const deal of blows) deal();

  // A piece that has cracked off away from the impact was not stopped by it.
  const before = cracked.map(({ island }) => ({
    ...island.body,
    before: [...island.body.before],
    state: [...island.body.state],
  }));
  rules.support.settle();
  cracked.forEach(({ parts, loaded, share, splinterMass }, index) => {
    const struck = new Set(loaded.map((part) => state.islandOf(part)));
    for (const piece of new Set(parts.map((part) => state.islandOf(part)))) {
      if (piece && !struck.has(piece)) carryOn(rules, piece.body, before[index], share);
      if (piece?.parts.length === 1 && piece.inertia.mass < splinterMass) {
        rules.shatter(piece.parts[0], { ...collapseBlow(rules, piece.parts[0], 2), cause: 'impact' });
      }
    }
  });
  rules.support.settle();
}

/** Whether nothing but gravity has acted on it in the last step. */
function isFalling({ state, before }: Body, timeStep: number): boolean {
  let change = 0;
  for (let axis = 0; axis < 3; axis++)
    change += Math.abs(state[VELOCITY + axis] - before[VELOCITY + axis] + (axis === 1 ? GRAVITY * timeStep : 0));
  return change < UNFELT * GRAVITY * timeStep;
}

function isJolted({ state, before }: Body, reach: number, timeStep: number): boolean {
  let change = 0;
  for (let axis = 0; axis < 3; axis++) {
    const pushed = state[VELOCITY + axis] - before[VELOCITY + axis];
    // Weight that rests on something is no jolt, and neither is free fall.
    change += axis === 1 ? Math.min(Math.abs(pushed), Math.abs(pushed + GRAVITY * timeStep)) : Math.abs(pushed);
    change += reach * Math.abs(state[SPIN + axis] - before[SPIN + axis]);
  }
  return change > JOLT;
}

/** Gives a body back that share of the motion that it, or the body it split from, lost in the last step. */
function carryOn(rules: Rules, body: Body, whole: Body, share: number): void {
  const velocity = lerp(vectorOf(body.state, VELOCITY), velocityAt(whole, centerOfBody(body), whole.before), share);
  rules.state.push(body, velocity, lerp(vectorOf(body.state, SPIN), vectorOf(whole.before, SPIN), share));
}

/** The solver squeezes a light piece out from between heavy ones like a pip. Nothing leaves faster than what hit it. */
function restrain({ state }: Rules, body: Body, { island, fastest }: Shock): void {
  if (!island) return;
  const limit = Math.max(fastest, length(vectorOf(body.before, VELOCITY))) + GENTLE_SPEED;
  const [velocity, spin] = [vectorOf(body.state, VELOCITY), vectorOf(body.state, SPIN)];
  const spinLimit = Math.max(length(vectorOf(body.before, SPIN)), (2 * limit) / island.reach);
  if (length(velocity) <= limit && length(spin) <= spinLimit) return;
  const capped = (vector: Vec3, most: number): Vec3 => scale(vector, Math.min(most / length(vector), 1));
  state.push(body, capped(velocity, limit), capped(spin, spinLimit));
}

/** Decides what a collision does, adds it to the shocks, and gives the function that deals its damage. */
function weigh(rules: Rules, collision: Collision, watched: ReadonlySet<Body>, shocks: Map<Body, Shock>): () => void {
  const { structure, timeStep } = rules;
  const { sides, touches, speed, impulse } = collision;
  const energy = speed < GENTLE_SPEED ? 0 : collision.energy;
  const heaviest = Math.max(sides[0].mass, sides[1].mass);
  const crushes = sides.map(
    ({ owner }) =>
      owner &&
      owner.object >= 0 &&
      rules.behaviourOf(owner.object).crushedBy?.(owner.object, heaviest, impulse / timeStep),
  );
  const loaded = sides.map(({ island }) => island && watched.has(island.body) && canCrack(structure, island));
  // Most contact is gentle, and then the parts that it touches matter only to a body that might crack.
  const harmless = energy === 0 && !crushes.includes(true);
  const touched = sides.map((side, index) =>
    harmless && !loaded[index] ? [] : touches.map((touch) => partsAt(rules, side, touch, speed * timeStep)),
  );
  const parts = touched.map((lists) => (harmless ? [] : [...new Set(lists.flat())]));
  const strengthLeft = (part: number): number => structure.strengthOf(part) - structure.damage[part];
  const breakable = parts.map((list) => list.filter((part) => strengthLeft(part) < Infinity));
  const resistance = breakable.map((list) => list.reduce((sum, part) => sum + strengthLeft(part), 0) || Infinity);

  // Both sides feel the same force, so the weaker gives way. Where neither does, they share the wear.
  const crushed = crushes.findIndex((crush, side) => crush && breakable[side].length > 0);
  const weaker = crushed >= 0 ? crushed : Number(resistance[1] < resistance[0]);
  const budget = BREAKING_SHARE * energy;
  const givesWay = crushed >= 0 || budget >= resistance[weaker];
  const yielded =
    givesWay && breakable[weaker].length === parts[weaker].length
      ? Math.sqrt(Math.max(1 - resistance[weaker] / budget, 0))
      : 0;

  sides.forEach(({ body, island }, side) => {
    if (!body) return;
    if (!shocks.has(body)) shocks.set(body, { island, loads: [], energy: 0, impulse: 0, yielded: 0, fastest: 0 });
    const shock = shocks.get(body)!;
    shock.energy += budget;
    shock.fastest = Math.max(shock.fastest, collision.fastest);
    shock.impulse += impulse;
    shock.yielded += yielded * impulse;
    if (!loaded[side]) return;
    const share = (side ? 1 : -1) * Math.max(1 - yielded, CRUSHING_SHARE);
    touches.forEach((touch, index) => shock.loads.push(...spread(structure, body, touch, touched[side][index], share)));
  });

  return () => {
    if (energy > AUDIBLE) announce(rules, collision, parts.flat()[0]);
    parts.forEach((list, side) => {
      const breaks = givesWay && side === weaker;
      if (energy === 0 && !breaks) return;
      const wear = (givesWay ? Math.min(resistance[weaker], budget) : budget) / 2 / resistance[side];
      const damages = list.map((part) =>
        strengthLeft(part) < Infinity ? (breaks ? 1 : wear) * strengthLeft(part) : budget / list.length,
      );
      const direction = scale(collision.normal, side ? 1 : -1);
      const blow: Omit<Blow, 'damage'> = {
        cause: 'impact',
        point: collision.point,
        direction,
        impulse: (impulse * (1 - yielded)) / list.length,
        speed: clamp(speed / 3, 1, 6),
      };
      list.forEach((part, index) => rules.strike(part, { ...blow, damage: damages[index] }));
    });
  };
}

/** The solver has a broad contact push at its corners, which would bend what is really borne all along. */
function spread(structure: Structure, body: Body, touch: Touch, touched: readonly number[], share: number): Load[] {
  const parts = touched.filter((part) => !(structure.traits[part] & Trait.cladding));
  const pose = poseOfBody(body);
  const force = rotate(conjugate(pose.rotation), scale(touch.impulse, share / parts.length));
  return parts.map((part) => ({
    part,
    force,
    point: parts.length > 2 ? structure.centroidOf(part) : unapplyPose(pose, touch.point),
  }));
}

function announce({ state, structure }: Rules, { point, energy }: Collision, part: number | undefined): void {
  state.note({
    type: 'impact',
    impact: {
      cause: 'impact',
      point,
      energy,
      material: part === undefined ? undefined : structure.materialOf(part).id,
    },
  });
  if (energy < 10 * AUDIBLE) return;
  state.note({
    type: 'puff',
    puff: {
      part: part ?? -1,
      point,
      velocity: [0, 0.5, 0],
      chips: 4,
      radius: clamp(Math.sqrt(Math.sqrt(energy)) / 15, 0.3, 3),
    },
  });
}

/** An island gets a new list of parts whenever it loses a part or a bond. */
const sectionsByParts = new WeakMap<readonly number[], Sections>();

function sectionsOf(structure: Structure, { parts, inertia }: Island): Sections {
  if (!sectionsByParts.has(parts)) sectionsByParts.set(parts, new Sections(structure, parts, inertia));
  return sectionsByParts.get(parts)!;
}

function canCrack({ traits }: Structure, { parts }: Island): boolean {
  return parts.length > 1 && parts.some((part) => traits[part] & Trait.stressed);
}

/** Cuts the bonds across the island's failing sections, as far as an impact has the energy for. */
function crack(rules: Rules, { island, loads, energy }: Shock) {
  if (!island || loads.length === 0) return undefined;
  const { structure, state } = rules;
  // With no impact, the solver's passing peaks count for no more than the body's weight.
  const total = loads.reduce((sum, load) => sum + length(load.force), 0);
  const seconds = energy > 0 ? IMPACT_SECONDS : Math.max(rules.timeStep, total / (GRAVITY * island.inertia.mass));
  const forces = loads.map((load) => ({ ...load, force: scale(load.force, 1 / seconds) }));
  const cracks = sectionsOf(structure, island).cracksUnder(forces);
  let left = energy;
  // A steady load breaks one section at a time, and pays for it as the pieces sag.
  const opened = energy > 0 ? cracks.filter((each) => (left -= each.energy) >= 0) : cracks.slice(0, 1);
  if (opened.length === 0) return undefined;
  for (const bond of opened.flatMap((each) => each.bonds)) state.cut(bond, 'stress');
  return {
    island,
    parts: island.parts,
    loaded: loads.map((load) => load.part),
    share: 1 - 1 / opened[0].overload,
    splinterMass: energy > 0 ? SPLINTER_SHARE * island.inertia.mass : 0,
  };
}
