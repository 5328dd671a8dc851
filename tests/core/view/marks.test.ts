import fc from 'fast-check';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { createWorld, DestructionView } from '../../../core/index.ts';
import { createClient } from '../../../core/network/client.ts';
import { MessageType, writeMessage } from '../../../core/network/messages.ts';
import { UpdateWriter } from '../../../core/network/updates.ts';
import { Art, ART_LAYERS } from '../../../core/view/effects/marks/mark-art.ts';
import { bake, drawCalls, frame } from './drawn.ts';

const block = (id, more = {}) => ({ id, kind: 'block', size: [2, 2, 0.4], pieces: 1, ...more });
const shot = (x, y) => ({ type: 'shot', from: [x, y, 5], toward: [x, y, 0], damage: 0.01, impulse: 0.01 });

async function start(objects) {
  const scene = await bake(objects);
  const [world, view] = [await createWorld(scene, { warmUp: false }), new DestructionView(scene)];
  const play = (seconds, ...actions) => {
    for (const action of actions) world.act(action);
    const next = world.advance(seconds);
    view.show(structuredClone(next));
    return next;
  };
  return { scene, world, view, play };
}

/** What a shader finds on a part, newest first. */
function marksOn(view, part) {
  const { values } = view.state.marks.table;
  const found = [];
  for (let link = values[4 * part]; link > 0; link = values[4 * link]) {
    const [ball, style] = [4 * values[4 * link + 1], 4 * values[4 * link + 2]];
    found.push({ point: [...values.subarray(ball, ball + 3)], art: values[style + 3] });
  }
  return found;
}

const drawn = (view, name) => drawCalls(view).find((mesh) => mesh.name === name);

test('a hole suits its material, and lies in the space of its part, so that it moves with it', async () => {
  const materials = ['concrete', 'wood', 'steel', 'glass'];
  const { view, play } = await start(
    materials.map((material, i) => block(material, { material, position: [4 * i, 0, 0] })),
  );
  play(0.1, ...materials.map((_, i) => shot(4 * i + 0.5, 1.5)));
  const point = [0.5, 1.5, 0.2].map((value) => expect.closeTo(value, 4));
  expect(materials.map((_, part) => marksOn(view, part))).toEqual(
    [Art.crater, Art.splinters, Art.puncture, Art.cracks].map((art) => [{ point, art }]),
  );
});

test('a shot at something that has fallen marks it where it lies', async () => {
  const { view, play } = await start([
    block('dropped', { position: [0, 1, 0], size: [2, 1, 2], material: 'steel', fixed: false }),
  ]);
  play(2);
  play(0.1, shot(0, 0.25));
  expect(marksOn(view, 0)[0].point).toEqual([0, 0.25, 1].map((value) => expect.closeTo(value, 1)));
});

test('past the budget the oldest marks go', async () => {
  const { view, play } = await start([block('wall')]);
  const height = (index) => 0.2 + index / 1000;
  for (let batch = 0; batch < 11; batch++)
    play(1 / 60, ...Array.from({ length: 100 }, (_, i) => shot(0, height(100 * batch + i))));
  const heights = marksOn(view, 0).map(({ point }) => point[1]);
  expect(heights).toHaveLength(1024);
  expect([heights[0], heights.at(-1)]).toEqual([height(1099), height(1100 - 1024)].map((y) => expect.closeTo(y, 4)));
});

test('a checkpoint keeps marks, a repair takes those of its object, and a restore takes all', async () => {
  const { world, view, play } = await start([block('a'), block('b', { position: [9, 0, 0] })]);
  const counts = () => [0, 1].map((part) => marksOn(view, part).length);
  play(0.1, shot(0, 1), shot(9, 1), { type: 'blast', center: [0, 0.2, 1], radius: 1, damage: 1 });
  const checkpoint = world.checkpoint();
  play(1);
  expect([counts(), drawn(view, 'ground marks').geometry.instanceCount]).toEqual([[2, 1], 1]);
  play(0.1, { type: 'repair', object: 'a' });
  expect([counts(), drawn(view, 'ground marks')]).toEqual([[0, 1], undefined]);
  world.resume(checkpoint);
  play(0);
  expect(counts()).toEqual([2, 1]);
  world.restoreDamage(world.saveDamage());
  play(0.1);
  expect(counts()).toEqual([0, 0]);
});

test('a network client makes the marks that its server does', async () => {
  const { scene, world, play } = await start([block('wall', { material: 'glass' })]);
  const [writer, client] = [new UpdateWriter(world), await createClient(scene, { warmUp: false })];
  const told = play(0.1, shot(0.5, 1), { type: 'blast', center: [0, 1, 1], radius: 1, damage: 1 });
  client.receive(writeMessage([MessageType.update, told.tick, writer.write(told)]));
  const gist = ({ marks }) => marks.map(({ kind, radius, sites }) => [kind, radius, sites.map(({ parts }) => parts)]);
  expect(told.marks.map(({ kind }) => kind)).toEqual(['hole', 'scorch']);
  expect(gist(client.advance(0))).toEqual(gist(told));
});

test('a collapse raises a cloud that spreads along the ground, is gone in 12 s, and leaves dust only near it', async () => {
  const { world, view, play } = await start([block('wall', { size: [4, 3, 0.5], material: 'brick', pieces: 12 })]);
  const cloud = () => {
    const mesh = drawn(view, 'billows');
    mesh.parent.update(new PerspectiveCamera());
    const { ball } = mesh.geometry.attributes;
    const rows = Array.from({ length: mesh.geometry.instanceCount }, (_, row) => row);
    const median = (read) => rows.map(read).sort((a, b) => a - b)[rows.length >> 1];
    return {
      spread: median((row) => Math.hypot(ball.getX(row), ball.getZ(row))),
      height: median((row) => ball.getY(row)),
    };
  };
  play(0.1, { type: 'blast', center: [0, 1.5, 0], radius: 3 });
  const early = cloud();
  expect(view.state.marks.uniforms.flashCount.value).toBe(1);
  play(4);
  expect(cloud().spread).toBeGreaterThan(early.spread + 1);
  expect(cloud().height).toBeLessThan(early.height);
  expect(view.state.marks.uniforms.flashCount.value).toBe(0);
  world.resume(world.checkpoint());
  play(0);
  expect(drawn(view, 'billows')).toBeDefined();
  play(8);
  expect(drawn(view, 'billows')).toBeUndefined();

  const { markArt, falloutCorner, falloutScale } = view.state.marks.uniforms;
  const dustAt = (x) => {
    const { width, data } = markArt.value.image;
    const mapped = falloutCorner.value.clone().negate().add({ x, y: 0, z: 0 }).multiply(falloutScale.value);
    return data[4 * (width * (width * ART_LAYERS + Math.floor(width * mapped.z)) + Math.floor(width * mapped.x))];
  };
  expect(dustAt(0)).toBeGreaterThan(dustAt(5));
  expect([dustAt(5) > 0, dustAt(12)]).toEqual([true, 0]);
  play(0.1, { type: 'repair', object: 'wall' });
  expect(dustAt(0)).toBe(0);
});

test('however marks come and go, each part has its own, newest first', async () => {
  const scene = await bake([block('wall', { pieces: 4 })]);
  const view = new DestructionView(scene);
  const parts = [0, 1, 2, 3];
  const steps = fc.array(fc.oneof(fc.nat(20), fc.subarray(parts)), { maxLength: 40 });
  fc.assert(
    fc.property(steps, (all) => {
      view.show(frame({ reset: true }));
      const kept = new Map();
      all.forEach((step, id) => {
        if (typeof step === 'number') {
          kept.delete(step);
          return view.show(frame({ erasedMarks: [step] }));
        }
        kept.set(id, step);
        const sites = [{ object: 0, point: [id, 0, 0], parts: step, onScenery: false }];
        view.show(frame({ marks: [{ id, kind: 'hole', point: [0, 1, 0], radius: 0.1, part: -1, sites }] }));
      });
      for (const part of parts)
        expect(marksOn(view, part).map(({ point }) => point[0])).toEqual(
          [...kept.keys()].filter((id) => kept.get(id).includes(part)).reverse(),
        );
    }),
    { seed: 1, numRuns: 40 },
  );
});
