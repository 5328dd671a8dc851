import { describe, expect, test } from 'vitest';
import { Random } from '../../../core/geometry/random.ts';
import { InputError } from '../../../core/index.ts';
import { decodeSave, encodeSave } from '../../../core/runtime/saves/save-file.ts';
import { cube, sceneOf, shootThrough, shotAt, worldOf } from './worlds.ts';

const YARD = {
  rubble: { max: 20 },
  objects: [
    { id: 'p', kind: 'pillar' },
    cube('post', [3, 0, 0], [0.5, 3, 0.5], { pieces: 8 }),
    cube('beam', [1.5, 3, 0], [4, 0.4, 0.6], { pieces: 20 }),
    { id: 'bags', kind: 'sandbags', position: [1.5, 0, 1.5] },
  ],
};

const wreck = (world) =>
  world.schedule({
    actions: [
      { at: 0.1, type: 'blast', center: [0, 1, 0], radius: 0.5 },
      { at: 0.2, type: 'shot', ...shotAt(1.4, 0.1) },
      { at: 0.3, type: 'throw', ...shotAt(3, 2), mass: 300 },
      { at: 1.2, type: 'blast', center: [3, 0.5, 0], radius: 0.8 },
    ],
  });

describe('checkpoints', () => {
  test('a run resumed from any of them, in this world or another, is the unbroken run', async () => {
    const scene = await sceneOf(YARD);
    const [unbroken, seeking, other] = [await worldOf(scene), await worldOf(scene), await worldOf(scene)];
    wreck(unbroken);
    unbroken.advance(3);
    expect(unbroken.stats.islands).toBeGreaterThan(1);

    wreck(seeking);
    const checkpoints = [0, 13, 20, 40, 70, 80].map((ticks) => (seeking.advance(ticks / 120), seeking.checkpoint()));
    for (const [index, checkpoint] of checkpoints.entries()) {
      const world = index % 2 ? seeking : other;
      world.resume(checkpoint);
      expect(world.advance((360 - world.tick) / 120).reset).toBe(true);
      expect(world.hash()).toBe(unbroken.hash());
    }
  });

  test('the hash does not depend on how time is handed out', async () => {
    const scene = await sceneOf(YARD);
    const [steady, ragged] = [await worldOf(scene), await worldOf(scene)];
    for (const world of [steady, ragged]) wreck(world);
    const random = new Random(1);
    while (ragged.tick < 240) ragged.advance(random.between(0, 0.04));
    while (steady.tick < ragged.tick) steady.step();
    expect(ragged.hash()).toBe(steady.hash());
  });
});

describe('the damage record', () => {
  test('another world restores it, and its frame tells the whole state', async () => {
    const scene = await sceneOf(YARD);
    const [played, restored] = [await worldOf(scene), await worldOf(scene)];
    wreck(played);
    played.advance(2);
    restored.blast({ center: [1.5, 0, 1.5], radius: 3 });
    restored.advance(0.5);
    restored.restoreDamage(played.saveDamage());
    expect(restored.hash()).toBe(played.hash());
    for (const { id } of YARD.objects) expect(restored.report(id)).toEqual(played.report(id));
    const frame = restored.advance(0);
    expect(frame).toMatchObject({ reset: true, addedRubble: [] });
    expect(frame.islandPoses).toHaveLength(8 * played.stats.islands);
  });

  test('one from another level is refused', async () => {
    const [yard, other] = [await worldOf(YARD), await worldOf([{ id: 'p', kind: 'pillar' }])];
    expect(() => yard.restoreDamage(other.saveDamage())).toThrow(/another level/);
  });

  test('corrupt bytes and wild values are refused with nothing changed, or else play on', async () => {
    const world = await worldOf(YARD);
    wreck(world);
    world.advance(1.5);
    const saved = world.saveDamage();
    const hash = world.hash();
    const random = new Random(7);
    const wild = () => [-3, -1, 0, 0.5, 2, 40, 1e6, 1e300][random.integer(0, 7)];
    const corrupt = () =>
      saved
        .with(random.integer(0, saved.length - 1), random.integer(0, 255))
        .slice(0, random.integer(0, 3 * saved.length));
    const tampered = () => {
      const { record } = decodeSave(world.simulation.queries, saved);
      const rows = random.next() < 0.5 ? record.parts : record.islands;
      const row = rows[random.integer(0, rows.length - 1)];
      row[random.integer(0, row.length - 1)] = wild();
      return encodeSave(world.structure, { record });
    };
    const outcomes = Array.from({ length: 120 }, (_, trial) => {
      try {
        world.restoreDamage(trial % 2 ? corrupt() : tampered());
      } catch (error) {
        return error instanceof InputError && world.hash() === hash ? 'refused' : String(error);
      }
      world.advance(0.05);
      world.restoreDamage(saved);
      return 'played';
    });
    expect(new Set(outcomes)).toEqual(new Set(['refused', 'played']));
  });
});

describe('repair', () => {
  test('repairing everything gives the intact level again', async () => {
    const grouped = YARD.objects.map((object) => ({ ...object, parent: 'yard' }));
    const world = await worldOf({ ...YARD, objects: [{ id: 'yard', kind: 'group' }, ...grouped] });
    const intact = world.hash();
    world.blast({ center: [1.5, 1, 0.5], radius: 1.8 });
    world.advance(2);
    expect(world.hash()).not.toBe(intact);
    world.repair('yard');
    world.advance(2);
    expect(world.hash()).toBe(intact);
    expect(world.stats.bodies).toBe(0);
  });

  test('half a repair restores half, supports first, so that it stands', async () => {
    const world = await worldOf([{ id: 'p', kind: 'pillar' }]);
    world.demolish('p');
    world.repair('p', 0.5);
    world.advance(1);
    expect(world.report('p').standing).toBe(232);
    expect(world.report('p').bounds.max[1]).toBeLessThan(1.8);
  });

  test('a repaired pillar is solid again, and fails the same way', async () => {
    const world = await worldOf([{ id: 'p', kind: 'pillar' }]);
    const heights = [0, 1].map(() => {
      shootThrough(world);
      world.advance(1.5);
      const top = world.report('p').bounds.max[1];
      world.repair('p');
      world.advance(0.1);
      return top;
    });
    expect(heights).toEqual([expect.closeTo(2.8125, 2), expect.closeTo(2.8125, 2)]);
  });
});

test('poses are interpolated between ticks', async () => {
  const world = await worldOf([cube('a', [0, 50, 0])]);
  world.advance(1);
  const [first, second, third] = [0.25, 0.25, 0.25].map((ticks) => world.advance(ticks / 120).islandPoses[2]);
  expect(second - first).toBeCloseTo((-9.81 * 0.25) / 120, 3);
  expect(third - second).toBeCloseTo(second - first, 9);
});

test('bad actions are refused by name', async () => {
  const world = await worldOf([cube('a', [0, 0, 0])]);
  expect(() => world.remove('b')).toThrow(/no object "b"/);
  expect(() => world.shoot({ from: [0, NaN, 0], toward: [0, 0, 0] })).toThrow(InputError);
  expect(() => world.advance(NaN)).toThrow(InputError);
});
