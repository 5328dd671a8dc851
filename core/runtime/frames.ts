import { POSITION, writePoseRow } from '../physics/body.ts';
import type { DirtySet } from '../structure/dirty-set.ts';
import { STANDING } from '../structure/holders.ts';
import type { Frame } from './frame.ts';
import type { Simulation } from './simulation.ts';

/** Gathers what has changed in a simulation into frames. */
export class Frames {
  private readonly simulation: Simulation;
  private readonly changes: DirtySet;
  /** The first frame resets too, so that a view can be used again for another run. */
  private resetting = true;

  constructor(simulation: Simulation) {
    this.simulation = simulation;
    this.changes = simulation.structure.watch();
  }

  /** Has the next frame tell the whole state. */
  reset(): void {
    this.resetting = true;
  }

  /** `blend` is how far into the last step the poses lie. `restored` are objects whose entry was set from outside. */
  take(blend: number, restored: readonly number[] = []): Frame {
    const { simulation, resetting: reset } = this;
    const { structure, bodies, loose, tick, timeStep } = simulation;
    const { holders, damage } = structure;
    const changedObjects = simulation.behaviours
      .flatMap((behaviour) => behaviour.takeChanged?.() ?? [])
      .concat(restored);
    let parts = this.changes.take();
    if (reset) {
      parts = [...holders.keys()].filter((part) => holders[part] !== STANDING || damage[part] !== 0);
      loose.rubble.resend();
      this.resetting = false;
    }
    for (const part of parts) if (holders[part] >= 0) bodies.moved.add(holders[part]);

    const poses: number[] = [];
    for (const id of bodies.moved) {
      const body = bodies.islands.all[id]?.body;
      if (body) writePoseRow(poses, id, body, body.awake ? blend : 1);
      if (!body?.awake) bodies.moved.delete(id);
    }
    const balls = bodies.balls.all.flatMap(({ body: { before, state }, radius }) => [
      ...[0, 1, 2].map((axis) => before[POSITION + axis] * (1 - blend) + state[POSITION + axis] * blend),
      radius,
    ]);
    const records = (reset ? [...structure.scene.objects.keys()] : changedObjects)
      .map((object) => ({ object, entry: simulation.behaviourOf(object).record?.(object)?.slice() }))
      .filter(({ entry }) => entry || !reset);
    return {
      tick,
      seconds: Math.max(tick - 1 + blend, 0) * timeStep,
      reset,
      parts: new Uint32Array(parts),
      holders: new Int32Array(parts.map((part) => holders[part])),
      wear: new Float32Array(parts.map((part) => (damage[part] > 0 ? damage[part] / structure.strengthOf(part) : 0))),
      islandPoses: new Float64Array(poses),
      ...loose.rubble.takeChanges(blend),
      balls: new Float64Array(balls),
      records,
      ...simulation.outbox.take(),
    };
  }
}
