import { isEmptyBounds } from '../geometry/bounds.ts';
import { POSITION, type Body } from '../physics/body.ts';
import { Physics } from '../physics/physics.ts';
import type { Rapier, RapierWorld } from '../physics/rapier.ts';
import { SharedPhysics, type Guest } from '../physics/shared-physics.ts';
import type { Shape } from '../physics/shapes.ts';
import { objectTree } from '../structure/asset-trees.ts';
import { GROUND } from '../structure/bonds.ts';
import { STANDING } from '../structure/holders.ts';
import type { Structure } from '../structure/structure.ts';
import type { Tether } from '../techniques/behaviour.ts';
import { Balls } from './balls.ts';
import { Coverer } from './cover.ts';
import { Islands, type Island } from './islands.ts';
import { hullsClearOfOverlaps } from './overlaps.ts';
import { Ropes } from './ropes.ts';
import { physicsOrigin, StandingColliders } from './standing-colliders.ts';

/** A body that falls this far below the level, in metres, is left hanging there. */
const ABYSS = 200;

/** The physics world that counts: what stands, islands, balls and ropes. Rubble has another. */
export class Bodies {
  readonly physics: Physics;
  /** The same, where it is the game's. */
  readonly shared: SharedPhysics | undefined;
  readonly coverer: Coverer;
  readonly standing: StandingColliders;
  readonly islands: Islands;
  readonly balls: Balls;
  readonly ropes: Ropes;
  /** Islands whose pose the view has yet to get. */
  readonly moved = new Set<number>();
  /** Hulls that a technique has put in place of a part's own. */
  shapes = new Map<number, readonly Shape[]>();
  private readonly structure: Structure;
  private readonly floor: number;

  constructor(rapier: Rapier, structure: Structure, timeStep: number, sharedWorld?: RapierWorld) {
    const { bounds } = objectTree(structure.scene);
    this.structure = structure;
    this.floor = (isEmptyBounds(bounds) ? 0 : Math.min(bounds.min[1], 0)) - ABYSS;
    this.shared = sharedWorld && new SharedPhysics(rapier, timeStep, sharedWorld);
    this.physics = this.shared ?? new Physics(rapier, timeStep, physicsOrigin(structure.scene));
    this.coverer = new Coverer(structure, this.physics, (part) => this.shapes.get(part) ?? this.trimmed(part));
    this.standing = new StandingColliders(structure, this.physics, this.coverer);
    this.islands = new Islands(structure, this.physics, this.coverer);
    this.balls = new Balls(this.physics);
    this.ropes = new Ropes(this.physics);
  }

  islandOf(part: number): Island | undefined {
    const holder = part === GROUND ? STANDING : this.structure.holders[part];
    return holder < 0 ? undefined : this.islands.all[holder];
  }

  reshape(part: number, hulls: readonly Float32Array[] | undefined): void {
    if (hulls)
      this.shapes.set(
        part,
        hulls.map((points) => ({ points })),
      );
    else if (!this.shapes.delete(part)) return;
    const island = this.islandOf(part);
    if (island) this.coverer.update(island.covers.get(this.structure.objectOf[part])!, [part], island.body);
    else this.standing.reshape(part);
  }

  /** Bodies that are no island: thrown balls, and the game's own. */
  projectiles(): readonly Guest[] {
    return this.shared ? [...this.balls.all, ...this.shared.guests.values()] : this.balls.all;
  }

  projectileWith(collider: number): Guest | undefined {
    return this.balls.all.find((ball) => ball.collider === collider) ?? this.shared?.guestWith(collider);
  }

  /** Brings colliders and ropes up to date for a step, unless there is nothing for them to stop. */
  prepare(tethersOf: (object: number) => readonly Tether[]): void {
    if (!this.shared && this.islands.count + this.balls.all.length === 0) return;
    this.standing.update();
    if (this.ropes.stale.size > 0) this.ropes.tie(tethersOf, this.bodyOf);
  }

  /** Says whether there was anything to move. */
  step(): boolean {
    const { physics, islands, balls } = this;
    if (!this.shared && (islands.count + balls.all.length === 0 || (!physics.isChanged && this.every(isAsleep))))
      return false;
    physics.step();
    for (let id = 0; id < islands.all.length; id++) {
      if (islands.all[id] && physics.read(islands.all[id]!.body)) this.moved.add(id);
    }
    for (let i = 0; i < balls.all.length; i++) physics.read(balls.all[i].body);
    this.every(this.stopInAbyss);
    if (this.every(this.isQuiet)) this.every(this.putToSleep);
    return true;
  }

  save() {
    const { physics, coverer, standing, islands, balls, ropes, shapes } = this;
    const state = { owners: coverer.owners, standing: standing.save(), islands: islands.all, balls: balls.all, shapes };
    return { ...state, physics: physics.snapshot(), ropes: ropes.joints, staleRopes: ropes.stale };
  }

  load(saved: ReturnType<Bodies['save']>): void {
    this.physics.restore(saved.physics);
    this.coverer.owners = saved.owners;
    this.standing.load(saved.standing);
    this.islands.all = saved.islands;
    this.islands.count = saved.islands.filter(Boolean).length;
    this.balls.all = saved.balls;
    this.ropes.joints = saved.ropes;
    this.ropes.stale = saved.staleRopes;
    this.shapes = saved.shapes;
  }

  private trimmed(part: number): Shape[] | undefined {
    if (this.structure.holders[part] < 0) return undefined;
    const hulls = hullsClearOfOverlaps(this.structure, part);
    // A part that lay wholly inside another keeps its own hulls, or it would fall through the ground.
    return hulls?.length ? hulls.map((convex) => ({ convex })) : undefined;
  }

  private every(test: (body: Body) => boolean): boolean {
    const islands = this.islands.all;
    const balls = this.balls.all;
    for (let i = 0; i < islands.length; i++) if (islands[i] && !test(islands[i]!.body)) return false;
    for (let i = 0; i < balls.length; i++) if (!test(balls[i].body)) return false;
    return true;
  }

  // These are made once: a function with a closure in it allocates at every call, even where it returns before it.
  private readonly bodyOf = (part: number): Body | undefined => this.islandOf(part)?.body;

  private readonly isQuiet = (body: Body): boolean => this.physics.isQuiet(body);

  private readonly putToSleep = (body: Body): boolean => {
    if (body.awake) this.physics.sleep(body);
    return true;
  };

  private readonly stopInAbyss = (body: Body): boolean =>
    body.state[POSITION + 1] > this.floor || this.putToSleep(body);
}

function isAsleep(body: Body): boolean {
  return !body.awake;
}
