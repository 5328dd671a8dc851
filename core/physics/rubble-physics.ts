import type { Vec3 } from '../geometry/vector.ts';
import type { Body } from './body.ts';
import { Physics, type PhysicsSnapshot } from './physics.ts';
import type { Rapier } from './rapier.ts';

/** Contacts are looked for this far along a piece's path at most, in metres: more than a blast throws it in a step. */
const LOOK_AHEAD = 0.5;
/** Rapier's substeps in a second, for pieces that do not rest on each other. It would take 480 at 120 Hz. */
const SUBSTEP_RATE = 240;
/** Slows tumbling, so that sharp shards come to rest. */
const SPIN_DAMPING = 1;

export interface RubbleNeeds {
  readonly piles: boolean;
  /** Pieces may meet triangles, which have no thickness to push them back out. */
  readonly triangles: boolean;
}

export interface Leaving {
  readonly bodies: Pick<Body, 'handle'>[];
  readonly colliders: number[];
}

/**
 * A world set up for many small, fast pieces. Rapier would sweep each of them at every step, which costs more than
 * all else together. Looking ahead for contacts keeps them out of solids for far less.
 */
export class RubblePhysics extends Physics {
  /**
   * These go just before the next step. Where a new collider takes the slot of one that was removed since the last
   * step, Rapier's broad phase keeps the old one's pairs for ever.
   */
  private leaving: Leaving = { bodies: [], colliders: [] };

  constructor(rapier: Rapier, timeStep: number, origin: Vec3, { piles, triangles }: RubbleNeeds) {
    super(rapier, timeStep, origin);
    const { integrationParameters } = this.world;
    if (!triangles) integrationParameters.maxCcdSubsteps = 0;
    if (!piles) integrationParameters.numSolverIterations = Math.round(SUBSTEP_RATE * timeStep);
  }

  override addBody(body: Body): void {
    super.addBody(body, { damping: SPIN_DAMPING });
    this.rigid(body).setSoftCcdPrediction(LOOK_AHEAD);
  }

  override removeBody({ handle }: Body): void {
    this.leaving.bodies.push({ handle });
    this.changed = true;
  }

  override removeCollider(handle: number): void {
    this.leaving.colliders.push(handle);
    this.changed = true;
  }

  override step(): void {
    const { bodies, colliders } = this.leaving;
    while (bodies.length > 0) super.removeBody(bodies.pop()!);
    while (colliders.length > 0) super.removeCollider(colliders.pop()!);
    super.step();
  }

  override snapshot(): PhysicsSnapshot & { leaving: Leaving } {
    return { ...super.snapshot(), leaving: structuredClone(this.leaving) };
  }

  override restore(snapshot: ReturnType<RubblePhysics['snapshot']>): void {
    super.restore(snapshot);
    this.leaving = structuredClone(snapshot.leaving);
  }
}
