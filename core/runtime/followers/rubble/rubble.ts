import type { GameRoster } from '../../../physics/game-roster.ts';
import type { Rapier } from '../../../physics/rapier.ts';
import { RubblePhysics } from '../../../physics/rubble-physics.ts';
import type { Frame } from '../../frame.ts';
import type { Change, Puff } from '../../state/changes.ts';
import type { Queries } from '../../state/queries.ts';
import type { State } from '../../state/state.ts';
import { physicsOrigin } from '../colliders/ground-colliders.ts';
import { HeapColliders } from '../colliders/heap-colliders.ts';
import { PartColliders } from '../colliders/part-colliders.ts';
import { intactColliders } from '../colliders/solids.ts';
import { StandingColliders } from '../colliders/standing-colliders.ts';
import type { Landings } from '../landings.ts';
import { Breakup, leavesRubble } from './breakup.ts';
import { GroundCopies } from './ground-copies.ts';
import { Pieces } from './pieces.ts';
import { Spills } from './spills.ts';
import { strew } from './strew.ts';

/** Seconds for which the rubble's copy of a heap may be out of date. */
const HEAP_PAUSE = 0.75;
/** Most of a new zone lies several steps ahead of its piece, so its colliders can be made a few at a time. */
const COLLIDERS_A_STEP = 30;

/**
 * Rubble has a physics world to itself, with its own copy of the fixed colliders. So it can change nothing else:
 * not the hash, and not the fall of a pillar's top, whose gap it would otherwise jam.
 */
export class Rubble {
  readonly pieces: Pieces;
  readonly breakup: Breakup;
  private readonly state: State;
  private readonly queries: Queries;
  private readonly physics: RubblePhysics;
  private readonly colliders: PartColliders;
  private readonly standing: StandingColliders;
  private readonly heaps: HeapColliders;
  private readonly spills: Spills;
  private gameGround: GroundCopies | undefined;
  /** Something that stood has gone since the last step. */
  private isUndermined = false;

  constructor(state: State, queries: Queries, rapier: Rapier, landings: Landings, puff: (puff: Puff) => void) {
    const { scene, structure } = state;
    const needs = { piles: scene.settings.rubble.piles, triangles: scene.assets.some((asset) => asset.scenery) };
    this.state = state;
    this.queries = queries;
    this.physics = new RubblePhysics(rapier, state.timeStep, physicsOrigin(scene), needs);
    this.colliders = new PartColliders(structure, this.physics);
    this.standing = new StandingColliders(structure, this.physics, this.colliders, { mostAStep: COLLIDERS_A_STEP });
    const { zones } = this.standing;
    const pause = Math.round(HEAP_PAUSE / state.timeStep);
    this.heaps = new HeapColliders(state.heaps.field, this.colliders, {
      stride: 2,
      rise: Infinity,
      pause,
      isMet: (bounds) => zones.over(bounds).length > 0,
    });
    this.spills = new Spills(state);
    this.pieces = new Pieces(queries, this.physics, zones, this.spills, landings);
    this.breakup = new Breakup(queries, this.pieces, this.spills, puff);
    // The first step sorts every collider; without this one, the first shot would pay for it.
    this.physics.step();
  }

  /** Has it meet a game's fixed colliders too. */
  landOn(roster: GameRoster): void {
    this.gameGround = new GroundCopies(roster, this.physics);
    this.physics.step();
  }

  /** Gives the number of pieces, rubble or chips, that the change made. */
  follow(change: Change): number {
    const { pieces, breakup, state } = this;
    if (change.type === 'broke' || change.type === 'fell' || change.type === 'vanished') this.isUndermined = true;
    if (change.type === 'broke') return breakup.scatter(change);
    if (change.type === 'heaped') this.heaps.touch(change.cell);
    else if (change.type === 'undermined') pieces.dropWithin(change.bounds);
    else if (change.type === 'gust') pieces.blow(change);
    else if (change.type === 'entry')
      this.standing.ground.setScenery(change.object, !this.queries.shapeOf(change.object).razed);
    else if (change.type === 'acted') {
      const isGone = (part: number): boolean => !leavesRubble(state.structure, part);
      pieces.clear(isGone);
      breakup.promised = breakup.promised.filter(({ broke }) => !isGone(broke.part));
      this.spills.sweep(state.structure.partsOf(change.object).filter(isGone));
    } else if (change.type === 'everything') {
      pieces.clear(() => true);
      this.spills.clear();
      breakup.promised = [];
      for (const part of this.brokenParts()) breakup.recall(part);
      for (const tile of this.heaps.state.tiles.keys()) this.heaps.state.stale.add(tile);
      for (const cell of state.heaps.field.cells()) this.heaps.touch(cell);
    }
    return 0;
  }

  /** After the last change of a tick. */
  shareOut(): void {
    this.breakup.shareOut(Math.max(this.colliders.owners.size, intactColliders(this.state.scene)));
  }

  /** `tick` is the one that the step ends on. Where this tick has actions to do, the pieces may move in the next. */
  step(tick: number, isBusy = false): void {
    const { pieces } = this;
    if (this.isUndermined) pieces.undermine();
    this.isUndermined = false;
    const ticks = pieces.takeTurn(tick, isBusy);
    if (ticks > 0) {
      this.gameGround?.update();
      pieces.followZones(ticks);
      this.standing.update();
      this.heaps.update(tick);
      pieces.step(tick, ticks);
    }
    this.breakup.step();
  }

  /** Has the next frame list all rubble, as after a reset. */
  resend(): void {
    const { state, pieces, spills, breakup } = this;
    pieces.resend();
    this.gameGround?.resend();
    const shown = spills.resend();
    if (!state.scene.settings.ruins) return;
    for (const { part } of pieces.state.pieces.values()) shown.add(part);
    for (const { broke } of breakup.promised) shown.add(broke.part);
    strew(
      state,
      spills,
      this.brokenParts().filter((part) => !shown.has(part) && breakup.makesLumps(part)),
    );
  }

  takeChanges(
    blend: number,
  ): Pick<Frame, 'removedRubble' | 'addedRubble' | 'rubblePoses' | 'sweptParts' | 'spills' | 'gameGround'> {
    return { ...this.pieces.takeChanges(blend), ...this.spills.take(), gameGround: this.gameGround?.take() };
  }

  private brokenParts(): number[] {
    const { structure } = this.state;
    const parts: number[] = [];
    for (let part = 0; part < structure.partCount; part++) if (leavesRubble(structure, part)) parts.push(part);
    return parts;
  }

  save() {
    const { physics, colliders, standing, pieces } = this;
    return {
      physics: physics.snapshot(),
      owners: colliders.owners,
      standing: standing.save(),
      heaps: this.heaps.state,
      pieces: pieces.state,
      promised: this.breakup.promised,
      spills: this.spills.save(),
    };
  }

  load(saved: ReturnType<Rubble['save']>): void {
    this.physics.restore(saved.physics);
    this.colliders.owners = saved.owners;
    this.standing.load(saved.standing);
    this.heaps.state = saved.heaps;
    this.pieces.state = saved.pieces;
    this.breakup.promised = saved.promised;
    this.spills.load(saved.spills);
    this.isUndermined = true;
  }

  dispose(): void {
    this.physics.dispose();
  }
}
