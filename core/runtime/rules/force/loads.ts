import { cubeRoot } from '../../../geometry/portable-math.ts';
import { conjugate, rotate, unapplyPose } from '../../../geometry/pose.ts';
import { add, addScaled, cross, distance, length, scale, subtract, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { motionAfter, rotationOf, stateWith, velocityAt } from '../../../physics/body.ts';
import { NO_PART } from '../../../structure/pick.ts';
import { loadAt, type Load } from '../../../structure/stress/loads.ts';
import type { FullAction } from '../../actions.ts';
import type { Island } from '../../state/islands.ts';
import type { Rules } from '../rules.ts';

/** A load that has changed by less than this share, and moved by less than this many metres, starts no solve. */
const SAME_SHARE = 0.03;
const SAME_PLACE = 0.05;
/** Nor does one of less than this share of what its part's section takes in tension. */
const UNFELT = 3e-4;
/** Keys from here on are the heaps on each floor. */
const FIRST_HEAP_KEY = 2 ** 29;
/** A push finds a part this far from its point at most, in metres. */
const PUSH_REACH = 1000;
/** Heaps are weighed this often, in seconds. */
const HEAP_SECONDS = 0.25;

export interface Push {
  readonly key: number;
  readonly part: number;
  /** In rest space; the force is in world space. */
  readonly point: Vec3;
  readonly force: Vec3;
  readonly until: number;
}

/** Tells the stress solver of all that loads standing parts: bodies, heaps and pushes. */
export class Loads {
  /** Plain data, for checkpoints. */
  pushes: Push[] = [];
  private readonly rules: Rules;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  /** Every load on what stands, for overlays. */
  standing(): Load[] {
    return this.rules.stress.allLoads();
  }

  /** In place of what that source gave before. */
  set(key: number, loads: readonly Load[]): void {
    const { stress } = this.rules;
    const before = stress.loads.get(key);
    if (!before && loads.length === 0) return;
    const [was, is] = [this.summarise(before ?? []), this.summarise(loads)];
    const isSame =
      Math.abs(is.size - was.size) + distance(is.force, was.force) <= SAME_SHARE * is.size &&
      distance(is.point, was.point) <= SAME_PLACE;
    if (is.isUnfelt ? before : !isSame) stress.setLoads(key, is.isUnfelt ? [] : loads);
  }

  push({ point, force, seconds }: Extract<FullAction, { type: 'push' }>): void {
    const { queries, state, structure, watches } = this.rules;
    const part = queries.nearestPart(point, PUSH_REACH);
    if (part === NO_PART) return;
    const atRest = unapplyPose(queries.motionOf(structure.holders[part]), point);
    this.pushes.push({
      key: watches.newKey(),
      part,
      point: atRest,
      force,
      until: state.tick + Math.round(seconds / state.timeStep),
    });
  }

  /** Those on one island, in its rest space. */
  pushesOn({ id, body }: Island): Load[] {
    const { structure } = this.rules;
    return this.pushes
      .filter(({ part }) => structure.holders[part] === id)
      .map(({ part, point, force }) =>
        loadAt(structure, part, point, rotate(conjugate(rotationOf(body.state)), force)),
      );
  }

  /** What the pushes on an island add to the velocity of one of its points in a step. */
  speedGiven(island: Island | undefined, at: Vec3): Vec3 {
    const { state, structure } = this.rules;
    let gained = ZERO;
    for (const { part, point, force } of this.pushes) {
      if (structure.holders[part] !== island?.id) continue;
      const { body, inertia } = island;
      const after = motionAfter(body, inertia, state.placeOf(part, point), scale(force, state.pace.stepSeconds));
      const moved = velocityAt(body, at, stateWith(body, ...after));
      gained = add(gained, subtract(moved, velocityAt(body, at)));
    }
    return gained;
  }

  step(): void {
    const { state, heaping } = this.rules;
    if (this.pushes.length > 0) this.pushes = this.pushes.filter((push) => this.apply(push));
    if (heaping.reloaded.size > 0 && state.tick % Math.round(HEAP_SECONDS / state.timeStep) === 0) this.weighHeaps();
  }

  private weighHeaps(): void {
    const { heaping, structure } = this.rules;
    for (const part of heaping.reloaded) {
      const { weight, point } = heaping.loadOn(part);
      this.set(FIRST_HEAP_KEY + part, weight > 0 ? [loadAt(structure, part, point, [0, -weight, 0])] : []);
    }
    heaping.reloaded.clear();
  }

  /** Says whether it goes on. */
  private apply({ key, part, point, force, until }: Push): boolean {
    const { state, structure } = this.rules;
    const goesOn = state.tick < until && !structure.isBroken(part);
    const island = state.islandOf(part);
    this.set(key, goesOn && !island ? [loadAt(structure, part, point, force)] : []);
    if (goesOn && island)
      state.push(
        island,
        ...motionAfter(island.body, island.inertia, state.placeOf(part, point), scale(force, state.timeStep)),
      );
    return goesOn;
  }

  private summarise(loads: readonly Load[]): { size: number; force: Vec3; point: Vec3; isUnfelt: boolean } {
    const { structure } = this.rules;
    // prettier-ignore
    let size = 0, felt = 0, force = ZERO, point = ZERO;
    for (const { part, force: own, moment } of loads) {
      const magnitude = length(own);
      const side = cubeRoot(structure.volumeOf(part));
      size += magnitude;
      felt += (magnitude + length(moment) / side) / (side * side * structure.materialOf(part).tension);
      force = add(force, own);
      // With its moment, a force acts along another line.
      if (magnitude > 0)
        point = addScaled(addScaled(point, structure.centroidOf(part), magnitude), cross(own, moment), 1 / magnitude);
    }
    return { size, force, point: scale(point, 1 / (size || 1)), isUnfelt: !(felt >= UNFELT) };
  }
}
