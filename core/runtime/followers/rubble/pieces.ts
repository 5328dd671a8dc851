import { boundsAround, boundsOfPoints, overlaps, radiusAbout, type Bounds } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { applyPose, unapplyPose, type Pose } from '../../../geometry/pose.ts';
import { addScaled, distance, DOWN, normalize, subtract, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import {
  createBody,
  isQuiet,
  poseOfBody,
  POSITION,
  setMotion,
  SPIN,
  stopBody,
  vectorOf,
  VELOCITY,
  writePoseRow,
  type Body,
  type Motion,
} from '../../../physics/body.ts';
import type { Layer } from '../../../physics/physics.ts';
import type { RubblePhysics } from '../../../physics/rubble-physics.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { STANDING } from '../../../structure/holders.ts';
import { NO_PART } from '../../../structure/pick.ts';
import type { Structure } from '../../../structure/structure.ts';
import { POSE_ROW, type Frame, type RubblePiece } from '../../frame.ts';
import type { Change } from '../../state/changes.ts';
import { stepsInto } from '../../state/pace.ts';
import type { Queries } from '../../state/queries.ts';
import type { Zones } from '../colliders/zones.ts';
import type { Landings } from '../landings.ts';
import type { Spills } from './spills.ts';
import { courseOf, touchdownSpeed, type Course } from './touchdown.ts';

export interface RubbleDraft {
  readonly part: number;
  /** In asset space: what is drawn (absent for the whole part), and what collides. */
  readonly shape?: Convex;
  readonly colliders: readonly Shape[];
  /** In rest space. */
  readonly pivot: Vec3;
  readonly motion: Motion;
  /** Of its part's volume. */
  readonly share: number;
  /** When it loses its body, in seconds. */
  readonly until: number;
  /** For a piece that stays until repaired: where it lies without a body. Rest space to world space. */
  readonly resting?: Pose;
  /** It starts in a socket that its hull could never leave, so it passes through parts until it is clear of them. */
  readonly ghost?: boolean;
}

interface Piece extends RubblePiece, Pick<RubbleDraft, 'pivot' | 'share' | 'until'> {
  body?: Body;
  course?: Course;
  /** No point of it is farther from its pivot, in metres. */
  radius?: number;
  /** For one that was left lying: the part under it, or `NO_PART`. */
  floor?: number;
  resting?: Pose;
  ghost?: boolean;
}

export interface RubbleState {
  /** By id. */
  readonly pieces: Map<number, Piece>;
  /** Those that have a body, oldest first. */
  moving: Piece[];
  /** Those that have lost theirs and lie in a ruin, oldest first. */
  lying: Piece[];
  readonly freeIds: number[];
  spawnedThisTick: number;
  peak: number;
  /** When the next piece is due to go, in seconds. */
  nextExpiry: number;
  /** In ticks: what the pieces have yet to move through, and what their last step covered. */
  owed: number;
  span: number;
}

/** Pieces wait only where the step that makes up for it is no longer than this, in seconds. */
const LONGEST_STEP = 1 / 60;
/** How often a ghost looks whether it is clear. */
const GHOST_TICKS = 5;
/** Pieces that lie in their own shape. Older ones become lumps, which cost far less to keep. */
const MOST_LYING = 400;

/** The simulated pieces, under one first-in-first-out budget. */
export class Pieces {
  state: RubbleState = {
    pieces: new Map(),
    moving: [],
    lying: [],
    freeIds: [],
    spawnedThisTick: 0,
    peak: 0,
    nextExpiry: Infinity,
    owed: 0,
    span: 1,
  };
  private readonly structure: Structure;
  private readonly queries: Queries;
  private readonly physics: RubblePhysics;
  private readonly zones: Zones;
  private readonly spills: Spills;
  private readonly landings: Landings;
  /** Ids that the view has yet to hear of, to move, and to drop. */
  private readonly added = new Set<number>();
  private readonly moved = new Set<number>();
  private removed: number[] = [];

  constructor(queries: Queries, physics: RubblePhysics, zones: Zones, spills: Spills, landings: Landings) {
    this.structure = queries.structure;
    this.queries = queries;
    this.spills = spills;
    this.landings = landings;
    this.physics = physics;
    this.zones = zones;
  }

  private get layer(): Layer {
    return this.structure.scene.settings.rubble.piles ? 'solid' : 'rubble';
  }

  /** Pieces that have a body. */
  get count(): number {
    return this.state.moving.length;
  }

  get awake(): number {
    return this.state.moving.reduce((count, { body }) => count + Number(body!.awake), 0);
  }

  /** How many more bodies this tick may make. */
  get room(): number {
    return this.structure.scene.settings.rubble.max - this.state.spawnedThisTick;
  }

  /** Evicts the oldest if it must. Needs `room`. Says whether the piece was solid enough to be a body. */
  spawn({ part, shape, colliders, pivot, motion, share, until, resting, ghost }: RubbleDraft): boolean {
    const { structure, physics, state } = this;
    const { max } = structure.scene.settings.rubble;
    if (state.moving.length >= max) {
      // A chunk in flight would be seen to jump to its resting pose, so it is passed over while there is other rubble.
      const oldest = state.moving.findIndex((piece) => !piece.resting || !piece.body!.awake);
      this.retire(state.moving.splice(Math.max(oldest, 0), 1)[0]);
    }
    const body = createBody(pivot, motion);
    physics.addBody(body);
    const { pose } = structure.scene.objects[structure.objectOf[part]];
    const options = {
      body,
      density: structure.massOf(part) / structure.volumeOf(part),
      layer: ghost ? 'ghost' : this.layer,
    } as const;
    if (colliders.filter((collider) => physics.addCollider(collider, pose, options) !== undefined).length === 0) {
      physics.removeBody(body);
      return false;
    }
    const expires = structure.scene.settings.ruins ? Infinity : until;
    const course = courseOf(motion.velocity);
    const radius = radiusAbout(
      unapplyPose(pose, pivot),
      shape ? boundsOfPoints(shape.vertices) : structure.boxOf(part),
    );
    state.moving.push(this.add({ part, shape, expires, pivot, share, until, body, course, radius, resting, ghost }));
    state.spawnedThisTick++;
    state.peak = Math.max(state.peak, state.moving.length);
    state.nextExpiry = Math.min(state.nextExpiry, until);
    return true;
  }

  /** A piece with no body, which stays until its part is repaired. */
  lay(part: number, resting: Pose): void {
    this.add({ part, expires: Infinity, pivot: this.structure.centroidOf(part), share: 1, until: Infinity, resting });
  }

  /** Takes away the pieces of the parts that pass the test. */
  clear(test: (part: number) => boolean): void {
    const { state } = this;
    for (const piece of state.pieces.values()) if (test(piece.part)) this.remove(piece);
    state.moving = state.moving.filter((piece) => piece.body);
    state.lying = state.lying.filter(({ part }) => !test(part));
  }

  /** Lets fall what lay on parts that no longer stand. */
  undermine(): void {
    const { holders } = this.structure;
    this.dislodge(({ floor }) => floor !== NO_PART && holders[floor!] !== STANDING);
  }

  /** Lets fall what may have lain on ground that has gone. */
  dropWithin(bounds: Bounds): void {
    const isThere = (part: number, place: Vec3): boolean =>
      overlaps(bounds, boundsAround(place, Math.cbrt(this.structure.volumeOf(part))));
    this.dislodge(({ resting, pivot, part }) => isThere(part, applyPose(resting!, pivot)));
    // A piece that was about to sleep would do so before it had begun to fall.
    for (const { body, part } of this.state.moving) {
      if (!isThere(part, vectorOf(body!.state, POSITION))) continue;
      body!.quietSteps = 0;
      if (body!.awake) continue;
      setMotion(body!, ZERO, ZERO);
      this.physics.match(body!);
    }
  }

  blow({ center, reach, speed: fastest }: Extract<Change, { type: 'gust' }>): void {
    // The view throws the lumps that they become.
    this.dislodge(({ resting, pivot }) => distance(applyPose(resting!, pivot), center) < reach / 2);
    for (const piece of this.state.moving) {
      const { body } = piece;
      const position = vectorOf(body!.state, POSITION);
      const nearness = Math.max(1 - distance(position, center) / reach, 0);
      const speed = fastest * nearness * nearness;
      if (speed <= 0) continue;
      const velocity = addScaled(vectorOf(body!.state, VELOCITY), normalize(subtract(position, center)), speed);
      setMotion(body!, velocity, vectorOf(body!.state, SPIN));
      this.physics.match(body!);
      piece.course = courseOf(velocity);
    }
  }

  /** Once a tick, with the one that it ends on. Gives how many ticks the pieces should now move through. */
  takeTurn(tick: number, isBusy: boolean): number {
    const { state } = this;
    const { tickRate } = this.structure.scene.settings;
    state.spawnedThisTick = 0;
    if (tick / tickRate >= state.nextExpiry) this.expire(tick / tickRate);
    const ticks = state.moving.length > 0 ? state.owed + 1 : 0;
    state.owed = isBusy && (ticks + 1) / tickRate <= LONGEST_STEP ? ticks : 0;
    return ticks - state.owed;
  }

  /** Before a step of so many ticks. */
  followZones(ticks: number): void {
    const { timeStep } = this.queries.state;
    for (const { body, radius } of this.state.moving) {
      if (body!.awake) this.zones.followRound(body!, radius!, ticks * timeStep);
    }
  }

  /** `tick` is the one that the step ends on. */
  step(tick: number, ticks: number): void {
    const { state, physics } = this;
    const { moving } = state;
    let active = physics.isChanged;
    for (let i = 0; i < moving.length && !active; i++) active = moving[i].body!.awake;
    if (!active) return;
    state.span = ticks;
    physics.stepThrough(ticks * this.queries.state.timeStep);
    for (let i = 0; i < moving.length; i++) {
      const body = moving[i].body!;
      if (physics.read(body)) this.move(moving[i]);
      if (moving[i].ghost && body.awake && (tick + i) % GHOST_TICKS < ticks) {
        moving[i].ghost = !physics.solidify(body, this.layer);
      }
      if (body.awake && isQuiet(body, 1 / this.structure.scene.settings.tickRate)) {
        stopBody(body);
        physics.match(body);
      }
    }
  }

  /** Has the next frame list every piece, as after a reset. */
  resend(): void {
    this.removed = [];
    this.added.clear();
    this.moved.clear();
    for (const id of this.state.pieces.keys()) {
      this.added.add(id);
      this.moved.add(id);
    }
  }

  takeChanges(blend: number): Pick<Frame, 'removedRubble' | 'addedRubble' | 'rubblePoses'> {
    const { pieces } = this.state;
    // Past 1, where the pieces are waiting, they are shown where they are heading.
    const inStep = stepsInto(this.state, blend);
    const rubblePoses = new Float64Array(POSE_ROW * this.moved.size);
    let at = 0;
    for (const id of this.moved) {
      const { body, resting } = pieces.get(id)!;
      if (body) writePoseRow(rubblePoses, at, id, body, body.awake ? inStep : 1);
      else rubblePoses.set([id, ...resting!.position, ...resting!.rotation], at);
      at += POSE_ROW;
      if (!body?.awake) this.moved.delete(id);
    }
    const addedRubble = [...this.added].map((id): RubblePiece => {
      const { part, shape, expires } = pieces.get(id)!;
      return { id, part, shape, expires };
    });
    const removedRubble = this.removed;
    this.removed = [];
    this.added.clear();
    return { removedRubble, addedRubble, rubblePoses };
  }

  private move({ id, part, share, body, course }: Piece): void {
    const { structure } = this;
    this.moved.add(id);
    const speed = touchdownSpeed(body!, course!, this.state.span / structure.scene.settings.tickRate);
    if (speed > 0) this.landings.add(part, vectorOf(body!.state, POSITION), share * structure.massOf(part), speed);
  }

  private add(draft: Omit<Piece, 'id'>): Piece {
    const { pieces, freeIds } = this.state;
    const piece = { id: freeIds.pop() ?? pieces.size, ...draft };
    pieces.set(piece.id, piece);
    this.added.add(piece.id);
    this.moved.add(piece.id);
    return piece;
  }

  private expire(seconds: number): void {
    const { state } = this;
    state.nextExpiry = Infinity;
    for (const piece of state.moving) {
      if (piece.until > seconds) state.nextExpiry = Math.min(state.nextExpiry, piece.until);
      else this.retire(piece);
    }
    state.moving = state.moving.filter((piece) => piece.body);
  }

  /** Takes a piece's body. A chunk stays where it has come to rest, or else goes to its resting pose. */
  private retire(piece: Piece): void {
    const body = piece.body!;
    if (!piece.resting) {
      if (!this.structure.scene.settings.ruins) return this.remove(piece);
      piece.floor = body.awake ? undefined : this.floorUnder(piece);
      if (piece.floor === undefined) return this.spill(piece);
      if (this.state.lying.push(piece) > MOST_LYING) this.spill(this.state.lying.shift()!);
    }
    if (!body.awake) piece.resting = poseOfBody(body);
    this.takeBody(piece);
    this.moved.add(piece.id);
  }

  /** Undefined where it lies on something that may sink, such as a heap or other rubble. */
  private floorUnder({ part, share, body }: Piece): number | undefined {
    const at = vectorOf(body!.state, POSITION);
    const reach = Math.cbrt(share * this.structure.volumeOf(part));
    return this.queries.raycast(at, DOWN, reach, 'standing')?.part;
  }

  private dislodge(test: (piece: Piece) => boolean): void {
    const { state } = this;
    if (!state.lying.some(test)) return;
    for (const piece of state.lying) if (test(piece)) this.spill(piece);
    state.lying = state.lying.filter(({ id }) => state.pieces.has(id));
  }

  /** Has a lump take the piece's place. */
  private spill(piece: Piece): void {
    const { part, share, pivot, body, resting } = piece;
    const pose = body ? poseOfBody(body) : resting!;
    this.spills.addPiece(
      part,
      share,
      applyPose(pose, pivot),
      pose.rotation,
      body ? vectorOf(body.state, VELOCITY) : ZERO,
    );
    this.remove(piece);
  }

  private takeBody(piece: Piece): void {
    this.physics.removeBody(piece.body!);
    this.zones.drop(piece.body!);
    piece.body = undefined;
  }

  private remove(piece: Piece): void {
    if (piece.body) this.takeBody(piece);
    this.state.pieces.delete(piece.id);
    this.state.freeIds.push(piece.id);
    this.moved.delete(piece.id);
    if (!this.added.delete(piece.id)) this.removed.push(piece.id);
  }
}
