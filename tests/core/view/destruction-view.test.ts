import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { boxConvex } from '../../../core/geometry/convex.ts';
import { Random } from '../../../core/geometry/random.ts';
import { createWorld, DestructionView } from '../../../core/index.ts';
import { BROKEN, STANDING } from '../../../core/structure/holders.ts';
import { BondGraph } from '../../../core/view/overlays/bond-graph.ts';
import { bake, drawCalls, frame, measureDrawn } from './drawn.ts';

const block = (id, more = {}) => ({ id, kind: 'block', size: [2, 1, 0.5], pieces: 12, ...more });
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const all = (scene, holder) => Object.fromEntries(Array.from({ length: scene.partCount }, (_, part) => [part, holder]));
const cube = (side) => boxConvex({ min: [0, 0, 0], max: [side, side, side] });
const QUARTER_TURN_ABOUT_Y = [0, Math.SQRT1_2, 0, Math.SQRT1_2];

test('an intact block draws its outside and nothing more', async () => {
  const drawn = measureDrawn(new DestructionView(await bake([block('b', { position: [3, 0, 0] })])));
  expect(drawn.area).toBeCloseTo(2 * (2 + 1 + 0.5), 4);
  expect(drawn.volume).toBeCloseTo(1, 4);
  expect([drawn.min, drawn.max]).toEqual([near([2, 0, -0.25]), near([4, 1, 0.25])]);
});

test('a broken part leaves a lined hole of its own volume, until a reset', async () => {
  const scene = await bake([block('b')]);
  const view = new DestructionView(scene);
  view.show(frame({ holders: { 5: BROKEN } }));
  expect(measureDrawn(view).volume).toBeCloseTo(1 - scene.assets[0].parts.volumes[5], 4);
  view.show(frame({ reset: true }));
  expect(measureDrawn(view).area).toBeCloseTo(7, 4);
});

test('equal objects share their draw calls and keep their own damage', async () => {
  const scene = await bake(Array.from({ length: 50 }, (_, i) => block(`b${i}`, { position: [3 * i, 0, 0] })));
  const view = new DestructionView(scene);
  expect(drawCalls(view)).toHaveLength(1);
  view.show(frame({ holders: { [scene.objects[7].firstPart + 2]: BROKEN } }));
  expect(drawCalls(view)).toHaveLength(2);
  expect(measureDrawn(view).volume).toBeCloseTo(50 - scene.assets[0].parts.volumes[2], 3);
});

test('an island turns about the world origin to a tenth of a millimetre, 1,000 km out', async () => {
  const scene = await bake([block('b', { position: [1e6 + 0.1, 0, 0] })]);
  const view = new DestructionView(scene);
  view.show(frame({ holders: all(scene, 0), islandPoses: [0, 1e6, 2, 1e6, ...QUARTER_TURN_ABOUT_Y] }));
  const { min, max } = measureDrawn(view);
  expect([min, max]).toEqual([near([1e6 - 0.25, 2, -1.1]), near([1e6 + 0.25, 3, 0.9])]);
});

test('a whole part flies as rubble, shrinks before it expires, and goes when removed', async () => {
  const view = new DestructionView(await bake([block('b', { pieces: 1 })]));
  const addedRubble = [{ id: 0, part: 0, expires: 5 }];
  view.show(frame({ holders: { 0: BROKEN }, addedRubble, rubblePoses: [0, 0, 4, 0, 0, 0, 0, 1] }));
  expect(measureDrawn(view).min).toEqual(near([-1, 4, -0.25]));
  view.show(frame({ seconds: 4.98 }));
  expect(measureDrawn(view).volume).toBeLessThan(0.001);
  view.show(frame({ seconds: 4.99, removedRubble: [0] }));
  expect(measureDrawn(view).area).toBe(0);
});

test('a part repaired while its rubble flies stays drawn when the rubble goes', async () => {
  const view = new DestructionView(await bake([block('b', { pieces: 1 })]));
  view.show(frame({ holders: { 0: BROKEN }, addedRubble: [{ id: 0, part: 0, expires: Infinity }] }));
  view.show(frame({ holders: { 0: STANDING }, removedRubble: [0] }));
  expect(measureDrawn(view).volume).toBeCloseTo(1, 4);
});

test('after any traffic of rubble, exactly the live pieces are drawn, in one call', async () => {
  const scene = await bake([block('b', { pieces: 1 })]);
  const batch = fc.record({ first: fc.nat(1200), count: fc.nat(700), side: fc.option(fc.integer({ min: 1, max: 9 })) });
  fc.assert(
    fc.property(fc.array(batch, { maxLength: 8, size: 'max' }), (batches) => {
      const view = new DestructionView(scene);
      const live = new Map();
      view.show(frame({ holders: { 0: BROKEN } }));
      for (const { first, count, side } of batches) {
        const ids = Array.from({ length: count }, (_, i) => first + i);
        const removedRubble = ids.filter((id) => live.delete(id));
        const addedRubble = side ? ids.map((id) => ({ id, part: 0, shape: cube(side / 10), expires: 9 })) : [];
        for (const { id } of addedRubble) live.set(id, (side / 10) ** 3);
        view.show(frame({ removedRubble, addedRubble }));
      }
      expect(measureDrawn(view).volume).toBeCloseTo(
        [...live.values()].reduce((a, b) => a + b, 0),
        2,
      );
      expect(drawCalls(view).filter((mesh) => !mesh.geometry.index)).toHaveLength(Math.min(live.size, 1));
    }),
    { seed: 4, numRuns: 8 },
  );
});

test('chips and dust last on simulated time, and then cost no draw call', async () => {
  const view = new DestructionView(await bake([block('b')]));
  view.show(frame({ puffs: [{ part: 0, point: [0, 1, 0], velocity: [0, 0, 1], chips: 10, radius: 0.3 }] }));
  for (let paused = 0; paused < 100; paused++) view.show(frame());
  expect(drawCalls(view)).toHaveLength(3);
  view.show(frame({ seconds: 20 }));
  expect(drawCalls(view)).toHaveLength(1);
});

test('a worn sandbag sags', async () => {
  const scene = await bake([{ id: 's', kind: 'sandbags' }]);
  const view = new DestructionView(scene);
  const full = measureDrawn(view).volume;
  // Sacks are rounder than their boxes, which fill 1 m³.
  expect(full).toBeGreaterThan(0.6);
  expect(full).toBeLessThan(1);
  view.show(frame({ holders: all(scene, STANDING), wear: 0.9 }));
  expect(measureDrawn(view).volume).toBeLessThan(0.75 * full);
});

test('a drag preview moves and scales one object, and hiding removes one', async () => {
  const view = new DestructionView(await bake([block('a'), block('b', { position: [5, 0, 0] })]));
  view.setObjectPoses(new Map([['b', new Matrix4().makeScale(2, 3, 1)]]));
  expect(measureDrawn(view).max).toEqual(near([12, 3, 0.25]));
  view.setObjectPoses(new Map());
  view.setHidden(['a', 'no such object']);
  expect(measureDrawn(view)).toMatchObject({ min: near([4, 0, -0.25]), max: near([6, 1, 0.25]) });
});

test('an exploded object shows closed pieces, none in the ground', async () => {
  const view = new DestructionView(await bake([block('b')]));
  view.setExplode(1);
  const { volume, min, max } = measureDrawn(view);
  expect(volume).toBeCloseTo(1, 4);
  expect(min[1]).toBeGreaterThan(0);
  expect(max[0]).toBeGreaterThan(1.4);
});

test('hidden and highlighted objects are followed by id into the next scene', async () => {
  const view = new DestructionView(await bake([block('a'), block('b', { position: [5, 0, 0] })]));
  view.setHidden(['a']);
  view.setHighlighted(['b']);
  view.setScene(await bake([block('b', { position: [5, 0, 0] }), block('a')]));
  expect(measureDrawn(view).min[0]).toBeCloseTo(4);
  expect([...view.state.highlighted]).toEqual([0]);
});

test('an edit keeps the buffers of unchanged assets and frees those of removed ones', async () => {
  const view = new DestructionView(await bake([block('a'), block('b', { material: 'wood' })]));
  const [kept, dropped] = drawCalls(view).map((mesh) => mesh.geometry);
  const freed = [];
  for (const geometry of [kept, dropped]) geometry.addEventListener('dispose', () => freed.push(geometry));
  view.setScene(await bake([block('a', { position: [1, 0, 0] })]));
  expect(drawCalls(view).map((mesh) => mesh.geometry.uuid)).toEqual([kept.uuid]);
  expect(freed.map((geometry) => geometry.uuid)).toEqual([dropped.uuid]);
});

test('an idle frame uploads nothing, and one break uploads one texel', async () => {
  const view = new DestructionView(await bake([{ id: 'p', kind: 'pillar' }]));
  const textures = [view.state.uniforms.partTable.value, view.state.uniforms.slotTable.value];
  for (const texture of textures) texture.onUpdate(texture);
  const versions = textures.map((texture) => texture.version);
  view.show(frame({ seconds: 1 }));
  expect(textures.map((texture) => texture.version)).toEqual(versions);
  view.show(frame({ holders: { 100: BROKEN } }));
  expect(textures.map((texture) => texture.updateRanges)).toEqual([[{ start: 400, count: 4 }], []]);
});

test('dispose frees every geometry and material', async () => {
  const view = new DestructionView(await bake([{ id: 'p', kind: 'pillar' }, block('g', { material: 'glass' })]));
  view.setExplode(1);
  view.setHighlighted(['p']);
  const held = new Set();
  view.traverse((child) => {
    for (const each of [child.geometry, child.material, child.customDepthMaterial]) if (each) held.add(each);
  });
  expect(held.size).toBeGreaterThan(10);
  for (const each of held) each.addEventListener('dispose', () => held.delete(each));
  view.dispose();
  expect(held.size).toBe(0);
});

test('the bond graph draws a spoke from each part to each of its bonds, and follows edits', async () => {
  const stack = [0, 1, 2].map((i) => ({ id: `c${i}`, kind: 'block', pieces: 1, position: [0, i, 0] }));
  const view = new DestructionView(await bake(stack));
  const graph = new BondGraph(view);
  const spokes = () => {
    graph.updateMatrixWorld();
    return drawCalls(graph).reduce((sum, lines) => sum + lines.geometry.attributes.position.count / 2, 0);
  };
  expect(spokes()).toBe(5);
  view.setScene(await bake(stack.slice(0, 2)));
  expect(spokes()).toBe(3);
});

test('the hall under fire takes at most 12 draw calls, and draws what the world has left', async () => {
  const scene = await bake(JSON.parse(readFileSync('tests/cases/hall.spall', 'utf8')).objects);
  const world = await createWorld(scene);
  const view = new DestructionView(scene);
  const random = new Random(1);
  let most = 0;
  world.throw({ from: [0, 2, 5], toward: [3, 2, 0] });
  for (let shot = 0; shot < 90; shot++) {
    const [x, , z] = scene.objects[shot % 2].pose.position;
    const y = random.between(1.3, 1.7);
    world.shoot({ from: [x, y, z + 2], toward: [x + random.between(-0.28, 0.28), y, z] });
    view.show(world.advance(1 / 60));
    most = Math.max(most, drawCalls(view).length);
  }
  expect(most).toBeGreaterThan(5);
  expect(most).toBeLessThanOrEqual(12);

  for (let step = 0; step < 6 * 20; step++) view.show(world.advance(1 / 20));
  view.setHidden(scene.objects.slice(1).map(({ id }) => id));
  const { min, max } = measureDrawn(view);
  const { bounds } = world.report('p0');
  expect([min, max]).toEqual([near(bounds.min, 2), near(bounds.max, 2)]);
  world.dispose();
});
