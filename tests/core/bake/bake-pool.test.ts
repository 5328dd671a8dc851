import { Mesh, SphereGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { expect, test, vi } from 'vitest';
import { bakeAsset, bakeLevel, BakePool, resolveLevel, runErrand, type BakeThread } from '../../../core/authoring.ts';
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
async function bakeWith(threads, options = {}) {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  return bakeLevel(level, { files: noFiles, pool: new BakePool(threads, 0), ...options }).finally(() =>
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

test('a model is the same whether a free thread unwraps it, or fails to', async () => {
  const stl = new STLExporter().parse(new Mesh(new SphereGeometry(2, 40, 27)), { binary: true });
  const dome = { id: 'dome', kind: 'model', source: 'dome.stl', technique: 'alpha-clip', pieces: 4, atlasSize: 64 };
  const bakeOn = async (...errands) => {
    const pool = new BakePool(errands.map((errand) => Object.assign((order) => otherThread(order), { errand })));
    const files = filesOf({ 'dome.stl': new Uint8Array(stl.buffer) });
    const { scene } = await bakeLevel(resolveLevel({ spall: 1, objects: [dome] }), { files, pool });
    return JSON.stringify(scene.assets);
  };
  const working = vi.fn<BakeThread['errand']>(async (errand) =>
    structuredClone(await runErrand(structuredClone(errand))),
  );
  const crashing = vi.fn<BakeThread['errand']>(() => Promise.reject(new Error('out of memory')));
  const alone = await bakeOn();
  expect(alone).toContain('atlasUvs');
  expect([(await bakeOn(working)) === alone, (await bakeOn(crashing)) === alone]).toEqual([true, true]);
  expect([working.mock.calls.length, crashing.mock.calls.length]).toEqual([1, 1]);
});

test('a cancelled bake starts no more work', async () => {
  const cancel = new AbortController();
  const thread = vi.fn<BakeThread>((order) => (cancel.abort(), otherThread(order)));
  await expect(bakeWith([thread], { signal: cancel.signal })).rejects.toThrow('aborted');
  const started = thread.mock.calls.length;
  await new Promise((resume) => setTimeout(resume, 100));
  expect(thread).toHaveBeenCalledTimes(started);
});
