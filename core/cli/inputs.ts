import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { loadLevel } from '../bake/load-level.ts';
import { loadScene } from '../export/load-scene.ts';
import { InputError } from '../input-error.ts';
import { checkTextSize } from '../level/json-text.ts';
import { parseLevel } from '../level/level-file.ts';
import type { Problem } from '../level/level.ts';
import { describeProblem, isError } from '../level/problems.ts';
import { checkScriptObjects, parseScript } from '../level/script-file.ts';
import { extensionOf, MODEL_EXTENSIONS } from '../models/extensions.ts';
import type { Script } from '../runtime/actions.ts';
import type { BakedScene } from '../structure/scene.ts';
import { diskFiles, reading } from './disk-files.ts';
import { printable, type Terminal } from './terminal.ts';

/** More than this would scroll the first, which is often the cause of the rest, out of sight. */
const MOST_SHOWN = 100;

export interface Input {
  readonly scene: BakedScene;
  readonly problems: readonly Problem[];
  /** Every file that was read. */
  readonly paths: readonly string[];
  /** For a GLB, the time to load it. */
  readonly bakeMs: number;
}

async function readText(path: string): Promise<Uint8Array> {
  checkTextSize((await reading(path, stat(path))).size, path);
  return reading(path, readFile(path));
}

/** Bakes a level, or loads an exported scene. */
export async function readInput(path: string, checks: boolean): Promise<Input> {
  const extension = extensionOf(path);
  if (extension !== 'glb' && MODEL_EXTENSIONS.some((known) => known === extension)) {
    throw new InputError(`${path}: is a model, not a level. Place it in a level as an object of kind "model".`);
  }
  const start = performance.now();
  if (extension === 'glb') {
    const scene = await loadScene(await reading(path, readFile(path)), path);
    return { scene, problems: [], paths: [path], bakeMs: performance.now() - start };
  }
  const folder = dirname(path);
  const { scene, problems, inputs } = await loadLevel(parseLevel(await readText(path), path), {
    files: diskFiles(folder),
    checks,
  });
  const paths = [path, ...inputs.map((input) => resolve(folder, input))];
  return { scene, problems, paths, bakeMs: performance.now() - start };
}

/** Errors first. */
export function showProblems(problems: readonly Problem[], path: string, terminal: Terminal): void {
  const sorted = problems.toSorted((a, b) => +isError(b) - +isError(a));
  const lines = sorted.slice(0, MOST_SHOWN).map((problem) => `${problem.severity}: ${describeProblem(problem, path)}`);
  if (sorted.length > MOST_SHOWN)
    lines.push(`... and ${sorted.length - MOST_SHOWN} more. "spall check --json" lists all.`);
  terminal.err(printable(lines));
}

/** A level with an error is refused, as what is left of it is not what its author meant. */
export async function readSoundInput(path: string, terminal: Terminal): Promise<Input> {
  const input = await readInput(path, false);
  showProblems(input.problems, path, terminal);
  if (input.problems.some(isError)) throw new InputError(`${path}: cannot be used until the errors above are fixed.`);
  return input;
}

export async function readScript(path: string, scene: BakedScene, terminal: Terminal): Promise<Script> {
  const warnings: Problem[] = [];
  const script = parseScript(await readText(path), path, (warning) => warnings.push(warning));
  showProblems(warnings, path, terminal);
  checkScriptObjects(script, scene, path);
  return script;
}
