import { baseCentredBounds, overlaps } from '../geometry/bounds.ts';
import { unapplyPose } from '../geometry/pose.ts';
import type { Vec3 } from '../geometry/vector.ts';
import type { BakedScene, SceneEntity } from '../structure/scene.ts';
import type { FullAction } from './actions.ts';

export interface Entry {
  readonly tick: number;
  readonly action: FullAction;
  /** The index of the entity, where it is a charge that goes off. */
  readonly charge?: number;
}

interface ChargeFields {
  readonly radius: number;
  readonly delay: number;
  readonly damage?: number;
  readonly signal?: string;
}

/** What is due and when: a caller's actions, a script's, and the level's charges and triggers. */
export class Agenda {
  /** Latest first, so that the next is taken off the end. */
  entries: Entry[] = [];
  /** Charges that have gone off and triggers that have fired, by entity index. Each works once. */
  spent = new Set<number>();
  readonly triggers: readonly number[];
  private readonly scene: BakedScene;

  constructor(scene: BakedScene) {
    this.scene = scene;
    this.triggers = scene.entities.flatMap(({ kind }, index) => (kind === 'trigger' ? [index] : []));
    this.arm(undefined, 0);
  }

  /** Entries of one tick run in the order in which they were added. */
  add(entries: readonly Entry[]): void {
    this.entries = [...entries.toReversed(), ...this.entries].sort((a, b) => b.tick - a.tick);
  }

  takeDue(tick: number): FullAction | undefined {
    const { entries } = this;
    while (entries.length > 0 && entries[entries.length - 1].tick <= tick) {
      const { action, charge } = entries.pop()!;
      if (charge === undefined) return action;
      if (this.spent.has(charge)) continue;
      this.spent.add(charge);
      return action;
    }
    return undefined;
  }

  /** Starts the delay of the charges that wait for this signal, or for none. */
  arm(signal: string | undefined, tick: number): void {
    const { entities, settings } = this.scene;
    const armed = entities.flatMap(({ kind, fields, pose, scale }, charge): Entry[] => {
      const { radius, delay, damage, signal: awaited } = fields as unknown as ChargeFields;
      if (kind !== 'charge' || (awaited || undefined) !== signal) return [];
      const action = {
        type: 'blast',
        center: pose.position,
        radius: radius * Math.max(...scale.map(Math.abs)),
        damage,
      } as const;
      return [{ tick: tick + Math.round(delay * settings.tickRate), action, charge }];
    });
    this.add(armed);
  }

  /** Fires the triggers that hold the point. */
  visit(point: Vec3, tick: number): void {
    for (const index of this.triggers) {
      const trigger = this.scene.entities[index];
      if (this.spent.has(index) || !triggerHolds(trigger, point)) continue;
      this.spent.add(index);
      this.add([{ tick, action: { type: 'signal', signal: String(trigger.fields.signal) } }]);
    }
  }
}

export function triggerHolds({ pose, scale, fields }: SceneEntity, point: Vec3): boolean {
  const [x, y, z] = unapplyPose(pose, point);
  const local: Vec3 = [x / scale[0], y / scale[1], z / scale[2]];
  return overlaps(baseCentredBounds(fields.size as Vec3), { min: local, max: local });
}
