import { z } from 'zod';
import type { Bounds } from '../geometry/bounds.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { InputError } from '../input-error.ts';
import type { CollisionGroups } from '../physics/collision-groups.ts';
import type { GameCollider } from '../physics/game-port.ts';
import { loadRapier, type AnyRapier, type AnyRapierWorld, type RapierWorld } from '../physics/rapier.ts';
import { knownId } from '../structure/families.ts';
import type { BakedScene, PhysicsBuild } from '../structure/scene.ts';
import type { Structure } from '../structure/structure.ts';
import { readAction, type Action, type FullAction, type Script } from './actions.ts';
import { resumeCheckpoint, takeCheckpoint, type Checkpoint } from './checkpoint.ts';
import { gatherGeometry, type CollisionGeometry } from './followers/ground/collision-geometry.ts';
import type { VisibilityTest } from './followers/rubble/breakup.ts';
import { Walker } from './followers/walker.ts';
import type { Frame } from './frame.ts';
import { decodeSave, encodeSave } from './saves/save-file.ts';
import { Simulation } from './simulation.ts';
import { applyRecord, hashRecord, takeRecord } from './state/record.ts';
import { reportObject, type ObjectReport } from './state/report.ts';
import { findHit, type RaycastOptions, type WorldHit } from './state/world-hit.ts';
import { runTick } from './tick.ts';
import { warmUp } from './warm-up.ts';

export interface WorldOptions {
  /** In place of the build that the level chose: the name of another, or the game's own `-compat` module. */
  readonly rapier?: PhysicsBuild | AnyRapier;
  /**
   * The game's own Rapier world, from the build given as `rapier`, so that its bodies hit the level and break it.
   * The game steps it, and advances this world by one tick after each step. Such a world has no checkpoints, and its
   * hash depends on the game.
   */
  readonly sharedWorld?: AnyRapierWorld;
  /**
   * In a shared world, picks the game's colliders that stop shots and rays and give cover from blasts, and whose bodies
   * shots and blasts push. By default, none.
   */
  readonly affects?: (collider: GameCollider) => boolean;
  /** In a shared world, for the colliders that Spall puts into it. */
  readonly collisionGroups?: Partial<CollisionGroups>;
  /**
   * Whether the first world of a process wrecks a small copy of the level before it starts, so that the engine has
   * compiled the code before a player waits for it. It takes up to a few seconds, and changes no result. True by default.
   */
  readonly warmUp?: boolean;
}

export interface WorldStats {
  readonly islands: number;
  readonly rubble: number;
  readonly peakRubble: number;
  /** Islands, rubble and balls. */
  readonly bodies: number;
}

type Fields<Type extends Action['type']> = Omit<Extract<Action, { type: Type }>, 'type'>;

export async function createWorld(scene: BakedScene, options: WorldOptions = {}): Promise<World> {
  const { affects, collisionGroups: groups } = options;
  const world = options.sharedWorld as RapierWorld | undefined;
  if (!world && (affects || groups))
    throw new InputError(
      `${affects ? 'affects' : 'collisionGroups'} is about the game's own Rapier world. Pass that as sharedWorld.`,
    );
  const rapier = await loadRapier(options.rapier ?? scene.settings.physics);
  if (options.warmUp ?? true) warmUp(scene, rapier);
  return new World(new Simulation(scene, rapier, world && { world, affects, groups }));
}

/** A running scene. Actions take effect at the start of the next tick. */
export class World {
  readonly scene: BakedScene;
  /** @internal */
  readonly simulation: Simulation;
  /** Time that `advance` was given and has not yet stepped, in ticks. */
  #owed = 0;

  /** @internal */
  constructor(simulation: Simulation) {
    this.scene = simulation.state.structure.scene;
    this.simulation = simulation;
  }

  get tick(): number {
    return this.simulation.state.tick;
  }

  /** @internal */
  get structure(): Structure {
    return this.simulation.state.structure;
  }

  get stats(): WorldStats {
    const { state, frames } = this.simulation;
    const { pieces } = frames.rubble;
    const [islands, rubble] = [state.islandCount, pieces.count];
    return { islands, rubble, peakRubble: pieces.state.peak, bodies: islands + rubble + state.balls.length };
  }

  /** Throws `InputError` for a malformed action or an unknown object. */
  act(action: Action): void {
    this.simulation.rules.agenda.add([{ tick: this.tick, action: this.#check(action) }]);
  }

  /** Adds a script's actions to those that are due. Its times count from tick 0. */
  schedule({ actions }: Pick<Script, 'actions'>): void {
    const tickAt = (seconds: number): number =>
      Math.max(Math.round(seconds * this.scene.settings.tickRate) || 0, this.tick);
    this.simulation.rules.agenda.add(
      actions.map((action) => ({ tick: tickAt(action.at), action: this.#check(action) })),
    );
  }

  shoot(shot: Fields<'shot'>): void {
    this.act({ ...shot, type: 'shot' });
  }

  blast(blast: Fields<'blast'>): void {
    this.act({ ...blast, type: 'blast' });
  }

  throw(ball: Fields<'throw'>): void {
    this.act({ ...ball, type: 'throw' });
  }

  push(push: Fields<'push'>): void {
    this.act({ ...push, type: 'push' });
  }

  remove(object: string): void {
    this.act({ type: 'remove', object });
  }

  repair(object: string, amount = 1): void {
    this.act({ type: 'repair', object, amount });
  }

  demolish(object: string): void {
    this.act({ type: 'demolish', object });
  }

  signal(signal: string): void {
    this.act({ type: 'signal', signal });
  }

  /** Fires the triggers that hold this point, such as where the player stands. */
  visit(point: Vec3): void {
    this.simulation.rules.agenda.visit(point, this.tick);
  }

  /** @internal Whether this trigger or charge, by its index among the entities, has done its one job. */
  isSpent(entity: number): boolean {
    return this.simulation.state.spent.has(entity);
  }

  /** A person on foot, standing at this point. Dispose of it before the world. */
  createWalker(position: Vec3): Walker {
    return new Walker(this.simulation.queries, this.simulation.rapier, position);
  }

  /** Tells which objects are in view. Chunks of the others go straight to where they would lie. It never changes the hash. */
  setVisibility(isVisible: VisibilityTest): void {
    this.simulation.frames.rubble.breakup.isVisible = isVisible;
  }

  /** One tick. Events gather until the next `advance`. */
  step(): void {
    runTick(this.simulation);
  }

  /** Runs the ticks that fit in this much more time, and gives all that has changed since the last call. */
  advance(seconds: number): Frame {
    if (!(seconds >= 0 && seconds < Infinity)) throw new InputError(`advance: ${seconds} is not a time in seconds.`);
    for (this.#owed += seconds * this.scene.settings.tickRate; this.#owed > 1 - 1e-9; this.#owed--) this.step();
    return this.simulation.frames.take(Math.max(this.#owed, 0));
  }

  /** Where a shot through `toward` would stop. */
  raycast(from: Vec3, toward: Vec3, options?: RaycastOptions): WorldHit | undefined {
    return findHit(this.simulation.queries, from, toward, options);
  }

  /** In a shared world, the id of the object that has this collider, or the collider of this handle. */
  objectOf(collider: Pick<GameCollider, 'handle'> | number): string | undefined {
    const { bodies } = this.simulation;
    const handle = typeof collider === 'number' ? collider : collider.handle;
    return bodies.shared && this.scene.objects[bodies.objectOf(handle)]?.id;
  }

  report(object: string): ObjectReport {
    return reportObject(this.simulation.queries, object);
  }

  /** The triangles of all that is solid and at rest, and reaches into this box. `Frame.changed` says where to ask again. */
  collisionGeometry(bounds: Bounds): CollisionGeometry {
    return gatherGeometry(this.simulation.queries, this.simulation.frames.ground, bounds);
  }

  /** Of the damage record. */
  hash(): string {
    return hashRecord(takeRecord(this.simulation.state));
  }

  /** The damage record: a save game, which any world of this scene can restore. */
  saveDamage(): Uint8Array {
    const { state, rules } = this.simulation;
    const loads = [...rules.stress.loads].filter(([key]) => state.islands[key]);
    return encodeSave(state.structure, { record: takeRecord(state), fuses: rules.agenda.fuses(), loads });
  }

  /** Throws `InputError`, and changes nothing, for a record that is corrupt or belongs to another scene. */
  restoreDamage(bytes: Uint8Array): void {
    const { state, queries, rules, bodies, frames } = this.simulation;
    const { record, fuses, loads = [] } = decodeSave(queries, bytes);
    applyRecord(state, record);
    rules.restart(fuses, loads);
    frames.follow();
    if (bodies.shared) bodies.follow();
  }

  /** Everything, so that a run resumed from it is the unbroken run. It serves this build of Spall only: do not store it. */
  checkpoint(): Checkpoint {
    return takeCheckpoint(this.simulation);
  }

  resume(checkpoint: Checkpoint): void {
    resumeCheckpoint(this.simulation, checkpoint);
    this.#owed = 0;
  }

  /** Frees the physics engine's memory. The world cannot be used again. */
  dispose(): void {
    this.simulation.dispose();
  }

  #check(action: Action): FullAction {
    const { data, error } = readAction(action);
    if (error) throw new InputError(`${action.type}: ${z.prettifyError(error)}`);
    if ('object' in data) knownId(this.scene, data.object);
    return data;
  }
}
