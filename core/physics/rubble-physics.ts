import { subtract, type Vec3 } from '../geometry/vector.ts';
import type { Body } from './body.ts';
import { xyzw } from './coordinates.ts';
import type { GameGround } from './game-roster.ts';
import { FRICTION, Physics } from './physics.ts';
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

/** A world set up for many small, fast pieces. */
export class RubblePhysics extends Physics {
  private readonly substepRate: number;

  constructor(rapier: Rapier, timeStep: number, origin: Vec3, { piles, triangles }: RubbleNeeds) {
    super(rapier, timeStep, origin);
    const { integrationParameters } = this.world;
    if (triangles) integrationParameters.maxCcdSubsteps = 1;
    this.substepRate = piles ? integrationParameters.numSolverIterations / timeStep : SUBSTEP_RATE;
  }

  stepThrough(seconds: number): void {
    this.setStep(seconds, Math.round(this.substepRate * seconds));
    this.step();
  }

  override addBody(body: Body): void {
    super.addBody(body, { lookAhead: LOOK_AHEAD, damping: SPIN_DAMPING });
  }

  addCopy({ shape, pose }: GameGround): number {
    const { ColliderDesc, ShapeType } = this.rapier;
    if (shape.type === ShapeType.TriMesh || shape.type === ShapeType.HeightField)
      this.world.integrationParameters.maxCcdSubsteps = 1;
    const description = new ColliderDesc(shape)
      .setTranslation(...subtract(pose.position, this.origin))
      .setRotation(xyzw(pose.rotation))
      .setFriction(FRICTION)
      .setCollisionGroups(this.groupsOf('terrain'));
    this.changed = true;
    return this.world.createCollider(description).handle;
  }
}
