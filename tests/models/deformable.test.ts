import { expect, test } from 'vitest';
import { loadLevel } from '../../core/authoring.ts';
import { createWorld } from '../../core/index.ts';
import { importModel } from '../../core/models/import-model.ts';
import { dentMeshes } from '../../core/techniques/deformable/skinning.ts';
import { levelOf } from '../core/level/levels.ts';
import { widestTear, worstStretch } from '../core/techniques/deformable/metal.ts';
import { EXPECTED, sharedModels } from './shared-models.ts';

const PROPS = Object.keys(EXPECTED).filter((path) => path.startsWith('props/'));

test.each([...PROPS, 'buildings/castle/building_castle_red.gltf'])('%s dents without tearing', async (source) => {
  const object = { id: 'm', kind: 'model', source, technique: 'deformable', fixed: true };
  const { scene, problems } = await loadLevel(levelOf([object]), { files: sharedModels });
  const asset: any = scene.assets[0];
  expect(problems.filter(({ code }) => code !== 'model-note')).toEqual([]);
  expect(asset.triangles).toBe(EXPECTED[source].triangles);
  expect(asset.partModel.materials).toEqual((await importModel(source, sharedModels)).model.materials);

  const world = await createWorld(scene);
  const height = scene.objects[0].bounds.max[1];
  for (const [x, y, z] of [
    [9, 0, 0],
    [-9, 0, 1],
    [0, 0, 9],
    [1, 0, -9],
    [0, 9, 0],
  ]) {
    world.shoot({ from: [x, y + height / 2, z], toward: [0, height / 2, 0], impulse: 30 });
  }
  world.blast({ center: [height, height, height], radius: 2 * height });
  const offsets = world.advance(1).records[0].entry!;
  expect(world.report('m').dent).toBeGreaterThan(0.005);
  expect(worstStretch(asset.data, offsets)).toBeLessThanOrEqual(0.01 + 1e-12);
  expect(widestTear(asset.partModel.meshes, dentMeshes(asset, offsets))).toBe(0);
});
