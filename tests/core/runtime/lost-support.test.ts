import { expect, test } from 'vitest';
import { cube, sceneOf, worldOf } from './worlds.ts';

const post = cube('post', [0, 0, 0], [0.2, 2.2, 0.2], { toughness: 100 });
const LEVELS = {
  'hangs on': [
    cube('it', [0.6, 2, 0], [1, 0.05, 0.6], { material: 'wood', toughness: 100 }),
    {
      id: 'pin',
      kind: 'hinge',
      a: 'it',
      b: 'post',
      position: [0.1, 2.025, 0],
      rotation: [90, 0, 0],
      limits: [-30, 30],
    },
  ],
  'lies on': [cube('it', [0, 2.21, 0], [0.15, 0.15, 0.15], { fixed: false, toughness: 100 })],
};

test.each(Object.keys(LEVELS))('what %s a post falls with it, in whichever tick it comes to rest', async (name) => {
  const scene = await sceneOf({ spall: 1, objects: [post, ...LEVELS[name]] });
  // Bodies are put to rest every 30 ticks.
  for (const ticks of [60, 90, 120, 150].flatMap((end) => [end - 2, end - 1, end])) {
    const world = await worldOf(scene);
    for (let tick = 0; tick < ticks; tick++) world.step();
    world.remove('post');
    world.advance(1.5);
    expect(world.report('it').center[1], `removed after ${ticks} ticks`).toBeLessThan(0.6);
  }
});
