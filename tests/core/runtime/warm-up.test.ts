import { expect, onTestFinished, test, vi } from 'vitest';
import { loadRapier } from '../../../core/physics/rapier.ts';
import { State } from '../../../core/runtime/state/state.ts';
import { warmUp } from '../../../core/runtime/warm-up.ts';
import { cube, sceneOf } from './worlds.ts';

const FAR = 200;
const charge = (at, fields) => ({ id: `c${at}`, kind: 'charge', position: [FAR, 0.5, 0], ...fields });

test.each([
  ['a huge charge', [charge(0, { radius: 60, signal: 'go' })]],
  ['very many charges', Array.from({ length: 1000 }, (_, at) => charge(at, { radius: 1, delay: 0.1 }))],
])('the warm-up of a level with %s keeps to one building', async (_, charges) => {
  // The far blocks are more than the building that is rehearsed may have.
  const objects = [
    cube('building', [0, 0, 0], [2, 0.5, 2], { pieces: 320 }),
    ...Array.from({ length: 30 }, (_, at) => cube(`far${at}`, [FAR + 2 * (29 - at), 0, 0], [1, 1, 1], { pieces: 100 })),
  ];
  const scene = await sceneOf({ objects: [...objects, ...charges], rubble: { max: 0 } });
  const breaks = vi.spyOn(State.prototype, 'break');
  onTestFinished(() => breaks.mockRestore());
  // Each build is warmed only once.
  warmUp(scene, { ...(await loadRapier(scene.settings.physics)) });
  expect(breaks.mock.contexts.length).toBeGreaterThan(0);
  expect(breaks.mock.contexts.filter((state) => state.scene === scene).length).toBe(0);
});
