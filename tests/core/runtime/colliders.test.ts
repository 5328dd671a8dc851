import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { heightOverConvex } from '../../../core/geometry/convex-queries.ts';
import { convexHull } from '../../../core/geometry/hull.ts';
import { distance, vectorAt } from '../../../core/geometry/vector.ts';
import { createWorld } from '../../../core/index.ts';
import { roughShapes } from '../../../core/runtime/followers/colliders/rough-shapes.ts';
import { EVERYWHERE, Zones } from '../../../core/runtime/followers/colliders/zones.ts';
import { evenScene } from '../../../core/structure/even-scene.ts';
import { boundsOfParts, Trait } from '../../../core/structure/parts.ts';
import { Structure } from '../../../core/structure/structure.ts';
import { house } from '../techniques/graph/roof/houses.ts';
import { bareWorld, gameOf, runUntil } from './trials.ts';
import { cube, sceneOf } from './worlds.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const countOf = (world) => world.simulation.bodies.physics.world.colliders.len();
const placeOf = (ball) => ball.body.state.slice(0, 3);

test('buildings that nothing comes near cost physics no colliders', async () => {
  const street = (count) =>
    Array.from({ length: count }, (_, plot) =>
      house().map(({ id, position: [x, y, z], ...rest }) => ({
        ...rest,
        id: `${id}-${plot}`,
        position: [x + 30 * plot, y, z],
      })),
    ).flat();
  const counts = [];
  for (const count of [1, 6]) {
    const world = await bareWorld(street(count));
    world.throw({ from: [0, 8, 1.5], toward: [0, 0, 1.5], mass: 5, speed: 3 });
    world.advance(1.2);
    counts.push(countOf(world));
  }
  expect(counts[0]).toBeGreaterThan(2);
  expect(counts[1]).toBe(counts[0]);
});

test('a ball of any speed first meets what it would if everything had colliders', async () => {
  const turned = { rotation: [0, 25, 0], unbreakable: true };
  const objects = [
    { id: 'roof', kind: 'roof', size: [6, 2, 5], ...turned },
    { id: 'tube', kind: 'block', shape: 'cylinder', wall: 0.3, size: [3, 4, 3], position: [6, 0, 0], ...turned },
    cube('pane', [-6, 0, 0], [4, 4, 0.05], turned),
  ];
  const scene = await sceneOf({ objects, rubble: { max: 0 } });
  const firstBounce = async (ball, isEager) => {
    const world = await createWorld(scene, { warmUp: false });
    if (isEager) world.simulation.bodies.standing.zones.set('all', EVERYWHERE);
    world.throw(ball);
    world.step();
    const [{ body }] = world.simulation.state.balls;
    runUntil(world, 3, () => Math.abs(body.state[9] - body.before[9]) > 0.05);
    const place = body.before.slice(0, 3);
    world.dispose();
    return place;
  };
  await fc.assert(
    fc.asyncProperty(between(-7, 7), between(0.3, 1.5), between(10, 300), async (x, y, speed) => {
      const ball = { from: [x, 5, 9], toward: [x, y, 0], mass: 2, speed };
      expect(distance(await firstBounce(ball, false), await firstBounce(ball, true))).toBeLessThan(0.02);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('wreckage that was left alone for a while still carries what lands on it', async () => {
  const world = await bareWorld([cube('leg', [0, 0, 0], [1, 0.2, 1]), cube('slab', [0, 0.2, 0], [3, 0.5, 3])]);
  const { state, bodies } = world.simulation;
  world.remove('leg');
  expect(runUntil(world, 5, () => state.frozen.size === 1)).toBe(true);
  world.throw({ from: [40, 1, 0], toward: [50, 1, 0], mass: 1, speed: 1 });
  world.advance(1);
  expect(bodies.dormant.state.dormant.size).toBe(1);
  world.throw({ from: [0, 3, 0], toward: [0, 0, 0], mass: 1, speed: 1 });
  world.advance(2);
  const ball = state.balls[1];
  expect(placeOf(ball)[1]).toBeCloseTo(0.5 + ball.radius, 1);
});

test.each([0, 1])(
  'a lamp that is repaired hangs from frozen wreckage far above it: %i dormant before',
  async (dormant) => {
    const world = await bareWorld([
      ...[-2, 2].flatMap((x) => [cube(`post${x}`, [x, 0, 0], [1, 6, 1]), cube(`shim${x}`, [x, 6, 0], [1, 0.05, 1])]),
      cube('beam', [0, 6.05, 0], [5, 0.3, 1], { toughness: 100 }),
      cube('lamp', [0, 3, 0], [0.2, 0.2, 0.2], { fixed: false }),
      { id: 'rope', kind: 'rope', a: 'lamp', b: 'beam', position: [0, 3.2, 0] },
    ]);
    const { state, bodies } = world.simulation;
    for (const id of ['lamp', 'shim-2', 'shim2']) world.remove(id);
    expect(runUntil(world, 5, () => state.frozen.size === 1)).toBe(true);
    if (dormant) world.throw({ from: [40, 1, 0], toward: [50, 1, 0], mass: 1, speed: 1 });
    world.advance(0.2);
    expect(bodies.dormant.state.dormant.size).toBe(dormant);
    world.repair('lamp');
    world.advance(1.5);
    expect(world.report('lamp').center[1]).toBeGreaterThan(2.8);
  },
);

test('props that come loose do not each search the zones of all the others', async () => {
  const search = vi.spyOn(Zones.prototype, 'over');
  onTestFinished(() => search.mockRestore());
  const props = Array.from({ length: 50 }, (_, at) => cube(`p${at}`, [2 * at, 0, 0], [1, 1, 1], { fixed: false }));
  (await bareWorld(props)).advance(0.1);
  expect(search.mock.calls.length).toBeLessThan(5);
});

test("in a game's world, a wall that is repaired during a collapse ends as smooth as it was", async () => {
  const { physics, world, run } = await gameOf([...house(), cube('wall', [30, 0, 0], [2, 2, 0.3], { pieces: 4 })]);
  const frictions = () =>
    physics.colliders
      .getAll()
      .filter((collider) => world.objectOf(collider) === 'wall')
      .map((collider) => collider.friction());
  const before = frictions();
  expect(before.length).toBe(1);
  world.remove('wall');
  run(0.1);
  world.repair('wall');
  for (const { id, kind } of house()) if (kind !== 'roof') world.remove(id);
  run(1);
  expect(frictions()).toEqual(before);
});

test('a whole roof in a collapse is a few slabs that hold nearly all its tiles and stay within its box', async () => {
  const roofs = fc.record({
    style: fc.constantFrom('gable', 'hip', 'shed'),
    size: fc.tuple(between(4, 12), between(1.2, 3.5), between(4, 8)),
  });
  await fc.assert(
    fc.asyncProperty(roofs, async (roof) => {
      const structure = new Structure(await sceneOf([{ id: 'roof', kind: 'roof', ...roof }]));
      const { parts } = structure.assetOfObject(0);
      const shapes = roughShapes(structure, 0, structure.partsOf(0));
      expect(shapes.length).toBeLessThan(parts.count / 4);
      const { min, max } = boundsOfParts(parts);
      const slabs = shapes.filter(({ solid }) => solid instanceof Float32Array).map(({ solid }) => solid);
      for (const corners of slabs)
        corners.forEach((value, at) => expect(Math.max(min[at % 3] - value, value - max[at % 3])).toBeLessThan(1e-5));
      const hulls = slabs.map((corners) => convexHull(corners));
      const tiles = structure.partsOf(0).filter((row) => parts.traits[row] & Trait.sheathing);
      const outside = tiles.filter(
        (row) =>
          !shapes.some(({ solid }) => solid === row) &&
          hulls.every((hull) => heightOverConvex(hull, vectorAt(parts.centroids, row)) > 0.15),
      );
      // An outline has six corners at most, so it may cut off the tip of a hip.
      expect(outside.length).toBeLessThan(tiles.length / 50);
    }),
    { seed: 1, numRuns: 10, endOnFailure: true },
  );
});

test('an even scene equals the one that it was made from', async () => {
  const scene = await sceneOf([
    ...house(),
    { id: 'pillar', kind: 'pillar', position: [9, 0, 0] },
    { id: 't', kind: 'trigger' },
  ]);
  expect(evenScene(structuredClone(scene))).toEqual(scene);
});
