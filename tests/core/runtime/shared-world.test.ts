import RAPIER from '@dimforge/rapier3d-compat';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { breaksOf, cube, sceneOf, shootThrough } from './worlds.ts';

beforeAll(() => RAPIER.init());

async function game(objects, timestep = 1 / 120) {
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  physics.timestep = timestep;
  const world = await createWorld(await sceneOf({ rubble: { max: 0 }, objects }), {
    rapier: RAPIER,
    sharedWorld: physics,
  });
  const run = (seconds) =>
    Array.from({ length: seconds * 120 }, () => (physics.step(), world.advance(physics.timestep).events)).flat();
  const truck = (speed) => {
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().setTranslation(0, 1, 2).setLinvel(0, 0, -speed).setGravityScale(0),
    );
    physics.createCollider(RAPIER.ColliderDesc.cuboid(0.6, 0.5, 1).setMass(3000), body);
    return body;
  };
  return { physics, world, run, truck };
}

const WALL = { id: 'wall', kind: 'block', size: [4, 3, 0.2], material: 'brick' };

test("the game's truck drives through a brick wall", async () => {
  const { run, truck } = await game([WALL]);
  const body = truck(20);
  expect(breaksOf(run(1)).length).toBeGreaterThan(5);
  expect(body.translation().z).toBeLessThan(-2);
});

test('the wall stops it at walking pace, unharmed', async () => {
  const { run, truck } = await game([WALL]);
  const body = truck(0.8);
  expect(run(2)).toEqual([]);
  expect(body.translation().z).toBeGreaterThan(1.05);
});

test("islands fall in the game's world, and leave it with the level", async () => {
  const { physics, world, run } = await game([{ id: 'p', kind: 'pillar' }, cube('a', [5, 2, 0])]);
  shootThrough(world);
  run(2);
  expect(world.report('p').bounds.max[1]).toBeCloseTo(2.81, 1);
  expect(world.report('a').center[1]).toBeCloseTo(0.5, 1);
  expect(() => world.checkpoint()).toThrow(/no checkpoints/);
  world.dispose();
  physics.step();
  expect([physics.bodies.len(), physics.colliders.len(), physics.impulseJoints.len()]).toEqual([0, 0, 0]);
});

test('another timestep is refused', () => expect(game([], 1 / 60)).rejects.toThrow(/1 \/ 120/));
