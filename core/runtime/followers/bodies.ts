import { boundsAround, grow, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { massProperties } from '../../geometry/inertia.ts';
import { NO_ROTATION } from '../../geometry/pose.ts';
import { centerOfBody, type Body, type Mover } from '../../physics/body.ts';
import { Physics } from '../../physics/physics.ts';
import type { Rapier } from '../../physics/rapier.ts';
import type { Shape } from '../../physics/shapes.ts';
import { SharedPhysics, type Sharing } from '../../physics/shared-physics.ts';
import { HEAP_CELL, LEAST_HEAP } from '../../structure/heap-field.ts';
import type { Change, ChangeList } from '../state/changes.ts';
import { boundsOfIsland, type Ball, type Island } from '../state/islands.ts';
import { NO_OBJECT, type PhysicsPort, type Side } from '../state/port.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { BodyHits } from './body-hits.ts';
import { DormantWreckage } from './colliders/dormant-wreckage.ts';
import { physicsOrigin } from './colliders/ground-colliders.ts';
import { HeapColliders } from './colliders/heap-colliders.ts';
import { IslandColliders } from './colliders/island-colliders.ts';
import { hullsClearOfOverlaps } from './colliders/overlaps.ts';
import { PartColliders } from './colliders/part-colliders.ts';
import { StandingColliders } from './colliders/standing-colliders.ts';
import { EVERYWHERE } from './colliders/zones.ts';
import { Joints } from './joints.ts';

/** Stands in for rolling resistance, without which a ball never stops. */
const BALL_SPIN_DAMPING = 2;
/** In metres: more than a ball travels in a step. */
const BALL_LOOK_AHEAD = 20;
/** The heaps that wreckage meets are coarse, and rise by 0.4 m a second at most. */
const HEAP_STRIDE = 2;
const HEAP_RISE = 0.16;
const HEAP_PAUSE = 0.4;
/** Bodies sink through less rubble than this on a part, in metres, and so load the part: a heap would shield it. */
const LEAST_ON_PARTS = 0.5;
/** In a game's world, a rough object is made exact this often, in ticks: its characters need the true shape. */
const REFINING_TICKS = 15;

/** Extra passes of the contact solver: at most so many, and this many for all moving colliders together. */
const MOST_PASSES = 15;
const PASSES_BUDGET = 120;
/** Substeps: so many in a second and at least so many in a step. */
const SUBSTEPS = 4;
const SUBSTEP_RATE = 240;
/** More moving colliders than a few take long steps, and more than a crowd get no extra passes. */
const FEW = 30;
const CROWD = 60;

/** Keeps the physics world that counts in step with the state: what stands, islands, balls, heaps and joints. */
export class Bodies implements PhysicsPort {
  readonly physics: Physics;
  /** The same, where it is the game's. */
  readonly shared: SharedPhysics | undefined;
  private readonly state: State;
  private readonly queries: Queries;
  private readonly changes: ChangeList;
  private readonly colliders: PartColliders;
  private readonly standing: StandingColliders;
  private readonly islands: IslandColliders;
  private readonly dormant: DormantWreckage;
  private readonly heaps: HeapColliders;
  private readonly joints: Joints;
  private readonly hits: BodyHits | undefined;
  private passes = 0;
  /** The colliders that were awake when it last followed the changes. */
  private moving = 0;
  /** Rough islands have been made since what stands was last brought up to date. */
  private needsRoughHoles = false;
  /** Hulls that a technique has put in place of a part's own. */
  private shapes = new Map<number, readonly Shape[]>();

  constructor(state: State, queries: Queries, rapier: Rapier, sharing?: Sharing) {
    const { structure, timeStep } = state;
    this.state = state;
    this.queries = queries;
    this.changes = state.follow();
    this.shared = sharing && new SharedPhysics(rapier, timeStep, sharing);
    this.hits = this.shared && new BodyHits(queries, this.shared);
    this.physics = this.shared ?? new Physics(rapier, timeStep, physicsOrigin(state.scene));
    this.colliders = new PartColliders(structure, this.physics, (part) => this.shapes.get(part) ?? this.trimmed(part));
    this.joints = new Joints(queries, this.physics, this.colliders);
    this.standing = new StandingColliders(structure, this.physics, this.colliders);
    this.islands = new IslandColliders(state, this.physics, this.colliders);
    this.dormant = new DormantWreckage(state, this.physics, this.standing.zones);
    this.heaps = new HeapColliders(state.heaps.field, this.colliders, {
      stride: HEAP_STRIDE,
      rise: HEAP_RISE,
      pause: Math.round(HEAP_PAUSE / timeStep),
      leastOf: ({ floor }) => (floor < 0 ? LEAST_HEAP : LEAST_ON_PARTS),
      takenWithin: (bounds) => this.takenWithin(bounds),
    });
    // A game's own bodies and rays may be anywhere.
    if (this.shared) this.standing.zones.set('game', EVERYWHERE);
  }

  /** Heaps are still rising into place. */
  get isRising(): boolean {
    return this.heaps.state.stale.size > 0;
  }

  /** Has Rapier sort the scenery, and gives colliders to what is loose from the start, or the first tick would pay for both. */
  start(): void {
    if (!this.shared) this.physics.step();
    // Each beat goes only as far as its effort allows.
    for (let beat = 0; beat < 2; beat++) {
      this.state.pace.begin(0);
      this.follow();
    }
  }

  /** Makes ready for a step. What is fixed can wait for as long as there is no body for it to stop. */
  follow(): void {
    const { state } = this;
    if (!this.shared && state.pace.isBusy) return;
    const changes = this.changes.take();
    for (let i = 0; i < changes.length; i++) this.apply(changes[i]);
    if (this.islands.update()) this.needsRoughHoles = true;
    this.joints.update();
    // Heaps cannot wait: they rise slowly, so the first body to come would sink into them.
    this.heaps.update(state.tick);
    // Before any return: effort that was left over would be missing from a checkpoint.
    state.pace.spend(this.colliders.takeEffort());
    if (!this.shared && state.free.length + state.balls.length === 0) return;
    this.sharePasses(changes.some(isNewBody));
    if (!this.shared && state.pace.isBusy) return;
    if (!this.shared) this.followZones();
    this.standing.update(this.needsRoughHoles || undefined, this.moving > FEW);
    this.needsRoughHoles = false;
    state.pace.spend(this.colliders.takeEffort());
    if (!this.shared) return;
    if (state.tick % REFINING_TICKS === 0) this.standing.refine();
    this.physics.flush();
  }

  /** Leaves the new poses in the state's bodies. */
  step(): 'moved' | 'waited' | 'still' {
    const { physics } = this;
    const { free, balls, pace, tick } = this.state;
    if (!this.shared) {
      let moving = physics.isChanged && free.length + balls.length > 0;
      for (let i = 0; i < free.length && !moving; i++) moving = free[i].body.awake;
      for (let i = 0; i < balls.length && !moving; i++) moving = balls[i].body.awake;
      if (!moving) {
        pace.forgive();
        return 'still';
      }
      if (!pace.takeTurn(tick, this.moving > FEW)) return 'waited';
      physics.setStep(pace.stepSeconds, Math.max(Math.round(SUBSTEP_RATE * pace.stepSeconds), SUBSTEPS));
    }
    physics.step();
    for (let i = 0; i < free.length; i++) physics.read(free[i].body);
    for (let i = 0; i < balls.length; i++) physics.read(balls[i].body);
    this.hits?.notice(this.colliders.owners);
    const lost = this.shared?.roster.lost;
    while (lost?.length) this.state.note({ type: 'undermined', bounds: lost.pop()! });
    return 'moved';
  }

  /** The index of the object that has this collider, or -1. */
  objectOf(collider: number): number {
    return this.colliders.owners.get(collider)?.object ?? -1;
  }

  movers(): readonly Mover[] {
    return this.shared ? [...this.state.balls, ...this.shared.guests.values()] : this.state.balls;
  }

  contactsOf(body: Body): ReturnType<PhysicsPort['contactsOf']> {
    const { contacts, pairs } = this.physics.contactsOf(body);
    return {
      contacts: contacts.map(({ own, other, impulse, normal, points, center }) => ({
        own: this.sideOf(own),
        other: this.sideOf(other),
        impulse,
        normal,
        points,
        center,
      })),
      pairs,
    };
  }

  collidersOf(island: Island): number {
    return this.islands.countOf(island);
  }

  save() {
    return {
      physics: this.physics.snapshot(),
      owners: this.colliders.owners,
      standing: this.standing.save(),
      islands: this.islands.sets,
      dormant: this.dormant.state,
      heaps: this.heaps.state,
      joints: this.joints.state,
      shapes: this.shapes,
      passes: this.passes,
      moving: this.moving,
      needsRoughHoles: this.needsRoughHoles,
      pace: this.state.pace.counts,
      changes: this.changes.pending,
    };
  }

  load(saved: ReturnType<Bodies['save']>): void {
    this.physics.restore(saved.physics);
    this.colliders.owners = saved.owners;
    this.standing.load(saved.standing);
    this.islands.sets = saved.islands;
    this.dormant.state = saved.dormant;
    this.heaps.state = saved.heaps;
    this.joints.state = saved.joints;
    this.shapes = saved.shapes;
    this.passes = saved.passes;
    this.moving = saved.moving;
    this.needsRoughHoles = saved.needsRoughHoles;
    this.state.pace.counts = saved.pace;
    this.changes.pending = saved.changes;
  }

  private followZones(): void {
    const { free, balls, pace } = this.state;
    const { zones } = this.standing;
    for (let i = 0; i < free.length; i++) {
      const { body, reach, parts } = free[i];
      if (!body.awake && zones.has(body)) continue;
      // A dent may stand out from the baked box.
      const bounds = this.shapes.has(parts[0]) ? boundsAround(centerOfBody(body), 2 * reach) : boundsOfIsland(free[i]);
      zones.follow(body, bounds, reach, pace.nextStepSeconds);
    }
    let isAnyAwake = this.moving > 0;
    for (let i = 0; i < balls.length; i++) {
      const { body, radius } = balls[i];
      isAnyAwake ||= body.awake;
      if (body.awake || !zones.has(body)) zones.followRound(body, radius, pace.nextStepSeconds);
    }
    // A calm tick must change nothing, as it is run or skipped depending on rubble and on checkpoints.
    if (isAnyAwake || zones.state.fresh.length > 0) this.dormant.update(zones.state.fresh);
  }

  /** In one pass, Rapier leaves a tall body rocking from corner to corner, which reads as a great stress. */
  private sharePasses(hasChanged: boolean): void {
    const { free } = this.state;
    const moving = (this.moving = this.islands.movingCount());
    const extra = moving > CROWD ? 0 : Math.min(Math.floor(PASSES_BUDGET / Math.max(moving, 1)), MOST_PASSES);
    if (extra !== this.passes || hasChanged) for (const { body } of free) this.physics.setPasses(body, extra);
    this.passes = extra;
  }

  /** Tells whether a moving island, or a body of the game's, lies in a box that is within these bounds. */
  private takenWithin(bounds: Bounds): (box: Bounds) => boolean {
    const { state, queries } = this;
    const near = state.free
      .filter(({ body, reach }) => overlaps(boundsAround(centerOfBody(body), reach), bounds))
      .map((island) => ({ island, around: boundsOfIsland(island) }));
    return (box) =>
      this.shared?.hasGuestIn(grow(box, HEAP_CELL)) ||
      near.some(
        ({ island: { id, objects }, around }) =>
          overlaps(around, box) &&
          (objects.length === 1 || objects.some((object) => queries.partsWithin(object, id, box).length > 0)),
      );
  }

  private sideOf(collider: number): Side {
    const own = this.colliders.owners.get(collider);
    const guest = own ? undefined : this.shared?.ownerOf(collider);
    return (
      own ??
      (guest === 'kinematic' ? { ...NO_OBJECT, kinematic: true } : guest ? { ...NO_OBJECT, mover: guest } : NO_OBJECT)
    );
  }

  private apply(change: Change): void {
    const { physics, joints, islands } = this;
    const { zones } = this.standing;
    const { structure } = this.state;
    switch (change.type) {
      case 'broke':
      case 'vanished':
      case 'mended':
        return joints.touch(structure.objectOf[change.part]);
      case 'tied':
      case 'torn':
        return joints.touch();
      case 'formed':
        for (const object of change.island.objects) joints.touch(object);
        return islands.add(change.island);
      case 'shed':
        this.dormant.follow(change.island, false);
        return islands.shrink(change.island, change.parts);
      case 'ended':
        for (const object of change.island.objects) joints.touch(object);
        zones.drop(change.island.body);
        this.dormant.follow(change.island, false);
        return islands.remove(change.island);
      case 'moved':
        if (change.body.frozen) zones.drop(change.body);
        if (change.island) this.dormant.follow(change.island, change.body.frozen);
        // A new island takes its motion when it is added.
        if (!change.island || islands.sets.has(change.island)) physics.match(change.body);
        return;
      case 'dragged':
        return islands.sets.has(change.island) ? physics.setDrag(change.island.body, change.drag) : undefined;
      case 'thrown':
        return this.addBall(change.ball);
      case 'gone':
        for (const [collider, { mover }] of this.colliders.owners)
          if (mover === change.ball) this.colliders.owners.delete(collider);
        zones.drop(change.ball.body);
        return physics.removeBody(change.ball.body);
      case 'heaped':
        return this.heaps.touch(change.cell);
      case 'entry':
        return change.passing ? undefined : this.reshape(change.object);
      case 'everything':
        joints.touch();
        return this.heaps.update(this.state.tick, true);
    }
  }

  private addBall(ball: Ball): void {
    const { body, mass, radius } = ball;
    const spread = (mass * radius * radius) / 5;
    this.physics.addBody(body, { lookAhead: BALL_LOOK_AHEAD, damping: BALL_SPIN_DAMPING });
    this.physics.setMass(body, massProperties(mass, body.pivot, [spread, spread, spread, 0, 0, 0]));
    const collider = this.physics.addCollider({ radius }, { position: body.pivot, rotation: NO_ROTATION }, { body })!;
    this.colliders.owners.set(collider, { ...NO_OBJECT, mover: ball });
  }

  private reshape(object: number): void {
    const part = this.state.scene.objects[object].firstPart;
    const shape = this.queries.shapeOf(object);
    this.standing.ground.setScenery(object, !shape.razed);
    if (shape.hulls)
      this.shapes.set(
        part,
        shape.hulls().map((points) => ({ points })),
      );
    else if (!this.shapes.delete(part)) return;
    const island = this.state.islandOf(part);
    if (!island) this.standing.reshape(part);
    else if (this.islands.sets.has(island)) this.islands.shrink(island, [part]);
  }

  private trimmed(part: number): Shape[] | undefined {
    if (this.state.structure.holders[part] < 0) return undefined;
    const hulls = hullsClearOfOverlaps(this.state.structure, part);
    // A part that lay wholly inside another keeps its own hulls, or it would fall through the ground.
    return hulls?.length ? hulls.map((convex) => ({ convex })) : undefined;
  }
}

function isNewBody(change: Change): boolean {
  return change.type === 'formed' || (change.type === 'moved' && change.body.awake);
}
