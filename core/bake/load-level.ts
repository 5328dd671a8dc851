import { expandInstances } from '../level/instances.ts';
import type { Level, LevelObject, Problem } from '../level/level.ts';
import { resolveLevel } from '../level/resolve-level.ts';
import type { BakedScene } from '../structure/scene.ts';
import { bakeLevel, type BakeOptions } from './bake-level.ts';
import { checkScene } from './checks/list.ts';

export interface LoadOptions extends BakeOptions {
  /** False skips the search for what floats, overlaps or is overloaded. It finds only warnings, and may play parts of the level. */
  readonly checks?: boolean;
}

export interface LoadedLevel {
  readonly scene: BakedScene;
  readonly problems: Problem[];
  /** With its instances expanded. */
  readonly level: Level;
  /** The objects of that level which its instances placed. */
  readonly members: LevelObject[];
  /** Every prefab, model, buffer and image file that was read. */
  readonly inputs: string[];
}

/** The whole way from a level as its file has it to its baked scene. */
export async function loadLevel(source: Level, options: LoadOptions): Promise<LoadedLevel> {
  const { level, problems, prefabFiles } = await expandInstances(source, options.files);
  const { scene, problems: ofBake, modelFiles } = await bakeLevel(resolveLevel(level), options);
  const ofScene = options.checks === false ? [] : await checkScene(scene, options);
  const own = new Set(source.objects);
  const members = level.objects.filter((object) => !own.has(object));
  return { scene, problems: problems.concat(ofBake, ofScene), level, members, inputs: prefabFiles.concat(modelFiles) };
}
