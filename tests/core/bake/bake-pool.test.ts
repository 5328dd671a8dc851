import { Mesh, TorusGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { bakeAsset, bakeLevel, BakePool, resolveLevel, runErrand, type BakeThread } from '../../../core/authoring.ts';
import { IDENTITY_MATRIX } from '../../../core/geometry/affine.ts';
import { findKind } from '../../../core/level/kinds.ts';
import { BUILT_IN_MATERIALS } from '../../../core/structure/materials.ts';
import { filesOf } from '../level/levels.ts';

const noFiles = { stat: async () => undefined, list: async () => [] };
const pillars = Array.from({ length: 40 }, (_, index) => ({
  id: `p${index}`,
  kind: 'pillar',
  position: [index, 0, 0],
  size: [0.3, 0.3 + (index % 20) * 0.01, 0.3],
}));
const level = resolveLevel({ spall: 1, objects: [{ id: 'gone', kind: 'model', source: 'gone.glb' }, ...pillars] });
const otherThread = async (order) => structuredClone(await bakeAsset(structuredClone(order), async () => {}));

/** The clock jumps, so that the bake gives way at every chance, as a long one does. */
async function bakeWith(threads, options = {}, baked = level) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  return bakeLevel(baked, { files: noFiles, pool: new BakePool(threads, 0), ...options }).finally(() =>
    clock.mockRestore(),
  );
}

test('the scene is the same on any number of threads, whether or not they fail', async () => {
  const alone = await bakeLevel(level, { files: noFiles });
  const working = vi.fn<BakeThread>(otherThread);
  const crashing = vi.fn<BakeThread>(() => Promise.reject(new Error('out of memory')));
  for (const threads of [[], [working, working, crashing]]) {
    const { scene, problems } = await bakeWith(threads);
    expect(scene.assetKeys).toEqual(alone.scene.assetKeys);
    expect(scene.assets.map(({ parts }) => parts.volumes.join())).toEqual(
      alone.scene.assets.map(({ parts }) => parts.volumes.join()),
    );
    expect([scene.objects, scene.outerBonds, problems]).toEqual([
      alone.scene.objects,
      alone.scene.outerBonds,
      alone.problems,
    ]);
  }
  expect(working).toHaveBeenCalled();
  expect(crashing).toHaveBeenCalled();
  expect(working.mock.calls.length + crashing.mock.calls.length).toBeLessThan(20);
});

describe('free threads that share the bake of a model', () => {
  const rings = [0, 1, 2, 3, 4, 5].map((ring) => new TorusGeometry(1, 0.3, 11, 16).translate(2.3 * ring, 0, 0));
  const stl = new STLExporter().parse(new Mesh(mergeGeometries(rings)), { binary: true });
  const chain = { id: 'chain', kind: 'model', source: 'chain.stl', technique: 'alpha-clip', pieces: 8, atlasSize: 64 };
  const chainLevel = resolveLevel({ spall: 1, objects: [{ ...chain, scale: [1, 1.5, -1] }] });
  const files = filesOf({ 'chain.stl': new Uint8Array(stl.buffer) });
  const bakeOn = async (...errands) => {
    const threads = errands.map((errand) => Object.assign((order) => otherThread(order), { errand }));
    const [asset] = (await bakeWith(threads, { files }, chainLevel)).scene.assets;
    expect(asset.hulls.faceStarts.length - 1).toBeGreaterThan(asset.parts.count);
    return JSON.stringify(asset, (_, value) =>
      ArrayBuffer.isView(value)
        ? Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('base64')
        : value,
    );
  };
  const working = async (errand) => structuredClone(await runErrand(structuredClone(errand)));
  let alone;
  beforeAll(async () => void (alone = await bakeOn()));

  test.each([1, 3])('give the same bits, when there are %i', async (count) => {
    const errand = vi.fn<BakeThread['errand']>(working);
    expect((await bakeOn(...Array(count).fill(errand))) === alone).toBe(true);
    expect(new Set(errand.mock.calls.map(([{ input }]) => input.name))).toEqual(new Set(['chart', 'caps', 'bulks']));
  });

  test('take up an asset that was asked for while they were away', async () => {
    const wall = { technique: 'graph', kind: 'block', fields: findKind('block').fields.parse({}), seed: 1 };
    const order = { ...wall, stretch: IDENTITY_MATRIX, attachments: [], materials: BUILT_IN_MATERIALS };
    const errand = async (errand) => {
      void pool.bake('wall', order, async () => {});
      await new Promise((resume) => setTimeout(resume));
      return working(errand);
    };
    const thread = Object.assign(vi.fn(otherThread), { errand });
    const pool = new BakePool([thread], 0);
    await bakeLevel(chainLevel, { files, pool });
    expect(thread).toHaveBeenCalledExactlyOnceWith(order);
  });

  test('are not missed when they crash, or never finish a share of the chunks', async () => {
    const crashing = () => Promise.reject(new Error('out of memory'));
    const stuck = (errand) => (errand.input.name === 'chart' ? working(errand) : new Promise(() => {}));
    expect([(await bakeOn(crashing)) === alone, (await bakeOn(stuck, stuck)) === alone]).toEqual([true, true]);
  });
});

test('a cancelled bake starts no more work', async () => {
  const cancel = new AbortController();
  const thread = vi.fn<BakeThread>((order) => (cancel.abort(), otherThread(order)));
  await expect(bakeWith([thread], { signal: cancel.signal })).rejects.toThrow('aborted');
  const started = thread.mock.calls.length;
  await new Promise((resume) => setTimeout(resume, 100));
  expect(thread).toHaveBeenCalledTimes(started);
});
