import { expect, test } from 'vitest';
import { box, modelOf } from '../geometry/mesh/shapes.ts';
import { filesOf } from '../techniques/alpha-clip/houses.ts';
import { ColliderDesc, gameOf } from './games.ts';
import { bareWorld, runUntil } from './trials.ts';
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

const JUST_BEFORE_REST = [59, 89, 119];

test.each(JUST_BEFORE_REST)("what lies on a game's floor falls when that goes after %i ticks", async (ticks) => {
  const { physics, world, run } = await gameOf({ objects: [cube('it', [0, 5.01, 0])] });
  const floor = physics.createCollider(ColliderDesc.cuboid(3, 0.5, 3).setTranslation(0, 4.5, 0));
  run(ticks / 120);
  physics.removeCollider(floor, true);
  run(1.5);
  expect(world.report('it').center[1]).toBeLessThan(1);
});

test('what lies on scenery falls when that is removed, in whichever tick it comes to rest', async () => {
  const objects = [
    { id: 'house', kind: 'model', source: 'house.obj', technique: 'alpha-clip', atlasSize: 64 },
    { id: 'corner', kind: 'blob', parent: 'house', position: [9, 0.5, 0], size: [2, 0.5, 0.5] },
    cube('it', [0, 3.01, 0], [0.5, 0.5, 0.5], { fixed: false, toughness: 100 }),
  ];
  const scene = await sceneOf(objects, { files: filesOf(modelOf([box([-9, 0, -2], [9, 3, 2])])) });
  for (const ticks of JUST_BEFORE_REST) {
    const world = await bareWorld(scene);
    world.advance(ticks / 120);
    expect(world.report('it').center[1]).toBeCloseTo(3.25, 1);
    world.remove('house');
    world.advance(1.5);
    expect(world.report('it').center[1], `removed after ${ticks} ticks`).toBeLessThan(1);
  }
});

test('what lies on a heap falls when the heap is taken back, in whichever tick it comes to rest', async () => {
  const world = await bareWorld([
    cube('source', [0, 0, 0], [4, 1, 4], { pieces: 16 }),
    cube('it', [0, 2, 0], [1, 0.2, 1], { toughness: 100 }),
    cube('hook', [0, 2.2, 0], [0.2, 0.2, 0.2]),
    { id: 'rock', kind: 'anchor', position: [0, 2.3, 0], size: [0.1, 0.1, 0.1] },
  ]);
  world.demolish('source');
  world.advance(6);
  world.remove('hook');
  const start = world.checkpoint();
  expect(runUntil(world, 5, () => world.simulation.state.frozen.size > 0)).toBe(true);
  expect(world.report('it').center[1]).toBeGreaterThan(0.6);
  for (const tick of [1, 2, 10].map((early) => world.tick - early)) {
    world.resume(start);
    while (world.tick < tick) world.step();
    world.remove('source');
    world.advance(2);
    expect(world.report('it').center[1], `taken back in tick ${tick}`).toBeLessThan(0.2);
  }
});
