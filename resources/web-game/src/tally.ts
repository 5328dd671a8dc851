import type { BakedScene, Frame, SceneObject, World } from 'spall';

type Counts = Map<string, { parts: number; standing: number }>;

export function countParts(scene: BakedScene, world: Pick<World, 'report'>): Counts {
  return new Map(
    scene.objects.map(({ id }) => {
      const { parts, standing } = world.report(id);
      return [id, { parts, standing }];
    }),
  );
}

/** How much of the level stands, kept up from the world's events. */
export class Tally {
  #counts: Counts = new Map();
  #parts = 0;
  #standing = 0;

  get share(): number {
    return this.#parts > 0 ? this.#standing / this.#parts : 1;
  }

  isDamaged({ id }: SceneObject): boolean {
    const count = this.#counts.get(id);
    return count !== undefined && count.standing < count.parts;
  }

  follow({ events }: Frame): void {
    for (const event of events) {
      if (event.type === 'signal') continue;
      const count = this.#counts.get(event.object);
      if (!count) continue;
      const standing = Math.round(event.standing * count.parts);
      this.#standing += standing - count.standing;
      count.standing = standing;
    }
  }

  restart(counts: Counts): void {
    this.#counts = counts;
    this.#parts = this.#standing = 0;
    for (const { parts, standing } of counts.values()) {
      this.#parts += parts;
      this.#standing += standing;
    }
  }
}
