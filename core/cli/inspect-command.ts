import { inspectScene } from '../bake/inspect.ts';
import { countOf } from '../export/target.ts';
import { boundsSize } from '../geometry/bounds.ts';
import { reportBonds } from '../structure/stress/report-bonds.ts';
import { readSoundInput } from './inputs.ts';
import { figure, printable, table, triple, type Terminal } from './terminal.ts';

export async function inspect(
  path: string,
  options: { bonds?: boolean; json?: boolean },
  terminal: Terminal,
): Promise<void> {
  const { scene, bakeMs } = await readSoundInput(path, terminal);
  const objects = inspectScene(scene);
  const bonds = options.bonds ? reportBonds(scene) : undefined;
  if (options.json) return terminal.out(`${JSON.stringify({ bakeMs, objects, bonds })}\n`);

  const objectRows = Object.entries(objects).map(([id, { parts, volume, mass, triangles, bounds }]) => [
    id,
    figure(parts),
    figure(volume, 3),
    figure(mass, 1),
    figure(triangles),
    triple(boundsSize(bounds), ' × '),
  ]);
  const bondRows = bonds?.map(({ a, b, area, force, compression, tension, shear }) => [
    a,
    b,
    figure(area, 3),
    figure(force),
    ...[compression, tension, shear].map((stress) => figure(stress / 1000, 1)),
  ]);
  const bondHeads = ['From', 'To', 'Area m²', 'Force N', 'Compression kPa', 'Tension kPa', 'Shear kPa'];
  terminal.out(
    printable([
      ...table(['Object', 'Parts', 'Volume m³', 'Mass kg', 'Triangles', 'Size m'], objectRows),
      ...(bondRows ? ['', ...table(bondHeads, bondRows, 2)] : []),
      '',
      `${countOf(scene.objects.length, 'object')} with ${countOf(scene.partCount, 'part')}, ready in ${figure(bakeMs)} ms.`,
    ]),
  );
}
