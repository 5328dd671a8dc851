import type { Physics } from '../../../physics/physics.ts';
import { Trait } from '../../../structure/parts.ts';
import { budgetsOf } from '../../../structure/scene.ts';
import { partsOfObject, type Island } from '../../state/islands.ts';
import { Effort } from '../../state/pace.ts';
import type { State } from '../../state/state.ts';
import { exactCost, type ColliderSet, type PartColliders } from './part-colliders.ts';

/** How far along its path an island looks for contacts, in metres: more than any travels in a step. */
const LOOK_AHEAD = 20;
/** Pieces are exact while they add no more than this share of the budget, and leave half of it free. */
const EXACT_SHARE = 0.3;

/** The bodies and colliders of islands: exact while there is room in the budget, and rough in a collapse. */
export class IslandColliders {
  /** For each island, a set for each of its objects. Plain data, for checkpoints. */
  sets = new Map<Island, Map<number, ColliderSet>>();
  private readonly state: State;
  private readonly physics: Physics;
  private readonly colliders: PartColliders;
  /** Since the last update: islands that are new, and the parts that each older one has lost or had reshaped. */
  private readonly born = new Set<Island>();
  private readonly losses = new Map<Island, number[]>();

  constructor(state: State, physics: Physics, colliders: PartColliders) {
    this.state = state;
    this.physics = physics;
    this.colliders = colliders;
  }

  countOf(island: Island): number {
    let count = 0;
    this.sets.get(island)?.forEach((set) => (count += set.count));
    return count;
  }

  add(island: Island): void {
    this.born.add(island);
  }

  shrink(island: Island, gone: readonly number[]): void {
    if (!this.born.has(island)) this.losses.set(island, this.losses.get(island)?.concat(gone) ?? [...gone]);
  }

  remove(island: Island): void {
    this.losses.delete(island);
    if (this.born.delete(island)) return;
    for (const set of this.sets.get(island)!.values()) this.colliders.remove(set);
    this.sets.delete(island);
    this.physics.removeBody(island.body);
  }

  /** Says whether it made rough ones, which must then meet a rough hole. All of one update are alike for that reason too. */
  update(): boolean {
    return this.born.size + this.losses.size > 0 && this.catchUp();
  }

  private catchUp(): boolean {
    const { born, losses, physics, colliders, state } = this;
    const { structure } = state;
    const jobs: { island: Island; object: number; members: number[]; gone?: number[] }[] = [];
    let wasRough = false;
    for (const [island, lost] of losses) {
      for (const [object, gone] of structure.groupByObject(lost)) {
        jobs.push({ island, object, members: partsOfObject(structure, island, object), gone });
        wasRough ||= this.sets.get(island)!.get(object)!.rough !== undefined;
      }
      physics.setMass(island.body, island.inertia);
      physics.match(island.body);
    }
    for (const island of born) {
      for (const [object, members] of structure.groupByObject(island.parts)) jobs.push({ island, object, members });
      this.sets.set(island, new Map());
      physics.addBody(island.body, { lookAhead: LOOK_AHEAD });
      physics.setMass(island.body, island.inertia);
    }
    const isRough = wasRough || !this.hasRoomFor(jobs);
    for (const { island, object, members, gone } of jobs) {
      const sets = this.sets.get(island)!;
      const set = sets.get(object) ?? colliders.create(object, island.id, island.body);
      sets.set(object, set);
      // What a designer placed to be handled keeps its true shape.
      const rough =
        isRough &&
        !(members.length === structure.assetOfObject(object).parts.count && structure.traits[members[0]] & Trait.prop);
      if (gone && !rough && members.length > 0) colliders.update(set, gone);
      else colliders.layOut(set, members, rough, island.inertia.mass);
      colliders.complete(set, members);
    }
    state.pace.spend(Effort.body * born.size);
    born.clear();
    losses.clear();
    return isRough;
  }

  /** Of the islands that are awake. */
  movingCount(): number {
    let count = 0;
    for (const island of this.state.free) if (island.body.awake) count += this.countOf(island);
    return count;
  }

  private hasRoomFor(jobs: readonly { members: readonly number[] }[]): boolean {
    const { state } = this;
    const budget = budgetsOf(state.scene).colliders;
    let room = Math.min(EXACT_SHARE * budget, budget / 2 - this.movingCount());
    for (const { members } of jobs) if ((room -= exactCost(state.structure, members)) < 0) return false;
    return true;
  }
}
