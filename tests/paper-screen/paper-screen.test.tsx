// @vitest-environment happy-dom
import { Matrix4, Vector3 } from 'three';
import { expect, onTestFinished, test, vi } from 'vitest';

// Godot's data is written in its own binary form, so it is read here on the way in.
vi.mock('../../core/export/godot/project-files.ts', { spy: true });

await import('./register.ts');
(await import('../../renderer/techniques/list.ts')).EDITOR_FACETS.set(
  'paper',
  (await import('./editor/facet.tsx')).paperEditor,
);

const { DestructionView, loadScene } = await import('../../core/index.ts');
const { createClient, DestructionServer } = await import('../../core/network.ts');
const { EXPORT_TARGETS, exportScene, inspectScene } = await import('../../core/authoring.ts');
const { bakedLevelResource } = await import('../../core/export/godot/project-files.ts');
const { gltfJson, validatorFindings } = await import('../core/export/gltf.ts');
const { breaksOf, cube, sceneOf, shotAt, worldOf } = await import('../core/runtime/worlds.ts');

// Nine panes of 0.4 × 0.6 × 0.01 m, beside a block of another technique.
const OBJECTS = [{ id: 's', kind: 'screen', position: [5, 0, 0] }, cube('b', [8, 0, 0])];
const PANE = 0.4 * 0.6 * 0.01;
const TOUCH = { ...shotAt(5.1, 1), damage: 0.001, impulse: 0.001 };

const scene = await sceneOf(OBJECTS);

async function torn(of = scene) {
  const world = await worldOf(of);
  world.shoot(TOUCH);
  return { world, frame: world.advance(0.1) };
}

function tearsIn(view) {
  const rings = view.getObjectByName('tears');
  view.updateMatrixWorld(true);
  return Array.from({ length: rings.count }, (_, ring) => {
    const matrix = new Matrix4().fromArray(rings.instanceMatrix.array, 16 * ring).premultiply(rings.matrixWorld);
    return new Vector3().setFromMatrixPosition(matrix).toArray();
  });
}
const AT_THE_TOUCH = [[5.1, 1, 0.005].map((value) => expect.closeTo(value, 4))];

test('it bakes', () => {
  expect(inspectScene(scene).s).toMatchObject({ parts: 9, volume: expect.closeTo(9 * PANE, 9) });
});

test('the lightest shot tears one pane, and leaves a block whole', async () => {
  const { world, frame } = await torn();
  expect(breaksOf(frame.events)).toMatchObject([{ object: 's', role: 'pane', part: 4, pieces: 0 }]);
  world.shoot({ ...TOUCH, ...shotAt(8, 0.5) });
  expect(breaksOf(world.advance(0.1).events)).toEqual([]);
});

test('a light, slow ball tears it', async () => {
  const world = await worldOf(scene);
  world.throw({ from: [5, 1, 0.2], toward: [5, 1, 0], mass: 0.2, speed: 2 });
  expect(breaksOf(world.advance(0.3).events)[0]).toMatchObject({ object: 's', role: 'pane', part: 4 });
});

test('its exported scene plays the same, and a save brings back its tear', async () => {
  const loaded = await loadScene(await exportScene(scene));
  const { world } = await torn();
  expect((await torn(loaded)).world.hash()).toBe(world.hash());

  const restored = await worldOf(loaded);
  const view = new DestructionView(loaded);
  restored.restoreDamage(world.saveDamage());
  expect(restored.hash()).toBe(world.hash());
  view.show(restored.advance(0));
  expect(tearsIn(view)).toEqual(AT_THE_TOUCH);
});

test('a client sees the tear, whether it joins before or after', async () => {
  const world = await worldOf(scene);
  const server = new DestructionServer(world);
  const join = async () => {
    const client = await createClient(scene);
    onTestFinished(() => client.dispose());
    client.connect(server.accept({ send: (message) => client.receive(message), close: expect.fail }).receive);
    server.advance(0);
    return client;
  };
  const early = await join();
  world.shoot(TOUCH);
  // Until the scraps have landed: a client is told of heaps, and not of what is on its way to one.
  for (let frame = 0; frame < 30; frame++) server.advance(0.1);
  for (const client of [early, await join()]) {
    const view = new DestructionView(scene);
    for (let frame = 0; frame < 10; frame++) view.show(client.advance(0.1));
    expect(client.hash()).toBe(world.hash());
    expect(tearsIn(view)).toEqual(AT_THE_TOUCH);
  }
});

// Its panes and its hole are measured in tests/engines/view.test.ts.
test('the view draws its tear, until a repair', async () => {
  const { world, frame } = await torn();
  const view = new DestructionView(scene);
  view.show(frame);
  expect(tearsIn(view)).toEqual(AT_THE_TOUCH);
  world.repair('s');
  view.show(world.advance(0.1));
  expect(tearsIn(view)).toEqual([]);
});

test('it is in takes, pieces and Godot projects', async () => {
  const script = { seconds: 0.2, actions: [{ at: 0.05, type: 'shot', ...TOUCH }] };
  const files = new Map();
  for (const { write } of EXPORT_TARGETS.filter(({ name }) => ['take', 'pieces', 'godot'].includes(name))) {
    const result = await write(scene, { name: 'room', script, readResource: async () => new Uint8Array() });
    for (const file of result.files) files.set(...file);
  }
  const textOf = (path) => new TextDecoder().decode(files.get(path));
  for (const [, bytes] of [...files].filter(([path]) => path.endsWith('.glb')))
    expect(await validatorFindings(bytes)).toEqual([]);
  const take = gltfJson(files.get('room.glb'));
  expect(take.nodes.filter(({ name }) => name?.startsWith('s_piece_'))).toHaveLength(2);
  expect(JSON.parse(textOf('room.bonds.json')).parts.filter(({ role }) => role === 'pane')).toHaveLength(9);
  const [data] = vi.mocked(bakedLevelResource).mock.lastCall;
  expect([data.assets[0].tear_radius, data.take.tears]).toEqual([expect.closeTo(0.1, 9), 1]);
});

test('the editor shelves it, lists its command, and shows its fields and its section in the inspector', async () => {
  const { allActions } = await import('../../renderer/actions/table.ts');
  const { Inspector } = await import('../../renderer/panels/inspector/inspector.tsx');
  const { PRESET_SHELVES } = await import('../../renderer/panels/library/items.ts');
  const { currentLevel, openDocument } = await import('../../renderer/state/document.ts');
  const { select } = await import('../../renderer/state/selection.ts');
  const { click, labelled, mount, type } = await import('../renderer/panels/mount.tsx');
  expect(PRESET_SHELVES.find(({ title }) => title === 'Paper').items).toMatchObject([{ kind: 'screen' }]);
  expect(allActions().map(({ id }) => id)).toContain('paper.one-pane');

  openDocument({ spall: 1, objects: OBJECTS });
  select(['s']);
  mount(<Inspector />);
  expect(document.querySelector('.inspector-heading svg').getAttribute('class')).toContain('grid');
  type('Rows', '5');
  expect(currentLevel().objects[0].rows).toBe(5);
  click('One pane');
  expect(labelled('Columns').value).toBe('1');
});
