import RAPIER from '@dimforge/rapier3d-compat';
import { onTestFinished } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { HEAP_CELL } from '../../../core/structure/heap-field.ts';
import { sceneOf } from './scenes.ts';

/** From a scene, a level or its objects. Simulated rubble changes no result, so there is none. */
export async function bareWorld(level, options = {}) {
  const fields = Array.isArray(level) ? { objects: level } : level;
  const scene = level.assets ? level : await sceneOf({ ...fields, rubble: { max: 0 } });
  const world = await createWorld(scene, { warmUp: false, ...options });
  onTestFinished(() => world.dispose());
  return world;
}

/** Steps for at most that long, and says whether `isDone` came true. */
export function runUntil(world, seconds, isDone) {
  for (let tick = 0; tick < seconds * world.scene.settings.tickRate; tick++) {
    world.step();
    if (isDone()) return true;
  }
  return false;
}

/** A level in a game's own Rapier world. */
export async function gameOf(objects) {
  await RAPIER.init();
  const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  onTestFinished(() => physics.free());
  physics.timestep = 1 / 120;
  const world = await bareWorld(objects, { rapier: RAPIER, sharedWorld: physics });
  const run = (seconds, beforeStep = () => {}) =>
    Array.from({ length: seconds * 120 }, () => {
      beforeStep();
      physics.step();
      return world.advance(physics.timestep).events;
    }).flat();
  const addBox = (description, [x, y, z], mass) => {
    const body = physics.createRigidBody(description);
    physics.createCollider(RAPIER.ColliderDesc.cuboid(x / 2, y / 2, z / 2).setMass(mass), body);
    return body;
  };
  return { physics, world, run, addBox };
}

/** In m³, voids included: what lies in heaps, and perhaps what is still on its way to them. */
export function heapVolume(world, withFlying = false) {
  const { field, deposits } = world.simulation.state.heaps;
  const lying = field.cells().reduce((sum, { depth }) => sum + depth * HEAP_CELL ** 2, 0);
  return withFlying ? deposits.reduce((sum, { volume }) => sum + volume, lying) : lying;
}
