import { lerp, triggerHolds, type Vec3 } from '../../core/authoring.ts';
import type { Script, Walker, WalkerInput } from '../../core/index.ts';
import type { RecordedWorld } from './recorded-world.ts';

/** A slow frame is walked in strides this long, so that it neither shortens a jump nor skips a thin trigger. */
const STRIDE_SECONDS = 1 / 60;
/** From the feet to the eyes, where the body is tested against triggers. */
const BODY_SHARES = [0.05, 0.5, 1];

/** A person in a recorded world. Their triggers become visits and their doors pushes, so a take replays without them. */
export class Player {
  readonly #run: RecordedWorld;
  #walker: Walker | undefined;

  constructor(run: RecordedWorld) {
    this.#run = run;
  }

  /** With no place, they leave the world. */
  standAt(feet: Vec3 | undefined): void {
    this.#walker?.dispose();
    this.#walker = feet && this.#run.world.createWalker(feet);
  }

  walk(input: WalkerInput, seconds: number): { eyes: Vec3; actions: Script['actions'] } {
    const walker = this.#walker!;
    const strides = Math.ceil(seconds / STRIDE_SECONDS);
    // By trigger.
    const visits = new Map<number, Vec3>();
    let push: Script['actions'] = [];
    for (let stride = 0; stride < strides; stride++) {
      walker.move(input, seconds / strides);
      if (this.#run.isWatching) continue;
      if (walker.push) push = [{ at: this.#run.seconds, ...walker.push }];
      for (const [trigger, point] of this.#triggersAround(walker)) visits.set(trigger, point);
    }
    if (visits.size === 0) return { eyes: walker.eyes, actions: push };
    // A paused world has yet to take the visits of this tick.
    const [at, due] = [
      this.#run.seconds,
      this.#run.due.flatMap((action) => (action.type === 'visit' ? [action.point] : [])),
    ];
    const { entities } = this.#run.scene;
    const fresh = [...visits].filter(([trigger]) => !due.some((point) => triggerHolds(entities[trigger], point)));
    return {
      eyes: walker.eyes,
      actions: [...push, ...fresh.map(([, point]) => ({ at, type: 'visit' as const, point }))],
    };
  }

  /** Those that the world has not yet fired, each with a point of the body that it holds. */
  #triggersAround({ position, eyes }: Walker): [trigger: number, point: Vec3][] {
    const { scene, world } = this.#run;
    const body = BODY_SHARES.map((share) => lerp(position, eyes, share));
    return scene.entities.flatMap((entity, index) => {
      const point =
        entity.kind === 'trigger' && !world.isSpent(index) && body.find((each) => triggerHolds(entity, each));
      return point ? [[index, point]] : [];
    });
  }
}
