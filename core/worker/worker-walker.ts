import { add, subtract, type Vec3 } from '../geometry/vector.ts';
import type { Action } from '../runtime/actions.ts';
import type { Walker, WalkerInput } from '../runtime/followers/walker.ts';

type WalkerState = Pick<Walker, 'position' | 'eyes' | 'grounded' | 'push'>;

interface FarWalker {
  move(teleport: Vec3 | undefined, input: WalkerInput, seconds: number): Promise<WalkerState>;
  dispose(): Promise<void>;
}

/** A walker in a worker's world. Its members are as the last finished move left them. */
export class WorkerWalker {
  readonly #far: FarWalker;
  #state: WalkerState;
  /** It goes with the next move. */
  #teleport: Vec3 | undefined;

  /** @internal */
  constructor(state: WalkerState, far: FarWalker) {
    this.#state = state;
    this.#far = far;
  }

  /** Of the feet. Set it to teleport. */
  get position(): Vec3 {
    return this.#state.position;
  }

  set position(position: Vec3) {
    this.#state = { ...this.#state, position, eyes: add(position, subtract(this.eyes, this.position)) };
    this.#teleport = position;
  }

  get eyes(): Vec3 {
    return this.#state.eyes;
  }

  get grounded(): boolean {
    return this.#state.grounded;
  }

  get push(): Action | undefined {
    return this.#state.push;
  }

  async move(input: WalkerInput, seconds: number): Promise<void> {
    const teleport = this.#teleport;
    this.#teleport = undefined;
    const state = await this.#far.move(teleport, input, seconds);
    // A teleport since then is newer.
    if (!this.#teleport) this.#state = state;
  }

  dispose(): Promise<void> {
    return this.#far.dispose();
  }
}
