import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadLevel } from '../../../../../core/bake/load-level.ts';
import { boundsAt, grow } from '../../../../../core/geometry/bounds.ts';
import { intersectConvexes } from '../../../../../core/geometry/cutter.ts';
import { convexVolume } from '../../../../../core/geometry/measure.ts';
import { patchAt } from '../../../../../core/geometry/patch.ts';
import { addScaled } from '../../../../../core/geometry/vector.ts';
import { partTree } from '../../../../../core/structure/asset-trees.ts';
import { heightOverPart, hullsOfPart } from '../../../../../core/structure/parts.ts';
import { Structure } from '../../../../../core/structure/structure.ts';
import { NO_PATH, supportDepths } from '../../../../../core/structure/support.ts';
import { filesOf } from '../../../level/levels.ts';
import { sceneOf } from '../../../runtime/scenes.ts';
import { worldOf } from '../../../runtime/worlds.ts';
import { sum } from '../scenes.ts';
import { house } from './houses.ts';

const STYLES = ['gable', 'hip', 'shed'];
const roof = (fields) => [{ id: 'roof', kind: 'roof', ...fields }];
const assetOf = async (fields) => (await sceneOf(roof(fields))).assets[0];
const metres = (low, high) => fc.integer({ min: 100 * low, max: 100 * high }).map((centimetres) => centimetres / 100);

test('any roof fills its size with parts that do not overlap, are bonded where they touch, and reach the ground', async () => {
  const factor = fc.constantFrom(1, 1, -1, 0.6, -1.3);
  const roofs = fc.record({
    style: fc.constantFrom(...STYLES),
    size: fc.tuple(metres(1, 9), metres(0.25, 4), metres(1, 9)),
    scale: fc.tuple(factor, fc.constantFrom(1, 0.7), factor),
    closed: fc.boolean(),
    plateWidth: metres(0.1, 2),
    variant: fc.nat(9),
  });
  const check = async (fields) => {
    const scene = await sceneOf(roof(fields));
    const [asset] = scene.assets;
    const { parts, bonds } = asset;
    const { min, max } = scene.objects[0].bounds;
    const [x, y, z] = fields.size.map((side, axis) => side * Math.abs(fields.scale[axis]));
    expect([...min, ...max]).toEqual([-x / 2, 0, -z / 2, x / 2, y, z / 2].map((side) => expect.closeTo(side, 6)));
    expect(Math.min(...parts.volumes)).toBeGreaterThan(0);

    let overlap = 0;
    for (let a = 0; a < parts.count; a++) {
      const own = hullsOfPart(asset, a);
      for (const b of partTree(asset).overlapping(grow(boundsAt(parts.bounds, a), -1e-6))) {
        if (b < a) continue;
        for (const [at, hull] of own.entries()) {
          const others = a === b ? own.slice(at + 1) : hullsOfPart(asset, b);
          overlap += sum(others.flatMap((other) => intersectConvexes(hull, other) ?? []).map(convexVolume));
        }
      }
    }
    expect(overlap).toBeLessThan(1e-9);

    // A step through a bond's patch leads from inside one part to inside the other. That of a bent patch is off both.
    const untrue = [...bonds.a.keys()].filter((bond) => {
      const ends = [bonds.a[bond], bonds.b[bond]];
      if (ends.some((part) => hullsOfPart(asset, part).length > 1)) return false;
      const { centroid, normal } = patchAt(bonds, bond);
      return ends.some((part, end) => heightOverPart(asset, part, addScaled(centroid, normal, end ? 1e-8 : -1e-8)) > 0);
    });
    expect(untrue).toEqual([]);
    expect(supportDepths(new Structure(scene)).includes(NO_PATH)).toBe(false);
  };
  await fc.assert(fc.asyncProperty(roofs, check), { seed: 16, numRuns: 12 });
});

test.each(STYLES)('a %s roof is tiled all over, and weighs what a tiled roof does', async (style) => {
  const [world, asset] = [await worldOf(roof({ style })), await assetOf({ style })];
  const { parts, materials } = asset;
  const tiles = [...parts.materials.keys()].filter((part) => materials[parts.materials[part]].id === 'roof-tile');
  const isTiled = (x, z) => {
    const { point } = world.raycast([x, 9, z], [x, 0, z]);
    return tiles.some((tile) => heightOverPart(asset, tile, point) < 1e-6);
  };
  for (let x = -3.93; x < 3.95; x += 0.61) {
    for (let z = -2.97; z < 3; z += 0.37) {
      // Patches have a little play between them, over a rafter.
      expect(isTiled(x, z) || isTiled(x + 0.02, z + 0.02), `at ${x}, ${z}`).toBe(true);
    }
  }
  const mass = sum(tiles.map((tile) => parts.masses[tile]));
  const slope = style === 'shed' ? 8 * Math.hypot(6, 2.2) : 16 * Math.hypot(3, 2.2);
  // Clay tiles weigh 40 to 70 kg/m².
  expect(mass / slope).toBeGreaterThan(40);
  expect(mass / slope).toBeLessThan(70);
  expect(parts.count).toBeLessThan(400);
});

test('boards close a gable and the high side of a shed, unless it is left open', async () => {
  for (const closed of [true, false]) {
    const [gable, shed] = [await worldOf(roof({ closed })), await worldOf(roof({ closed, style: 'shed' }))];
    expect(gable.raycast([9, 1, 0.5], [0, 1, 0.5])?.point[0] > 3.99).toBe(closed);
    expect(shed.raycast([0, 1, -9], [0, 1, 0]).point[2] < -2.99).toBe(closed);
  }
});

test('the ridge of a hip roof follows its longer side', async () => {
  const world = await worldOf(roof({ style: 'hip', size: [5, 2, 9] }));
  const heightAt = (x, z) => world.raycast([x, 9, z], [x, 0, z]).point[1];
  expect(heightAt(0, 1.9)).toBeCloseTo(2);
  expect(heightAt(1.9, 0)).toBeLessThan(1);
});

test('scale gives the roof of that size, and a mirror turns a shed round', async () => {
  const [scaled, sized] = [await assetOf({ scale: [1.5, 1, 0.5] }), await assetOf({ size: [12, 2.5, 3] })];
  expect([...scaled.parts.volumes]).toEqual([...sized.parts.volumes].map((volume) => expect.closeTo(volume, 9)));
  const world = await worldOf(roof({ style: 'shed', scale: [1, 1, -1] }));
  expect(world.raycast([0, 9, 2.95], [0, 0, 2.95]).point[1]).toBeGreaterThan(2.4);
});

test('a huge roof has larger parts, and one past the limits is refused', async () => {
  expect((await assetOf({ size: [200, 20, 60] })).parts.count).toBeLessThan(3000);
  await expect(assetOf({ size: [201, 3, 6] })).rejects.toThrow(/0.1 to 200 m each way.*201 × 3 × 6/);
  await expect(assetOf({ size: [8, 30, 2] })).rejects.toThrow(/too steep/);
});

test.each(STYLES)('a %s roof has no problems on four walls, on two, or on the ground', async (style) => {
  const levels = [
    roof({ style }),
    house({ style }),
    house({ style }, { ends: false, eaves: 0 }),
    house({ style }, { ends: false, eaves: 0.5, thickness: 0.15 }),
    house({ style, size: [11, 1.2, 8] }, { ends: false, eaves: 0.5 }),
  ];
  for (const objects of levels)
    expect((await loadLevel({ spall: 1, objects }, { files: filesOf() })).problems).toEqual([]);
});
