import { countOf } from '../export/target.ts';
import type { Script } from '../runtime/actions.ts';
import { playScript } from '../runtime/play-script.ts';
import { readScript, readSoundInput } from './inputs.ts';
import { figure, printable, table, triple, type Terminal } from './terminal.ts';

/** Long enough for what cannot stand to fall. */
const NO_SCRIPT: Script = { seconds: 5, actions: [] };

export async function play(
  path: string,
  options: { script?: string; json?: boolean },
  terminal: Terminal,
): Promise<void> {
  const { scene } = await readSoundInput(path, terminal);
  const report = await playScript(
    scene,
    options.script === undefined ? NO_SCRIPT : await readScript(options.script, scene, terminal),
  );
  if (options.json) return terminal.out(`${JSON.stringify(report)}\n`);

  const { hash, ticks, peakRubble, stepMs, mass, objects, events } = report;
  const rows = Object.entries(objects).map(([id, { parts, standing, dent, center }]) => [
    id,
    figure(parts),
    figure(standing),
    figure(1000 * dent, 1),
    center ? triple(center, ', ') : '-',
  ]);
  const count = (type: string): string => countOf(events.filter((event) => event.type === type).length, type);
  terminal.out(
    printable([
      ...table(['Object', 'Parts', 'Standing', 'Dent mm', 'Centre m'], rows),
      '',
      `${countOf(ticks, 'tick')}: ${count('break')}, ${count('collapse')}, and at most ${countOf(peakRubble, 'piece')} of rubble.`,
      `Mass: ${figure(mass.standing)} kg standing, ${figure(mass.wreckage)} kg of wreckage and ${figure(mass.heaps)} kg in heaps.`,
      `Step: mean ${figure(stepMs.mean, 2)} ms, p99 ${figure(stepMs.p99, 2)} ms, max ${figure(stepMs.max, 2)} ms.`,
      `Hash: ${hash}`,
    ]),
  );
}
