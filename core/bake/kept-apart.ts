import type { ResolvedLevel } from '../level/level.ts';
import { jointEntities, jointObjects } from '../structure/joint-entities.ts';
import type { BakedScene } from '../structure/scene.ts';

/** What props and hinges keep from being bonded. Objects are given by their index in the scene. */
export class KeptApart {
  readonly #props: (string | undefined)[];
  /** For each object, the other end of each hinge that turns it. */
  readonly #hingedOn: ReadonlySet<number>[][];
  readonly #hingedOnGround = new Set<number>();

  constructor(scene: BakedScene, level: ResolvedLevel) {
    const props = new Map(level.objects.map(({ id, prop }) => [id, prop]));
    this.#props = scene.objects.map(({ id, prop }) => (prop ? props.get(id) : undefined));
    this.#hingedOn = scene.objects.map(() => []);
    for (const hinge of jointEntities(scene).filter(({ kind }) => kind === 'hinge')) {
      const { a, b } = jointObjects(scene, hinge);
      const holder = new Set(b);
      for (const object of a) {
        if (hinge.fields.b === undefined) this.#hingedOnGround.add(object);
        else this.#hingedOn[object].push(holder);
      }
    }
  }

  isProp(object: number): boolean {
    return this.#props[object] !== undefined;
  }

  /** One is in a prop that the other is not in. Not even a placed weld joins them. */
  areStrangers(a: number, b: number): boolean {
    return this.#props[a] !== this.#props[b];
  }

  areHinged(a: number, b: number): boolean {
    return this.#hingedOn[a].some((end) => end.has(b)) || this.#hingedOn[b].some((end) => end.has(a));
  }

  isOffGround(object: number): boolean {
    return this.isProp(object) || this.#hingedOnGround.has(object);
  }
}
