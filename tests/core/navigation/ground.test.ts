import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { expect, onTestFinished, test } from 'vitest';
import { InputError } from '../../../core/index.ts';
import { createClient, DestructionServer } from '../../../core/network.ts';
import { bareWorld } from '../runtime/trials.ts';
import { cube, shotAt } from '../runtime/worlds.ts';

const ALL = { min: [-20, -1, -20], max: [20, 20, 20] };
const box = (min, max) => ({ min, max });
const holds = ({ min, max }, point, margin = 1e-3) =>
  point.every((value, axis) => value >= min[axis] - margin && value <= max[axis] + margin);

const YARD = {
  rubble: { max: 0 },
  objects: [
    ...[-1.5, 1.5].map((x, index) => ({ id: `p${index}`, kind: 'pillar', position: [x, 0, 0] })),
    cube('roof', [0, 3, 0], [5, 0.5, 3], { pieces: 40 }),
    cube('wall', [0, 0, 5], [5, 2, 0.6], { pieces: 60, rotation: [0, 20, 0], scale: [-1, 1, 1] }),
    cube('drum', [5, 0, 0], [2, 1, 2], { pieces: 30, shape: 'cylinder' }),
    cube('crate', [-5, 0, 3], [1, 1, 1], { fixed: false, material: 'wood', unbreakable: true }),
    {
      id: 'hill',
      kind: 'terrain',
      position: [0, 0, -7],
      size: [8, 2, 6],
      scale: [-1, 1, 1],
      heights: [
        [0, 0.5, 0],
        [0.2, 1, 0.4],
        [0, 0.1, 0],
      ],
    },
  ],
};

function wreck(world) {
  for (const center of [
    [-1.5, 1.5, 0],
    [1.5, 1.5, 0],
    [0, 0.8, 5],
    [5.8, 1, 0],
  ])
    world.blast({ center, radius: 0.8 });
  world.push({ point: [-5, 0.2, 3], force: [0, 0, 6000], seconds: 0.5 });
}

function trianglesOf({ positions, indices }) {
  const at = (corner) => new Vector3().fromArray(positions, 3 * indices[corner]);
  return Array.from({ length: indices.length / 3 }, (_, i) => new Triangle(at(3 * i), at(3 * i + 1), at(3 * i + 2)));
}

/** By trying every triangle. */
function firstHit(triangles, from, toward) {
  const ray = new Ray(new Vector3(...from), new Vector3(...toward).sub(new Vector3(...from)).normalize());
  const point = new Vector3();
  let first;
  for (const triangle of triangles) {
    if (!ray.intersectTriangle(triangle.a, triangle.b, triangle.c, false, point)) continue;
    const distance = point.distanceTo(ray.origin);
    if (!(first?.distance < distance))
      first = { distance, point: point.toArray(), isFront: triangle.isFrontFacing(ray.direction) };
  }
  return first;
}

const SPOTS = Array.from({ length: 15 * 15 }, (_, i) => [(i % 15) * 0.83 - 5.9, Math.floor(i / 15) * 0.67 - 2.9]);
function skyline(source) {
  const triangles = trianglesOf(source.collisionGeometry(ALL));
  return SPOTS.map(([x, z]) => firstHit(triangles, [x, 15, z], [x, 0, z]).point);
}

/** The places that differ between two skylines, and that no box holds. */
function untold(before, after, boxes) {
  return after.filter((point, at) => {
    const higher = point[1] > before[at][1] ? point : before[at];
    return Math.abs(point[1] - before[at][1]) > 1e-3 && !boxes.some((each) => holds(each, higher));
  });
}

test('the triangles are where shots stop, and face outwards, in a level and in its ruin', async () => {
  const world = await bareWorld(YARD);
  const across = fc.integer({ min: -8000, max: 8000 }).map((mm) => mm / 1000 + 0.000371);
  const agrees = () => {
    const triangles = trianglesOf(world.collisionGeometry(ALL));
    fc.assert(
      fc.property(across, across, across, across, (a, b, x, z) => {
        const [from, toward] = [
          [2 * a, 9, 2 * b],
          [x, 0, z],
        ];
        const expected = world.raycast(from, toward);
        const hit = firstHit(triangles, from, toward);
        expect(hit.isFront).toBe(true);
        // Wreckage may have crept by 3 cm since it came to rest.
        expect(Math.abs(hit.distance - expected.distance)).toBeLessThan(0.1);
        const near = box(
          expected.point.map((value) => value - 0.2),
          expected.point.map((value) => value + 0.2),
        );
        expect(firstHit(trianglesOf(world.collisionGeometry(near)), from, toward).distance).toBeCloseTo(
          hit.distance,
          3,
        );
      }),
      { seed: 1, numRuns: 100 },
    );
  };
  agrees();
  wreck(world);
  world.advance(8);
  expect(world.report('roof').standing).toBe(0);
  agrees();
});

test('every change to the ground is in a box: in a collapse, a repair, a restore and a rewind', async () => {
  const world = await bareWorld(YARD);
  world.advance(0);
  const [intact, start] = [world.saveDamage(), world.checkpoint()];
  let before = skyline(world);
  const follow = (seconds) => {
    const { changed } = world.advance(seconds);
    const after = skyline(world);
    expect(untold(before, after, changed)).toEqual([]);
    expect(changed.length).toBeLessThanOrEqual(32);
    const differences = untold(before, after, []).length;
    before = after;
    return differences;
  };
  wreck(world);
  expect([0.05, 0.2, 0.5, 0.5, 0.5, 0.5, 1, 5].map(follow).filter(Boolean).length).toBeGreaterThan(3);
  expect(world.advance(1).changed).toEqual([]);
  const [ruin, end] = [world.saveDamage(), world.checkpoint()];
  for (const change of [
    () => world.repair('wall'),
    () => world.restoreDamage(intact),
    () => world.restoreDamage(ruin),
    () => world.resume(start),
    () => world.resume(end),
    () => world.remove('drum'),
  ]) {
    change();
    expect(follow(1 / 60)).toBeGreaterThan(0);
  }
});

test('a client is told of the same ground as its server has, also one that joins late', async () => {
  const world = await bareWorld(YARD);
  const server = new DestructionServer(world);
  const join = async () => {
    const client = await createClient(world.scene, { warmUp: false });
    onTestFinished(() => client.dispose());
    const before = skyline(client);
    client.connect(server.accept({ send: (message) => client.receive(message), close: expect.fail }).receive);
    return { client, before, changed: [] };
  };
  const run = (seconds, players) => {
    for (let frame = 0; frame < 30 * seconds; frame++) {
      server.advance(1 / 30);
      for (const { client, changed } of players) changed.push(...client.advance(1 / 30).changed);
    }
  };
  const players = [await join()];
  wreck(world);
  run(8, players);
  players.push(await join());
  run(1, players);
  const served = skyline(world);
  for (const { client, before, changed } of players) {
    const after = skyline(client);
    expect(after.filter((point, at) => Math.abs(point[1] - served[at][1]) > 0.1)).toEqual([]);
    expect(untold(before, after, []).length).toBeGreaterThan(20);
    expect(untold(before, after, changed)).toEqual([]);
  }
});

test('a prop is ground while it lies still, and not while it falls', async () => {
  const world = await bareWorld([cube('crate', [0, 5, 0], [1, 1, 1], { fixed: false, unbreakable: true })]);
  const top = () => firstHit(trianglesOf(world.collisionGeometry(ALL)), [0.1, 15, 0.2], [0.1, 0, 0.2]).point[1];
  expect(top()).toBeCloseTo(6);
  world.advance(0.5);
  expect(top()).toBeCloseTo(0);
  expect(world.advance(0.2).changed).toEqual([]);
  expect(world.advance(4).changed.some((each) => holds(each, [0, 0.5, 0]))).toBe(true);
  expect(top()).toBeCloseTo(1, 1);
});

test('a dent changes the ground, and so does its repair', async () => {
  const world = await bareWorld([{ id: 'drum', kind: 'barrel', fixed: true }]);
  const shape = () => [...world.collisionGeometry(ALL).positions];
  const whole = shape();
  world.shoot({ ...shotAt(0, 0.5), impulse: 100 });
  expect(world.advance(1).changed).toHaveLength(1);
  expect(shape()).not.toEqual(whole);
  world.repair('drum');
  expect(world.advance(1).changed).toHaveLength(1);
  expect(shape()).toEqual(whole);
});

test('a small box costs little, however large the level, and a shot changes only its own place', async () => {
  const heights = Array.from({ length: 65 }, (_, z) => Array.from({ length: 65 }, (_, x) => ((x * z) % 7) / 7));
  const world = await bareWorld([
    { id: 'wall', kind: 'wall', size: [12, 3, 0.3] },
    { id: 'hills', kind: 'terrain', position: [0, 0, -40], size: [64, 1, 64], heights },
  ]);
  const count = (bounds) => world.collisionGeometry(bounds).indices.length / 3;
  expect(count(box([-7, 0.1, -1], [7, 4, 1]))).toBe(12);
  // Three squares of the grid each way.
  expect(count(box([0.5, 0.001, -39.5], [2.5, 2, -37.5]))).toBeLessThanOrEqual(18);
  expect(count(box([50, -1, 50], [51, 1, 51]))).toBe(2);
  expect(count(box([50, 1, 50], [51, 2, 51]))).toBe(0);
  expect(count(box([-Infinity, -Infinity, -Infinity], [Infinity, Infinity, Infinity]))).toBeGreaterThan(2 * 64 * 64);

  expect(world.advance(1).changed).toEqual([]);
  world.shoot(shotAt(4.1, 1.4));
  const { changed } = world.advance(1 / 60);
  expect(changed.some((each) => holds(each, [4.1, 1.4, 0.15]))).toBe(true);
  const corners = changed.flatMap(({ min, max }) => [min, max]);
  expect(corners.filter((corner) => !holds(box([3.5, 0.8, -0.2], [4.7, 2, 0.2]), corner))).toEqual([]);
  expect(count(box([-6, 0.1, -1], [-2, 4, 1]))).toBeLessThanOrEqual(36);
});

test.each([undefined, box([0, 0], [1, 1]), box([0, NaN, 0], [1, 1, 1]), box([2, 0, 0], [1, 1, 1])])(
  'what is no box is refused: %j',
  async (bounds) => {
    const world = await bareWorld([]);
    expect(() => world.collisionGeometry(bounds)).toThrow(InputError);
  },
);
