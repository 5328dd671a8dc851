import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Atlas, Initialize } from 'watlas';
import { bakeAsset, BakePool } from '../../core/authoring.ts';
import { IDENTITY_MATRIX } from '../../core/geometry/affine.ts';
import { fitModel } from '../../core/models/fit-model.ts';
import { importModel } from '../../core/models/import-model.ts';
import { BUILT_IN_MATERIALS } from '../../core/structure/materials.ts';
import { markIds } from '../../core/techniques/alpha-clip/atlas/mark.ts';
import { buildingOf } from '../../core/techniques/alpha-clip/building.ts';
import { modelFields } from '../../core/techniques/alpha-clip/fields.ts';
import { caseFiles, caseLevel } from './levels.ts';
import { benchmark, interleave, timed, type Benchmark } from './measure.ts';

const ROUNDS = 15;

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

/** The bake pool's other thread. It is this same program, which main.ts turns to errands. */
function poolWithThread() {
  const worker = new Worker(process.argv[1]);
  const thread = {
    errands: 0,
    lastErrand: Promise.resolve(),
    errand(errand) {
      worker.postMessage(errand);
      thread.errands++;
      return (thread.lastErrand = once(worker, 'message').then(([result]) => result));
    },
  };
  const bake = () => assert.fail('one asset needs no second bake');
  return { pool: new BakePool([Object.assign(bake, { errand: thread.errand })]), thread };
}

export const castleBake: Benchmark = {
  rows: [
    {
      name: 'castle-bake',
      work: "The castle's whole bake on two threads, as in the editor; always time on the clock",
      peer: 'its unwrap by watlas, on one',
      atMost: 3,
    },
    { name: 'castle-bake-alone', work: 'The same on one thread, as on the command line', peer: 'the same unwrap' },
  ],
  async measure() {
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
    const { pool, thread } = poolWithThread();
    // One thread's processor time would leave out the other's work, and the wait for it.
    const onTheClock = async (work) => {
      const start = performance.now();
      return [await work(), performance.now() - start];
    };
    const timeOf = async (bake): Promise<number> => {
      const request = { ...order, model: castle(), materials: BUILT_IN_MATERIALS };
      const [{ asset }, time] = await onTheClock(() => bake(request, async () => {}));
      assert.equal(asset.parts.count, 150);
      pool.clear();
      // An errand whose result came too late to be used must not slow what is timed next.
      await thread.lastErrand;
      return time;
    };
    const rounds = await interleave<number[]>(ROUNDS, {
      spall: async () => [
        await timeOf((request, progress) => pool.bake('castle', request, progress)),
        await timeOf(bakeAsset),
      ],
      async peer() {
        const [atlas, time] = await onTheClock(unwrap);
        assert(atlas.chartCount > 0 && atlas.width >= 512);
        atlas.delete();
        return [time];
      },
    });
    assert(thread.errands > ROUNDS);
    const samplesOf = (side: number) => rounds.map(({ spall, peer }) => ({ spall: spall[side], peer: peer[0] }));
    return { 'castle-bake': samplesOf(0), 'castle-bake-alone': samplesOf(1) };
  },
};
