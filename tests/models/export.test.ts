import { expect, test } from 'vitest';
import { exportScene, loadLevel, loadScene } from '../../core/authoring.ts';
import { readGltf, validatorFindings } from '../core/export/gltf.ts';
import { levelOf } from '../core/level/levels.ts';
import { EXPECTED, sharedModels } from './shared-models.ts';

test.each(Object.keys(EXPECTED))('%s exports as a valid GLB with all its triangles, and loads back', async (source) => {
  const { scene } = await loadLevel(levelOf([{ id: 'm', kind: 'model', source }]), { files: sharedModels });
  const bytes = await exportScene(scene);
  expect(await validatorFindings(bytes)).toEqual([]);
  const primitives = (await readGltf(bytes)).listMeshes()[0].listPrimitives();
  expect(primitives.reduce((sum, each) => sum + each.getIndices()!.getCount() / 3, 0)).toBe(scene.assets[0].triangles);
  expect(Buffer.compare(await exportScene(await loadScene(bytes)), bytes)).toBe(0);
});
