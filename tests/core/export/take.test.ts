import { readFileSync } from 'node:fs';
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../../core/authoring.ts';
import { reduceKeys, Track } from '../../../core/export/take/track.ts';
import { playScript } from '../../../core/runtime/play-script.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';
import { gltfJson, validatorFindings } from './gltf.ts';

async function take(objects, script) {
  const { scene } = await load(objects, {}, { 'cube.obj': CUBE_OBJ });
  const write = async () =>
    (await EXPORT_TARGETS.find(({ name }) => name === 'take')!.write(scene, { name: 'a', script } as any)).files.get(
      'a.glb',
    )!;
  const bytes = await write();
  expect(await validatorFindings(bytes)).toEqual([]);
  expect(gltfJson(bytes).extensionsRequired).toBeUndefined();

  // Node cannot decode images.
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => null as any }));
  const gltf = await loader.parseAsync(bytes.slice().buffer, '');
  const mixer = new AnimationMixer(gltf.scene);
  const action = mixer.clipAction(gltf.animations[0]).setLoop(LoopOnce, 1);
  /** The boxes, as three.js plays the file, of the visible nodes whose names start so. */
  const boxes = (seconds, prefix): Box3[] => {
    action.reset().play().clampWhenFinished = true;
    mixer.setTime(seconds);
    gltf.scene.updateMatrixWorld(true);
    const nodes = gltf.scene.children[0].children.flatMap((node) => node.children);
    return nodes
      .filter(({ name, scale }) => name.startsWith(prefix) && scale.x > 0.5)
      .map((node) => new Box3().setFromObject(node, true));
  };
  /** In world space: the vertices of the rebar that shows. */
  const steel = (seconds): Vector3[] => {
    boxes(seconds, 'none');
    const points: Vector3[] = [];
    gltf.scene.traverse((node: any) => {
      if (node.material?.name !== 'rebar' || node.getWorldScale(new Vector3()).x < 0.5) return;
      for (let i = 0; i < node.geometry.attributes.position.count; i++)
        points.push(node.localToWorld(node.getVertexPosition(i, new Vector3())));
    });
    return points;
  };
  return { scene, bytes, write, boxes, steel, duration: gltf.animations[0].duration };
}

const around = (boxes) => boxes.reduce((all, box) => all.union(box), new Box3());
const shot = (at, y) => ({ at, type: 'shot', from: [0, y, 5], toward: [0, y, 0] });

test('a dropped cube falls by ½ g t², even far from the origin, in few keys', async () => {
  const cube = { id: 'c', kind: 'block', pieces: 1, unbreakable: true, position: [1e6, 10, 0] };
  const { boxes, bytes, duration } = await take([cube], { seconds: 6, actions: [] });
  expect(duration).toBe(6);
  for (const t of [0.3, 0.7, 1]) expect(Math.abs(boxes(t, 'c_')[0].min.y - (10 - 4.905 * t * t))).toBeLessThan(0.02);
  expect(boxes(6, 'c_')[0].min.toArray()).toEqual([1e6 - 0.5, 0, -0.5].map((value) => expect.closeTo(value, 1)));
  const { animations, accessors } = gltfJson(bytes);
  expect(Math.max(...animations[0].samplers.map(({ input }) => accessors[input].count))).toBeLessThan(60);
});

test('pieces end where the simulation leaves them, and rubble comes and stays', async () => {
  const objects = [
    { id: 'post', kind: 'block', size: [0.3, 2, 0.3], pieces: 3 },
    {
      id: 'top',
      kind: 'block',
      size: [1, 0.4, 1],
      pieces: 4,
      position: [0.2, 2, 0],
      rotation: [0, 25, 0],
      toughness: 1000,
    },
    { id: 'far', kind: 'pillar', position: [9, 0, 0] },
  ];
  const ball = { at: 0.2, type: 'throw', from: [5, 1, 5], toward: [5, 1, 0], mass: 10, speed: 1 };
  const script = { seconds: 6, actions: [{ at: 0.5, type: 'blast', center: [0, 1, 0], radius: 0.6 }, ball] } as any;
  const { scene, boxes, bytes, write } = await take(objects, script);
  const { min, max } = (await playScript(scene, script)).objects.top.bounds!;
  expect(min[1]).toBeLessThan(1.5);
  expect(around(boxes(6, 'top_piece')).min.distanceTo(new Vector3(...min))).toBeLessThan(0.01);
  expect(around(boxes(6, 'top_piece')).max.distanceTo(new Vector3(...max))).toBeLessThan(0.01);
  expect([0, 0.4, 0.6, 6].map((t) => boxes(t, 'post_rubble').length > 0)).toEqual([false, false, true, true]);
  expect([0.1, 0.3].map((t) => boxes(t, 'ball').length)).toEqual([0, 1]);
  expect(gltfJson(bytes).nodes.filter(({ name }) => name.startsWith('far'))).toHaveLength(1);
  expect(Buffer.compare(await write(), bytes)).toBe(0);
});

test("a pillar's bars show where its cells are gone, bend as its top sinks, and go with a repair", async () => {
  const { actions } = JSON.parse(readFileSync(new URL('../../cases/pillar-one-band.json', import.meta.url), 'utf8'));
  const script = { seconds: 2.5, actions: [...actions, { at: 2.3, type: 'repair', object: 'p' }] };
  const { steel, boxes } = await take([{ id: 'p', kind: 'pillar' }], script);
  expect([steel(0), steel(2.5)]).toEqual([[], []]);
  expect(around(boxes(2.2, 'p_piece')).max.y).toBeLessThan(2.9);
  // The layer that failed began 1.5 m up, and was 3/16 m thick. Its bars now have less room than that.
  const bare = new Box3().setFromPoints(steel(2.2));
  expect(bare.getCenter(new Vector3()).distanceTo(new Vector3(0, 1.5, 0))).toBeLessThan(0.1);
  expect(bare.max.y - bare.min.y).toBeLessThan(3 / 16);
  expect(bare.max.x).toBeLessThan(0.45);
});

test.each([
  ['reinforced-concrete', true],
  ['concrete', false],
])('bars stick out of a hole in %s: %s', async (material, hasBars) => {
  const wall = { id: 'w', kind: 'block', size: [3, 2, 0.2], pieces: 30, material };
  const { steel } = await take([wall], { seconds: 0.5, actions: [{ ...shot(0.2, 1.2), damage: 1e6 }] });
  expect(steel(0.1)).toEqual([]);
  expect(steel(0.5).length > 0).toBe(hasBars);
  for (const point of steel(0.5)) expect(point.distanceTo(new Vector3(0, 1.2, 0))).toBeLessThan(1.2);
});

test('chunks break off a model as plain meshes, and come back when repaired', async () => {
  const hut = { id: 'hut', kind: 'model', source: 'cube.obj', technique: 'alpha-clip', height: 3, pieces: 6 };
  const script = { seconds: 2, actions: [shot(0.2, 2.8), { at: 1.5, type: 'repair', object: 'hut' }] };
  const { boxes } = await take([hut], script);
  expect([0, 1, 2].map((t) => boxes(t, 'hut_rubble').length)).toEqual([0, 1, 0]);
  expect(boxes(1, 'hut_piece')).toHaveLength(1);
  expect(boxes(2, 'hut_piece')).toEqual(boxes(0, 'hut_piece'));
});

test('surface in no blob goes when its building is demolished', async () => {
  const hut = { id: 'hut', kind: 'model', source: 'cube.obj', technique: 'alpha-clip', pieces: 0 };
  const blob = { id: 'b', kind: 'blob', parent: 'hut', shape: 'box', size: [0.5, 0.5, 0.5], position: [0.5, 0.7, 0.5] };
  const { boxes } = await take([hut, blob], { seconds: 1, actions: [{ at: 0.5, type: 'demolish', object: 'hut' }] });
  expect([0.4, 1].map((t) => boxes(t, 'hut_scenery').length)).toEqual([1, 0]);
});

test('a dent is a morph target as deep as the simulated one', async () => {
  const script = { seconds: 1.5, actions: [shot(0.2, 0.45)] } as any;
  const { scene, bytes } = await take([{ id: 'b', kind: 'barrel', fixed: true }], script);
  const { dent } = (await playScript(scene, script)).objects.b;
  const { meshes, accessors, animations } = gltfJson(bytes);
  const depths = meshes[0].primitives.map(({ targets }) => -accessors[targets.at(-1).POSITION].min[2]);
  expect(dent).toBeGreaterThan(0.005);
  expect(Math.max(...depths) / dent).toBeCloseTo(1, 1);
  expect(animations[0].channels.map(({ target }) => target.path)).toContain('weights');
});

test('reduced keys keep the corners of a track, and its holds', () => {
  const track = new Track<number>();
  [0, 1, 2, 3].forEach((value, frame) => track.set(frame, value));
  track.set(10, 9);
  const { frames, values } = reduceKeys(
    track,
    (from, to, share, value) => Math.abs(from + (to - from) * share - value) / 0.01,
  );
  expect([frames, values]).toEqual([
    [0, 3, 9, 10],
    [0, 3, 3, 9],
  ]);
});

test('a heap grows where a block was demolished, and goes when it is repaired', async () => {
  const actions = [
    { at: 0.2, type: 'demolish', object: 'b' },
    { at: 5, type: 'repair', object: 'b' },
  ];
  const block = { id: 'b', kind: 'block', size: [2, 2, 2], pieces: 12, position: [20, 0, 4] };
  const { boxes, bytes } = await take([block], { seconds: 6, actions });
  expect([0, 4.5, 6].map((t) => boxes(t, 'heap_').length > 0)).toEqual([false, true, false]);
  // 8 m³, swollen by 1.4, make a cone of 35° that is 1.7 m high, and a pile that is spread wider is lower.
  const heap = around(boxes(4.5, 'heap_'));
  expect(heap.containsPoint(new Vector3(20, 0.3, 4))).toBe(true);
  expect(heap.max.y).toBeLessThan(2);
  expect(bytes.length).toBeLessThan(6e6);
});
