import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../../core/geometry/random.ts';
import { createWorld, DestructionView } from '../../../core/index.ts';
import { BROKEN } from '../../../core/structure/holders.ts';
import { BondGraph } from '../../../core/view/overlays/bond-graph.ts';
import { bake, drawCalls, frame } from './drawn.ts';

// What the shaders make of these buffers is measured in tests/engines/view.test.ts.

const block = (id, more = {}) => ({ id, kind: 'block', size: [2, 1, 0.5], pieces: 12, ...more });

test('equal objects share their draw calls', async () => {
  const scene = await bake(Array.from({ length: 50 }, (_, i) => block(`b${i}`, { position: [3 * i, 0, 0] })));
  const view = new DestructionView(scene);
  expect(drawCalls(view)).toHaveLength(1);
  view.show(frame({ holders: { [scene.objects[7].firstPart + 2]: BROKEN } }));
  // Its inner faces, and the parts round the hole.
  expect(drawCalls(view)).toHaveLength(3);
});

test('chips and dust last on simulated time, and then cost no draw call', async () => {
  const view = new DestructionView(await bake([block('b')]));
  view.show(frame({ puffs: [{ part: 0, point: [0, 1, 0], velocity: [0, 0, 1], chips: 10, radius: 0.3 }] }));
  for (let paused = 0; paused < 100; paused++) view.show(frame());
  expect(drawCalls(view)).toHaveLength(3);
  view.show(frame({ seconds: 20 }));
  expect(drawCalls(view)).toHaveLength(1);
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
  await view.warmUp({ render() {} }, undefined, undefined);
  const { tableSheet, partTable } = view.state.uniforms;
  const texture = tableSheet.value;
  texture.onUpdate(texture);
  const { version } = texture;
  view.show(frame({ seconds: 1 }));
  expect(texture.version).toBe(version);
  view.state.show(frame({ holders: { 100: BROKEN } }));
  expect(tableSheet.value.updateRanges).toEqual([{ start: 4 * (partTable.value[0] + 100), count: 4 }]);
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

test('highlighted objects are followed by id into the next scene', async () => {
  const view = new DestructionView(await bake([block('a'), block('b', { position: [5, 0, 0] })]));
  view.setHighlighted(['b']);
  view.setScene(await bake([block('b', { position: [5, 0, 0] }), block('a')]));
  expect([...view.state.highlighted]).toEqual([0]);
});

test('the hall under fire takes at most 12 draw calls', async () => {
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
  world.dispose();
});
