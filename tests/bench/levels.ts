import { readFileSync, writeFileSync } from 'node:fs';
import { exportScene, loadScene, parseLevel, parseScript, type FileSource } from '../../core/authoring.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { Random } from '../../core/geometry/random.ts';
import { sceneOf } from '../core/runtime/scenes.ts';

export const TICK = 1 / 120;

export const caseLevel = (name: string) => parseLevel(readFileSync(`tests/cases/${name}.spall`), name);
export const caseScript = (name: string) => parseScript(readFileSync(`tests/cases/${name}.json`), name);

/** The cases name their models as `../models`, from here. */
export const caseFiles: FileSource = diskFiles('../shared/cases');
export const caseScene = (name: string) => sceneOf(caseLevel(name), { files: caseFiles });

export const exportPath = (name: string) => `test-results/bench/${name}.glb`;
export const loadExport = (name: string) => loadScene(readFileSync(exportPath(name)));

export async function saveExport(name: string, level): Promise<void> {
  writeFileSync(exportPath(name), await exportScene(await sceneOf(level)));
}

/** Each copy has cracks of its own, so that copies share no bake. */
export function copiesOf(name: string, count: number, step: readonly number[]) {
  return Array.from({ length: count }, (_, copy) =>
    caseLevel(name).objects.map((object) => ({
      ...object,
      id: `${object.id}-${copy}`,
      variant: copy,
      position: step.map((along, axis) => (object.position?.[axis] ?? 0) + copy * along),
    })),
  ).flat();
}

/** 18 halls: 100,224 parts. */
export const manyHalls = () => sceneOf(copiesOf('hall', 18, [12, 0, 0]));

/** Bursts of 20 shots at each of the hall's pillars in turn, close enough together to bring some down. */
export function hallShots(count: number, seed = 1) {
  const random = new Random(seed);
  const pillars = caseLevel('hall').objects;
  return Array.from({ length: count }, (_, shot) => {
    const [x, , z] = pillars[Math.floor(shot / 20) % pillars.length].position as number[];
    const [across, up] = [x + random.between(-0.26, 0.26), random.between(1.35, 1.8)];
    return { from: [across, up, z + 2] as const, toward: [across, up, z] as const };
  });
}
