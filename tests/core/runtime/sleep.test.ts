import { expect, test } from 'vitest';
import { createWorld } from '../../../core/index.ts';
import { sceneOf } from './scenes.ts';

const OBJECTS = [
  { id: 'column', kind: 'block', size: [0.4, 2, 0.4], pieces: 6 },
  { id: 'slab', kind: 'block', position: [0, 2, 0], size: [1, 0.2, 1], pieces: 6 },
  { id: 'post', kind: 'block', position: [8, 0, 0], size: [0.3, 3, 0.3], pieces: 5 },
  { id: 'bags', kind: 'sandbags', position: [-8, 0, 0] },
  { id: 'barrel', kind: 'barrel', position: [0, 0, 8] },
];

/** Far enough apart for the level to fall asleep before each, and on odd and even ticks. */
const ACTIONS = [
  { at: 2, type: 'shot', from: [-8, 0.5, 3], toward: [-8, 0.5, 0] },
  { at: 9.01, type: 'shot', from: [0, 0.5, 10], toward: [0, 0.5, 8] },
  { at: 16.01, type: 'blast', center: [0, 0.5, 0], radius: 0.8 },
  { at: 31, type: 'repair', object: 'column' },
  { at: 44, type: 'push', point: [8, 2.9, 0], force: [2e4, 0, 0], seconds: 2 },
];

test('a level that sleeps between actions plays as one that is kept awake', async () => {
  const scene = await sceneOf({ rubble: { seconds: 2, blastSeconds: 2 }, objects: OBJECTS });
  const play = async (staysAwake: boolean) => {
    const world = await createWorld(scene, { warmUp: false });
    const { state } = world.simulation;
    world.schedule({ seconds: 48, actions: ACTIONS });
    const [seconds, slept] = [[], []];
    for (let second = 0; second < 48; second++) {
      for (let tick = 0; tick < 120; tick++) {
        if (staysAwake) state.calmTicks = 0;
        world.step();
      }
      seconds.push([world.hash(), world.stats.rubble, world.advance(0).events]);
      if (state.calmTicks >= 120) slept.push(second + 1);
    }
    world.dispose();
    return { seconds, slept };
  };
  const [asleep, awake] = [await play(false), await play(true)];
  expect(asleep.slept).toEqual(expect.arrayContaining([2, 9, 16, 31, 44]));
  expect(awake.slept).toEqual([]);
  expect(asleep.seconds).toEqual(awake.seconds);
});
