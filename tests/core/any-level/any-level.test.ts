import { describe, expect, test } from 'vitest';
import { isError } from '../../../core/authoring.ts';
import { load } from '../level/levels.ts';
import { worldOf } from '../runtime/worlds.ts';
import { MODELS } from './models.ts';
import { assertPromisesKept } from './promises.ts';
import { dice, randomLevel, randomScript } from './random-level.ts';

/** For a wider search: `SPALL_LEVELS=2000 npx vitest run any-level`. */
const LEVELS = Number(process.env.SPALL_LEVELS ?? 16);
const WILDNESS = [0, 0.03, 0.1, 0.25];

async function loadRandom(seed) {
  const roll = dice(seed, WILDNESS[seed % WILDNESS.length]);
  const { level, files } = randomLevel(roll);
  return { ...(await load(level.objects, level, files)), roll };
}

const isPlayable = ({ scene, problems }) => !problems.some(isError) && scene.partCount > 0;
/** By seed, so that none is baked twice. */
const playable = new Map<number, boolean>();

test.for(Array.from({ length: LEVELS }, (_, seed) => seed))(
  'random level %i keeps every promise',
  async (seed, { skip }) => {
    const { scene, problems, roll } = await loadRandom(seed);
    playable.set(seed, isPlayable({ scene, problems }));
    skip(problems.some(isError), 'it does not pass the check');
    await expect(assertPromisesKept(scene, randomScript(roll, scene, 1))).resolves.toBeUndefined();
  },
);

test('at least half of the random levels have parts, and are not skipped', async () => {
  for (let seed = 0; seed < LEVELS; seed++)
    if (!playable.has(seed)) playable.set(seed, isPlayable(await loadRandom(seed)));
  expect([...playable.values()].filter(Boolean).length).toBeGreaterThanOrEqual(Math.max(LEVELS / 2, 1));
});

describe('faults that random levels have shown', () => {
  test('a plane that is flat but for rounding cannot be scaled to a height', async () => {
    const { problems } = await load([{ id: 'm', kind: 'model', source: 'floor.obj', height: 2 }], {}, MODELS);
    expect(problems).toMatchObject([{ code: 'cannot-bake', message: expect.stringContaining('is flat') }]);
  });

  test('a checkpoint and a record are good from the tick in which a barrel lands', async () => {
    const world = await worldOf([{ id: 'b', kind: 'barrel', position: [0, 1, 0] }]);
    const other = await worldOf(world.scene);
    while (!world.advance(1 / 120).impacts.length) expect(world.tick).toBeLessThan(120);
    other.restoreDamage(world.saveDamage());
    expect(other.hash()).toBe(world.hash());
    other.resume(world.checkpoint());
    for (const each of [world, other]) each.advance(0.2);
    expect([other.hash(), other.report('b').dent > 0]).toEqual([world.hash(), true]);
  });

  test('corner tiles that touch no cell fall with the others', async () => {
    const pillar = { id: 'p', kind: 'pillar', size: [1, 0.3, 1], tileThickness: 0.3 };
    expect((await load([pillar])).problems).toEqual([]);
    expect((await worldOf([{ ...pillar, position: [0, 1, 0] }])).report('p').standing).toBe(0);
  });

  test('a partial repair of a pillar that never stood leaves no tiles in the air', async () => {
    const world = await worldOf([{ id: 'p', kind: 'pillar', size: [0.6, 0.3, 0.6], position: [0, 1, 0] }]);
    world.repair('p', 0.3);
    world.step();
    expect(world.report('p').standing).toBe(0);
  });
});
