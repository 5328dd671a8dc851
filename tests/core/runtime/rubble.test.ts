import { expect, test } from 'vitest';
import { boundsOfPoints } from '../../../core/geometry/bounds.ts';
import { measureConvexes } from '../../../core/geometry/measure.ts';
import { applyPose, composePoses, posePoints } from '../../../core/geometry/pose.ts';
import { poseOfBody, velocityAt } from '../../../core/physics/body.ts';
import { Spill, SPILL_ROW, SpillKind } from '../../../core/runtime/frame.ts';
import { collapseBlow } from '../../../core/techniques/collapse-blow.ts';
import { breaksOf, cube, shootThrough, shotAt, worldOf } from './worlds.ts';

const spillsOf = ({ spills }) =>
  Array.from({ length: spills.length / SPILL_ROW }, (_, row) =>
    spills.subarray(SPILL_ROW * row, SPILL_ROW * (row + 1)),
  );

/** The middle of a 15 cm tile that lies flat, or on its edge, on a table 1 m high. */
const ON_TABLE = expect.toBeOneOf([expect.closeTo(1.015, 2), expect.closeTo(1.075, 2)]);

const PILLAR = { id: 'p', kind: 'pillar' };

test('500 parts released in one tick make a few bodies, and spills hold the rest of their volume', async () => {
  const world = await worldOf([cube('a', [0, 0, 0], [4, 3, 1], { pieces: 500 })]);
  world.demolish('a');
  const frame = world.advance(0.05);
  expect(breaksOf(frame.events)).toHaveLength(500);
  expect(frame.addedRubble).toHaveLength(3);
  expect(world.stats).toMatchObject({ rubble: 3, peakRubble: 3 });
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
  const world = await worldOf({
    rubble: { max: 3 },
    objects: [cube('p', [0, 0.95, 0], [0.2, 0.2, 0.2], { pieces: 8 })],
  });
  act(world);
  world.advance(0.8 * seconds);
  expect(world.stats.rubble).toBe(3);
  world.advance(0.2 * seconds + 0.02);
  expect(world.stats.rubble).toBe(0);
});

test.each([1, 2, 3, 8])(
  'thin shards are all asleep within 10 s, and none is under the ground: seed %i',
  async (seed) => {
    const pane = cube('pane', [0, 0, 0], [2, 3, 0.006], { material: 'glass', pieces: 50 });
    const world = await worldOf({ seed, rubble: { max: 3000, seconds: 60 }, objects: [pane] });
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
  expect(world.simulation.frames.rubble.pieces.state.moving.map(({ body }) => body.state[1])).toEqual([ON_TABLE]);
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
  world.simulation.frames.rubble.breakup.crowd = Infinity;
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

test('five blasts in one tick all get bodies, and every break is spilled', async () => {
  const places = [0, 10, 20, 30, 40];
  const walls = places.map((x) => cube(`w${x}`, [x, 0, 0], [1, 1, 0.2], { pieces: 40 }));
  const world = await worldOf({ tickRate: 60, objects: walls });
  for (const x of places) world.blast({ center: [x, 0.5, 0], radius: 2 });
  const frame = world.advance(0.15);
  expect(new Set(frame.addedRubble.map(({ part }) => world.structure.objectOf[part])).size).toBe(5);
  expect(new Set(spillsOf(frame).map((row) => row[Spill.part])).size).toBe(200);
});

test('however long a collapse goes on, few of its bodies are awake', async () => {
  const blocks = Array.from({ length: 30 }, (_, i) => cube(`b${i}`, [2 * i, 0, 0], [1, 1, 1], { pieces: 10 }));
  const world = await worldOf({ tickRate: 60, objects: blocks });
  for (const { id } of blocks) {
    world.demolish(id);
    world.step();
  }
  expect(world.stats.peakRubble).toBe(10);
});

test('a spill leaves a spinning, moving island at v + ω × r', async () => {
  const beam = cube('beam', [3, 50, 0], [4, 0.5, 0.5], { pieces: 6, rotation: [0, 30, 10] });
  const world = await worldOf({ rubble: { max: 0 }, objects: [beam] });
  world.advance(0.1);
  const { state, frames } = world.simulation;
  const { body } = state.islands[0];
  state.push(state.islands[0], [1, 2, 3], [0.5, 3, -1]);
  world.advance(0.3);
  const middle = applyPose(poseOfBody(body), world.structure.centroidOf(2));
  const expected = [
    ...middle,
    ...composePoses(poseOfBody(body), world.scene.objects[0].pose).rotation,
    ...velocityAt(body, middle),
  ];
  state.break(2, collapseBlow(world.simulation.queries, 2, 0), 'stress');
  frames.follow();
  const [row] = spillsOf(frames.take(0));
  expect([...row.subarray(Spill.position, Spill.kick)]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
});

test.each([true, false])('a piece whose time is up is left lying only in a ruin: ruins %s', async (ruins) => {
  const world = await worldOf({ ruins, objects: [PILLAR] });
  world.shoot(shotAt(0.075, 1.575));
  const [tile] = world.advance(0.1).addedRubble;
  expect(tile.expires === Infinity).toBe(ruins);
  expect(world.advance(6).removedRubble).toEqual(ruins ? [] : [tile.id]);
  expect(world.stats.rubble).toBe(0);
  world.repair('p');
  expect(world.advance(0.1).removedRubble).toEqual(ruins ? [tile.id] : []);
});

test('a piece that lies on a floor becomes a lump when the floor goes', async () => {
  const world = await worldOf([cube('table', [0, 0, 0], [30, 1, 30]), { ...PILLAR, position: [0, 1, 0] }]);
  world.shoot(shotAt(0.075, 2.575));
  const [tile] = world.advance(6).addedRubble;
  world.remove('table');
  const frame = world.advance(0.05);
  expect(frame.removedRubble).toContain(tile.id);
  const row = spillsOf(frame).find((each) => each[Spill.part] === tile.part);
  expect([row[Spill.kind], row[Spill.position + 1]]).toEqual([SpillKind.piece, ON_TABLE]);
});

test('pieces with bodies land on a heap', async () => {
  const objects = [
    cube('mass', [0, 0, 0], [3, 3, 3], { pieces: 60 }),
    { id: 'hook', kind: 'anchor', position: [0, 6, 0], size: [0.1, 0.1, 0.1] },
    cube('bar', [0, 6, 0], [0.2, 0.2, 0.2], { unbreakable: true }),
    cube('drop', [0, 5.8, 0], [0.2, 0.2, 0.2]),
  ];
  const world = await worldOf({ tickRate: 60, objects });
  world.demolish('mass');
  world.advance(6);
  world.simulation.state.break(
    world.scene.objects.at(-1).firstPart,
    collapseBlow(world.simulation.queries, 0, 0),
    'stress',
  );
  world.advance(1.5);
  const { moving } = world.simulation.frames.rubble.pieces.state;
  expect(moving.length).toBeGreaterThan(2);
  for (const { body } of moving) expect(body.state[1]).toBeGreaterThan(0.3);
});

test('among hundreds of objects a small break gets bodies, and a large one only spills', async () => {
  const posts = Array.from({ length: 300 }, (_, i) => cube(`post${i}`, [2 * i, 0, 10]));
  const objects = [...posts, cube('large', [0, 0, 0], [2, 2, 2], { pieces: 100 })];
  const world = await worldOf({ tickRate: 60, objects });
  world.demolish('large');
  expect(spillsOf(world.advance(3))).toHaveLength(100);
  expect(world.stats.peakRubble).toBe(0);
  world.demolish('post9');
  world.step();
  expect(world.stats.rubble).toBeGreaterThan(2);
});
