import type { Convex } from '../../../geometry/convex.ts';
import type { Pose } from '../../../geometry/pose.ts';
import { addScaled, distance, normalize, subtract, type Vec3 } from '../../../geometry/vector.ts';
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
import type { Structure } from '../../../structure/structure.ts';
import type { Frame, RubblePiece } from '../../frame.ts';
import type { Change } from '../../state/changes.ts';

export interface RubbleDraft {
  readonly part: number;
  /** In asset space: what is drawn (absent for the whole part), and what collides. */
  readonly shape?: Convex;
  readonly colliders: readonly Shape[];
  /** In rest space. */
  readonly pivot: Vec3;
  readonly motion: Motion;
  readonly expires: number;
  /** For a piece that stays until repaired: where it lies without a body. Rest space to world space. */
  readonly resting?: Pose;
  /** It starts in a socket that its hull could never leave, so it passes through parts until it is clear of them. */
  readonly ghost?: boolean;
}

interface Piece extends RubblePiece {
  body?: Body;
  resting?: Pose;
  ghost?: boolean;
}

export interface RubbleState {
  /** By id. */
  readonly pieces: Map<number, Piece>;
  /** Those that have a body, oldest first. */
  moving: Piece[];
  readonly freeIds: number[];
  spawnedThisTick: number;
  peak: number;
  /** When the next piece is due to go, in seconds. */
  nextExpiry: number;
}

/** How often a ghost looks whether it is clear. */
const GHOST_TICKS = 5;

/** The simulated pieces, under one first-in-first-out budget. */
export class Pieces {
  state: RubbleState = {
    pieces: new Map(),
    moving: [],
    freeIds: [],
    spawnedThisTick: 0,
    peak: 0,
    nextExpiry: Infinity,
  };
  private readonly structure: Structure;
  private readonly physics: RubblePhysics;
  /** Ids that the view has yet to hear of, to move, and to drop. */
  private readonly added = new Set<number>();
  private readonly moved = new Set<number>();
  private removed: number[] = [];

  constructor(structure: Structure, physics: RubblePhysics) {
    this.structure = structure;
    this.physics = physics;
  }

  private get layer(): Layer {
    return this.structure.scene.settings.rubble.piles ? 'solid' : 'rubble';
  }

  /** Pieces that have a body. */
  get count(): number {
    return this.state.moving.length;
  }

  /** How many more bodies this tick may make. */
  get room(): number {
    return this.structure.scene.settings.rubble.max - this.state.spawnedThisTick;
  }

  /** Evicts the oldest if it must. Needs `room`. Says whether the piece was solid enough to be a body. */
  spawn({ part, shape, colliders, pivot, motion, expires, resting, ghost }: RubbleDraft): boolean {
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
    state.moving.push(this.add({ part, shape, expires, body, resting, ghost }));
    state.spawnedThisTick++;
    state.peak = Math.max(state.peak, state.moving.length);
    state.nextExpiry = Math.min(state.nextExpiry, expires);
    return true;
  }

  /** A piece with no body, which stays until its part is repaired. */
  lay(part: number, resting: Pose): void {
    this.add({ part, expires: Infinity, resting });
  }

  /** Takes away the pieces of the parts that pass the test. */
  clear(test: (part: number) => boolean): void {
    const { state } = this;
    for (const piece of state.pieces.values()) if (test(piece.part)) this.remove(piece);
    state.moving = state.moving.filter((piece) => piece.body);
  }

  blow({ center, reach, speed: fastest }: Extract<Change, { type: 'gust' }>): void {
    for (const { body } of this.state.moving) {
      const position = vectorOf(body!.state, POSITION);
      const nearness = Math.max(1 - distance(position, center) / reach, 0);
      const speed = fastest * nearness * nearness;
      if (speed <= 0) continue;
      this.physics.readVelocity(body!);
      const velocity = addScaled(vectorOf(body!.state, VELOCITY), normalize(subtract(position, center)), speed);
      setMotion(body!, velocity, vectorOf(body!.state, SPIN));
      this.physics.push(body!);
    }
  }

  /** `tick` is the one that the step ends on. */
  step(tick: number): void {
    const { state, physics } = this;
    const seconds = tick / this.structure.scene.settings.tickRate;
    state.spawnedThisTick = 0;
    if (seconds >= state.nextExpiry) this.expire(seconds);
    const { moving } = state;
    let active = physics.isChanged && moving.length > 0;
    for (let i = 0; i < moving.length && !active; i++) active = moving[i].body!.awake;
    if (!active) return;
    physics.step();
    for (let i = 0; i < moving.length; i++) {
      const body = moving[i].body!;
      if (physics.readPose(body)) this.moved.add(moving[i].id);
      if (moving[i].ghost && body.awake && (tick + i) % GHOST_TICKS === 0) {
        moving[i].ghost = !physics.solidify(body, this.layer);
      }
      if (body.awake && isQuiet(body, 1 / this.structure.scene.settings.tickRate)) {
        stopBody(body);
        physics.sleep(body);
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
    const rows: number[] = [];
    for (const id of this.moved) {
      const { body, resting } = pieces.get(id)!;
      if (body) writePoseRow(rows, id, body, body.awake ? blend : 1);
      else rows.push(id, ...resting!.position, ...resting!.rotation);
      if (!body?.awake) this.moved.delete(id);
    }
    const addedRubble = [...this.added].map((id): RubblePiece => {
      const { part, shape, expires } = pieces.get(id)!;
      return { id, part, shape, expires };
    });
    const removedRubble = this.removed;
    this.removed = [];
    this.added.clear();
    return { removedRubble, addedRubble, rubblePoses: new Float64Array(rows) };
  }

  private add({ part, shape, expires, body, resting, ghost }: Omit<Piece, 'id'>): Piece {
    const { pieces, freeIds } = this.state;
    const piece = { id: freeIds.pop() ?? pieces.size, part, shape, expires, body, resting, ghost };
    pieces.set(piece.id, piece);
    this.added.add(piece.id);
    this.moved.add(piece.id);
    return piece;
  }

  private expire(seconds: number): void {
    const { state } = this;
    state.nextExpiry = Infinity;
    for (const piece of state.moving) {
      if (piece.expires > seconds) state.nextExpiry = Math.min(state.nextExpiry, piece.expires);
      else this.remove(piece);
    }
    state.moving = state.moving.filter((piece) => piece.body);
  }

  /** Takes a piece's body. One that lasts stays where it has come to rest, or else goes to its resting pose. */
  private retire(piece: Piece): void {
    if (!piece.resting) return this.remove(piece);
    const body = piece.body!;
    if (!body.awake) piece.resting = poseOfBody(body);
    this.physics.removeBody(body);
    piece.body = undefined;
    this.moved.add(piece.id);
  }

  private remove(piece: Piece): void {
    if (piece.body) this.physics.removeBody(piece.body);
    piece.body = undefined;
    this.state.pieces.delete(piece.id);
    this.state.freeIds.push(piece.id);
    this.moved.delete(piece.id);
    if (!this.added.delete(piece.id)) this.removed.push(piece.id);
  }
}
