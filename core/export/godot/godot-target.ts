import { strFromU8, strToU8 } from 'fflate';
import { lossReport } from '../losses.ts';
import { TakeFile } from '../take/take-file.ts';
import { recordTake } from '../take/take-target.ts';
import { countOf, durationOf, type ExportTarget } from '../target.ts';
import { CONSTANTS_FILE, constantsJson } from './constants.ts';
import { GODOT_LOSSES } from './godot-losses.ts';
import { levelData } from './level-data.ts';
import { ADDON_FILES, bakedLevelResource, DEMO_FILES, KEEP_FILE, levelScene, safeName } from './project-files.ts';
import { takeData } from './take-data.ts';

export const godotTarget: ExportTarget = {
  name: 'godot',
  title: 'Godot 4',
  description: 'A Godot project with a demo scene, and an add-on that breaks the level live in your own.',
  output: 'folder',
  script: 'optional',
  write: async (scene, { name: given, script, readResource, onProgress, signal }) => {
    const name = safeName(given);
    const files = new Map<string, Uint8Array>();
    const addGlb = (path: string, bytes: Uint8Array) => files.set(path, bytes).set(`${path}.import`, KEEP_FILE);
    const stage = (start: number, end: number) => ({
      signal,
      onProgress: (share: number) => onProgress?.(start + share * (end - start)),
    });

    for (const path of ADDON_FILES) files.set(path, await readResource(`godot/${path}`));
    files.set(CONSTANTS_FILE, strToU8(constantsJson()));
    for (const path of DEMO_FILES) {
      files.set(path, strToU8(strFromU8(await readResource(`godot/${path}`)).replaceAll('LEVEL_NAME', name)));
    }
    const { glb, data } = await levelData(scene, stage(0, script ? 0.2 : 1));
    const recording = script && (await recordTake(scene, script, stage(0.2, 1)));
    addGlb(`levels/${name}.glb`, glb);
    const film = recording && new TakeFile(scene, recording);
    if (film) addGlb(`levels/${name}.take.glb`, await film.write());
    files.set(`levels/${name}.tres`, bakedLevelResource({ ...data, take: film && takeData(film) }));
    files.set(`levels/${name}.tscn`, levelScene(name));
    return {
      files,
      report: [
        `${countOf(scene.objects.length, 'object')} with ${countOf(scene.partCount, 'part')}. ` +
          'Run project.godot in Godot 4.5 or later, or copy addons and levels into your own project.',
        ...(script ? [`play_take() plays the ${durationOf(script.seconds)} take; in the demo, press T.`] : []),
        ...lossReport(scene, 'In Godot', GODOT_LOSSES),
      ],
    };
  },
};
