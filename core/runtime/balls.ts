import { massProperties } from '../geometry/inertia.ts';
import { cubeRoot } from '../geometry/portable-math.ts';
import { IDENTITY_POSE, NO_ROTATION } from '../geometry/pose.ts';
import { ZERO, type Vec3 } from '../geometry/vector.ts';
import type { Body } from '../physics/body.ts';
import type { Physics } from '../physics/physics.ts';
import { BUILT_IN_MATERIALS } from '../structure/materials.ts';

export interface Ball {
  readonly body: Body;
  readonly collider: number;
  readonly radius: number;
  readonly mass: number;
}

/** A new ball takes the place of the oldest beyond this many. */
const MOST_BALLS = 32;
/** Stands in for rolling resistance, without which a ball never stops. */
const SPIN_DAMPING = 2;

/** Thrown steel balls. */
export class Balls {
  all: Ball[] = [];
  private readonly physics: Physics;

  constructor(physics: Physics) {
    this.physics = physics;
  }

  launch(from: Vec3, velocity: Vec3, mass: number): void {
    const { physics } = this;
    if (this.all.length === MOST_BALLS) physics.removeBody(this.all.shift()!.body);
    const radius = cubeRoot((3 * mass) / (4 * Math.PI * BUILT_IN_MATERIALS.get('steel')!.density));
    const body = physics.addBody(
      from,
      { pose: IDENTITY_POSE, velocity, spin: ZERO },
      { bullet: true, damping: SPIN_DAMPING },
    );
    const spread = (mass * radius * radius) / 5;
    physics.setMass(body, massProperties(mass, from, [spread, spread, spread, 0, 0, 0]));
    const collider = physics.addCollider(
      { radius },
      { position: from, rotation: NO_ROTATION },
      { body, reports: true },
    )!;
    this.all.push({ body, collider, radius, mass });
  }

  clear(): void {
    for (const { body } of this.all) this.physics.removeBody(body);
    this.all = [];
  }
}
