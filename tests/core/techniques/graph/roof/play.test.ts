import { expect, test } from 'vitest';
import { breaksOf, sceneOf, worldOf } from '../../../runtime/worlds.ts';
import { house, WALL_HEIGHT } from './houses.ts';

const SIZE = [6, 2, 4.5];
const SHOT = { from: [0.3, 9, 6], toward: [0.3, 3.7, 1] } as const;

function run(world, seconds) {
  for (let tick = 0; tick < 120 * seconds; tick++) world.step();
}

const lostBy = (world) => world.report('roof').parts - world.report('roof').standing;

test('a shot breaks a patch of tiles, and those round it slide over the eaves', async () => {
  const world = await worldOf(house({ size: SIZE }));
  world.shoot(SHOT);
  run(world, 0.1);
  const { parts, intact } = world.report('roof');
  expect(parts - intact).toBe(1);
  const loose = lostBy(world);
  expect(loose).toBeGreaterThan(1);
  let [lowest, farthest] = [Infinity, 0];
  for (let tick = 0; tick < 300; tick++) {
    world.step();
    const { min, max } = world.report('roof').bounds;
    [lowest, farthest] = [Math.min(lowest, min[1]), Math.max(farthest, max[2])];
  }
  expect(lowest).toBeLessThan(0.5);
  expect(farthest).toBeGreaterThan(SIZE[2] / 2 + 0.5);
  // Falling tiles take nothing with them.
  expect(lostBy(world)).toBe(loose);
});

test('a heavy ball snaps rafters', async () => {
  const world = await worldOf(house({ size: SIZE }));
  const events = [];
  world.act({ type: 'throw', from: [0, 6, 3], toward: [0, 3.5, 1.1], mass: 400, speed: 15 });
  for (let tick = 0; tick < 90; tick++) events.push(...world.advance(1 / 120).events);
  expect(breaksOf(events, 'tile').length).toBeGreaterThan(0);
  const shed = events.filter(
    ({ type, object, cause }) => type === 'collapse' && object === 'roof' && cause === 'stress',
  );
  expect(shed.length + breaksOf(events, 'shard').filter(({ object }) => object === 'roof').length).toBeGreaterThan(0);
});

test.each([
  ['gable', 'front'],
  ['hip', 'back'],
  ['shed', 'back'],
])('a %s roof sags into the room when its %s wall goes', async (style, object) => {
  const world = await worldOf(house({ style, size: SIZE }));
  const before = world.report('roof').center;
  world.act({ type: 'remove', object });
  run(world, 1.2);
  const { parts, center, bounds } = world.report('roof');
  expect(lostBy(world)).toBeGreaterThan(parts / 5);
  expect(center[1]).toBeLessThan(before[1] - 0.25);
  expect(bounds.min[1]).toBeLessThan(WALL_HEIGHT / 2);
  expect(Math.abs(center[2])).toBeLessThan(SIZE[2] / 4);
});

test('a gable roof outlasts an end wall, and a hole in a long one', async () => {
  const world = await worldOf(house({ size: SIZE }, { wall: { pieces: 60 } }));
  world.act({ type: 'remove', object: 'left' });
  world.act({ type: 'blast', center: [0.5, 1.6, 1.9], radius: 0.4 });
  run(world, 1);
  expect(world.report('front').intact).toBeLessThan(world.report('front').parts);
  expect(lostBy(world)).toBe(0);
});

test('loose tiles are saved, and a repair puts them back', async () => {
  const scene = await sceneOf(house({ size: SIZE }));
  const [world, loaded] = [await worldOf(scene), await worldOf(scene)];
  world.shoot(SHOT);
  run(world, 0.2);
  loaded.restoreDamage(world.saveDamage());
  expect(loaded.report('roof')).toEqual(world.report('roof'));
  loaded.act({ type: 'repair', object: 'roof' });
  run(loaded, 0.2);
  expect(lostBy(loaded)).toBe(0);
});

test('a collapse that is resumed from a checkpoint goes on as it would have', async () => {
  const scene = await sceneOf(house({ size: SIZE, style: 'hip' }));
  const [world, resumed] = [await worldOf(scene), await worldOf(scene)];
  world.act({ type: 'remove', object: 'front' });
  run(world, 0.05);
  resumed.resume(world.checkpoint());
  for (const each of [world, resumed]) run(each, 0.3);
  expect(resumed.hash()).toBe(world.hash());
});

test('an unbreakable roof keeps its tiles and its rafters', async () => {
  const world = await worldOf(house({ size: SIZE, unbreakable: true }));
  world.shoot(SHOT);
  world.act({ type: 'remove', object: 'front' });
  run(world, 0.2);
  expect(lostBy(world)).toBe(0);
});
