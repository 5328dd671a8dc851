import { massProperties } from '../../geometry/inertia.ts';
import { NO_ROTATION } from '../../geometry/pose.ts';
import type { Body, Contact, Mover } from '../../physics/body.ts';
import { Physics } from '../../physics/physics.ts';
import type { Rapier, RapierWorld } from '../../physics/rapier.ts';
import type { Shape } from '../../physics/shapes.ts';
import { SharedPhysics } from '../../physics/shared-physics.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import type { Change, ChangeList } from '../state/changes.ts';
import type { Ball, Island } from '../state/islands.ts';
import { NO_OBJECT, type PhysicsPort, type Side } from '../state/port.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { HeapColliders } from './colliders/heap-colliders.ts';
import { hullsClearOfOverlaps } from './colliders/overlaps.ts';
import { PartColliders, type ColliderSet } from './colliders/part-colliders.ts';
import { physicsOrigin, StandingColliders } from './colliders/standing-colliders.ts';
import { Joints } from './joints.ts';

/** Stands in for rolling resistance, without which a ball never stops. */
const BALL_SPIN_DAMPING = 2;

/** Keeps the physics world that counts in step with the state: what stands, islands, balls and joints. */
export class Bodies implements PhysicsPort {
  readonly physics: Physics;
  /** The same, where it is the game's. */
  readonly shared: SharedPhysics | undefined;
  private readonly state: State;
  private readonly queries: Queries;
  private readonly changes: ChangeList;
  private readonly colliders: PartColliders;
  private readonly standing: StandingColliders;
  private readonly heaps: HeapColliders;
  private readonly joints: Joints;
  /** For each island, one for each of its objects. */
  private sets = new Map<Island, Map<number, ColliderSet>>();
  /** For each part, the island that has it as far as the changes have been followed. */
  private holders: Int32Array;
  /** Hulls that a technique has put in place of a part's own. */
  private shapes = new Map<number, readonly Shape[]>();

  constructor(state: State, queries: Queries, rapier: Rapier, sharedWorld?: RapierWorld) {
    const { structure, timeStep } = state;
    this.state = state;
    this.queries = queries;
    this.changes = state.follow();
    this.holders = new Int32Array(structure.partCount).fill(BROKEN);
    this.shared = sharedWorld && new SharedPhysics(rapier, timeStep, sharedWorld);
    this.physics = this.shared ?? new Physics(rapier, timeStep, physicsOrigin(state.scene));
    this.colliders = new PartColliders(
      structure,
      this.physics,
      (part) => this.shapes.get(part) ?? this.trimmed(part),
      (holder, part) => (holder === STANDING ? structure.holders : this.holders)[part] === holder,
    );
    this.standing = new StandingColliders(structure, this.physics, this.colliders);
    this.heaps = new HeapColliders(state.heaps.field, this.colliders, {
      stride: 2,
      rise: 0.08,
      pause: Math.round(0.2 / timeStep),
    });
    this.joints = new Joints(this.physics);
  }

  /** Makes ready for a step. What stands can wait for as long as there is no body for it to stop. */
  follow(): void {
    const { state } = this;
    const changes = this.changes.take();
    for (let i = 0; i < changes.length; i++) this.apply(changes[i]);
    if (!this.shared && state.islandCount + state.balls.length === 0) return;
    this.standing.update();
    this.heaps.update(state.tick);
    if (this.joints.stale.size > 0) this.joints.tie(state, this.queries);
  }

  /** Leaves the new poses in the state's bodies. Says whether there was anything to move. */
  step(): boolean {
    const { physics } = this;
    const { islands, islandCount, balls } = this.state;
    if (!this.shared) {
      let moving = physics.isChanged && islandCount + balls.length > 0;
      for (let i = 0; i < islands.length && !moving; i++) moving = islands[i]?.body.awake === true;
      for (let i = 0; i < balls.length && !moving; i++) moving = balls[i].body.awake;
      if (!moving) return false;
    }
    physics.step();
    for (let id = 0; id < islands.length; id++) if (islands[id]) physics.read(islands[id]!.body);
    for (let i = 0; i < balls.length; i++) physics.read(balls[i].body);
    return true;
  }

  movers(): readonly Mover[] {
    return this.shared ? [...this.state.balls, ...this.shared.guests.values()] : this.state.balls;
  }

  contactsOf(bodies: ReadonlySet<Body>): Contact<Side>[] {
    const contacts: Contact<Side>[] = [];
    const sideOf = (collider: number): Side => {
      const owner = this.colliders.owners.get(collider);
      const mover = owner ? undefined : this.shared?.guestWith(collider);
      return owner ?? (mover ? { ...NO_OBJECT, mover } : NO_OBJECT);
    };
    this.physics.forEachContact(bodies, (contact) =>
      contacts.push({ ...contact, first: sideOf(contact.first), second: sideOf(contact.second) }),
    );
    return contacts;
  }

  save() {
    const { sets, holders, shapes, joints } = this;
    return {
      physics: this.physics.snapshot(),
      owners: this.colliders.owners,
      standing: this.standing.save(),
      joints: { handles: joints.handles, stale: joints.stale },
      heaps: this.heaps.state,
      changes: this.changes.pending,
      own: { sets, holders, shapes },
    };
  }

  load(saved: ReturnType<Bodies['save']>): void {
    this.physics.restore(saved.physics);
    this.colliders.owners = saved.owners;
    this.standing.load(saved.standing);
    this.heaps.state = saved.heaps;
    this.changes.pending = saved.changes;
    Object.assign(this.joints, saved.joints);
    Object.assign(this, saved.own);
  }

  private apply(change: Change): void {
    const { physics, joints } = this;
    const { structure } = this.state;
    switch (change.type) {
      case 'broke':
      case 'vanished':
      case 'mended':
        return joints.untie(structure.objectOf[change.part]);
      case 'fell':
        return joints.untie(change.object);
      case 'heaped':
        return this.heaps.touch(change.cell);
      case 'everything':
        this.heaps.update(this.state.tick, true);
        return structure.scene.objects.forEach((_, object) => joints.untie(object));
      case 'formed':
        return this.addIsland(change.island, change.parts);
      case 'shed':
      case 'ended':
        for (const object of change.island.objects) joints.untie(object);
        return change.type === 'shed' ? this.shrink(change.island, change.parts) : this.removeIsland(change.island);
      case 'thrown':
        return this.addBall(change.ball);
      case 'gone':
        for (const [collider, { mover }] of this.colliders.owners)
          if (mover === change.ball) this.colliders.owners.delete(collider);
        return physics.removeBody(change.ball.body);
      case 'pushed':
        return physics.push(change.body);
      case 'stopped':
        return physics.sleep(change.body);
      case 'entry':
        if (!change.passing) this.reshape(change.object);
    }
  }

  private addIsland(island: Island, parts: readonly number[]): void {
    const { id, body, inertia } = island;
    this.physics.addBody(body);
    this.physics.setMass(body, inertia);
    for (const part of parts) this.holders[part] = id;
    const members = [...this.state.structure.groupByObject(parts)];
    this.sets.set(
      island,
      new Map(members.map(([object, own]) => [object, this.colliders.create(object, id, own, body)])),
    );
  }

  private shrink(island: Island, gone: readonly number[]): void {
    if (gone.length === 0) return;
    this.physics.setMass(island.body, island.inertia);
    this.physics.push(island.body);
    for (const part of gone) if (this.holders[part] === island.id) this.holders[part] = BROKEN;
    for (const [object, parts] of this.state.structure.groupByObject(gone))
      this.colliders.update(this.sets.get(island)!.get(object)!, parts, island.body);
  }

  private removeIsland(island: Island): void {
    for (const set of this.sets.get(island)!.values()) this.colliders.remove(set);
    for (const part of island.parts) if (this.holders[part] === island.id) this.holders[part] = BROKEN;
    this.sets.delete(island);
    this.physics.removeBody(island.body);
  }

  private addBall(ball: Ball): void {
    const { body, mass, radius } = ball;
    const spread = (mass * radius * radius) / 5;
    this.physics.addBody(body, { bullet: true, damping: BALL_SPIN_DAMPING });
    this.physics.setMass(body, massProperties(mass, body.pivot, [spread, spread, spread, 0, 0, 0]));
    const pose = { position: body.pivot, rotation: NO_ROTATION };
    const collider = this.physics.addCollider({ radius }, pose, { body, reports: true })!;
    this.colliders.owners.set(collider, { ...NO_OBJECT, mover: ball });
  }

  private reshape(object: number): void {
    const part = this.state.scene.objects[object].firstPart;
    const shape = this.queries.shapeOf(object);
    this.standing.setScenery(object, !shape.razed);
    if (shape.hulls)
      this.shapes.set(
        part,
        shape.hulls().map((points) => ({ points })),
      );
    else if (!this.shapes.delete(part)) return;
    const island = [...this.sets.keys()].find(({ id }) => id === this.holders[part]);
    if (island) this.colliders.update(this.sets.get(island)!.get(object)!, [part], island.body);
    else this.standing.reshape(part);
  }

  private trimmed(part: number): Shape[] | undefined {
    if (this.state.structure.holders[part] === STANDING || this.holders[part] < 0) return undefined;
    const hulls = hullsClearOfOverlaps(this.state.structure, part);
    // A part that lay wholly inside another keeps its own hulls, or it would fall through the ground.
    return hulls?.length ? hulls.map((convex) => ({ convex })) : undefined;
  }
}
