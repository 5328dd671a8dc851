import { evenScene } from '../structure/even-scene.ts';
import type { BakedScene, Labels } from '../structure/scene.ts';
import { overloadedBonds } from '../structure/stress/full-solve.ts';
import { GltfFile } from './gltf-file.ts';
import { GltfMeshes } from './gltf-meshes.ts';
import { intactSurfaces } from './part-surfaces.ts';
import { addSceneData } from './scene-data.ts';

/** For a node's extras, which other engines import as metadata. */
export function labelsOf({ kind, name, parent, tags, properties }: Labels): Record<string, unknown> {
  return { kind, name, parent, tags, properties };
}

/** A node for each object, named by its id. Equal objects share a mesh. */
function addIntactLevel(file: GltfFile, scene: BakedScene): void {
  const writer = new GltfMeshes(file);
  for (const object of scene.objects) {
    const mesh = writer.shared(`${object.asset}`, object.id, () => intactSurfaces(scene.assets[object.asset]));
    file.node(object.id, file.root, object.pose).setMesh(mesh).setExtras(labelsOf(object));
  }
  for (const entity of scene.entities) file.node(entity.id, file.root, entity.pose).setExtras(labelsOf(entity));
}

/** One GLB that shows the intact level in any viewer, and that `loadScene` reads back whole. Equal scenes give equal bytes. */
export async function exportScene(scene: BakedScene): Promise<Uint8Array> {
  const file = new GltfFile('Level');
  addIntactLevel(file, scene);
  addSceneData(file, { ...evenScene(scene), overloaded: overloadedBonds(scene) });
  return file.write();
}
