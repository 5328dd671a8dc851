import { baseCentredBounds, boundsAround, overlaps, packBounds, type Bounds } from '../../geometry/bounds.ts';
import { BoxTree } from '../../geometry/box-tree.ts';
import { unapplyPose } from '../../geometry/pose.ts';
import { length, type Vec3 } from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import type { SceneEntity } from '../../structure/scene.ts';
import type { FullAction } from '../actions.ts';
import type { Fuse } from '../state/record.ts';
import type { State } from '../state/state.ts';

export interface Entry {
  readonly tick: number;
  readonly action: FullAction;
  /** The index of the charge or trigger that it comes from. */
  readonly entity?: number;
}

/** What is due and when: a caller's actions, a script's, and the level's charges and triggers. */
export class Agenda {
  /** Latest first, so that the next is taken off the end. */
  entries: Entry[] = [];
  readonly triggers: readonly number[];
  private readonly state: State;
  private readonly triggerTree: BoxTree;
  /** By the signal that they wait for. */
  private readonly charges: ReadonlyMap<string | undefined, readonly number[]>;

  constructor(state: State) {
    this.state = state;
    const { entities } = state.scene;
    const ofKind = (wanted: string): number[] =>
      entities.flatMap(({ kind }, index) => (kind === wanted ? [index] : []));
    this.triggers = ofKind('trigger');
    this.triggerTree = new BoxTree(packBounds(this.triggers.map((index) => triggerReach(entities[index]))));
    this.charges = groupBy(ofKind('charge'), (index) => (entities[index].fields.signal as string) || undefined);
    this.arm(undefined);
  }

  /** Entries of one tick run in the order in which they were added. */
  add(entries: readonly Entry[]): void {
    // Those that are due after all of these stay where they are: a long script must not be sorted for each signal.
    const latest = entries.reduce((most, { tick }) => Math.max(most, tick), -Infinity);
    const sooner = this.entries.splice(this.entries.findLastIndex(({ tick }) => tick > latest) + 1);
    for (const entry of [...entries.toReversed(), ...sooner].sort((a, b) => b.tick - a.tick)) this.entries.push(entry);
  }

  get isDue(): boolean {
    const { entries } = this;
    return entries.length > 0 && entries[entries.length - 1].tick <= this.state.tick;
  }

  takeDue(): FullAction | undefined {
    while (this.isDue) {
      const { action, entity } = this.entries.pop()!;
      this.state.calmTicks = 0;
      if (entity === undefined || action.type !== 'blast') return action;
      if (this.state.spent.has(entity)) continue;
      this.state.spend(entity);
      return action;
    }
    return undefined;
  }

  /** Starts the delay of the charges that wait for this signal, or for none. */
  arm(signal: string | undefined): void {
    const { entities, settings } = this.state.scene;
    const waiting = this.charges.get(signal)?.filter((charge) => !this.state.spent.has(charge)) ?? [];
    this.light(
      waiting.map((charge) => [charge, Math.round(Number(entities[charge].fields.delay) * settings.tickRate)]),
    );
  }

  /** Soonest first. */
  fuses(): Fuse[] {
    return this.entries
      .toReversed()
      .flatMap(({ tick, entity }) =>
        entity === undefined ? [] : [[entity, Math.max(tick - this.state.tick, 0)] as const],
      );
  }

  /** Puts these fuses in place of those that burn now. A timed charge that they do not know starts afresh. */
  relight(fuses: readonly Fuse[]): void {
    const { entities } = this.state.scene;
    const known = new Set(fuses.map(([entity]) => entity));
    this.entries = this.entries.filter(({ entity }) => entity === undefined);
    this.arm(undefined);
    this.entries = this.entries.filter(({ entity }) => !known.has(entity!));
    this.light(fuses.filter(([entity]) => ['charge', 'trigger'].includes(entities[entity].kind)));
  }

  /** Fires the triggers that hold the point. */
  visit(point: Vec3, tick: number): void {
    const near = this.triggerTree.overlapping(boundsAround(point, 0)).map((row) => this.triggers[row]);
    for (const index of near.sort((a, b) => a - b)) {
      const trigger = this.state.scene.entities[index];
      if (this.state.spent.has(index) || !triggerHolds(trigger, point)) continue;
      this.state.spend(index);
      this.light([[index, tick - this.state.tick]]);
    }
  }

  private light(fuses: readonly Fuse[]): void {
    const { scene, tick } = this.state;
    this.add(
      fuses.map(([entity, ticks]) => ({ tick: tick + ticks, action: actionOf(scene.entities[entity]), entity })),
    );
  }
}

export function actionOf({ kind, fields, pose, scale }: SceneEntity): FullAction {
  if (kind === 'trigger') return { type: 'signal', signal: String(fields.signal) };
  const radius = Number(fields.radius) * Math.max(...scale.map(Math.abs));
  return { type: 'blast', center: pose.position, radius, damage: fields.damage as number | undefined };
}

export function triggerHolds({ pose, scale, fields }: SceneEntity, point: Vec3): boolean {
  const [x, y, z] = unapplyPose(pose, point);
  const local: Vec3 = [x / scale[0], y / scale[1], z / scale[2]];
  return overlaps(baseCentredBounds(fields.size as Vec3), { min: local, max: local });
}

/** A box around it, however it is turned. */
function triggerReach({ pose, scale, fields }: SceneEntity): Bounds {
  const [x, y, z] = fields.size as Vec3;
  return boundsAround(pose.position, length([x * scale[0], y * scale[1], z * scale[2]]));
}
