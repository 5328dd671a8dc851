import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { writeLevel } from './harness/files.ts';

const WARM_ROUNDS = 20;
const MEGABYTE = 1024 * 1024;

test('memory and GPU resources level off over 100 rounds of Play and Stop', async () => {
  const level = writeLevel(
    join(scratchFolder(), 'rounds.spall'),
    { id: 'post', kind: 'block', size: [0.4, 2, 0.4], pieces: 8 },
    { id: 'charge', kind: 'charge', position: [0, 0.5, 0], radius: 0.3 },
  );
  const editor = await launchEditor({ level, size: [1000, 640] });
  onTestFinished(() => editor.kill());
  await editor.menu('View', 'Shadows');
  await editor.read((spall) => spall.useViewport.getState().viewport.renderer.setPixelRatio(0.1));
  const inspector = await editor.page.context().newCDPSession(editor.page);

  const usageAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      await editor.play();
      await editor.stop();
    }
    await editor.drawn();
    await inspector.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await inspector.send('Runtime.getHeapUsage');
    const gpu = await editor.read((spall) => {
      const { memory, programs } = spall.useViewport.getState().viewport.renderer.info;
      return { ...memory, programs: programs.length };
    });
    return { bytes: usedSize + backingStorageSize, gpu, workers: editor.page.workers().length };
  };

  const warm = await usageAfter(WARM_ROUNDS);
  const last = await usageAfter(100 - WARM_ROUNDS);
  for (const [resource, count] of Object.entries(last.gpu)) expect(count).toBeLessThanOrEqual(warm.gpu[resource]);
  expect(last.workers).toBe(warm.workers);
  expect(last.bytes - warm.bytes).toBeLessThan(4 * MEGABYTE);
  expect(editor.errors).toEqual([]);
});
