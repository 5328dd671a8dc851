import type { BakedScene } from '../structure/scene.ts';
import type { Script } from './actions.ts';
import type { WorldEvent } from './frame.ts';
import { reportMass, type MassReport, type ObjectReport } from './state/report.ts';
import { createWorld, type WorldOptions } from './world.ts';

export interface PlayReport {
  readonly hash: string;
  readonly ticks: number;
  readonly peakRubble: number;
  readonly stepMs: { readonly mean: number; readonly p99: number; readonly max: number };
  readonly mass: MassReport;
  readonly objects: Readonly<Record<string, ObjectReport>>;
  readonly events: readonly WorldEvent[];
}

/** Runs a script from start to end, with no view. */
export async function playScript(scene: BakedScene, script: Script, options?: WorldOptions): Promise<PlayReport> {
  const world = await createWorld(scene, options);
  try {
    world.schedule(script);
    const times = new Float64Array(Math.round(script.seconds * scene.settings.tickRate));
    for (let tick = 0; tick < times.length; tick++) {
      const start = performance.now();
      world.step();
      times[tick] = performance.now() - start;
    }
    times.sort();
    const mean = times.reduce((sum, time) => sum + time, 0) / Math.max(times.length, 1);
    return {
      hash: world.hash(),
      ticks: world.tick,
      peakRubble: world.stats.peakRubble,
      stepMs: { mean, p99: times[Math.floor(0.99 * times.length)] ?? 0, max: times.at(-1) ?? 0 },
      mass: reportMass(world.structure),
      objects: Object.fromEntries(scene.objects.map(({ id }) => [id, world.report(id)])),
      events: world.advance(0).events,
    };
  } finally {
    world.dispose();
  }
}
