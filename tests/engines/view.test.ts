import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boxConvex } from '../../core/geometry/convex.ts';
import { Random } from '../../core/geometry/random.ts';
import { SpillKind } from '../../core/runtime/frame.ts';
import { BROKEN, STANDING } from '../../core/structure/holders.ts';
import { sharePage } from './browser.ts';

await import('../paper-screen/register.ts');
const { exportScene } = await import('../../core/authoring.ts');
const { createWorld } = await import('../../core/index.ts');
const { bake, frame } = await import('../core/view/drawn.ts');

declare const page: any;

let tab;
sharePage('view-page.ts', 'page', (ready) => (tab = ready));

/** A view in the browser. What it measures has been through the real vertex shaders, of the picture and of its shadows. */
async function viewOf(scene) {
  const load = async (baked) => tab.evaluateHandle((bytes) => page.loadScene(bytes), await exportScene(baked));
  const handle = await (await load(scene)).evaluateHandle((baked) => new page.DestructionView(baked));
  const call = (method) => (value) => handle.evaluate((view, [name, given]) => view[name](given), [method, value]);
  return {
    show: call('show'),
    setHidden: call('setHidden'),
    setExplode: call('setExplode'),
    setScene: async (baked) => call('setScene')(await load(baked)),
    preview: (scales) =>
      handle.evaluate((view, entries) => {
        view.setObjectPoses(new Map(entries.map(([id, scale]) => [id, new page.Matrix4().makeScale(...scale)])));
      }, Object.entries(scales)),
    unindexedMeshes: () =>
      handle.evaluate((view) => {
        let count = 0;
        view.traverseVisible(({ geometry }) => geometry && !geometry.index && count++);
        return count;
      }),
    async measure() {
      const [drawn, shadow] = await handle.evaluate((view) =>
        ['material', 'customDepthMaterial'].map((pass) => page.measure(view, pass)),
      );
      expect(shadow.volume).toBeCloseTo(drawn.volume, 4);
      return drawn;
    },
  };
}

const block = (id, more = {}) => ({ id, kind: 'block', size: [2, 1, 0.5], pieces: 12, ...more });
/** Steel's breaks are flat, so its volumes are exact. */
const CLEAN = { material: 'steel', pattern: 'voronoi' };
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const all = (scene, holder) => Object.fromEntries(Array.from({ length: scene.partCount }, (_, part) => [part, holder]));
const cube = (side) => boxConvex({ min: [0, 0, 0], max: [side, side, side] });
const QUARTER_TURN_ABOUT_Y = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

test('an intact block draws its outside and nothing more', async () => {
  const drawn = await (await viewOf(await bake([block('b', { position: [3, 0, 0] })]))).measure();
  expect(drawn.area).toBeCloseTo(2 * (2 + 1 + 0.5), 4);
  expect(drawn.volume).toBeCloseTo(1, 4);
  expect([drawn.min, drawn.max]).toEqual([near([2, 0, -0.25]), near([4, 1, 0.25])]);
});

test('a broken part leaves a lined hole of its own volume, until a reset', async () => {
  const scene = await bake([block('b', CLEAN)]);
  const view = await viewOf(scene);
  await view.show(frame({ holders: { 5: BROKEN } }));
  expect((await view.measure()).volume).toBeCloseTo(1 - scene.assets[0].parts.volumes[5], 4);
  await view.show(frame({ reset: true }));
  expect((await view.measure()).area).toBeCloseTo(7, 4);
});

test('the rough parts round a hole take the place of the flat ones, unless they are hidden or exploded', async () => {
  const scene = await bake([block('b')]);
  const view = await viewOf(scene);
  const left = 1 - scene.assets[0].parts.volumes[5];
  await view.show(frame({ reset: true, holders: { 5: BROKEN } }));
  const chipped = left - (await view.measure()).volume;
  expect(Math.abs(chipped)).toBeGreaterThan(1e-4);
  expect(Math.abs(chipped)).toBeLessThan(0.03);
  await view.setExplode(1);
  expect((await view.measure()).volume).toBeCloseTo(left, 4);
  await view.setExplode(0);
  await view.setHidden(['b']);
  expect((await view.measure()).area).toBe(0);
});

test('bars span a crack that has opened a little, and end in the air once it is wide', async () => {
  const scene = await bake([block('b', { material: 'reinforced-concrete', size: [2, 0.2, 2], pieces: 2 })]);
  const view = await viewOf(scene);
  const areaAt = async (drop) => {
    await view.show(frame({ islandPoses: [0, 0, -drop, 0, 0, 0, 0, 1] }));
    return (await view.measure()).area;
  };
  await view.show(frame({ reset: true, holders: { 1: 0 } }));
  const closed = await areaAt(0);
  expect(await areaAt(0.25)).toBeGreaterThan(closed + 0.02);
  expect(await areaAt(3)).toBeCloseTo(closed, 3);
});

test('equal objects keep their own damage', async () => {
  const scene = await bake(Array.from({ length: 50 }, (_, i) => block(`b${i}`, { ...CLEAN, position: [3 * i, 0, 0] })));
  const view = await viewOf(scene);
  await view.show(frame({ holders: { [scene.objects[7].firstPart + 2]: BROKEN } }));
  expect((await view.measure()).volume).toBeCloseTo(50 - scene.assets[0].parts.volumes[2], 3);
});

test('an island turns about the world origin to a tenth of a millimetre, 1,000 km out', async () => {
  const scene = await bake([block('b', { ...CLEAN, position: [1e6 + 0.1, 0, 0] })]);
  const view = await viewOf(scene);
  await view.show(frame({ holders: all(scene, 0), islandPoses: [0, 1e6, 2, 1e6, ...QUARTER_TURN_ABOUT_Y] }));
  const { min, max } = await view.measure();
  expect([min, max]).toEqual([near([1e6 - 0.25, 2, -1.1]), near([1e6 + 0.25, 3, 0.9])]);
});

test('a whole part flies as rubble, shrinks before it expires, and goes when removed', async () => {
  const view = await viewOf(await bake([block('b', { pieces: 1 })]));
  const addedRubble = [{ id: 0, part: 0, expires: 5 }];
  await view.show(frame({ holders: { 0: BROKEN }, addedRubble, rubblePoses: [0, 0, 4, 0, 0, 0, 0, 1] }));
  expect((await view.measure()).min).toEqual(near([-1, 4, -0.25]));
  await view.show(frame({ seconds: 4.98 }));
  expect((await view.measure()).volume).toBeLessThan(0.001);
  await view.show(frame({ seconds: 4.99, removedRubble: [0] }));
  expect((await view.measure()).area).toBe(0);
});

test('a part repaired while its rubble flies stays drawn when the rubble goes', async () => {
  const view = await viewOf(await bake([block('b', { pieces: 1 })]));
  await view.show(frame({ holders: { 0: BROKEN }, addedRubble: [{ id: 0, part: 0, expires: Infinity }] }));
  await view.show(frame({ holders: { 0: STANDING }, removedRubble: [0] }));
  expect((await view.measure()).volume).toBeCloseTo(1, 4);
});

test('after any traffic of rubble, exactly the live pieces are drawn, in one call', async () => {
  const scene = await bake([block('b', { pieces: 1 })]);
  const batch = fc.record({ first: fc.nat(1200), count: fc.nat(700), side: fc.option(fc.integer({ min: 1, max: 9 })) });
  await fc.assert(
    fc.asyncProperty(fc.array(batch, { maxLength: 8, size: 'max' }), async (batches) => {
      const view = await viewOf(scene);
      const live = new Map();
      await view.show(frame({ holders: { 0: BROKEN } }));
      for (const { first, count, side } of batches) {
        const ids = Array.from({ length: count }, (_, i) => first + i);
        const removedRubble = ids.filter((id) => live.delete(id));
        const addedRubble = side ? ids.map((id) => ({ id, part: 0, shape: cube(side / 10), expires: 9 })) : [];
        for (const { id } of addedRubble) live.set(id, (side / 10) ** 3);
        await view.show(frame({ removedRubble, addedRubble }));
      }
      expect((await view.measure()).volume).toBeCloseTo(
        [...live.values()].reduce((a, b) => a + b, 0),
        2,
      );
      expect(await view.unindexedMeshes()).toBe(Math.min(live.size, 1));
    }),
    { seed: 4, numRuns: 8 },
  );
});

test('a worn sandbag sags', async () => {
  const scene = await bake([{ id: 's', kind: 'sandbags' }]);
  const view = await viewOf(scene);
  const full = (await view.measure()).volume;
  // Sacks are rounder than their boxes, which fill 1 m³.
  expect(full).toBeGreaterThan(0.6);
  expect(full).toBeLessThan(1);
  await view.show(frame({ holders: all(scene, STANDING), wear: 0.9 }));
  expect((await view.measure()).volume).toBeLessThan(0.75 * full);
});

test('a drag preview moves and scales one object, and hiding removes one', async () => {
  const view = await viewOf(await bake([block('a'), block('b', { position: [5, 0, 0] })]));
  await view.preview({ b: [2, 3, 1] });
  expect((await view.measure()).max).toEqual(near([12, 3, 0.25]));
  await view.preview({});
  await view.setHidden(['a', 'no such object']);
  expect(await view.measure()).toMatchObject({ min: near([4, 0, -0.25]), max: near([6, 1, 0.25]) });
});

test('an exploded object shows closed pieces, none in the ground', async () => {
  const view = await viewOf(await bake([block('b')]));
  await view.setExplode(1);
  const { volume, min, max } = await view.measure();
  expect(volume).toBeCloseTo(1, 4);
  expect(min[1]).toBeGreaterThan(0);
  expect(max[0]).toBeGreaterThan(1.4);
});

test('hidden objects are followed by id into the next scene', async () => {
  const view = await viewOf(await bake([block('a'), block('b', { position: [5, 0, 0] })]));
  await view.setHidden(['a']);
  await view.setScene(await bake([block('b', { position: [5, 0, 0] }), block('a')]));
  expect((await view.measure()).min[0]).toBeCloseTo(4);
});

test('the hall under fire is drawn as the world has left it', async () => {
  // A report's bounds leave out heaps, and the lumps that lie on them.
  const scene = await bake(JSON.parse(readFileSync('tests/cases/hall.spall', 'utf8')).objects, { ruins: false });
  const world = await createWorld(scene);
  const view = await viewOf(scene);
  const random = new Random(1);
  world.throw({ from: [0, 2, 5], toward: [3, 2, 0] });
  for (let shot = 0; shot < 90; shot++) {
    const [x, , z] = scene.objects[shot % 2].pose.position;
    const y = random.between(1.3, 1.7);
    world.shoot({ from: [x, y, z + 2], toward: [x + random.between(-0.28, 0.28), y, z] });
    await view.show(world.advance(1 / 60));
  }

  for (let step = 0; step < 6 * 20; step++) await view.show(world.advance(1 / 20));
  await view.setHidden(scene.objects.slice(1).map(({ id }) => id));
  const { min, max } = await view.measure();
  const { bounds } = world.report('p0');
  expect([min, max]).toEqual([near(bounds.min, 2), near(bounds.max, 2)]);
  world.dispose();
});

test('a dent takes volume from a barrel, until it is repaired', async () => {
  const scene = await bake([0, 1].map((x) => ({ id: `b${x}`, kind: 'barrel', fixed: true, position: [x, 0, 0] })));
  const [world, view] = [await createWorld(scene), await viewOf(scene)];
  const { volume } = await view.measure();
  world.shoot({ from: [0, 0.45, 5], toward: [0, 0.45, 0] });
  await view.show(world.advance(0.5));
  expect((await view.measure()).volume).toBeLessThan(volume - 1e-4);
  world.repair('b0');
  await view.show(world.advance(5));
  expect((await view.measure()).volume).toBe(volume);
  world.dispose();
});

test('a paper screen is drawn with its hole, until a repair', async () => {
  const pane = 0.4 * 0.6 * 0.01;
  const scene = await bake([{ id: 's', kind: 'screen' }]);
  const [world, view] = [await createWorld(scene), await viewOf(scene)];
  world.shoot({ from: [0.1, 1, 5], toward: [0.1, 1, 0] });
  await view.show(world.advance(0.1));
  expect((await view.measure()).volume).toBeCloseTo(8 * pane, 6);
  world.repair('s');
  await view.show(world.advance(0.1));
  expect((await view.measure()).volume).toBeCloseTo(9 * pane, 6);
  world.dispose();
});

test('a lump has about the volume of its piece, falls by ½ g t², and lies on the ground', async () => {
  const view = await viewOf(await bake([block('b', { pieces: 1, size: [0.3, 0.3, 0.3] })]));
  const spills = Float64Array.of(0, SpillKind.piece, 1, 0, 0, 20, 0, 0, 0, 0, 1, 3, 0, 0, 0, 0, 0, Infinity);
  await view.show(frame({ holders: { 0: BROKEN }, spills }));
  await view.show(frame({ seconds: 1 }));
  const { min, max, volume } = await view.measure();
  const middle = min.map((low, axis) => (low + max[axis]) / 2);
  expect(Math.hypot(middle[0] - 3, middle[1] - (20 - 4.905), middle[2])).toBeLessThan(0.2);
  expect(Math.abs(volume / 0.027 - 1)).toBeLessThan(0.45);
  await view.show(frame({ seconds: 6 }));
  expect(Math.abs((await view.measure()).min[1])).toBeLessThan(0.12);
});

test('a heap is drawn over its cell, a little rougher than it is', async () => {
  const view = await viewOf(await bake([block('b', { pieces: 1 })]));
  await view.show(frame({ holders: { 0: BROKEN }, heaps: Float64Array.of(20, -8, 3, 0.5, 0) }));
  const { min, max } = await view.measure();
  const expected = [9.5, 3, -4.5, 10.5, 3.5, -3.5];
  [...min, ...max].forEach((value, i) => expect(Math.abs(value - expected[i])).toBeLessThan(0.25));
});
