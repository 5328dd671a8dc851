import { unapplyPose } from '../../../geometry/pose.ts';
import { clamp, distance, dot, length, lerp, scale, subtract, type Vec3 } from '../../../geometry/vector.ts';
import {
  centerOfBody,
  copyBody,
  kineticEnergy,
  motionAfter,
  SPIN,
  stateWith,
  vectorOf,
  VELOCITY,
  velocityAt,
  type Body,
  type Mover,
} from '../../../physics/body.ts';
import { GROUND } from '../../../structure/bonds.ts';
import { BROKEN } from '../../../structure/holders.ts';
import { Trait } from '../../../structure/parts.ts';
import { NO_PART } from '../../../structure/pick.ts';
import type { Load } from '../../../structure/stress/loads.ts';
import type { Structure } from '../../../structure/structure.ts';
import { collapseBlow } from '../../../techniques/collapse-blow.ts';
import { isProp, partsOfObject, type Island } from '../../state/islands.ts';
import type { Rules } from '../rules.ts';
import { asIsland, massOfMoving, type Bearing, type Reading } from './bearings.ts';
import { burst, scatter } from './bursting.ts';
import { wearDown } from './crushing.ts';
import { footprintOf, loadsOn, type Footprint } from './footprint.ts';
import { MomentumLedger } from './momentum-ledger.ts';
import { punchThrough } from './punching.ts';

/** Slower contact than this is a steady load, and no blow, in m/s. */
export const GENTLE_SPEED = 1;
/** The share of an impact's energy that goes into breaking; the rest is heat, sound and shaking. */
const BREAKING_SHARE = 0.36;
/** Cracks in an island take at most this share of that, so that what breaks off still has its momentum. */
const CRACKING_SHARE = 0.28;
/** How long a blow's force lasts, and a snatch on a joint, in seconds. */
const IMPACT_SECONDS = 0.008;
const SNATCH_SECONDS = 0.1;
/** Quieter impacts raise no dust and make no sound, in joules. */
const AUDIBLE = 100;
/** A frozen island wakes where a blow would give it this speed, in m/s; sooner for a ball or a game's body. */
const WAKING_SPEED = 2;
const NUDGING_SPEED = 0.2;

/** What the blows of one step did to one body. */
interface Shock {
  readonly moving: Island | Mover;
  /** In the body's rest space. */
  readonly loads: Load[];
  readonly foci: Vec3[];
  /** The joules left over for cracks. */
  energy: number;
  impulse: number;
  /** The part of that impulse that came from things that gave way. */
  yielded: number;
}

/** A blow on something that the physics engine held still, and that may be free to move now. */
interface Rebound {
  readonly striker: Island | Mover;
  readonly strikerParts: readonly number[];
  readonly bearing: Bearing;
  readonly struck: readonly number[];
  /** Of the impulse: what was not given back already, nor spent on breaking it free. */
  readonly share: number;
}

/**
 * Turns the blows of one step into damage and cracks. The physics engine stops a body against an infinite mass, so
 * when what was struck gives way, the body gets back the momentum that the failure did not absorb.
 */
export class Impacts {
  private readonly rules: Rules;
  private readonly ledger: MomentumLedger;
  private readonly shocks = new Map<Body, Shock>();
  private readonly seen = new Set<Body>();
  private readonly rebounds: Rebound[] = [];
  private readonly landings: {
    parts: readonly number[];
    whole: Body;
    loaded: readonly number[];
    share: number;
    energy: number;
    /** The speed at which the pieces of a prop fly apart. */
    scattering: number;
  }[] = [];

  constructor(rules: Rules) {
    this.rules = rules;
    this.ledger = new MomentumLedger(rules);
  }

  /** Says whether there was a blow among them. */
  take(reading: Reading): boolean {
    const { owner, island, bearings, pulls } = reading;
    const { queries, state } = this.rules;
    if (this.rules.loads.pushes.length > 0) for (const bearing of bearings) this.discountPushes(owner, bearing);
    const isHard = bearings.some(({ closing }) => closing >= GENTLE_SPEED);
    for (const pull of pulls) {
      const force = length(pull.impulse) / SNATCH_SECONDS;
      if (force <= pull.joint.strength) continue;
      state.tear(pull.joint);
      const shock = this.shockOf(owner);
      shock.impulse += length(pull.impulse);
      shock.yielded += length(pull.impulse) * (1 - pull.joint.strength / force);
    }
    if (!isHard) return false;
    this.ledger.open(reading);
    for (const bearing of bearings) {
      const isBlow = bearing.closing >= GENTLE_SPEED;
      if (isBlow && !(bearing.partner && this.seen.has(bearing.partner.body))) this.strike(owner, bearing);
      // What a body rests on answers the blow too.
      const print = !isBlow && island && this.rules.cracking.canCrack(island) && footprintOf(queries, bearing, 'own');
      if (print) this.shockOf(owner).loads.push(...loadsOn(queries, print, bearing, 1 / IMPACT_SECONDS));
    }
    this.seen.add(owner.body);
    return true;
  }

  /** Once all are taken: cracks the islands that were struck, hardest first. */
  crack(): void {
    if (this.shocks.size === 0) return;
    const { cracking } = this.rules;
    for (const { moving, loads, foci, energy, impulse, yielded } of [...this.shocks.values()].sort(
      (a, b) => b.energy - a.energy,
    )) {
      const { body } = moving;
      const island = asIsland(moving);
      const isWorthIt =
        island &&
        loads.length > 0 &&
        cracking.canAfford(true) &&
        cracking.canCrack(island) &&
        energy > this.leastCrack(loads[0].part);
      const verdict = isWorthIt
        ? cracking.crackIsland(island, loads, foci, { energy: CRACKING_SHARE * energy })
        : undefined;
      if (yielded > 0 && body.awake) this.ledger.push(moving, ...blendBack(body, body, yielded / impulse));
      if (!island || !body.awake || energy === 0) continue;
      const whole = copyBody(body);
      const share = verdict?.spent ? 1 - 1 / verdict.worst : 0;
      const left = energy - (verdict?.spent ?? 0);
      this.landings.push({
        parts: island.parts,
        whole,
        loaded: loads.map(({ part }) => part),
        share,
        energy: left / BREAKING_SHARE,
        scattering: isProp(this.rules.structure, island) ? burst(this.rules, island, left) : 0,
      });
    }
  }

  /** Once support is settled: gives back momentum, and breaks what was stopped too hard. */
  rebound(): void {
    if (this.shocks.size + this.seen.size === 0) return;
    for (const landing of this.landings.splice(0)) this.land(landing);
    for (const rebound of this.rebounds.splice(0)) this.carryThrough(rebound);
    this.ledger.close();
    this.shocks.clear();
    this.seen.clear();
  }

  /** A push gives a light body much speed before each step, but against what stops it that is a load and no blow. */
  private discountPushes(owner: Island | Mover, bearing: Bearing): void {
    const { loads } = this.rules;
    const { partner, point, normal, closing } = bearing;
    const [own, theirs] = [owner, partner].map((moving) => loads.speedGiven(asIsland(moving), point));
    const real = clamp(closing - dot(subtract(theirs, own), normal), 0, closing);
    if (real < closing) bearing.energy *= (real * real) / (closing * closing);
    bearing.closing = real;
  }

  private shockOf(moving: Island | Mover): Shock {
    if (!this.shocks.has(moving.body))
      this.shocks.set(moving.body, { moving, loads: [], foci: [], energy: 0, impulse: 0, yielded: 0 });
    return this.shocks.get(moving.body)!;
  }

  /** The joules below which no crack could open near this part. */
  private leastCrack(part: number): number {
    const { structure } = this.rules;
    return 0.03 * structure.materialOf(part).toughness * structure.volumeOf(part);
  }

  private strike(owner: Island | Mover, bearing: Bearing): void {
    const { queries, cracking } = this.rules;
    const { partner, point, pressed } = bearing;
    const prints = (['own', 'other'] as const).map((which) => footprintOf(queries, bearing, which));
    const heaviest = Math.max(massOfMoving(owner), partner ? massOfMoving(partner) : 0);
    const budget = BREAKING_SHARE * bearing.energy;
    tellStop(this.rules, owner, bearing, prints);
    if (bearing.energy > AUDIBLE) announce(this.rules, bearing, (prints[0] ?? prints[1])?.parts[0]);
    if (bearing.isOnParts && prints[1] && this.punch(owner, bearing, prints[1], prints[0])) return;
    const { spent, hasGiven } = wearDown(this.rules, bearing, prints, budget, heaviest);
    const yielded = hasGiven ? Math.sqrt(Math.max(1 - spent / budget, 0)) : 0;

    // What is being crushed passes on no more than it can bear.
    const limit = Math.min(...prints.map((print) => print?.capacity ?? Infinity));
    const perImpulse = Math.min(1 / IMPACT_SECONDS, limit / pressed);
    const left = Math.max(budget - spent, 0) * (hasGiven ? 1 - yielded / 2 : 1);
    const bearers = prints.map((print) => print && behind(this.rules.structure, print));
    [owner, partner].forEach((moving, side) => {
      if (!moving) return;
      const shock = this.shockOf(moving);
      shock.impulse += pressed;
      shock.yielded += yielded * pressed;
      shock.energy += partner || bearing.isOnParts ? left / 2 : left;
      const print = bearers[side];
      if (!print || !cracking.canCrack(asIsland(moving)!)) return;
      shock.loads.push(...loadsOn(queries, print, bearing, side ? -perImpulse : perImpulse));
      shock.foci.push(unapplyPose(queries.motionOf(print.holder), point));
    });

    const struck = bearers[1];
    if (!struck || partner?.body.awake) return;
    let absorbed = 0;
    if (
      !partner &&
      struck.spots.length > 0 &&
      left > this.leastCrack(struck.spots[0].part) &&
      (!asIsland(owner) || cracking.canAfford(true))
    )
      absorbed = cracking.crackStanding(loadsOn(queries, struck, bearing, -perImpulse), point, left).spent;
    if (
      partner
        ? pressed < (asIsland(owner) ? WAKING_SPEED : NUDGING_SPEED) * massOfMoving(partner) ||
          !this.rules.rest.mayWake(asIsland(partner), !asIsland(owner))
        : absorbed === 0
    )
      return;
    const share = (1 - yielded) * Math.sqrt(Math.max(1 - absorbed / budget, 0));
    this.rebounds.push({ striker: owner, strikerParts: bearers[0]?.parts ?? [], bearing, struck: struck.parts, share });
  }

  /** Says whether it went through. Wreckage is too ragged to strike with one broad face. */
  private punch(owner: Island | Mover, bearing: Bearing, struck: Footprint, own?: Footprint): boolean {
    const island = asIsland(owner);
    if (island && !isProp(this.rules.structure, island)) return false;
    const { pressed, closing, energy } = bearing;
    // A contact that is seen ahead takes only a part of the speed in its first step.
    const taken = 2 * (closing - energy / pressed);
    const mass = Math.min(massOfMoving(owner), pressed / clamp(taken, 0, closing));
    const kept = punchThrough(this.rules, bearing, struck, {
      mass,
      force: Math.min((mass * closing) / IMPACT_SECONDS, own?.capacity ?? Infinity),
      budget: (BREAKING_SHARE * mass * closing * closing) / 2,
    });
    if (kept === undefined) return false;
    const shock = this.shockOf(owner);
    shock.impulse += pressed;
    shock.yielded += Math.max(pressed - (1 - kept) * mass * closing, 0);
    return true;
  }

  /** A piece that has cracked off away from the impact was not stopped by it. It gets no more energy than was lost. */
  private land({ parts, whole, loaded, share, energy, scattering }: Impacts['landings'][number]): void {
    const { rules } = this;
    const { state, structure } = rules;
    const piecesOf = (list: readonly number[]): Set<Island> => {
      const pieces = new Set<Island>();
      for (let at = 0, last = BROKEN; at < list.length; last = structure.holders[list[at++]]) {
        if (structure.holders[list[at]] !== last && structure.holders[list[at]] >= 0)
          pieces.add(state.islandOf(list[at])!);
      }
      return pieces;
    };
    const [pieces, struck] = [piecesOf(parts), piecesOf(loaded)];
    const spared = share > 0 ? [...pieces].filter((piece) => !struck.has(piece)) : [];
    const energyAt = ({ body, inertia }: Island, back: number): number =>
      kineticEnergy(body, inertia, ...blendBack(body, whole, back));
    const gain = spared.reduce((sum, piece) => sum + Math.max(energyAt(piece, 1) - energyAt(piece, 0), 0), 0);
    this.ledger.include(pieces);
    for (const piece of spared)
      this.ledger.push(piece, ...blendBack(piece.body, whole, Math.min(share, energy / gain || 0)));
    for (const piece of pieces) {
      const [was] = blendBack(piece.body, whole, 1);
      shakeApart(rules, piece, distance(was, vectorOf(piece.body.state, VELOCITY)));
    }
    if (scattering > 0 && pieces.size > 1) scatter(rules, [...pieces], scattering);
  }

  /** The striker and what it has knocked free go on together, as in a collision with no bounce. */
  private carryThrough({ striker, strikerParts, bearing, struck, share }: Rebound): void {
    const { state } = this.rules;
    const { point, normal, pressed, closing } = bearing;
    const freed = [...new Set(struck.flatMap((part) => state.islandOf(part) ?? []))];
    if (freed.length === 0) return;
    const masses = freed.map(({ body, inertia }) => {
      const [velocity, spin] = motionAfter(body, inertia, point, normal);
      const gained = subtract(velocityAt(body, point, stateWith(body, velocity, spin)), velocityAt(body, point));
      return 1 / dot(gained, normal);
    });
    const [own, theirs] = [pressed / closing, masses.reduce((sum, mass) => sum + mass)];
    const speed = (share * pressed) / (own + theirs);
    freed.forEach((island, at) => {
      const moving = Math.max(-dot(velocityAt(island.body, point), normal), 0);
      state.push(
        island,
        ...motionAfter(island.body, island.inertia, point, scale(normal, -masses[at] * Math.max(speed - moving, 0))),
      );
    });
    const moving = asIsland(striker) ? state.islands[asIsland(striker)!.id] : striker;
    const isSame =
      moving === striker && (!asIsland(striker) || strikerParts.some((part) => state.islandOf(part) === striker));
    const shock = this.shocks.get(striker.body)!;
    if (isSame)
      state.push(
        striker,
        ...blendBack(striker.body, striker.body, Math.min((own * speed) / (shock.impulse - shock.yielded), 1) || 0),
      );
  }
}

/** A body's motion, taken that share of the way back to what it, or the body it split from, had before the step. */
function blendBack(body: Body, whole: Body, share: number): [velocity: Vec3, spin: Vec3] {
  return [
    lerp(vectorOf(body.state, VELOCITY), velocityAt(whole, centerOfBody(body), whole.before), share),
    lerp(vectorOf(body.state, SPIN), vectorOf(whole.before, SPIN), share),
  ];
}

/** A hard stop breaks what could have borne the weight: whatever lost more energy in it than it takes to break. */
function shakeApart(rules: Rules, island: Island, stop: number): void {
  const { structure } = rules;
  const joulesPerKilogram = (BREAKING_SHARE * stop * stop) / 2;
  for (const object of stop > GENTLE_SPEED ? island.objects : []) {
    const last = structure.scene.objects[object].firstPart + structure.assetOfObject(object).parts.count - 1;
    if (joulesPerKilogram * structure.massOf(last) < structure.strengthOf(last)) continue;
    for (const part of partsOfObject(structure, island, object))
      rules.shatter(part, { ...collapseBlow(rules, part, stop / 4), cause: 'impact' });
  }
}

/** Where a footprint's parts have broken, their load goes to the parts that they were bonded to. */
function behind(structure: Structure, print: Footprint): Footprint {
  if (!print.parts.some((part) => structure.isBroken(part))) return print;
  const spots = print.spots.flatMap((spot) => {
    if (!structure.isBroken(spot.part)) return [spot];
    const next: number[] = [];
    for (let at = structure.bondStarts[spot.part]; at < structure.bondStarts[spot.part + 1]; at++) {
      const other = structure.across(structure.bondsOfParts[at], spot.part);
      if (other !== GROUND && structure.holders[other] === print.holder && !(structure.traits[other] & Trait.cladding))
        next.push(other);
    }
    return next.slice(0, 3).map((part, _, { length: count }) => ({ part, point: spot.point, area: spot.area / count }));
  });
  return { ...print, spots, parts: spots.map(({ part }) => part) };
}

/** For landings, which are of islands alone: a ball or a game's body is no wreckage. */
function tellStop({ state }: Rules, owner: Island | Mover, bearing: Bearing, prints: (Footprint | undefined)[]): void {
  const { partner, point, closing: speed, pressed: impulse } = bearing;
  const side = asIsland(owner) ? 0 : 1;
  const island = asIsland(side ? partner : owner);
  if (!island) return;
  const part = prints[side]?.parts[0] ?? island.parts[0];
  state.note({ type: 'stopped', island: island.id, part, point, mass: island.inertia.mass, speed, impulse });
}

function announce({ state, structure }: Rules, { point, energy }: Bearing, part: number | undefined): void {
  const material = part === undefined ? undefined : structure.materialOf(part).id;
  state.note({ type: 'impact', impact: { cause: 'impact', point, energy, material } });
  if (energy < 10 * AUDIBLE) return;
  const radius = clamp(Math.sqrt(Math.sqrt(energy)) / 15, 0.3, 3);
  state.note({ type: 'puff', puff: { part: part ?? NO_PART, point, velocity: [0, 0.5, 0], chips: 4, radius } });
}
