import { expect, test } from 'vitest';
import { house } from '../techniques/graph/roof/houses.ts';
import { bareWorld, runUntil } from './trials.ts';
import { cube } from './worlds.ts';

const stepTo = (world, tick) => {
  while (world.tick < tick) world.step();
};

test('a collapse resumes exactly from the ticks in which its colliders are half made', async () => {
  const unbroken = await bareWorld(house());
  const resumed = await bareWorld(unbroken.scene);
  const corners = [-3, 0, 3].flatMap((x) => [-2, 2].map((z) => [x, 1.5, z]));
  unbroken.schedule({ actions: corners.map((center, at) => ({ at: at / 40, type: 'blast', center, radius: 2.5 })) });
  const checkpoints = [];
  while (unbroken.tick < 30) {
    unbroken.step();
    if (unbroken.simulation.state.pace.isBusy && checkpoints.length < 5) checkpoints.push(unbroken.checkpoint());
  }
  expect(checkpoints.length).toBeGreaterThan(3);
  for (const checkpoint of checkpoints) {
    resumed.resume(checkpoint);
    stepTo(resumed, unbroken.tick);
    expect(resumed.hash(), `from tick ${checkpoint.tick}`).toBe(unbroken.hash());
  }
});

test('a ruin that was restored from a save resumes exactly', async () => {
  const drums = Array.from({ length: 30 }, (_, at) =>
    cube(`d${at}`, [2 * at, 0.1, 0], [1, 1, 1], { shape: 'cylinder' }),
  );
  const played = await bareWorld(drums);
  expect(runUntil(played, 5, () => played.simulation.state.frozen.size === drums.length)).toBe(true);
  const [unbroken, resumed] = [await bareWorld(played.scene), await bareWorld(played.scene)];
  stepTo(unbroken, 10);
  unbroken.restoreDamage(played.saveDamage());
  stepTo(unbroken, 20);
  resumed.resume(unbroken.checkpoint());
  const [expected, actual] = [unbroken, resumed].map((world) => {
    world.throw({ from: [0, 3, 5], toward: [0, 3, 0] });
    stepTo(world, 30);
    return world.simulation.state.balls[0].body.state;
  });
  expect(actual).toEqual(expected);
});

test('wreckage round a ball that sleeps is the same, however many calm ticks were skipped', async () => {
  const chips = [-0.3, -0.1, 0.1].flatMap((x) =>
    [-0.15, 0.15].map((z) => cube(`c${x}${z}`, [x, 0.05, z], [0.15, 0.05, 0.25], { toughness: 100 })),
  );
  const unbroken = await bareWorld(chips);
  const resumed = await bareWorld(unbroken.scene);
  const { state } = unbroken.simulation;
  expect(runUntil(unbroken, 5, () => state.frozen.size === chips.length)).toBe(true);
  unbroken.throw({ from: [-0.1, 0.2, 0], toward: [-0.1, 0, 0], mass: 30, speed: 0 });
  expect(runUntil(unbroken, 10, () => state.calmTicks >= 120)).toBe(true);
  resumed.resume(unbroken.checkpoint());
  // This order decides when each is switched off, and so the order of Rapier's contacts.
  const [expected, actual] = [unbroken, resumed].map((world) => {
    world.step();
    return [...world.simulation.bodies.dormant.state.present].map(({ id }) => id);
  });
  expect(expected.length).toBeGreaterThan(2);
  expect(actual).toEqual(expected);
});
