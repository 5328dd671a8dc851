import { basename } from 'pathe';
import {
  COMPANION_EXTENSIONS,
  extensionOf,
  InputError,
  MODEL_EXTENSIONS,
  TEXTURE_EXTENSIONS,
} from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import type { FileChoice } from '../host/host.ts';

/** Files that the user has just picked or dropped. They can be read, but they are let go again unless `keep` is called. */
export interface Chosen {
  /** Never empty. */
  readonly paths: readonly string[];
  /** Call it once the files have been checked and the user has agreed to what they were chosen for. */
  keep(): Promise<void>;
}

export type Wanted = Pick<FileChoice, 'extensions'> & {
  /** Such as "a level". */
  readonly noun: string;
};

export const LEVEL_FILES = { noun: 'a level', description: 'Spall levels', extensions: ['spall'] } as const;
export const PREFAB_FILES = { noun: 'a prefab', description: 'Spall prefabs', extensions: ['spall'] } as const;
export const MODEL_FILES = { noun: 'a model', description: 'Models', extensions: MODEL_EXTENSIONS } as const;
export const HEIGHT_MAP_FILES = { noun: 'a height map', description: 'Height maps', extensions: ['png'] } as const;
export const IMAGE_FILES = { noun: 'a PNG or a JPEG', description: 'Images', extensions: TEXTURE_EXTENSIONS } as const;
export const SCRIPT_FILES = { noun: 'a script', description: 'Spall scripts', extensions: ['json'] } as const;

/** What to say of a file that was given in the wrong place. */
const ADVICE: readonly (readonly [extensions: readonly string[], is: string, advice: string])[] = [
  [LEVEL_FILES.extensions, 'a level', 'Use File > Open, or Object > Place a prefab.'],
  [MODEL_EXTENSIONS, 'a model', 'Use File > Import model.'],
  [SCRIPT_FILES.extensions, 'a JSON file', 'A script is opened with Play > Play a script.'],
  [HEIGHT_MAP_FILES.extensions, 'an image', 'Use File > Import height map, or import the model that uses it.'],
  [
    Object.values(COMPANION_EXTENSIONS).flat(),
    'a file that a model uses',
    'Import the glTF, OBJ or FBX file that names it.',
  ],
  [['zip'], 'a zip archive', 'Unpack it first.'],
];

function wrongFile(paths: readonly string[], { noun, extensions }: Wanted): InputError {
  for (const [kind, is, advice] of ADVICE) {
    const path = paths.find((each) => kind.includes(extensionOf(each)));
    if (path) return new InputError(`${basename(path)}: is ${is}, not ${noun}. ${advice}`);
  }
  const endings = new Intl.ListFormat('en', { type: 'disjunction' }).format(extensions.map((each) => `.${each}`));
  return new InputError(`${basename(paths[0])}: is not ${noun}. Choose a file that ends in ${endings}.`);
}

/** Hands those of the host's `paths` that are wanted to `use`. Where none is, it says what they are instead. */
export async function withChosen<Result>(
  paths: readonly string[],
  wanted: Wanted,
  use: (chosen: Chosen) => Promise<Result>,
): Promise<Result | undefined> {
  if (paths.length === 0) return undefined;
  try {
    const fitting = paths.filter((path) => wanted.extensions.includes(extensionOf(path)));
    if (fitting.length === 0) throw wrongFile(paths, wanted);
    return await use({ paths: fitting, keep: async () => host.keepChosen?.(paths) });
  } finally {
    host.releaseChosen?.(paths);
  }
}

/** Undefined where the user cancels. */
export async function chooseFiles<Result>(
  choice: FileChoice & Wanted,
  use: (chosen: Chosen) => Promise<Result>,
): Promise<Result | undefined> {
  return withChosen(await host.chooseFiles(choice), choice, use);
}
