import type { Rapier } from '../physics/rapier.ts';
import type { Sharing } from '../physics/shared-physics.ts';
import type { BakedScene } from '../structure/scene.ts';
import { Bodies } from './followers/bodies.ts';
import { Frames } from './followers/frames.ts';
import { Rules } from './rules/rules.ts';
import { Queries } from './state/queries.ts';
import { State } from './state/state.ts';

/** A running scene in its three layers. The followers come first, so that they hear of all that the rules do. */
export class Simulation {
  readonly rapier: Rapier;
  readonly state: State;
  readonly queries: Queries;
  readonly bodies: Bodies;
  readonly frames: Frames;
  readonly rules: Rules;

  constructor(scene: BakedScene, rapier: Rapier, sharing?: Sharing) {
    this.rapier = rapier;
    this.state = new State(scene);
    this.queries = new Queries(this.state);
    this.bodies = new Bodies(this.state, this.queries, rapier, sharing);
    this.queries.game = this.bodies.shared?.game;
    this.frames = new Frames(this.state, this.queries, rapier);
    if (this.bodies.shared) this.frames.rubble.landOn(this.bodies.shared.roster);
    this.rules = new Rules(this.state, this.queries);
    this.frames.follow();
    this.bodies.start();
  }

  dispose(): void {
    this.bodies.physics.dispose();
    this.frames.rubble.dispose();
  }
}
