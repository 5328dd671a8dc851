import { addScaled, dot, length, normalize, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import {
  motionAfter,
  SPIN,
  vectorOf,
  stateWith,
  VELOCITY,
  velocityAt,
  type Contact,
  type Mover,
} from '../../physics/body.ts';
import type { SharedPhysics } from '../../physics/shared-physics.ts';
import { NO_PART } from '../../structure/pick.ts';
import type { Island } from '../state/islands.ts';
import type { Side } from '../state/port.ts';
import type { Queries } from '../state/queries.ts';
import { SLOWEST_LANDING } from './landings.ts';

/** One hit lasts a few steps and may rock, so the same two bodies give no other in this many seconds. */
const HIT_SECONDS = 0.25;
/** A rough collider may lie this far from the parts that it stands for, in metres. */
const ROUGHNESS = 1;

/** Notices where wreckage and balls hit the game's bodies. */
export class BodyHits {
  private readonly queries: Queries;
  private readonly physics: SharedPhysics;
  /** For each striker, the tick at which it last hit each of the game's bodies. */
  private readonly told = new WeakMap<Island | Mover, Map<number, number>>();

  constructor(queries: Queries, physics: SharedPhysics) {
    this.queries = queries;
    this.physics = physics;
  }

  /** Just after a step, before the rules break what struck. */
  notice(owners: ReadonlyMap<number, Side>): void {
    const { free, balls } = this.queries.state;
    if (free.some(isFast) || balls.some(isFast)) this.search(owners);
  }

  private search(owners: ReadonlyMap<number, Side>): void {
    const { islands, tick, timeStep } = this.queries.state;
    const strikerOf = (collider: number): Island | Mover | undefined => {
      const side = owners.get(collider);
      const moving = side && (side.mover ?? islands[side.holder]);
      return moving && isFast(moving) ? moving : undefined;
    };
    for (const [body, near] of this.physics.gameBodiesNear((collider) => strikerOf(collider) !== undefined)) {
      for (const striker of new Set(near.map((collider) => strikerOf(collider)!))) {
        const told = this.told.get(striker) ?? new Map<number, number>();
        if ((tick - (told.get(body) ?? -Infinity)) * timeStep < HIT_SECONDS) continue;
        const contacts = this.physics
          .contactsWith(body, striker.body)
          .filter(({ other }) => strikerOf(other) === striker);
        if (contacts.length > 0 && this.tell(striker, body, contacts, owners))
          this.told.set(striker, told.set(body, tick));
      }
    }
  }

  /** Says whether it was a hit. A body that runs into wreckage is not hit by it. */
  private tell(striker: Island | Mover, body: number, contacts: Contact[], owners: ReadonlyMap<number, Side>): boolean {
    const { queries } = this;
    const { structure, state } = queries;
    const hardest = contacts.reduce((most, each) => (each.impulse > most.impulse ? each : most));
    const total = contacts.reduce((sum, { impulse }) => sum + impulse, 0);
    const mean = (read: (contact: Contact) => Vec3): Vec3 =>
      contacts.reduce(
        (sum, each) => addScaled(sum, read(each), total > 0 ? each.impulse / total : 1 / contacts.length),
        ZERO,
      );
    const [point, direction] = [mean(({ center }) => center), normalize(mean(({ normal }) => normal))];
    const own = dot(velocityAt(striker.body, point, striker.body.before), direction);
    const speed = own - dot(this.physics.velocityBefore(body, point), direction);
    if (!(Math.min(own, speed) >= SLOWEST_LANDING)) return false;

    const island = 'inertia' in striker ? striker : undefined;
    const mass = island ? massBehind(island, point, direction) : (striker as Mover).mass;
    const part = island
      ? queries.nearestPart(point, ROUGHNESS, (each) => structure.holders[each] === island.id)
      : NO_PART;
    const object = part === NO_PART ? owners.get(hardest.other)!.object : structure.objectOf[part];
    state.note({
      type: 'hit',
      hit: {
        cause: island ? 'wreckage' : 'ball',
        colliderHandle: hardest.own,
        bodyHandle: body,
        point,
        direction,
        energy: (mass * speed * speed) / 2,
        impulse: mass * speed,
        mass,
        speed,
        object: state.scene.objects[object]?.id,
        material: island ? structure.materialOf(part === NO_PART ? island.parts[0] : part).id : 'steel',
      },
    });
    return true;
  }
}

/** Whether any point of it may have been fast enough to hit, before the last step. */
function isFast(moving: Island | Mover): boolean {
  const { awake, before } = moving.body;
  const reach = 'reach' in moving ? moving.reach : 0;
  return awake && length(vectorOf(before, VELOCITY)) + reach * length(vectorOf(before, SPIN)) >= SLOWEST_LANDING;
}

/** All of it for a square hit, and less where the island can turn away, as a beam does that strikes with one end. */
function massBehind({ body, inertia }: Island, point: Vec3, direction: Vec3): number {
  const [velocity, spin] = motionAfter(body, inertia, point, scale(direction, inertia.mass));
  const after = velocityAt(body, point, stateWith(body, velocity, spin));
  return inertia.mass / dot(subtract(after, velocityAt(body, point)), direction);
}
