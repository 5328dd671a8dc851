import { expect, test } from 'vitest';
import { boundsOfPoints } from '../../../core/geometry/bounds.ts';
import { measureConvexes } from '../../../core/geometry/measure.ts';
import { posePoints } from '../../../core/geometry/pose.ts';
import { poseOfBody } from '../../../core/physics/body.ts';
import { Spill, SPILL_ROW } from '../../../core/runtime/frame.ts';
import { breaksOf, cube, shootThrough, shotAt, worldOf } from './worlds.ts';

const spillsOf = ({ spills }) =>
  Array.from({ length: spills.length / SPILL_ROW }, (_, row) =>
    spills.subarray(SPILL_ROW * row, SPILL_ROW * (row + 1)),
  );

const PILLAR = { id: 'p', kind: 'pillar' };

test('500 parts released in one tick make a few bodies, and spills hold the rest of their volume', async () => {
  const world = await worldOf([cube('a', [0, 0, 0], [4, 3, 1], { pieces: 500 })]);
  world.demolish('a');
  const frame = world.advance(0.05);
  expect(breaksOf(frame.events)).toHaveLength(500);
  expect(frame.addedRubble).toHaveLength(12);
  expect(world.stats).toMatchObject({ rubble: 12, peakRubble: 12 });
  const bodies = measureConvexes(frame.addedRubble.map(({ shape }) => shape)).volume;
  const spilled = spillsOf(frame).reduce(
    (sum, row) => sum + row[Spill.share] * world.structure.volumeOf(row[Spill.part]),
    0,
  );
  expect(bodies + spilled).toBeCloseTo(4 * 3 * 1, 6);
});

test('new rubble evicts the oldest', async () => {
  const world = await worldOf({ rubble: { max: 2 }, objects: [PILLAR] });
  const [first, , third] = [0.225, 0.525, 0.825].map((y) => (world.shoot(shotAt(0.075, y)), world.advance(0.1)));
  expect(third.removedRubble).toEqual([first.addedRubble[0].id]);
  expect(world.stats.rubble).toBe(2);
});

test.each([
  ['a blast', 3.5, (world) => world.blast({ center: [0, 1, 0], radius: 0.3 })],
  ['a collapse', 5, (world) => world.demolish('p')],
])('the rubble of %s lives %f s', async (_, seconds, act) => {
  const world = await worldOf({ rubble: { max: 10 }, objects: [cube('p', [0, 0, 0], [0.6, 3, 0.6], { pieces: 100 })] });
  act(world);
  world.advance(0.8 * seconds);
  expect(world.stats.rubble).toBe(10);
  world.advance(0.2 * seconds + 0.02);
  expect(world.stats.rubble).toBe(0);
});

test.each([1, 2, 3, 8])(
  'thin shards are all asleep within 10 s, and none is under the ground: seed %i',
  async (seed) => {
    const pane = cube('pane', [0, 0, 0], [2, 3, 0.006], { material: 'glass', pieces: 50 });
    const world = await worldOf({ seed, rubble: { max: 1200, seconds: 60 }, objects: [pane] });
    world.demolish('pane');
    world.advance(10);
    const { moving } = world.simulation.frames.rubble.pieces.state;
    expect(moving.length).toBeGreaterThanOrEqual(50);
    expect(moving.filter(({ body }) => body.awake).length).toBe(0);
    for (const { body, shape } of moving.filter((piece) => piece.shape)) {
      expect(boundsOfPoints(posePoints(poseOfBody(body), shape.vertices)).min[1]).toBeGreaterThan(-0.003);
    }
  },
);

test('rubble lands on standing parts', async () => {
  const world = await worldOf([cube('table', [0, 0, 0], [30, 1, 30]), { ...PILLAR, position: [0, 1, 0] }]);
  world.shoot(shotAt(0.075, 2.575));
  world.advance(3);
  expect(world.simulation.frames.rubble.pieces.state.moving.map(({ body }) => body.state[1])).toEqual([
    expect.closeTo(1.015, 2),
  ]);
});

test('the budget changes neither the events nor the hash', async () => {
  const outcomes = [];
  for (const rubble of [{ max: 0 }, { max: 150 }, { max: 300, piles: true }]) {
    const world = await worldOf({ rubble, objects: [PILLAR] });
    shootThrough(world);
    outcomes.push({ events: world.advance(0.5).events, hash: world.hash() });
  }
  expect(outcomes[1]).toEqual(outcomes[0]);
  expect(outcomes[2]).toEqual(outcomes[0]);
});

test('a shot in the tick in which its target goes does no harm', async () => {
  const world = await worldOf([PILLAR]);
  shootThrough(world);
  world.advance(0);
  world.remove('p');
  world.shoot(shotAt(0, 2.5));
  expect(breaksOf(world.advance(0.5).events)).toEqual([]);
  expect(world.stats.bodies).toBe(0);
});

test('evicted rubble leaves nothing behind in its physics world', async () => {
  const world = await worldOf({ rubble: { max: 30 }, objects: [cube('a', [0, 0, 0], [3, 0.2, 3], { pieces: 30 })] });
  const bytesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      world.demolish('a');
      world.advance(0.05);
      world.repair('a');
      world.demolish('a');
      world.advance(0.05);
      world.repair('a');
    }
    world.advance(0.05);
    return world.simulation.frames.rubble.save().physics.bytes.length;
  };
  const early = bytesAfter(10);
  expect(bytesAfter(50) / early).toBeLessThan(1.1);
});
