import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { normalize } from '../../../core/geometry/vector.ts';
import { DestructionView } from '../../../core/index.ts';
import { GRAVITY } from '../../../core/structure/materials.ts';
import { Lump, LUMP_ROW } from '../../../core/view/effects/ruins/lump-rows.ts';
import { MOST_FLYING, MOST_LYING } from '../../../core/view/effects/ruins/lumps.ts';
import { Obstacles } from '../../../core/view/effects/ruins/obstacles.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';
import { cube, worldOf } from '../runtime/worlds.ts';
import { bake, frame } from './drawn.ts';

const wall = (id, position = [0, 0, 0], fields = {}) =>
  cube(id, position, [3, 2, 0.25], { material: 'brick', pieces: 40, ...fields });

async function play(objects, settings = {}) {
  const world = await worldOf({ tickRate: 60, rubble: { max: 0 }, ...settings, objects });
  const view = new DestructionView(world.scene);
  const run = (seconds) => {
    for (let i = 0; i < 60 * seconds; i++) view.show(world.advance(1 / 60));
  };
  run(1 / 60);
  return { world, view, run, ...partsOf(view) };
}

function partsOf(view) {
  const lumps = (name) => () => {
    const { values, rowCount } = view.getObjectByName(name);
    return Array.from({ length: rowCount }, (_, row) => {
      const own = values.subarray(LUMP_ROW * row);
      const [x, y, z] = new Vector3().fromArray(own).add(view.state.placements.origin).toArray();
      return { x, y, z, part: own[Lump.part], height: own[Lump.halves + 1], fall: -own[Lump.velocity + 1] };
    });
  };
  return { flying: lumps('flying lumps'), lying: lumps('lying lumps'), heaps: view.getObjectByName('heaps') };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** By the trapezium rule, from the depths at the corners of each square. */
function heapVolume({ values, rowCount, stride }) {
  let volume = 0;
  for (let row = 0; row < rowCount; row++)
    volume += 0.25 * mean([...values.subarray(stride * row + 8, stride * row + 12)]);
  return volume;
}

describe('lumps', () => {
  test('five walls blasted in one tick share over 5,000 in the air, and all land', async () => {
    const places = [0, 20, 40, 60, 80];
    const { world, run, flying, lying } = await play(
      places.map((x) => wall(`w${x}`, [x, 0, 0], { size: [4, 3, 0.4] })),
    );
    for (const x of places) world.blast({ center: [x, 1.5, 0.5], radius: 4 });
    run(2 / 60);
    const thrown = flying().length;
    expect(thrown).toBeGreaterThan(5000);
    for (const x of places)
      expect(flying().filter((lump) => Math.abs(lump.x - x) < 5).length / thrown).toBeCloseTo(0.2, 1);
    run(7);
    expect(flying()).toEqual([]);
    expect(lying().length / thrown).toBeGreaterThan(0.99);
    expect(lying().filter(({ y, height }) => y < 0.5 * height)).toEqual([]);
  });

  test('they land on a floor far from the origin, and fall when it goes', async () => {
    const { world, run, lying } = await play([cube('deck', [1e6, 0, 0], [40, 3, 40]), wall('w', [1e6, 3, 0])]);
    world.demolish('w');
    run(4);
    expect(lying().length).toBeGreaterThan(500);
    expect(lying().filter(({ y }) => y < 3).length / lying().length).toBeLessThan(0.01);
    world.remove('deck');
    run(4);
    expect(lying().length).toBeGreaterThan(500);
    expect(Math.max(...lying().map(({ y }) => y))).toBeLessThan(1.2);
  });

  test('they carry on at the speed of the island that they broke from', async () => {
    const { world, run, flying } = await play([wall('w', [0, 100, 0])]);
    run(2);
    world.demolish('w');
    run(2 / 60);
    expect(Math.abs(mean(flying().map(({ fall }) => fall)) - 2 * GRAVITY)).toBeLessThan(1.5);
  });

  test('without ruins they vanish within the life of rubble, and leave no heap', async () => {
    const { world, run, flying, lying, heaps } = await play([wall('w')], { ruins: false });
    world.demolish('w');
    run(4);
    expect(lying().length).toBeGreaterThan(500);
    run(1.1);
    expect([flying(), lying(), heaps.visible]).toEqual([[], [], false]);
  });

  test.each(['repair', 'remove'])('%s takes those of its object, and no others', async (type) => {
    const { world, run, flying, lying } = await play([wall('a'), wall('b', [20, 0, 0])]);
    for (const id of 'ab') world.demolish(id);
    run(0.6);
    world.act({ type, object: 'a' });
    run(0.1);
    const left = [...flying(), ...lying()];
    expect(left.length).toBeGreaterThan(500);
    expect(left.filter(({ x }) => x < 10)).toEqual([]);
  });

  test('a blast throws those that lie, and scoops the heap', async () => {
    const { world, run, flying, heaps } = await play([wall('w')]);
    world.demolish('w');
    run(4);
    const before = heapVolume(heaps);
    world.blast({ center: [0, 0.2, 0], radius: 3 });
    run(0.1);
    expect(flying().length).toBeGreaterThan(300);
    expect(heapVolume(heaps)).toBeLessThan(before / 2);
  });

  test('their numbers are bounded, and the oldest ruin is thinned but not cleared', async () => {
    const scene = await bake([cube('a', [0, 0, 0]), cube('b', [30, 0, 0])]);
    const view = new DestructionView(scene);
    const { flying, lying } = partsOf(view);
    const spills = (part, kind, count) =>
      Float64Array.from(
        { length: 18 * count },
        (_, at) => [part, kind, 1, 0, 30 * part, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, Infinity][at % 18],
      );
    view.show(frame({ holders: { 0: -2, 1: -2 }, spills: spills(0, 2, 100) }));
    view.show(frame({ spills: spills(1, 2, 1200) }));
    for (let i = 0; i < 3; i++) view.show(frame({ spills: spills(1, 0, 10_000) }));
    expect(lying()).toHaveLength(MOST_LYING);
    expect(lying().filter(({ part }) => part === 0).length).toBeGreaterThan(3000);
    expect(flying().length).toBeGreaterThan(5000);
    expect(flying().length).toBeLessThanOrEqual(MOST_FLYING);
  });

  test('they fly and land after a year of play', async () => {
    const view = new DestructionView(await bake([cube('a', [0, 0, 0])]));
    const year = 365 * 86_400;
    const spills = Float64Array.of(0, 0, 1, year, 0, 5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, Infinity);
    view.show(frame({ seconds: year, holders: { 0: -2 }, spills }));
    view.show(frame({ seconds: year + 0.7 }));
    expect(partsOf(view).lying()).toEqual([]);
    view.show(frame({ seconds: year + 3 }));
    expect(partsOf(view).lying()).toHaveLength(48);
  });

  test('what stops them agrees with a ray through the world', async () => {
    const objects = [
      wall('w', [0, 0, 0], { rotation: [0, 35, 0] }),
      cube('slab', [0, 2, 0], [4, 0.3, 4], { pieces: 20, rotation: [0, 10, 0] }),
      { id: 'rock', kind: 'model', source: 'cube.obj', position: [0, 0, 4], rotation: [20, 30, 0] },
    ];
    const world = await worldOf((await load(objects, {}, { 'cube.obj': CUBE_OBJ })).scene);
    const view = new DestructionView(world.scene);
    const obstacles = new Obstacles(view.state, partsOf(view).heaps);
    const number = (low, high) => fc.integer({ min: 1000 * low, max: 1000 * high }).map((value) => value / 1000 + 1e-4);
    const point = (low, high) => fc.tuple(number(-3, 3), number(low, high), number(-3, 6));
    const agrees = fc.property(point(3, 5), point(-1, 3), (from, to) => {
      const move = new Vector3(...to).sub(new Vector3(...from));
      const hit = world.simulation.queries.raycast(from, normalize(move.toArray()), move.length(), 'standing');
      expect(obstacles.cast(new Vector3(...from), move)).toBe(hit !== undefined);
      expect(obstacles.share * move.length()).toBeCloseTo(hit?.distance ?? move.length(), 4);
    });
    fc.assert(agrees, { seed: 1, numRuns: 300 });
  });
});

describe('heaps', () => {
  test('they hold the swollen volume of what broke, stand as high as a ray finds them, and go with a repair', async () => {
    const { world, run, heaps } = await play([cube('b', [0, 0, 0], [2, 2, 2], { pieces: 30 })]);
    world.demolish('b');
    run(5);
    expect(heapVolume(heaps) / (1.4 * 8)).toBeCloseTo(1, 1);
    for (const [x, z] of [
      [0, 0],
      [0.5, -1],
    ])
      expect(Math.abs(heaps.heightAt(x, 9, z) - world.raycast([x, 9, z], [x, 0, z]).point[1])).toBeLessThan(0.03);
    world.repair('b');
    run(0.1);
    expect([heaps.rowCount, heaps.visible]).toEqual([0, false]);
  });

  test('one has no height 64 m away, where its squares would share their buckets', async () => {
    const view = new DestructionView(await bake([cube('a', [0, 0, 0])]));
    view.show(frame({ heaps: Float64Array.of(-3, 2, 0, 1, 0, 125, 2, 0, 0.5, 0) }));
    const heights = [-65.5, -1.5, 62.5].map((x) => partsOf(view).heaps.heightAt(x, 9, 1));
    expect(heights).toEqual([-Infinity, 1, 0.5]);
  });

  test('after any traffic of cells on two floors, they are as if drawn afresh', async () => {
    const scene = await bake([cube('a', [0, 0, 0])]);
    const squares = (frames) => {
      const view = new DestructionView(scene);
      for (const cells of frames) view.show(frame({ heaps: Float64Array.from(cells.flat()) }));
      const { values, rowCount, stride } = partsOf(view).heaps;
      return Array.from({ length: rowCount }, (_, row) =>
        values.subarray(stride * row, stride * (row + 1)).join(),
      ).sort();
    };
    // Cells that are 128 apart share a bucket.
    const place = fc.constantFrom(-2, -1, 0, 1, 127, 128);
    const cell = fc.tuple(place, place, fc.constantFrom(0, 3), fc.constantFrom(0, 0, 0.01, 0.3, 1), fc.constant(0));
    const agrees = fc.property(fc.array(fc.array(cell), { size: 'medium', maxLength: 20 }), (frames) => {
      const last = new Map(frames.flat().map((each) => [each.slice(0, 3).join(), each]));
      expect(squares(frames)).toEqual(squares([[...last.values()]]));
    });
    fc.assert(agrees, { seed: 1, numRuns: 20 });
  });
});

describe('a ruin looks much the same', () => {
  const lookOf = ({ lying, heaps }) => ({
    count: lying().length,
    x: mean(lying().map(({ x }) => x)),
    spread: mean(lying().map(({ x, z }) => Math.hypot(x - 7, z))),
    volume: heapVolume(heaps),
  });

  test.each([
    ['a restore', (world) => world.restoreDamage(world.saveDamage())],
    ['a seek', (world) => world.resume(world.checkpoint())],
  ])('after %s', async (_, reset) => {
    const played = await play([wall('w', [7, 0, 0])]);
    played.world.demolish('w');
    played.run(6);
    const before = lookOf(played);
    reset(played.world);
    played.run(1 / 60);
    const after = lookOf(played);
    expect(after.volume).toBeCloseTo(before.volume, 4);
    expect(after.count / before.count).toBeCloseTo(1, 1);
    expect(Math.abs(after.x - before.x)).toBeLessThan(0.7);
    expect(Math.abs(after.spread - before.spread)).toBeLessThan(1.2);
  });

  test('after a seek into the blast, with its lumps still in the air, and a seek to before it clears all', async () => {
    const { world, run, flying, lying, heaps } = await play([wall('w')]);
    const start = world.checkpoint();
    world.blast({ center: [0, 1, 0.5], radius: 3 });
    run(0.4);
    const before = flying().length;
    world.resume(world.checkpoint());
    run(1 / 60);
    expect(Math.abs(flying().length / before - 1)).toBeLessThan(0.15);
    run(3);
    world.resume(start);
    run(1 / 60);
    expect([flying(), lying(), heaps.rowCount]).toEqual([[], [], 0]);
  });
});

test('a collapse raises billows, which clear, and a shot raises none', async () => {
  const { world, view, run } = await play([wall('w', [0, 0, 0], { pieces: 200 })], { rubble: {} });
  const billows = view.getObjectByName('billows');
  world.shoot({ from: [1, 1.8, 5], toward: [1, 1.8, 0] });
  run(0.1);
  expect(billows.visible).toBe(false);
  world.demolish('w');
  run(0.1);
  expect(billows.geometry.instanceCount).toBeGreaterThan(8);
  run(10.1);
  expect(billows.visible).toBe(false);
});
