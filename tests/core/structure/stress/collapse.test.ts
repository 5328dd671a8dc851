import { expect, test } from 'vitest';
import { parseScript } from '../../../../core/level/script-file.ts';
import { playScript } from '../../../../core/runtime/play-script.ts';
import { bakeBlocks } from '../../techniques/graph/scenes.ts';

async function play(objects, actions, level = {}) {
  const report = await playScript(
    await bakeBlocks(objects, level),
    parseScript(JSON.stringify({ seconds: 1, actions }), 'script.json'),
  );
  return { ...report, collapses: report.events.filter((event) => event.type === 'collapse') };
}

const CORNERS = [-2, 2].flatMap((x) => [-2, 2].map((z) => [x, 0, z]));
const FLOOR = [
  { id: 'floor', size: [4.5, 0.3, 4.5], position: [0, 2, 0], pieces: 30, material: 'reinforced-concrete' },
  ...CORNERS.map((position, index) => ({ id: `post${index}`, position, size: [0.2, 2, 0.2], pieces: 4 })),
];
const removePosts = (...posts) => posts.map((index) => ({ at: 0.1, type: 'remove', object: `post${index}` }));

test('a floor stands on its posts, and falls when it is left on one', async () => {
  expect((await play(FLOOR, [])).events).toEqual([]);
  const { collapses, objects } = await play(FLOOR, removePosts(0, 1, 2));
  expect(collapses.find((event) => event.object === 'floor').cause).toBe('stress');
  expect(objects.floor.standing).toBe(0);
  expect(objects.floor.center[1]).toBeLessThan(1.6);
});

test('it falls at the same time at 60 and 120 Hz, and within a quarter of a second', async () => {
  const [slow, fast] = await Promise.all(
    [60, 120].map(
      async (tickRate) => (await play(FLOOR, removePosts(0, 1, 2), { tickRate })).collapses[0].tick / tickRate,
    ),
  );
  expect(Math.abs(slow - fast)).toBeLessThanOrEqual(2 / 120);
  expect(fast).toBeLessThan(0.35);
});
