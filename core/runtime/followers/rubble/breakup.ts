import { vertexMean } from '../../../geometry/convex-queries.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { convexVolume, measureConvexes } from '../../../geometry/measure.ts';
import { fourCorneredPlates } from '../../../geometry/plates.ts';
import { applyPose, composePoses, IDENTITY_POSE, invertPose, unapplyPose } from '../../../geometry/pose.ts';
import { mixSeed, Random } from '../../../geometry/random.ts';
import { add, clamp, scale, vectorAt, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { poseOfBody, SPIN, vectorOf, velocityAt } from '../../../physics/body.ts';
import { BROKEN, REMOVED } from '../../../structure/holders.ts';
import { hullsOfPart } from '../../../structure/parts.ts';
import type { SceneObject } from '../../../structure/scene.ts';
import type { Structure } from '../../../structure/structure.ts';
import type { Blow } from '../../../techniques/behaviour.ts';
import { collapseBlow } from '../../../techniques/collapse-blow.ts';
import { WHOLE, type Remains } from '../../../techniques/form.ts';
import type { Change, Puff } from '../../state/changes.ts';
import type { Queries } from '../../state/queries.ts';
import type { State } from '../../state/state.ts';
import { Flight } from './flight.ts';
import type { Pieces } from './pieces.ts';
import type { Spills } from './spills.ts';

export type VisibilityTest = (object: Pick<SceneObject, 'id' | 'bounds'>) => boolean;

const RUBBLE_STREAM = 0x7275_6262;
/** A piece's rim spins at about this share of its speed. */
const TUMBLE = 0.35;
export const FASTEST_SPIN = 14;
/** Lifetimes differ by up to this share, so that the pieces of one part do not vanish together. */
export const STAGGER = 0.15;

/** In a collapse, bodies may take so many steps a second for each one of `rubble.max`, and for no fewer than its default. */
const CROWD_STEPS = 4;
const DEFAULT_MAX = 150;
/** One tick may start this share of those bodies. */
const AT_ONCE = 0.6;
/** With more breaks than this in a tick, which has enough to do, their bodies are made in the next ticks, a break in each. */
const BUSY = 32;
/** A fixed collider costs each step about this share of a body. Where they outweigh the bodies, a large collapse gets none. */
const FIXED_SHARE = 0.04;
/** The radius of a broken part's dust is its size, within these, in metres. */
export const LEAST_PUFF = 0.15;
export const MOST_PUFF = 2;
/** Of the breaks of one tick, this many throw chips. */
const MOST_PUFFS = 12;

type Broke = Extract<Change, { type: 'broke' }>;

export function leavesRubble({ holders, damage }: Structure, part: number): boolean {
  return holders[part] === BROKEN && damage[part] !== REMOVED;
}

/**
 * Turns a broken part into rubble, chips and dust. Each break has a random stream of its own, and changes nothing else.
 * What a shot breaks gets bodies for all its pieces. Other breaks share a few, and the rest of each is spilled as lumps.
 * @internal
 */
export class Breakup {
  isVisible: VisibilityTest = () => true;
  /** The most bodies that may be awake when a collapse gets another. */
  crowd: number;
  /** Breaks that have been promised so many bodies. Plain data, for checkpoints. */
  promised: { readonly broke: Broke; readonly bodies: number }[] = [];
  private readonly state: State;
  private readonly queries: Queries;
  private readonly pieces: Pieces;
  private readonly spills: Spills;
  private readonly puff: (puff: Puff) => void;
  /** Breaks that have yet to get their share. */
  private waiting: Broke[] = [];
  private readonly random = new Random(0);

  constructor(queries: Queries, pieces: Pieces, spills: Spills, puff: (puff: Puff) => void) {
    const { rubble, tickRate } = queries.state.scene.settings;
    this.state = queries.state;
    this.queries = queries;
    this.pieces = pieces;
    this.spills = spills;
    this.puff = puff;
    this.crowd = Math.floor((CROWD_STEPS * Math.max(rubble.max, DEFAULT_MAX)) / tickRate);
  }

  /** Gives the number of pieces, whatever becomes of them. Call `shareOut` after the last break of a tick. */
  scatter(broke: Broke): number {
    const isShot = broke.blow.cause === 'shot';
    const remains = isShot
      ? this.exactRemains(broke)
      : this.remainsOf(broke.part, broke.blow, ZERO, this.isFirst(broke));
    if (isShot || remains.resting || remains.vital || remains.pieces === 0) {
      const chipped = this.throwPieces(broke, remains.vital ? this.exactRemains(broke) : remains, Infinity);
      this.throwChips(broke, chipped + (remains.pieces === 0 ? 12 : 5));
    } else this.waiting.push(broke);
    return remains.pieces;
  }

  /** Splits the breaks into even runs, which keeps one blast from starving the next. The largest of each run gets the bodies. */
  shareOut(fixedColliders: number): void {
    if (this.waiting.length > 0) this.share(fixedColliders);
  }

  private share(fixedColliders: number): void {
    const { pieces, crowd } = this;
    const { structure } = this.state;
    const breaks = this.waiting.filter(({ part }) => leavesRubble(structure, part));
    this.waiting = [];
    const isBusy = breaks.length > BUSY && crowd < Infinity;
    const free = Math.min(
      pieces.room,
      crowd - pieces.awake,
      Math.round(AT_ONCE * crowd) - pieces.state.spawnedThisTick,
    );
    const isDear = FIXED_SHARE * fixedColliders > crowd && (isBusy || this.spills.isPouring);
    let left = isDear ? 0 : free - this.promised.reduce((sum, { bodies }) => sum + bodies, 0);
    const runs = clamp(left, 0, breaks.length);
    if (runs === 0) for (const broke of breaks) this.spills.addBreak(broke, 1);
    for (let run = 0, start = 0; run < runs; run++) {
      const end = Math.round(((run + 1) * breaks.length) / runs);
      const broke = this.spillAllButLargest(breaks, start, end);
      const [bodies, room] = [Math.ceil(left / (runs - run)), pieces.room];
      if (isBusy) this.promised.push({ broke, bodies });
      else this.throwPieces(broke, this.exactRemains(broke), bodies);
      left -= isBusy ? bodies : room - pieces.room;
      start = end;
    }
    for (let at = 0; at < breaks.length; at += Math.ceil(breaks.length / MOST_PUFFS)) this.throwChips(breaks[at], 8);
  }

  /** Keeps one promise. */
  step(): void {
    const next = this.promised.shift();
    if (next) this.throwPieces(next.broke, this.exactRemains(next.broke), next.bodies);
  }

  /** Puts the piece of a part that was broken earlier where it lies, if its technique keeps it. */
  recall(part: number): void {
    const { resting } = this.remainsOf(part, collapseBlow(this.queries, part, 0), ZERO, false);
    if (resting) this.pieces.lay(part, resting);
  }

  /** For a part that was broken earlier. */
  makesLumps(part: number): boolean {
    const { pieces, resting } = this.remainsOf(part, collapseBlow(this.queries, part, 0), ZERO, false);
    return pieces > 0 && !resting;
  }

  private spillAllButLargest(breaks: readonly Broke[], start: number, end: number): Broke {
    const { structure } = this.state;
    // prettier-ignore
    let largest = breaks[start], most = structure.volumeOf(largest.part);
    for (let at = start + 1; at < end; at++) {
      const volume = structure.volumeOf(breaks[at].part);
      this.spills.addBreak(volume > most ? largest : breaks[at], 1);
      if (volume > most) [largest, most] = [breaks[at], volume];
    }
    return largest;
  }

  /** Makes bodies of at most so many pieces, and spills the rest. Gives how many got none. */
  private throwPieces(broke: Broke, { launch, resting, ...remains }: Remains, most: number): number {
    if (remains.pieces === 0) return 0;
    const { part, blow, carrier } = broke;
    const { structure, tick, timeStep } = this.state;
    const { pieces: rubble, random } = this;
    const object = structure.scene.objects[structure.objectOf[part]];
    const carried = carrier ? poseOfBody(carrier) : IDENTITY_POSE;
    const { seconds: life, blastSeconds } = structure.scene.settings.rubble;
    const flight = new Flight(structure, part, blow, carried);
    const centroid = vectorAt(structure.assetOf(part).parts.centroids, structure.rowOf(part));
    const shareOf = (shape?: Convex): number => (shape ? convexVolume(shape) / structure.volumeOf(part) : 1);
    let left = 1;

    // Only with the true centroid do the pieces of a spinning part keep its momentum.
    const middleOf = carrier ? (shape: Convex) => measureConvexes([shape]).centroid : vertexMean;

    const spawn = (shape: Convex | undefined): boolean => {
      if (rubble.room <= 0 || (resting && !this.isVisible(object))) return false;
      const pivot = applyPose(object.pose, shape ? middleOf(shape) : centroid);
      const at = applyPose(carried, pivot);
      const { lead, velocity } = launch ? { lead: ZERO, velocity: launch } : flight.depart(at, !shape, random);
      const tumble = scale(random.direction(), Math.min((2 * TUMBLE * blow.speed) / flight.size, FASTEST_SPIN));
      const motion = {
        pose: { position: add(carried.position, lead), rotation: carried.rotation },
        velocity: add(carrier ? velocityAt(carrier, at) : ZERO, velocity),
        spin: add(carrier ? vectorOf(carrier.state, SPIN) : ZERO, tumble),
      };
      const colliders = (shape ? [shape] : hullsOfPart(structure.assetOf(part), structure.rowOf(part)))
        .flatMap(fourCorneredPlates)
        .map((convex) => ({ convex }));
      const until = resting
        ? Infinity
        : tick * timeStep + (blow.cause === 'blast' ? blastSeconds : life) * (1 - STAGGER * random.next());
      const share = shareOf(shape);
      const ghost = launch !== undefined;
      const made = rubble.spawn({ part, shape, colliders, pivot, motion, share, until, resting, ghost });
      if (made) left -= share;
      return made;
    };
    let shapes: (Convex | undefined)[] = rubble.room > 0 ? (remains.cut?.() ?? [undefined]) : [];
    if (shapes.length > most) {
      const bySize = shapes.map((shape) => ({ shape, share: shareOf(shape) })).sort((a, b) => b.share - a.share);
      shapes = bySize.slice(0, most).map(({ shape }) => shape);
    }
    const unmade = Math.max(remains.pieces - shapes.filter(spawn).length, 0);
    if (resting && unmade > 0) rubble.lay(part, resting);
    else if (unmade > 0 && left > 0) this.spills.addBreak(broke, left);
    return unmade;
  }

  private throwChips({ part, blow, carrier }: Broke, chips: number): void {
    const { structure } = this.state;
    const carried = carrier ? poseOfBody(carrier) : IDENTITY_POSE;
    const { direction, size } = new Flight(structure, part, blow, carried);
    this.puff({
      part,
      point: blow.cause === 'shot' ? blow.point : applyPose(carried, structure.centroidOf(part)),
      velocity: scale(direction, blow.speed),
      chips: Math.min(chips, 40),
      radius: clamp(size, LEAST_PUFF, MOST_PUFF),
    });
  }

  private isFirst({ part, intact }: Broke): boolean {
    return intact === this.state.structure.assetOf(part).parts.count - 1;
  }

  /** Where the blow landed changes the shapes of the pieces, but not their number. */
  private exactRemains(broke: Broke): Remains {
    const { part, blow, carrier } = broke;
    const { pose } = this.state.scene.objects[this.state.structure.objectOf[part]];
    const impact = unapplyPose(carrier ? composePoses(poseOfBody(carrier), pose) : pose, blow.point);
    return this.remainsOf(part, blow, impact, this.isFirst(broke));
  }

  /** Starts the break's random stream afresh. `resting` is given as a motion in rest space. */
  private remainsOf(part: number, blow: Blow, impact: Vec3, isFirst: boolean): Remains {
    const { state, random } = this;
    const object = state.structure.objectOf[part];
    random.state = mixSeed(state.scene.settings.seed, RUBBLE_STREAM, part, state.tick) | 0;
    const remains = this.queries.formOf(object).remains?.({ part, blow, impact, isFirst, random }) ?? WHOLE;
    if (!remains.resting) return remains;
    const { pose } = state.scene.objects[object];
    return { ...remains, resting: composePoses(composePoses(pose, remains.resting), invertPose(pose)) };
  }
}
