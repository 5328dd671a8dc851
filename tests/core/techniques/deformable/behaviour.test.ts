import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { exportScene, loadLevel, loadScene, parseLevel, parseScript } from '../../../../core/authoring.ts';
import { createWorld } from '../../../../core/index.ts';
import { Denting } from '../../../../core/techniques/deformable/denting.ts';
import { filesOf } from '../../level/levels.ts';
import { AIM, BARREL, worldOf } from './metal.ts';

const LOOSE = { ...BARREL, fixed: false };
const SLAB = { id: 's', kind: 'block', pieces: 1, size: [1, 0.3, 1], unbreakable: true };

async function dentAfter(objects, act?, seconds = 1.5) {
  const world = await worldOf(...objects);
  act?.(world);
  const { events } = world.advance(seconds);
  expect(events.filter((event) => event.type === 'break' && event.object === 'b')).toEqual([]);
  return world.report('b').dent;
}

test('the shot barrel keeps a dent of 5 to 100 mm for a minute, in its export too', async () => {
  const read = (name) => readFileSync(new URL(`../../../cases/${name}`, import.meta.url));
  const { scene } = await loadLevel(parseLevel(read('barrel.spall'), 'barrel.spall'), { files: filesOf() });
  const hashes = [];
  for (const played of [scene, await loadScene(await exportScene(scene))]) {
    const world = await createWorld(played);
    world.schedule(parseScript(read('barrel-shot.json'), 'barrel-shot.json'));
    world.advance(1);
    const { dent } = world.report('barrel');
    expect(dent).toBeGreaterThan(0.005);
    expect(dent).toBeLessThan(0.1);
    world.advance(60);
    expect(world.report('barrel')).toMatchObject({ dent, standing: 1 });
    hashes.push(world.hash());
  }
  expect(hashes[1]).toBe(hashes[0]);
});

describe('what dents it, and never breaks it', () => {
  test.each([
    ['a blast', [BARREL], (world) => world.blast({ center: [0, 0.5, 1], radius: 2 })],
    ['a thrown ball', [BARREL], (world) => world.throw(AIM)],
    ['a falling island', [BARREL, { ...SLAB, position: [0, 3, 0] }]],
    ['its own fall', [{ ...LOOSE, position: [0, 3, 0], rotation: [30, 0, 20] }]],
    [
      'a shot, when it is turned and far from the origin',
      [{ ...BARREL, position: [9000, 0, 0], rotation: [0, 130, 0] }],
      (world) => world.shoot({ from: [9000, 0.45, 5], toward: [9000, 0.45, 0] }),
    ],
  ])('%s', async (_, objects, act?) => {
    expect(await dentAfter(objects, act)).toBeGreaterThan(0.01);
  });

  test('resting weight does not, and neither does anything if it is unbreakable', async () => {
    expect(await dentAfter([LOOSE, { ...SLAB, position: [0, 0.902, 0] }], undefined, 3)).toBe(0);
    expect(await dentAfter([{ ...BARREL, unbreakable: true }], (world) => world.shoot(AIM))).toBe(0);
  });

  test('explosionScale scales blasts and leaves shots alone', async () => {
    const dent = (explosionScale, act) => dentAfter([{ ...BARREL, explosionScale }], act, 0.5);
    const blast = (world) => world.blast({ center: [0, 0.5, 2], radius: 2 });
    expect(await dent(0.3, blast)).toBeLessThan(0.7 * (await dent(1, blast)));
    expect(await dent(0, blast)).toBe(0);
    expect(await dent(0, (world) => world.shoot(AIM))).toBe(await dent(1, (world) => world.shoot(AIM)));
  });

  test('thickness keeps a sheet out of a wall behind it, and out of the ground', async () => {
    const sheet = { id: 'b', kind: 'sheet', size: [1, 1, 0.02], fixed: true, maxStretch: 1 };
    const wall = { ...SLAB, size: [2, 2, 0.2], position: [0, 0, -0.13] };
    const shoot = (world) => world.shoot({ ...AIM, impulse: 100 });
    expect(await dentAfter([sheet, wall], shoot)).toBeCloseTo(0.03 - 0.01, 2);
    expect(await dentAfter([{ ...sheet, thickness: 0 }, wall], shoot)).toBeGreaterThan(0.05);
    const lying = { ...sheet, position: [0, 0.01, 0.5], rotation: [-90, 0, 0] };
    const shootDown = (world) => world.shoot({ from: [0, 5, 0], toward: [0, 0, 0], impulse: 100 });
    expect(await dentAfter([{ ...lying, thickness: 0.002 }], shootDown)).toBeLessThan(0.01);
    expect(await dentAfter([{ ...lying, thickness: 0 }], shootDown)).toBeGreaterThan(0.05);
  });
});

test('a loose one stands by itself and tumbles when hit; a fixed one carries what is welded to it', async () => {
  const loose = await worldOf(LOOSE);
  loose.advance(1);
  expect(loose.report('b').center![1]).toBeCloseTo(0.45, 2);
  loose.throw({ ...AIM, speed: 20, mass: 10 });
  loose.advance(1.5);
  expect(loose.report('b').center![2]).toBeLessThan(-1);

  const fixed = await worldOf(BARREL, { ...SLAB, size: [0.4, 0.2, 0.4], position: [0, 0.9, 0] });
  fixed.advance(0.5);
  expect(fixed.report('s').standing).toBe(1);
  fixed.remove('b');
  fixed.advance(1);
  expect(fixed.report('s').center![1]).toBeCloseTo(0.1, 1);
});

test('later shots and contacts meet the dent', async () => {
  const tray = {
    id: 'b',
    kind: 'sheet',
    size: [1, 1, 0.02],
    fixed: true,
    maxStretch: 1,
    position: [0, 0.5, 0.5],
    rotation: [-90, 0, 0],
  };
  const world = await worldOf(tray, { id: 'a', kind: 'anchor', position: [0.5, 0, 0], size: [0.1, 1, 1] });
  const down = { from: [0, 0.8, 0], toward: [0, 0, 0] } as const;
  const before = world.raycast(down.from, down.toward)!.distance;
  world.shoot({ ...down, impulse: 300 });
  world.advance(0.5);
  const { dent } = world.report('b');
  expect(world.raycast(down.from, down.toward)!.distance - before).toBeCloseTo(dent, 1);

  world.throw({ ...down, mass: 0.5, speed: 0 });
  const [, height, , radius] = world.advance(1.5).balls;
  expect(0.51 - (height - radius)).toBeGreaterThan(dent / 2);
  expect(0.51 - (height - radius)).toBeLessThan(dent + 0.01);
});

test('a frozen object does no solver work and sends nothing', async () => {
  const world = await worldOf(BARREL);
  const step = vi.spyOn(Denting.prototype, 'step');
  world.shoot(AIM);
  expect(world.advance(0.5).records).toHaveLength(1);
  expect(step).toHaveBeenCalled();
  step.mockClear();
  expect(world.advance(5).records).toEqual([]);
  expect(step).not.toHaveBeenCalled();
  step.mockRestore();
});

test('repair takes dents out, by its amount', async () => {
  const world = await worldOf(BARREL);
  const intact = world.raycast(AIM.from, AIM.toward)!.distance;
  world.shoot(AIM);
  world.advance(0.5);
  const { dent } = world.report('b');
  world.repair('b', 0.75);
  world.advance(0.1);
  expect(world.report('b').dent).toBeCloseTo(dent / 4, 6);
  world.repair('b');
  expect(world.advance(0.1).records).toEqual([{ object: 0, entry: undefined }]);
  expect([world.report('b').dent, world.raycast(AIM.from, AIM.toward)!.distance]).toEqual([0, intact]);
});

test('dents are in the damage record, and survive saving and restoring it', async () => {
  const [world, other] = [await worldOf(BARREL), await worldOf(BARREL)];
  world.shoot(AIM);
  for (const each of [world, other]) each.advance(0.5);
  expect(other.hash()).not.toBe(world.hash());
  other.restoreDamage(world.saveDamage());
  expect([other.hash(), other.report('b')]).toEqual([world.hash(), world.report('b')]);
  expect(other.raycast(AIM.from, AIM.toward)).toEqual(world.raycast(AIM.from, AIM.toward));
  expect(other.advance(0).records[0].entry).toBeDefined();
});

test('a checkpoint in the middle of a dent resumes to the same end', async () => {
  const world = await worldOf(LOOSE, { ...LOOSE, id: 'c', position: [0, 0, -0.65] });
  world.blast({ center: [0, 0.4, 0.8], radius: 1 });
  world.advance(3 / 120);
  const checkpoint = world.checkpoint();
  world.advance(2);
  const unbroken = world.hash();
  world.resume(checkpoint);
  world.advance(2);
  expect(world.hash()).toBe(unbroken);
});
