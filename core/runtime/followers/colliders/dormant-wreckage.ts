import type { Bounds } from '../../../geometry/bounds.ts';
import type { Physics } from '../../../physics/physics.ts';
import { boundsOfIsland, type Island } from '../../state/islands.ts';
import type { State } from '../../state/state.ts';
import type { Zones } from './zones.ts';

/** So many frozen islands are looked at before each step. */
const AT_ONCE = 2;

/** Switches off frozen islands that no zone is near. Rapier would go on looking at each pair of them that touch. */
export class DormantWreckage {
  /** Plain data, for checkpoints. `present` has the frozen islands that are on, in the order in which they are looked at. */
  state = { present: new Set<Island>(), dormant: new Set<Island>() };
  private readonly frozen: State['frozen'];
  private readonly physics: Physics;
  private readonly zones: Zones;

  constructor({ frozen }: State, physics: Physics, zones: Zones) {
    this.frozen = frozen;
    this.physics = physics;
    this.zones = zones;
  }

  /** After an island has frozen, or before anything else is done to its body. */
  follow(island: Island, isFrozen: boolean): void {
    const { present, dormant } = this.state;
    if (dormant.delete(island)) this.physics.setPresent(island.body, true);
    if (isFrozen) present.add(island);
    else present.delete(island);
  }

  /** Before a step, with the zones that are new. */
  update(fresh: readonly Bounds[]): void {
    const { present, dormant } = this.state;
    for (let i = 0; i < fresh.length && dormant.size > 0; i++)
      for (const island of this.frozen.overlapping(fresh[i])) if (dormant.has(island)) this.follow(island, true);
    for (let i = 0; i < AT_ONCE && present.size > 0; i++) {
      const [island] = present;
      present.delete(island);
      if (this.zones.over(boundsOfIsland(island)).length > 0) present.add(island);
      else {
        dormant.add(island);
        this.physics.setPresent(island.body, false);
      }
    }
  }
}
