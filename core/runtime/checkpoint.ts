import { bytesToHex } from '@noble/hashes/utils';
import { InputError } from '../input-error.ts';
import { noCheckpoints } from '../physics/shared-physics.ts';
import type { Agenda } from './agenda.ts';
import { sceneFingerprint } from './damage-record.ts';
import { restoreEntries, restoreStructure, takeRecord } from './recording.ts';
import type { Simulation } from './simulation.ts';

export interface Checkpoint {
  readonly tick: number;
  /** Spall's own. It survives `structuredClone`. */
  readonly state: unknown;
}

function gather(simulation: Simulation, agenda: Agenda) {
  return {
    scene: bytesToHex(sceneFingerprint(simulation.structure.scene)),
    record: takeRecord(simulation, agenda),
    agenda: agenda.entries,
    bodies: simulation.bodies.save(),
    loose: simulation.loose.save(),
    stress: simulation.stress.checkpoint(),
    behaviours: simulation.behaviours.map((behaviour) => behaviour.checkpoint?.()),
  };
}

/** @internal */
export function takeCheckpoint(simulation: Simulation, agenda: Agenda): Checkpoint {
  return { tick: simulation.tick, state: structuredClone(gather(simulation, agenda)) };
}

/** @internal */
export function resumeCheckpoint(simulation: Simulation, agenda: Agenda, { tick, state }: Checkpoint): void {
  const { structure } = simulation;
  const saved = structuredClone(state) as ReturnType<typeof gather>;
  if (saved.scene !== bytesToHex(sceneFingerprint(structure.scene)))
    throw new InputError('checkpoint: it belongs to another level.');
  if (simulation.bodies.shared) throw noCheckpoints();
  simulation.tick = tick;
  restoreStructure(structure, saved.record);
  // Techniques may reshape colliders as they restore; the bodies are loaded again afterwards, to be exactly as they were.
  simulation.bodies.load(structuredClone(saved.bodies));
  restoreEntries(simulation, saved.record);
  simulation.behaviours.forEach((behaviour, index) => behaviour.resume?.(saved.behaviours[index]));
  simulation.bodies.load(saved.bodies);
  simulation.loose.load(saved.loose);
  simulation.stress.resume(saved.stress);
  simulation.outbox.take();
  agenda.entries = saved.agenda;
  agenda.spent = new Set(saved.record.spent);
}
