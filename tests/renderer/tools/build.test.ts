import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsSize, inspectScene, unite } from '../../../core/authoring.ts';
import { currentLevel, openDocument, undo } from '../../../renderer/state/document.ts';
import { setTool, startPlacing, useTool } from '../../../renderer/state/tool.ts';
import { useToolSettings } from '../../../renderer/tools/tool-settings.ts';
import { rig } from '../../../renderer/viewport/camera-rig.ts';
import { bake, block, click, drag, history, object, open, press } from './workbench.ts';

const CRATE = { title: 'Crate', kind: 'block', fields: { pieces: 1 } };

test('a placed object stands on the ground, on top of another, or flush against its side', async () => {
  await open([block('tower', [0, 0, 0], [2.05, 3, 2.05])]);
  startPlacing(CRATE);
  for (const point of [
    [-3.02, 0, 2.03],
    [0.01, 3, -0.02],
    [0, 1.72, 1.025],
  ])
    click(point);
  expect(
    currentLevel()
      .objects.slice(1)
      .map(({ position }) => position),
  ).toEqual([
    [-3, 0, 2],
    [0, 3, 0],
    [0, 1.2, 1.525],
  ]);
  expect(history()).toEqual(['Place Crate', 'Place Crate', 'Place Crate']);
});

test('the keyboard alone can place', async () => {
  await open([]);
  startPlacing(CRATE);
  for (const key of ['Enter', 'Shift+ArrowRight', 'Shift+ArrowRight', '{', 'Enter', 'Escape']) press(key);
  const [x, y, z] = object('crate-1').position;
  expect(object('crate-2')).toMatchObject({ position: [expect.closeTo(x + 2), y, z], rotation: [0, 90, 0] });
  expect(useTool.getState().placing).toBeUndefined();
});

test('four dragged walls close a room, with no gap and no overlap at the corners', async () => {
  await open([], 'wall');
  useToolSettings.setState({ wallType: 'concrete', wallHeight: 1, wallThickness: 0.2 });
  const corners = [
    [-2, 0, -1.5],
    [2, 0, -1.5],
    [2, 0, 1.5],
    [-2, 0, 1.5],
  ];
  corners.forEach((corner, index) => drag(corner, corners[(index + 1) % 4]));
  const { scene, problems } = await bake();
  const volume = Object.values(inspectScene(scene)).reduce((sum, wall) => sum + wall.volume, 0);
  expect(volume).toBeCloseTo(4.2 * 3.2 - 3.8 * 2.8, 6);
  expect(problems).toEqual([]);
  expect(history()).toHaveLength(4);
});

test('from above, a room drawn by an unsteady hand stays on its floor, square and closed', async () => {
  const slip = fc.double({ min: -0.1, max: 0.1, noNaN: true });
  const corners = [
    [-2, -2],
    [2, -2],
    [2, 2],
    [-2, 2],
    [-2, -2],
  ];
  const draws = async (slips) => {
    await open([], 'wall');
    useToolSettings.setState({ wallType: 'concrete', wallHeight: 3, wallThickness: 0.3 });
    rig.lookFrom([0, 1, 0]);
    const near = ([x, z], index) => [x + slips[2 * index], 0, z + slips[2 * index + 1]];
    for (let side = 0; side < 4; side++) drag(near(corners[side], 2 * side), near(corners[side + 1], 2 * side + 1));
    const walls = currentLevel().objects;
    expect(walls.map(({ position, rotation }) => [position[1], rotation?.[1] ?? 0])).toEqual([
      [0, 0],
      [0, 90],
      [0, 0],
      [0, 90],
    ]);
    // The walls fill the ring between their outer and inner faces, once.
    const { scene } = await bake();
    const [width, , depth] = boundsSize(scene.objects.map(({ bounds }) => bounds).reduce(unite));
    const volume = Object.values(inspectScene(scene)).reduce((sum, wall) => sum + wall.volume, 0);
    expect(volume).toBeCloseTo(3 * (width * depth - (width - 0.6) * (depth - 0.6)), 4);
  };
  await fc.assert(fc.asyncProperty(fc.array(slip, { minLength: 16, maxLength: 16 }), draws), { seed: 7, numRuns: 25 });
});

test('from above, a wall begins on a slab, but at the foot of a column', async () => {
  await open([block('deck', [0, 2, 0], [3, 0.3, 3]), block('post', [4, 0, 0], [0.5, 3, 0.5])], 'wall');
  rig.lookFrom([0, 1, 0]);
  drag([-1, 2.3, 0], [1, 2.3, 0]);
  drag([4, 3, 0], [4, 3, 3]);
  expect(['wall-1', 'wall-2'].map((id) => object(id).position[1])).toEqual([2.3, 0]);
});

test("the tools do not carry one level's material, or what was in hand, into the next", async () => {
  useToolSettings.setState({ slabMaterial: 'foam', wallType: 'foam' });
  await open([], 'slab');
  drag([0, 0, 0], [2, 0, 2]);
  setTool('wall');
  drag([-3, 0, 0], [-1, 0, 0]);
  expect((await bake()).problems).toEqual([]);
  startPlacing(CRATE);
  openDocument({ spall: 1, objects: [] });
  expect(useTool.getState().placing).toBeUndefined();
});

test("pins painted on a prefab's object join those that it has, in its own space", async () => {
  await open([{ id: 'yard', kind: 'instance', source: 'yard.spall', position: [1, 0, 0] }], 'paint-pins');
  click([0.5, 0.5, 0.01]);
  const pinned = () => object('yard').overrides.fence.pins.map(({ x, y }) => [x, y]);
  expect(pinned()).toEqual([
    [0.25, 1.5],
    [expect.closeTo(-0.25), expect.closeTo(0.5)],
  ]);
  for (const point of [
    [0.5, 0.5, 0.01],
    [1.5, 1.5, 0.01],
  ])
    click(point, { shift: true });
  expect(pinned()).toEqual([]);
});

test('a slab dragged from a column lies on top, flush with the columns', async () => {
  const column = (id, x, z) => block(id, [x, 0, z], [0.35, 2.5, 0.35]);
  await open([column('a', -2, 1), column('b', 2, -1)], 'slab');
  drag([-2.15, 2.5, 1.15], [2.15, 2.5, -1.15]);
  expect(object('slab-1')).toMatchObject({ position: [0, 2.5, 0], size: [4.35, 0.3, 2.35] });
});

test('a drag on a wall cuts an opening', async () => {
  await open([block('a', [1, 0, 0], [4, 3, 0.3])], 'opening');
  drag([0.02, 2.1, 0.15], [0.98, -0.4, 0.15]);
  expect(object('a').openings).toEqual([{ x: -0.5, y: 0, width: 1, height: 2.1 }]);
});

test('an anchor dragged on a floating block makes bedrock of it', async () => {
  await open([block('a', [0, 2, 0], [3, 1, 1])], 'anchor');
  drag([-1, 2.2, 0.5], [-0.4, 2.8, 0.5]);
  const { scene, problems } = await bake();
  expect([...scene.bedrock]).toEqual([0]);
  expect(problems).toEqual([]);
});

test('two clicks weld across a gap, and undo takes the weld away', async () => {
  await open([block('a', [-1, 0, 0], [1, 2, 1]), block('b', [0.2, 1, 0])], 'weld');
  const floating = async () => (await bake()).problems.some(({ code }) => code === 'floating');
  click([-1, 0.5, 0.5]);
  click([0.4, 1.5, 0.5]);
  expect(await floating()).toBe(false);
  undo();
  expect(await floating()).toBe(true);
});

test('unwelding parts faces that touch', async () => {
  await open([block('a', [-1, 0, 0], [1, 2, 1]), block('b', [0, 1, 0])], 'unweld');
  click([-1, 0.5, 0.5]);
  click([0.2, 1.5, 0.5]);
  expect((await bake()).problems).toMatchObject([{ code: 'floating', object: 'b' }]);
});

test('Escape first forgets the first object of a weld, then leaves the tool', async () => {
  await open([block('a', [-2, 0, 0]), block('b', [2, 0, 0])], 'weld');
  click([-2, 0.5, 0.5]);
  press('Escape');
  click([2, 0.5, 0.5]);
  expect(history()).toEqual([]);
  press('Escape');
  press('Escape');
  expect(useTool.getState().tool).toBe('move');
});
