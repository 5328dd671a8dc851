import type { Rapier } from '../physics/rapier.ts';
import { RubblePhysics } from '../physics/rubble-physics.ts';
import type { Structure } from '../structure/structure.ts';
import { Coverer } from './cover.ts';
import { Debris } from './debris.ts';
import type { Outbox } from './outbox.ts';
import { Rubble } from './rubble.ts';
import { physicsOrigin, StandingColliders } from './standing-colliders.ts';

/**
 * Rubble has a physics world to itself, with its own copy of the fixed colliders. So it can change nothing else:
 * not the hash, and not the fall of a pillar's top, whose gap it would otherwise jam.
 */
export class RubbleWorld {
  readonly rubble: Rubble;
  readonly debris: Debris;
  private readonly physics: RubblePhysics;
  private readonly coverer: Coverer;
  readonly standing: StandingColliders;

  constructor(rapier: Rapier, structure: Structure, timeStep: number, outbox: Outbox) {
    const { scene } = structure;
    const needs = { piles: scene.settings.rubble.piles, triangles: scene.assets.some((asset) => asset.scenery) };
    this.physics = new RubblePhysics(rapier, timeStep, physicsOrigin(scene), needs);
    this.coverer = new Coverer(structure, this.physics, () => undefined);
    this.standing = new StandingColliders(structure, this.physics, this.coverer);
    this.rubble = new Rubble(structure, this.physics);
    this.debris = new Debris(structure, this.rubble, outbox);
    // The first step sorts every collider; without this one, the first shot would pay for it.
    this.physics.step();
  }

  /** `tick` is the one that the step ends on. */
  step(tick: number): void {
    if (this.rubble.count > 0) this.standing.update();
    this.rubble.step(tick);
  }

  save() {
    const { physics, coverer, standing, rubble } = this;
    return {
      physics: physics.snapshot(),
      owners: coverer.owners,
      standing: standing.save(),
      rubble: rubble.state,
    };
  }

  load(saved: ReturnType<RubbleWorld['save']>): void {
    this.physics.restore(saved.physics);
    this.coverer.owners = saved.owners;
    this.standing.load(saved.standing);
    this.rubble.state = saved.rubble;
  }

  dispose(): void {
    this.physics.dispose();
  }
}
