import { expect, test, vi } from 'vitest';
import { addObjects, checkScene, loadLevel } from '../../../core/authoring.ts';
import { useBake } from '../../../renderer/state/bake.ts';
import { currentLevel, edit, openDocument } from '../../../renderer/state/document.ts';
import { startBaking, whenBaked } from '../../../renderer/workers/bake-client.ts';

// The worker's jobs in this thread. The checks wait for the test.
const checks = vi.hoisted(() => ({ held: [] as (() => void)[] }));
vi.mock('../../../renderer/workers/baker.ts', () => ({
  Baker: class {
    scene;
    async bake({ level, files }) {
      const bake = await loadLevel(level, { files, checks: false });
      this.scene = bake.scene;
      return bake;
    }
    async check() {
      await new Promise<void>((release) => checks.held.push(release));
      return checkScene(this.scene, {});
    }
    abort() {}
  },
}));

const floating = (id, x) => ({ id, kind: 'block', position: [x, 2, 0], pieces: 1 });
const shown = () => {
  const { scene, level, problems, progress } = useBake.getState();
  return [level === currentLevel() && scene.objects.length, problems.length, progress !== undefined];
};
const untilChecking = () => vi.waitUntil(() => checks.held.length > 0, { timeout: 10_000, interval: 5 });
const finishChecks = () => (checks.held.pop()(), whenBaked());

test('a scene shows before its checks, beside the earlier problems of the same level and none of another', async () => {
  openDocument({ spall: 1, objects: [floating('a', 0)] });
  startBaking();
  await untilChecking();
  expect(shown()).toEqual([1, 0, true]);
  expect((await finishChecks()).problems).toMatchObject([{ code: 'floating' }]);

  edit('Add', (level) => addObjects(level, [floating('b', 3)]));
  await untilChecking();
  expect(shown()).toEqual([2, 1, true]);
  await finishChecks();
  expect(shown()).toEqual([2, 2, false]);

  edit('Add', (level) => addObjects(level, [floating('c', 6)]));
  await untilChecking();
  openDocument({ spall: 1, objects: [] });
  checks.held.pop()();
  await untilChecking();
  expect(shown()).toEqual([0, 0, true]);
  await finishChecks();
});
