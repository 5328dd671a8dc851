import type { Bounds } from '../geometry/bounds.ts';
import { clamp, vectorAt, type Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import { POSITION, ROTATION, STATE_SIZE, VELOCITY } from '../physics/body.ts';
import { loadRapier, type Rapier } from '../physics/rapier.ts';
import type { Action } from '../runtime/actions.ts';
import { Frames } from '../runtime/followers/frames.ts';
import { gatherGeometry, type CollisionGeometry } from '../runtime/followers/ground/collision-geometry.ts';
import { MOST_LANDINGS, MOST_STRAINS } from '../runtime/followers/landings.ts';
import { Walker } from '../runtime/followers/walker.ts';
import type { Frame, Landing, Strain } from '../runtime/frame.ts';
import { decodeSave } from '../runtime/saves/save-file.ts';
import { sceneFingerprint } from '../runtime/saves/signatures.ts';
import { Queries } from '../runtime/state/queries.ts';
import { applyRecord, hashRecord, takeRecord } from '../runtime/state/record.ts';
import { reportObject, type ObjectReport } from '../runtime/state/report.ts';
import { State } from '../runtime/state/state.ts';
import { findHit, type RaycastOptions, type WorldHit } from '../runtime/state/world-hit.ts';
import type { WorldOptions } from '../runtime/world.ts';
import type { BakedScene } from '../structure/scene.ts';
import { MessageType, MOVE_ROW, PROTOCOL_VERSION, readServerMessage, writeMessage, type Update } from './messages.ts';
import { mirrorUpdate } from './mirror.ts';
import { madeUpUpdates, standIns } from './rehearsal.ts';

/** An island glides to each new pose over the time since the update before, but no longer than this many seconds. */
const LONGEST_GLIDE = 0.1;

export async function createClient(
  scene: BakedScene,
  options: Pick<WorldOptions, 'rapier' | 'warmUp'> = {},
): Promise<DestructionClient> {
  const rapier = await loadRapier(options.rapier ?? scene.settings.physics);
  if (options.warmUp ?? true) warmUp(scene, rapier);
  return new DestructionClient(scene, rapier);
}

const warmedWith = memoize<Rapier, Set<string>>(() => new Set());

/** As a world's warm-up, but with no rules: throwaway clients follow made-up updates, once for each technique. */
function warmUp(scene: BakedScene, rapier: Rapier): void {
  for (const [technique, standIn] of standIns(scene)) {
    if (warmedWith(rapier).has(technique)) continue;
    warmedWith(rapier).add(technique);
    const client = new DestructionClient(standIn, rapier);
    for (const update of madeUpUpdates(standIn)) {
      client.receive(update);
      client.advance(1 / 60);
    }
    // Long enough for rubble to land.
    client.advance(0.75);
    client.dispose();
  }
}

/** Follows a server: a state and its frames, with the network in place of the rules. It makes its own rubble. */
export class DestructionClient {
  readonly scene: BakedScene;
  readonly #rapier: Rapier;
  readonly #state: State;
  readonly #queries: Queries;
  readonly #frames: Frames;
  /** Where the server last put each island that is still on its way there. */
  readonly #glides = new Map<number, { state: readonly number[]; ticks: number }>();
  #send: ((message: Uint8Array<ArrayBuffer>) => void) | undefined;
  #balls = new Float64Array(0);
  /** The server's, since only it has contacts, deposits and stress. */
  #landings: Landing[] = [];
  #strains: Strain[] = [];
  #serverTick = 0;
  #owed = 0;

  /** @internal */
  constructor(scene: BakedScene, rapier: Rapier) {
    this.scene = scene;
    this.#rapier = rapier;
    this.#state = new State(scene);
    this.#queries = new Queries(this.#state);
    this.#frames = new Frames(this.#state, this.#queries, rapier);
  }

  /** Says hello over a link that has just opened, for the first time or again. The server answers with the whole damage record. */
  connect(send: (message: Uint8Array<ArrayBuffer>) => void): void {
    this.#send = send;
    send(writeMessage([MessageType.hello, PROTOCOL_VERSION, sceneFingerprint(this.#state.scene)]));
  }

  /** Asks the server to do it. Nothing is sent before `connect`. */
  act(action: Action): void {
    this.#send?.(writeMessage([MessageType.action, action]));
  }

  /** Throws `InputError` for a malformed message: connect again. */
  receive(bytes: Uint8Array): void {
    const message = readServerMessage(bytes);
    if (message[0] === MessageType.update) this.#follow(message[2], message[1] - this.#serverTick);
    else {
      applyRecord(this.#state, decodeSave(this.#queries, message[2]).record);
      this.#state.tick = message[1];
      this.#glides.clear();
    }
    this.#frames.follow();
    this.#serverTick = message[1];
  }

  advance(seconds: number): Frame {
    for (this.#owed += seconds / this.#state.timeStep; this.#owed > 1 - 1e-9; this.#owed--) {
      this.#glide();
      this.#frames.rubble.step(++this.#state.tick);
    }
    this.#frames.follow();
    const frame = this.#frames.take(Math.max(this.#owed, 0));
    return {
      ...frame,
      balls: this.#balls.slice(),
      landings: this.#landings.splice(0),
      strains: this.#strains.splice(0),
    };
  }

  raycast(from: Vec3, toward: Vec3, options?: RaycastOptions): WorldHit | undefined {
    return findHit(this.#queries, from, toward, options);
  }

  collisionGeometry(bounds: Bounds): CollisionGeometry {
    return gatherGeometry(this.#queries, this.#frames.ground, bounds);
  }

  report(object: string): ObjectReport {
    return reportObject(this.#queries, object);
  }

  /** Equal to the server's world's, once that is at rest and its updates have all come. */
  hash(): string {
    const record = takeRecord(this.#state);
    return hashRecord({
      ...record,
      islands: record.islands.map((row) => [...row.slice(0, 4), ...(this.#glides.get(row[0])?.state ?? row.slice(4))]),
    });
  }

  createWalker(position: Vec3): Walker {
    return new Walker(this.#queries, this.#rapier, position);
  }

  dispose(): void {
    this.#frames.rubble.dispose();
  }

  #follow(update: Update, elapsedTicks: number): void {
    mirrorUpdate(this.#state, this.#queries, update);
    if (update.o) this.#balls = new Float64Array(update.o);
    this.#hear(update);

    const ticks = clamp(elapsedTicks, 1, Math.ceil(LONGEST_GLIDE / this.#state.timeStep));
    const all = this.#state.islands;
    for (const [id, ...row] of update.i) if (all[id]) this.#glides.set(id, { state: row.slice(3), ticks });
    for (let at = 0; update.m && at < update.m.length; at += MOVE_ROW) {
      const [id, ...state] = update.m.subarray(at, at + MOVE_ROW);
      const from = all[id]?.body.state;
      if (!from) continue;
      // Rubble that breaks off an island leaves at its velocity.
      const velocity = [0, 1, 2].map(
        (axis) => (state[POSITION + axis] - from[POSITION + axis]) / (ticks * this.#state.timeStep),
      );
      this.#glides.set(id, { state: [...state, ...velocity, 0, 0, 0], ticks });
    }
  }

  /** A client that is not advanced for a while, as in a hidden tab, keeps only the latest. */
  #hear({ l, n }: Update): void {
    const landings = l.map(([material, row]) => ({ point: vectorAt(row, 0), material, mass: row[3], speed: row[4] }));
    const strains = n.map(([material, row]) => ({ point: vectorAt(row, 0), material, share: row[3] }));
    this.#landings = this.#landings.concat(landings).slice(-MOST_LANDINGS);
    this.#strains = this.#strains.concat(strains).slice(-MOST_STRAINS);
  }

  #glide(): void {
    for (const [id, glide] of this.#glides) {
      const body = this.#state.islands[id]?.body;
      if (body) {
        const { state, before } = body;
        let alike = 0;
        for (let i = ROTATION; i < VELOCITY; i++) alike += state[i] * glide.state[i];
        for (let i = 0; i < STATE_SIZE; i++) {
          before[i] = alike < 0 && i >= ROTATION && i < VELOCITY ? -state[i] : state[i];
          state[i] =
            glide.ticks > 1 && i < VELOCITY ? before[i] + (glide.state[i] - before[i]) / glide.ticks : glide.state[i];
        }
        body.awake = glide.ticks > 0;
        if (!body.awake) this.#state.note({ type: 'moved', body, island: this.#state.islands[id] });
      }
      if (!body || glide.ticks-- === 0) this.#glides.delete(id);
    }
  }
}
