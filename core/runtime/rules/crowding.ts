import { dot } from '../../geometry/vector.ts';
import { vectorOf, VELOCITY } from '../../physics/body.ts';
import { budgetsOf } from '../../structure/scene.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import { isProp } from '../state/islands.ts';
import type { PhysicsPort } from '../state/port.ts';
import type { Rules } from './rules.ts';

/** Past this share of the budget, bodies are a crowd, in which each counts for less. */
export const CROWDED = 0.12;
/** Parts that may go to heaps in a second for the budget's sake, for each collider of the budget. */
const PARTS_A_SECOND = 20;
/** A body costs a frame far more than one more collider does, so bodies may number this share of the budget, and always so many. */
const BODIES_SHARE = 1 / 4;
const LEAST_BODIES = 60;
/** An island of more than this share of all that moves is too large to be missed. */
const SMALL_SHARE = 0.03;

/** And one of less than this share is too small to crack further, once a quarter of the budget is in use. */
const SLIGHT_SHARE = 0.015;
/** That mass fades over about this many seconds, or a ruin would grind itself finer as it settles. */
const MEMORY = 10;

/** Sheathing that comes loose at once may take this share of what is left of the budget, and always so many colliders. */
const SHEATHING_SHARE = 0.15;
const LEAST_SHEATHING = 4;

/** A collapse of at least this many bodies is dying down once it has had under this share of its most energy for so many seconds. */
const LEAST_CROWD = 12;
const LULL_SHARE = 0.1;
const LULL_SECONDS = 1;

/** Keeps the colliders that move within the level's budget. */
export class Crowding {
  /** How much of the budget was in use after the last step. */
  share = 0;
  /** An island lighter than this is not worth a solve, or more bodies, in kg. */
  leastMass = 0;
  /** The most energy of motion in this collapse, in joules, and the seconds for which it has had far less. */
  peak = 0;
  lull = 0;
  private readonly rules: Rules;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  /** While nothing moves. */
  clear(): void {
    this.share = this.leastMass = this.peak = this.lull = 0;
  }

  /** Jagged wreckage locks together as a collapse dies down, where smooth hulls would set each other off for a minute. */
  get isLocking(): boolean {
    return this.lull > LULL_SECONDS;
  }

  /** How many tiles may slide off roofs in one tick. More would only be broken for the budget's sake. */
  get roomForSheathing(): number {
    return Math.max(SHEATHING_SHARE * budgetsOf(this.rules.state.scene).colliders * (1 - this.share), LEAST_SHEATHING);
  }

  /** First freezes what is in balance, then breaks the smallest into heaps. Never a prop, or what is jointed or unbreakable. */
  thin(physics: PhysicsPort): void {
    const { rules } = this;
    const { state, structure, watches, rest } = rules;
    const { stepSeconds } = state.pace;
    const budget = budgetsOf(state.scene).colliders;
    let [count, mass, energy, bodies] = [0, 0, 0, 0];
    for (const island of state.free) {
      if (!island.body.awake) continue;
      count += physics.collidersOf(island);
      mass += island.inertia.mass;
      const velocity = vectorOf(island.body.state, VELOCITY);
      energy += (island.inertia.mass * dot(velocity, velocity)) / 2;
      bodies++;
    }
    this.peak = Math.max(bodies >= LEAST_CROWD ? energy : 0, this.peak * (1 - stepSeconds / MEMORY));
    this.lull = energy < LULL_SHARE * this.peak ? this.lull + stepSeconds : 0;
    this.share = count / budget;
    this.leastMass = Math.max(
      SLIGHT_SHARE * mass * Math.min(4 * this.share, 1),
      this.leastMass * (1 - stepSeconds / MEMORY),
    );
    const isOver = (): boolean => count > budget || bodies > Math.max(BODIES_SHARE * budget, LEAST_BODIES);
    if (!isOver()) return;

    const tied = rest.tiedIslands();
    const awake = state.free.filter((island) => island.body.awake && !tied.has(island) && !isProp(structure, island));
    for (const island of awake) {
      const { calm, isSound } = watches.of(island);
      if (calm === 0 || !isSound || rest.sleeps(island, tied) || !rest.freeze(island)) continue;
      count -= physics.collidersOf(island);
      bodies--;
    }
    const barred = new Set(state.bars.flatMap(({ a, b }) => [state.islandOf(a), state.islandOf(b)]));
    let parts = PARTS_A_SECOND * budget * stepSeconds;
    for (const island of awake.sort((a, b) => a.inertia.mass - b.inertia.mass || a.id - b.id)) {
      if (!isOver() || parts <= 0 || island.inertia.mass > SMALL_SHARE * mass) break;
      if (
        !island.body.awake ||
        barred.has(island) ||
        island.parts.some((part) => structure.strengthOf(part) === Infinity)
      )
        continue;
      for (const part of island.parts) rules.shatter(part, collapseBlow(rules, part, 1));
      count -= physics.collidersOf(island);
      bodies--;
      parts -= island.parts.length;
    }
  }
}
