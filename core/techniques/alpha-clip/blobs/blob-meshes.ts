import type { Model, ModelMesh } from '../../../models/model.ts';

/** The meshes to draw: all but those named `blob*`, unless that would leave none. */
export function buildingMeshes({ meshes }: Model): readonly ModelMesh[] {
  const shown = meshes.filter((mesh) => !/^blob/i.test(mesh.path.at(-1) ?? ''));
  return shown.length > 0 ? shown : meshes;
}
