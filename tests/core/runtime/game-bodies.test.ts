import RAPIER from '@dimforge/rapier3d-compat';
import { expect, test } from 'vitest';
import { createWorld, InputError } from '../../../core/index.ts';
import { ColliderDesc, gameOf, RigidBodyDesc } from './games.ts';
import { breaksOf, cube, sceneOf } from './worlds.ts';

const WALL = { id: 'wall', kind: 'block', size: [4, 3, 0.2], material: 'brick' };
const LEVEL = { rubble: { max: 0 }, objects: [WALL] };
const ALL = { affects: () => true };
const SHOT = { from: [0, 0.9, 8], toward: [0, 0.9, 0] };
const hitsOf = (frames) => frames.flatMap(({ bodyHits }) => bodyHits);
const eventsOf = (frames) => frames.flatMap(({ events }) => events);

test("by default, shots, rays and blasts pass through the game's bodies", async () => {
  const { world, run, enemy } = await gameOf(LEVEL);
  const body = enemy([0, 0, 4]).parent();
  expect(world.raycast(SHOT.from, SHOT.toward).object).toBe('wall');
  world.shoot(SHOT);
  world.blast({ center: [1, 1, 4], radius: 1 });
  expect(hitsOf(run(0.1))).toEqual([]);
  expect([body.linvel().x, body.linvel().z].map(Math.abs)).toEqual([expect.closeTo(0), expect.closeTo(0)]);
});

test('a ray stops at what affects picks, even before the next step, but not at its shooter or a sensor', async () => {
  const { physics, world, run, enemy, character } = await gameOf(LEVEL, { affects: (each) => each !== ghost });
  const [, ghost, target] = [character([0, 0, 8]), enemy([0, 0, 6]), enemy([0, 0, 4])];
  physics.createCollider(ColliderDesc.ball(0.5).setTranslation(0, 0.9, 7).setSensor(true));
  for (const seconds of [0, 0.1]) {
    run(seconds);
    const hit = world.raycast(SHOT.from, SHOT.toward);
    expect(hit.collider).toBe(target);
    expect([hit.object, hit.distance, hit.normal[2]]).toEqual([undefined, expect.closeTo(3.7), expect.closeTo(1)]);
  }
  expect(world.raycast(SHOT.from, SHOT.toward, { maxDistance: 3.6 })).toBeUndefined();
  expect(world.raycast(SHOT.from, SHOT.toward, { filter: (hit) => !hit.collider }).object).toBe('wall');
  expect(world.raycast([0, 0.9, -8], SHOT.toward).object).toBe('wall');
  physics.removeRigidBody(target.parent());
  expect(world.raycast(SHOT.from, SHOT.toward).object).toBe('wall');
  world.blast({ center: [0, 1, 4], radius: 0.5 });
  expect(hitsOf(run(0.1))).toEqual([]);
});

test('a shot gives a body its momentum, and leaves the wall behind it whole', async () => {
  const { world, run, enemy } = await gameOf(LEVEL, ALL);
  const collider = enemy([0, 0, 4]);
  run(0.1);
  world.shoot({ ...SHOT, impulse: 160, damage: 1e6 });
  const frames = run(1 / 120);
  expect(collider.parent().linvel().z).toBeCloseTo(-160 / 80, 3);
  expect(hitsOf(frames)).toMatchObject([{ cause: 'shot', colliderHandle: collider.handle, energy: 1e6, impulse: 160 }]);
  expect(eventsOf(frames)).toEqual([]);
});

test('a blast throws bodies away from it, less with distance and mass, and not those behind cover', async () => {
  const bunker = cube('bunker', [0, 0, -1], [1.2, 3, 0.3], { unbreakable: true });
  const { world, run, enemy, car, character } = await gameOf([bunker], ALL);
  const colliders = [enemy([1.3, 0, 0]), enemy([-3, 0, 0]), car([0, 0, 1.9]), enemy([0, 0, -2]), enemy([0, 0, 3.5])];
  const player = character([-1.5, 0, -1.5]);
  run(1);
  world.blast({ center: [0, 0.9, 0], radius: 2 });
  const hits = hitsOf(run(1 / 120));
  const [near, far, heavy, ...sheltered] = colliders.map((collider) => collider.parent().linvel());
  expect(near.x).toBeGreaterThan(3);
  expect(-far.x).toBeGreaterThan(0.3);
  expect(-far.x).toBeLessThan(near.x / 2);
  expect(heavy.z).toBeGreaterThan(1);
  expect(heavy.z).toBeLessThan(near.x);
  for (const { x, z } of sheltered) expect(Math.hypot(x, z)).toBeLessThan(0.01);
  expect(hits.map((hit) => hit.colliderHandle).sort()).toEqual(
    [...colliders.slice(0, 3), player].map(({ handle }) => handle).sort(),
  );
  expect(hits.find((hit) => hit.colliderHandle === colliders[0].handle).impulse).toBeCloseTo(80 * near.x, 0);
});

test.each([
  ['nothing', undefined, true],
  ['a plate between them', ColliderDesc.cuboid(5, 5, 0.1).setTranslation(0, 1.5, 0.5), false],
  ['a plate that the charge lies on', ColliderDesc.cuboid(5, 5, 0.25).setTranslation(0, 1.5, 0.75), false],
  ["the grenade's own shell", ColliderDesc.ball(0.05).setTranslation(0, 1.5, 1), true],
])('with %s, a blast breaks a wall or not', async (_, cover, breaks) => {
  const { world, run } = await gameOf(LEVEL, { ...ALL, build: (physics) => cover && physics.createCollider(cover) });
  world.blast({ center: [0, 1.5, 1], radius: 1.5 });
  expect(breaksOf(eventsOf(run(0.05))).length > 0).toBe(breaks);
});

test.each(['character', 'enemy', 'car'])('a block that falls on a %s is told once, with its energy', async (kind) => {
  const top = kind === 'car' ? 1.5 : 1.8;
  const block = cube('block', [0, top + 2, 0], [0.4, 0.4, 0.4], { unbreakable: true });
  const game = await gameOf([block]);
  const collider = game[kind]([0, 0, 0]);
  const [mass, speed] = [2400 * 0.4 ** 3, Math.sqrt(2 * 9.81 * 2)];
  const [hit, ...others] = hitsOf(game.run(1));
  expect(others).toEqual([]);
  expect(hit).toMatchObject({ cause: 'wreckage', object: 'block', material: 'concrete' });
  expect([hit.colliderHandle, hit.bodyHandle]).toEqual([collider.handle, collider.parent().handle]);
  expect(hit.point[1]).toBeCloseTo(top, 0.8);
  expect(hit.direction[1]).toBeCloseTo(-1);
  expect(hit.speed / speed).toBeCloseTo(1, 1);
  expect(hit.energy / (mass * 9.81 * 2)).toBeCloseTo(1, 1);
  expect(structuredClone(hit)).toEqual(hit);
});

test('a beam that strikes with its end has a quarter of its mass behind the hit', async () => {
  const { run, character } = await gameOf([cube('beam', [0, 3, 0], [6, 0.1, 0.1], { unbreakable: true })]);
  character([2.99, 0, 0]);
  expect(hitsOf(run(0.6))[0].mass / (2400 * 0.06)).toBeCloseTo(0.25, 1);
});

test('a thrown ball is told, and running into a prop is not', async () => {
  const { world, run, character } = await gameOf([cube('crate', [0, 0, -1], [1, 1, 1], { fixed: false })]);
  const body = character([0, 0, 0]).parent();
  const walk = () => body.setNextKinematicTranslation({ ...body.translation(), z: body.translation().z - 4 / 120 });
  expect(hitsOf(run(0.5, walk))).toEqual([]);
  expect(world.report('crate').center[2]).toBeLessThan(-2.5);
  world.throw({ from: [2, 1.2, -2], toward: [0, 1.2, -2], mass: 10, speed: 20 });
  expect(hitsOf(run(0.2))).toMatchObject([{ cause: 'ball', mass: 10, speed: expect.closeTo(20, 0) }]);
});

test('objectOf names what the game’s own rays hit, standing or fallen', async () => {
  const { physics, world, run, car } = await gameOf([WALL, cube('loose', [6, 1, 0])]);
  const own = car([-6, 0, 0]);
  run(1);
  const under = (x) => physics.castRay(new RAPIER.Ray({ x, y: 9, z: 0 }, { x: 0, y: -1, z: 0 }), 20, true).collider;
  expect([0, 6, 12, -6].map((x) => world.objectOf(under(x)))).toEqual(['wall', 'loose', undefined, undefined]);
  expect([world.objectOf(under(0).handle), world.objectOf(own)]).toEqual(['wall', undefined]);
});

test('the game chooses the groups, and a body that does not meet wreckage is not hit by it', async () => {
  const collisionGroups = {
    standing: 0x0010_ffff,
    wreckage: (0x8000 << 16) | 0xffff,
    ground: 0x0020_ffff,
    heaps: 0x0040_ffff,
  };
  const { physics, world, run, add } = await gameOf([WALL, cube('loose', [6, 2, 0])], { collisionGroups });
  add(RigidBodyDesc.kinematicPositionBased(), ColliderDesc.ball(0.5).setCollisionGroups(0x0001_7fff), [6, 0.5, 0]);
  const groups = new Set();
  const note = () => physics.forEachCollider((collider) => groups.add(collider.collisionGroups() >>> 16));
  note();
  world.blast({ center: [0, 1, 0], radius: 1.5 });
  expect(hitsOf(run(2))).toEqual([]);
  note();
  expect(world.report('loose').center[1]).toBeCloseTo(0.5, 1);
  expect(groups).toEqual(new Set([0x0001, 0x0010, 0x0020, 0x0040, 0x8000]));
});

test('options that cannot work are refused in words', async () => {
  const scene = await sceneOf([]);
  const sharedWorld = Object.assign(new RAPIER.World({ x: 0, y: 0, z: 0 }), { timestep: 1 / 120 });
  const shared = { rapier: RAPIER, sharedWorld };
  for (const [options, message] of [
    [
      { rapier: { ...RAPIER, init: async () => {}, version: () => '0.19.3' } },
      /needs Rapier 0\.21, and this is 0\.19\.3/,
    ],
    [{ rapier: { ...RAPIER, init: undefined } }, /-compat/],
    [{ rapier: 'fast' }, /no build named "fast"/],
    [{ sharedWorld }, /Pass the module that made it/],
    [ALL, /sharedWorld/],
    [{ ...shared, affects: true }, /function/],
    [{ ...shared, collisionGroups: 0x0001_ffff }, /not an object/],
    [{ ...shared, collisionGroups: { rubble: 1 } }, /"rubble" is not known/],
    [{ ...shared, collisionGroups: { heaps: 0.5 } }, /whole number/],
    [{ ...shared, collisionGroups: { wreckage: 0x0001_0001 } }, /pass through ground/],
  ]) {
    const error = await createWorld(scene, { ...options, warmUp: false }).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
  expect(sharedWorld.bodies.len()).toBe(0);
  sharedWorld.free();
});
