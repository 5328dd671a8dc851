import type { BakedScene, Frame, SceneObject } from 'spall';
import type { Session } from './session.ts';

/** How much of the level stands, kept up from the world's events. */
export class Tally {
  readonly #scene: BakedScene;
  readonly #counts = new Map<string, { parts: number; standing: number }>();
  #parts = 0;
  #standing = 0;

  constructor(scene: BakedScene) {
    this.#scene = scene;
  }

  get share(): number {
    return this.#parts > 0 ? this.#standing / this.#parts : 1;
  }

  isDamaged({ id }: SceneObject): boolean {
    const count = this.#counts.get(id);
    return count !== undefined && count.standing < count.parts;
  }

  follow({ reset, events }: Frame, world: Session['world']): void {
    if (reset) return this.#recount(world);
    for (const event of events) {
      if (event.type === 'signal') continue;
      const count = this.#counts.get(event.object);
      if (!count) continue;
      const standing = Math.round(event.standing * count.parts);
      this.#standing += standing - count.standing;
      count.standing = standing;
    }
  }

  #recount(world: Session['world']): void {
    this.#parts = this.#standing = 0;
    for (const { id } of this.#scene.objects) {
      const { parts, standing } = world.report(id);
      this.#counts.set(id, { parts, standing });
      this.#parts += parts;
      this.#standing += standing;
    }
  }
}
