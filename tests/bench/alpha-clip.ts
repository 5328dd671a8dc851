import assert from 'node:assert/strict';
import { Atlas, Initialize } from 'watlas';
import { bakeAsset } from '../../core/authoring.ts';
import { IDENTITY_MATRIX } from '../../core/geometry/affine.ts';
import { fitModel } from '../../core/models/fit-model.ts';
import { importModel } from '../../core/models/import-model.ts';
import { BUILT_IN_MATERIALS } from '../../core/structure/materials.ts';
import { markIds } from '../../core/techniques/alpha-clip/atlas/mark.ts';
import { buildingOf } from '../../core/techniques/alpha-clip/building.ts';
import { modelFields } from '../../core/techniques/alpha-clip/fields.ts';
import { caseFiles, caseLevel } from './levels.ts';
import { benchmark, interleave, timed, timedAsync } from './measure.ts';

/** Gives a new copy at each call, about which the bake remembers nothing. */
async function castles() {
  const { model } = await importModel(String(caseLevel('castle').objects[0].source), caseFiles);
  return () => fitModel(model, { height: 12, pivot: 'base', up: 'y' });
}

function markEveryTexel({ size, texels, balls }, blobs: Float64Array[]): Uint16Array {
  const ids = new Uint16Array(size * size);
  for (let i = 0; i < texels.length; i++) {
    const [x, y, z] = [balls[4 * i], balls[4 * i + 1], balls[4 * i + 2]];
    for (let blob = blobs.length - 1; blob >= 0; blob--) {
      const planes = blobs[blob];
      let at = 0;
      while (at < planes.length && planes[at] * x + planes[at + 1] * y + planes[at + 2] * z <= planes[at + 3]) at += 4;
      if (at === planes.length) ids[texels[i]] = blob + 1;
    }
  }
  return ids;
}

export const atlasMarking = benchmark(
  { name: 'atlas-marking', work: 'Mark a 512² atlas with 150 blobs', peer: 'every texel, every blob', faster: 50 },
  async () => {
    const building = buildingOf((await castles())());
    const { texels: map } = await building.layout(512);
    const blobs = building.automaticBlobs(150, 1);
    const planes = blobs.map((blob) => new Float64Array(blob.planes));
    const expected = markEveryTexel(map, planes);
    assert(new Set(expected).size > 140);
    const hasSameIds = (ids: Uint16Array) => assert(map.texels.every((texel) => ids[texel] === expected[texel]));
    return interleave(7, {
      spall: () => timed(() => markIds(map, blobs, 0), hasSameIds, 10),
      peer: () => timed(() => markEveryTexel(map, planes), hasSameIds),
    });
  },
);

export const castleBake = benchmark(
  { name: 'castle-bake', work: "The castle's whole bake", peer: 'its unwrap by watlas', atMost: 3 },
  async () => {
    const castle = await castles();
    const { meshes } = castle();
    const fields = modelFields.parse({ pieces: 150 });
    const order = {
      technique: 'alpha-clip',
      kind: 'model',
      fields,
      stretch: IDENTITY_MATRIX,
      seed: 1,
      attachments: [],
    };
    await Initialize();
    const unwrap = () => {
      const atlas = new Atlas();
      for (const { positions: vertexPositionData, indices: indexData } of meshes) {
        const counts = { vertexCount: vertexPositionData.length / 3, indexCount: indexData.length };
        atlas.addMesh({ vertexPositionData, vertexPositionStride: 12, indexData, ...counts });
      }
      atlas.generate({}, { resolution: 512 });
      return atlas;
    };
    return interleave(5, {
      async spall() {
        const request = { ...order, model: castle(), materials: BUILT_IN_MATERIALS };
        const [{ asset }, time] = await timedAsync(() => bakeAsset(request, async () => {}));
        assert.equal(asset.parts.count, 150);
        return time;
      },
      peer: () =>
        timed(unwrap, (atlas) => {
          assert(atlas.chartCount > 0 && atlas.width >= 512);
          atlas.delete();
        }),
    });
  },
);
