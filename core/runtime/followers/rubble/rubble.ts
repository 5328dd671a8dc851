import type { Rapier } from '../../../physics/rapier.ts';
import { RubblePhysics } from '../../../physics/rubble-physics.ts';
import { BROKEN, REMOVED } from '../../../structure/holders.ts';
import type { Change, Puff } from '../../state/changes.ts';
import type { Queries } from '../../state/queries.ts';
import type { State } from '../../state/state.ts';
import { PartColliders } from '../colliders/part-colliders.ts';
import { physicsOrigin, StandingColliders } from '../colliders/standing-colliders.ts';
import { Breakup } from './breakup.ts';
import { Pieces } from './pieces.ts';

/**
 * Rubble has a physics world to itself, with its own copy of the fixed colliders. So it can change nothing else:
 * not the hash, and not the fall of a pillar's top, whose gap it would otherwise jam.
 */
export class Rubble {
  readonly pieces: Pieces;
  readonly breakup: Breakup;
  private readonly state: State;
  private readonly queries: Queries;
  private readonly physics: RubblePhysics;
  private readonly colliders: PartColliders;
  private readonly standing: StandingColliders;

  constructor(state: State, queries: Queries, rapier: Rapier, puff: (puff: Puff) => void) {
    const { scene, structure } = state;
    const needs = { piles: scene.settings.rubble.piles, triangles: scene.assets.some((asset) => asset.scenery) };
    this.state = state;
    this.queries = queries;
    this.physics = new RubblePhysics(rapier, state.timeStep, physicsOrigin(scene), needs);
    this.colliders = new PartColliders(structure, this.physics);
    this.standing = new StandingColliders(structure, this.physics, this.colliders);
    this.pieces = new Pieces(structure, this.physics);
    this.breakup = new Breakup(state, queries, this.pieces, puff);
    // The first step sorts every collider; without this one, the first shot would pay for it.
    this.physics.step();
  }

  /** Gives the number of pieces, rubble or chips, that the change made. */
  follow(change: Change): number {
    const { pieces, breakup } = this;
    const { holders, damage } = this.state.structure;
    if (change.type === 'broke') return breakup.scatter(change);
    if (change.type === 'gust') pieces.blow(change);
    else if (change.type === 'entry')
      this.standing.setScenery(change.object, !this.queries.shapeOf(change.object).razed);
    else if (change.type === 'acted') pieces.clear((part) => holders[part] !== BROKEN || damage[part] === REMOVED);
    else if (change.type === 'everything') {
      pieces.clear(() => true);
      holders.forEach((holder, part) => holder === BROKEN && damage[part] !== REMOVED && breakup.recall(part));
    }
    return 0;
  }

  /** `tick` is the one that the step ends on. */
  step(tick: number): void {
    if (this.pieces.count > 0) this.standing.update();
    this.pieces.step(tick);
  }

  save() {
    const { physics, colliders, standing, pieces } = this;
    return {
      physics: physics.snapshot(),
      owners: colliders.owners,
      standing: standing.save(),
      pieces: pieces.state,
    };
  }

  load(saved: ReturnType<Rubble['save']>): void {
    this.physics.restore(saved.physics);
    this.colliders.owners = saved.owners;
    this.standing.load(saved.standing);
    this.pieces.state = saved.pieces;
  }

  dispose(): void {
    this.physics.dispose();
  }
}
