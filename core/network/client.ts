import type { Bounds } from '../geometry/bounds.ts';
import { vectorAt, type Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import { memoize } from '../memoize.ts';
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
import { IslandMotion } from './island-motion.ts';
import {
  LANDING_ROW,
  MessageType,
  PROTOCOL_VERSION,
  readServerMessage,
  writeMessage,
  type Update,
} from './messages.ts';
import { Playout } from './playout.ts';
import { madeUpUpdates, standIns } from './rehearsal.ts';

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
  readonly #motion: IslandMotion;
  readonly #playout: Playout;
  /** What was wrong with an update that had waited its turn. */
  #fault: InputError | undefined;
  #send: ((message: Uint8Array<ArrayBuffer>) => void) | undefined;
  #balls = new Float64Array(0);
  /** The server's, since only it has contacts, deposits and stress. */
  #landings: Landing[] = [];
  #strains: Strain[] = [];
  #owed = 0;

  /** @internal */
  constructor(scene: BakedScene, rapier: Rapier) {
    this.scene = scene;
    this.#rapier = rapier;
    this.#state = new State(scene);
    this.#queries = new Queries(this.#state);
    this.#frames = new Frames(this.#state, this.#queries, rapier);
    this.#motion = new IslandMotion(this.#state, this.#queries);
    this.#playout = new Playout(this.#state.timeStep, (update, seconds) => this.#follow(update, seconds));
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
    if (message[0] === MessageType.update) this.#playout.add(message[2], message[1]);
    else {
      applyRecord(this.#state, decodeSave(this.#queries, message[2]).record);
      this.#state.tick = message[1];
      this.#motion.clear();
      this.#playout.clear();
      this.#fault = undefined;
      this.#balls = new Float64Array(0);
      this.#frames.follow();
    }
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault) throw fault;
  }

  advance(seconds: number): Frame {
    if (!Number.isFinite(seconds)) throw new InputError(`advance: ${seconds} is not a time in seconds.`);
    for (this.#owed += seconds / this.#state.timeStep; this.#owed > 1 - 1e-9; this.#owed--) {
      this.#playout.step();
      this.#motion.step(this.#playout.now);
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
    this.#playout.finish();
    const record = takeRecord(this.#state);
    return hashRecord({
      ...record,
      islands: record.islands.map((row) => [...row.slice(0, 4), ...(this.#motion.restOf(row[0]) ?? row.slice(4))]),
    });
  }

  createWalker(position: Vec3): Walker {
    return new Walker(this.#queries, this.#rapier, position);
  }

  dispose(): void {
    this.#frames.rubble.dispose();
  }

  #follow(update: Update, seconds: number): void {
    try {
      this.#motion.follow(update, seconds, this.#playout.now);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.#fault = error;
      return;
    }
    if (update.o) this.#balls = new Float64Array(update.o);
    this.#hear(update);
    this.#frames.follow();
  }

  /** A client that is not advanced for a while, as in a hidden tab, keeps only the latest. */
  #hear({ l, n }: Update): void {
    const landings = l.flatMap(([material, rows]) =>
      Array.from({ length: rows.length / LANDING_ROW }, (_, at) => {
        const row = rows.subarray(LANDING_ROW * at);
        return { point: vectorAt(row, 0), material, mass: row[3], speed: row[4] };
      }),
    );
    const strains = n.map(([material, row]) => ({ point: vectorAt(row, 0), material, share: row[3] }));
    this.#landings = this.#landings.concat(landings).slice(-MOST_LANDINGS);
    this.#strains = this.#strains.concat(strains).slice(-MOST_STRAINS);
  }
}
