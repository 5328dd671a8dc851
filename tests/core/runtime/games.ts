import RAPIER from '@dimforge/rapier3d-compat';
import { onTestFinished } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { sceneOf } from './scenes.ts';

export const { ColliderDesc, RigidBodyDesc } = (await RAPIER.init(), RAPIER);

/** A game with a Rapier world of its own. `build` fills it before Spall comes. */
export async function gameOf(level, { build = (_physics) => {}, ...options } = {}) {
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  physics.timestep = 1 / 120;
  build(physics);
  const scene = await sceneOf(level);
  const world = await createWorld(scene, { rapier: RAPIER, sharedWorld: physics, warmUp: false, ...options });
  onTestFinished(() => {
    world.dispose();
    physics.free();
  });
  const run = (seconds, eachStep = () => {}) =>
    Array.from({ length: Math.round(seconds * 120) }, () => {
      eachStep();
      physics.step();
      return world.advance(1 / 120);
    });
  const add = (body, collider, [x, y, z]) =>
    physics.createCollider(collider, physics.createRigidBody(body.setTranslation(x, y, z)));
  /** 1.8 m tall, and 80 kg. */
  const person = (body, [x, y, z]) => add(body, ColliderDesc.capsule(0.6, 0.3).setMass(80), [x, y + 0.9, z]);
  return {
    physics,
    scene,
    world,
    run,
    add,
    character: (feet) => person(RigidBodyDesc.kinematicPositionBased(), feet),
    enemy: (feet) => person(RigidBodyDesc.dynamic().lockRotations(), feet),
    car: ([x, y, z]) => add(RigidBodyDesc.dynamic(), ColliderDesc.cuboid(2, 0.75, 0.9).setMass(1200), [x, y + 0.75, z]),
  };
}
