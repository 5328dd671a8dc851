import { InputError } from '../input-error.ts';
import { extensionOf, MODEL_EXTENSIONS } from './extensions.ts';
import type { FileSource } from './file-source.ts';
import { ModelFiles } from './model-files.ts';
import type { ImportChoices, ImportNote } from './import-choices.ts';
import type { ReadModel } from './model-builder.ts';
import { cutOff, damaged } from './refusals.ts';
import { findSource } from './source-file.ts';

export interface ImportedModel extends ReadModel {
  readonly warnings: string[];
  readonly notes: ImportNote[];
  /** Every file that was read, the model first, spelt as on the disk. */
  readonly needs: string[];
}

type Reader = (bytes: Uint8Array, files: ModelFiles) => ReadModel | Promise<ReadModel>;

type Extension = (typeof MODEL_EXTENSIONS)[number];

const NO_MODEL = 'is not a model file. Use a glTF, GLB, OBJ, FBX or STL file.';

const READERS: Record<Extension, () => Promise<Reader>> = {
  gltf: async () => (await import('./gltf/read-gltf.ts')).readGltf,
  glb: () => READERS.gltf(),
  obj: async () => (await import('./obj/read-obj.ts')).readObj,
  fbx: async () => (await import('./fbx/read-fbx.ts')).readFbx,
  stl: async () => (await import('./stl/read-stl.ts')).readStl,
};

/** Reads a glTF, GLB, OBJ, FBX or STL file with its materials and textures. FBX comes out in metres, with Y up. */
export async function importModel(
  source: string,
  fileSource: FileSource,
  choices: ImportChoices = {},
): Promise<ImportedModel> {
  const { path } = await findSource(source, fileSource, MODEL_EXTENSIONS, NO_MODEL);
  const read = await READERS[extensionOf(source) as Extension]();
  const files = new ModelFiles(path, fileSource, choices);
  try {
    const bytes = await files.readModel();
    if (bytes.length === 0) throw cutOff('it is empty');
    const { model, origin } = await read(bytes, files);
    const { warnings, notes, needs } = files;
    if (model.meshes.every((mesh) => mesh.guide)) {
      const causes = notes.map(({ message }) => ` Also, ${message.slice(path.length + 2)}`);
      throw new InputError(`it has no triangles. Export it with its meshes included.${causes.slice(0, 3).join('')}`);
    }
    return { model, origin, warnings, notes, needs };
  } catch (cause) {
    // Readers check what goes wrong in practice. Whatever else they trip over is also the file's doing.
    const fault = cause instanceof InputError ? cause : damaged(cause instanceof Error ? cause.message : String(cause));
    throw new InputError(`${path}: ${fault.message}`, { cause });
  }
}
