import { clamp, type Vec3 } from '../geometry/vector.ts';
import { POSITION, ROTATION, STATE_SIZE, VELOCITY } from '../physics/body.ts';
import { loadRapier } from '../physics/rapier.ts';
import type { Action } from '../runtime/actions.ts';
import { decodeRecord, hashRecord, sceneFingerprint } from '../runtime/damage-record.ts';
import type { Frame } from '../runtime/frame.ts';
import { Frames } from '../runtime/frames.ts';
import { applyRecord, checkRecord, takeRecord } from '../runtime/recording.ts';
import { reportObjects, type ObjectReport } from '../runtime/report.ts';
import { rehearse } from '../runtime/rehearsal.ts';
import { Simulation } from '../runtime/simulation.ts';
import { Walker } from '../runtime/walker.ts';
import { findHit, type WorldHit } from '../runtime/world-hit.ts';
import type { WorldOptions } from '../runtime/world.ts';
import { knownId, objectsUnder } from '../structure/families.ts';
import type { BakedScene } from '../structure/scene.ts';
import { MessageType, MOVE_ROW, PROTOCOL_VERSION, readServerMessage, writeMessage, type Update } from './messages.ts';
import { mirrorUpdate } from './mirror.ts';

/** An island glides to each new pose over the time since the update before, but no longer than this many seconds. */
const LONGEST_GLIDE = 0.1;

export async function createClient(
  scene: BakedScene,
  { rapier }: Pick<WorldOptions, 'rapier'> = {},
): Promise<DestructionClient> {
  const started = await loadRapier(rapier ?? scene.settings.physics);
  rehearse(scene, started);
  return new DestructionClient(new Simulation(scene, started));
}

/** Follows a server. It makes its own rubble, and gives frames as a world does. */
export class DestructionClient {
  readonly #simulation: Simulation;
  readonly #frames: Frames;
  readonly #charges = { spent: new Set<number>() };
  /** Where the server last put each island that is still on its way there. */
  readonly #glides = new Map<number, { state: readonly number[]; ticks: number }>();
  readonly #changedEntries = new Set<number>();
  #send: ((message: Uint8Array<ArrayBuffer>) => void) | undefined;
  #balls = new Float64Array(0);
  #serverTick = 0;
  #owed = 0;

  /** @internal */
  constructor(simulation: Simulation) {
    this.#simulation = simulation;
    this.#frames = new Frames(simulation);
    simulation.outbox.take();
  }

  /** Says hello over a link that has just opened, for the first time or again. The server answers with the whole damage record. */
  connect(send: (message: Uint8Array<ArrayBuffer>) => void): void {
    this.#send = send;
    send(writeMessage([MessageType.hello, PROTOCOL_VERSION, sceneFingerprint(this.#simulation.structure.scene)]));
  }

  /** Asks the server to do it. Nothing is sent before `connect`. */
  act(action: Action): void {
    this.#send?.(writeMessage([MessageType.action, action]));
  }

  /** Throws `InputError` for a malformed message: connect again. */
  receive(bytes: Uint8Array): void {
    const simulation = this.#simulation;
    const message = readServerMessage(bytes);
    if (message[0] === MessageType.update) this.#follow(message[2], message[1] - this.#serverTick);
    else {
      const record = decodeRecord(message[2], simulation.structure.scene);
      checkRecord(simulation.structure, record);
      applyRecord(simulation, this.#charges, record);
      simulation.tick = message[1];
      this.#glides.clear();
      this.#frames.reset();
    }
    this.#serverTick = message[1];
  }

  advance(seconds: number): Frame {
    const simulation = this.#simulation;
    for (this.#owed += seconds / simulation.timeStep; this.#owed > 1 - 1e-9; this.#owed--) {
      this.#glide();
      simulation.loose.step(++simulation.tick);
    }
    const frame = this.#frames.take(Math.max(this.#owed, 0), [...this.#changedEntries]);
    this.#changedEntries.clear();
    return { ...frame, balls: this.#balls.slice() };
  }

  raycast(from: Vec3, toward: Vec3): WorldHit | undefined {
    return findHit(this.#simulation, from, toward);
  }

  report(object: string): ObjectReport {
    const { scene } = this.#simulation.structure;
    return reportObjects(this.#simulation, objectsUnder(scene, knownId(scene, object)));
  }

  /** Equal to the server's world's, once that is at rest and its updates have all come. */
  hash(): string {
    const record = takeRecord(this.#simulation, this.#charges);
    return hashRecord({
      ...record,
      islands: record.islands.map((row) => [...row.slice(0, 4), ...(this.#glides.get(row[0])?.state ?? row.slice(4))]),
    });
  }

  createWalker(position: Vec3): Walker {
    return new Walker(this.#simulation, this.#simulation.rapier, position);
  }

  dispose(): void {
    this.#simulation.dispose();
  }

  #follow(update: Update, elapsedTicks: number): void {
    const simulation = this.#simulation;
    mirrorUpdate(simulation, update);
    for (const [object] of update.r) this.#changedEntries.add(object);
    if (update.s) this.#charges.spent = new Set(update.s);
    if (update.o) this.#balls = new Float64Array(update.o);

    const ticks = clamp(elapsedTicks, 1, Math.ceil(LONGEST_GLIDE / simulation.timeStep));
    const { all } = simulation.bodies.islands;
    for (const [id, ...row] of update.i) if (all[id]) this.#glides.set(id, { state: row.slice(3), ticks });
    for (let at = 0; update.m && at < update.m.length; at += MOVE_ROW) {
      const [id, ...state] = update.m.subarray(at, at + MOVE_ROW);
      const from = all[id]?.body.state;
      if (!from) continue;
      // Rubble that breaks off an island leaves at its velocity.
      const velocity = [0, 1, 2].map(
        (axis) => (state[POSITION + axis] - from[POSITION + axis]) / (ticks * simulation.timeStep),
      );
      this.#glides.set(id, { state: [...state, ...velocity, 0, 0, 0], ticks });
    }
  }

  #glide(): void {
    const { islands, moved } = this.#simulation.bodies;
    for (const [id, glide] of this.#glides) {
      const body = islands.all[id]?.body;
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
        moved.add(id);
      }
      if (!body || glide.ticks-- === 0) this.#glides.delete(id);
    }
  }
}
