import { bytesToHex } from '@noble/hashes/utils';
import { InputError } from '../input-error.ts';
import { noCheckpoints } from '../physics/shared-physics.ts';
import { sceneFingerprint } from './saves/signatures.ts';
import type { Simulation } from './simulation.ts';
import { restoreHeaps, restoreStructure, takeRecord } from './state/record.ts';

export interface Checkpoint {
  readonly tick: number;
  /** Spall's own. It survives `structuredClone`. */
  readonly state: unknown;
}

function gather({ state, rules, bodies, frames }: Simulation) {
  const { tick, islands, islandCount, free, bars, balls, entries, spent } = state;
  return {
    scene: bytesToHex(sceneFingerprint(state.scene)),
    record: takeRecord(state),
    state: { tick, islands, islandCount, free, bars, balls, entries, spent },
    rules: rules.save(),
    bodies: bodies.save(),
    rubble: frames.rubble.save(),
    marks: frames.marks.save(),
  };
}

/** @internal One copy of it all keeps the references between the layers. */
export function takeCheckpoint(simulation: Simulation): Checkpoint {
  return { tick: simulation.state.tick, state: structuredClone(gather(simulation)) };
}

/** @internal */
export function resumeCheckpoint({ state, rules, bodies, frames }: Simulation, checkpoint: Checkpoint): void {
  const saved = structuredClone(checkpoint.state) as ReturnType<typeof gather>;
  if (saved.scene !== bytesToHex(sceneFingerprint(state.scene)))
    throw new InputError('checkpoint: it belongs to another level.');
  if (bodies.shared) throw noCheckpoints();
  restoreStructure(state.structure, saved.record);
  restoreHeaps(state, saved.record);
  Object.assign(state, saved.state);
  state.calmTicks = 0;
  state.frozen.clear();
  for (const island of state.islands) if (island?.body.frozen) state.frozen.add(island);
  rules.load(saved.rules);
  bodies.load(saved.bodies);
  frames.rubble.load(saved.rubble);
  frames.marks.load(saved.marks);
  frames.restart();
}
