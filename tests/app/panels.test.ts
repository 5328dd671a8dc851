import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, assert, beforeAll, expect, test } from 'vitest';
import { objOf } from '../core/models/baked-models.ts';
import { glazedWall } from '../core/techniques/graph/artist-models.ts';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';

// One window serves all of these, and each opens a level of its own.
const folder = scratchFolder();
let editor: EditorApp;
let opened = 0;

const block = (id, x, fields = {}) => ({ id, kind: 'block', pieces: 1, position: [x, 0, 0], ...fields });
const row = (name) => editor.page.getByRole('treeitem', { name, exact: true });
const button = (name) => editor.page.getByRole('button', { name, exact: true });
const number = (name) => editor.page.getByRole('spinbutton', { name, exact: true });
const objects = async () => (await editor.level()).objects;
const selection = () => editor.read((spall) => spall.useSelection.getState().ids);

async function enter(name, text) {
  await number(name).click();
  await editor.page.keyboard.type(`${text}\n`);
}

async function openWith(...levelObjects) {
  if (await editor.read(({ useDocument }) => useDocument.getState().level !== useDocument.getState().savedLevel)) {
    await editor.press('ControlOrMeta+S');
    await editor.waitFor(({ useDocument }) => useDocument.getState().level === useDocument.getState().savedLevel);
  }
  const path = join(folder, `level ${++opened}.spall`);
  writeFileSync(path, JSON.stringify({ spall: 1, objects: levelObjects }));
  await editor.open(path);
}

beforeAll(async () => {
  writeFileSync(join(folder, 'empty.spall'), '{ "spall": 1, "objects": [] }');
  editor = await launchEditor({ level: join(folder, 'empty.spall'), thumbnails: true });
});
afterEach(() => assert.deepEqual(editor.errors, []));
afterAll(() => editor?.kill());

test('by keyboard alone: place, rename, set a field, undo', async () => {
  await editor.command('pillar');
  await editor.press('Enter', 'Escape', 'F2');
  await editor.page.keyboard.type('Gatepost\n');
  await editor.press('F6');
  await editor.until('the height to have the focus', async () => {
    await editor.press('Tab');
    return editor.page.evaluate(() => document.activeElement.ariaLabel === 'Size Y');
  });
  await editor.page.keyboard.type('1.5*3\n');
  expect(await objects()).toMatchObject([{ kind: 'pillar', name: 'Gatepost', size: [0.6, 4.5, 0.6] }]);
  await editor.press('ControlOrMeta+Z');
  expect((await objects())[0]).not.toHaveProperty('size');
});

test('a scrub is one step, Escape cancels one, and typed text stays with the object it was typed for', async () => {
  await openWith(block('a', 0), block('b', 3));
  await row('a').click();
  const { mouse } = editor.page;
  const { x, y } = await number('Position Z').boundingBox();
  const scrub = async () => {
    await mouse.move(x + 10, y + 10);
    await mouse.down();
    await mouse.move(x + 50, y + 10, { steps: 3 });
  };
  await scrub();
  await mouse.up();
  await scrub();
  await editor.press('Escape');
  await mouse.up();
  await number('Position X').click();
  await editor.page.keyboard.type('-2');
  await row('b').click();
  expect((await objects()).map(({ position }) => position)).toEqual([
    [-2, 0, 0.5],
    [3, 0, 0],
  ]);

  await editor.page.getByRole('tab', { name: 'History' }).click();
  const steps = editor.page.getByRole('group', { name: 'History' }).getByRole('button');
  expect(await steps.count()).toBe(3);
  await steps.first().click();
  expect((await objects())[0].position).toEqual([0, 0, 0]);
  await editor.page.getByRole('tab', { name: 'Inspector' }).click();
});

test('the outliner reparents by drag without moving anything, hides, locks, searches and takes ranges', async () => {
  await openWith(
    { id: 'g', kind: 'group', position: [1, 0, 0] },
    block('a', 3),
    block('b', 6, { tags: ['red'] }),
    block('c', 9),
  );
  await row('a').dragTo(row('g'));
  await button('Hide b').click();
  await button('Lock c').click();
  expect(await objects()).toMatchObject([{}, { parent: 'g', position: [2, 0, 0] }, { hidden: true }, { locked: true }]);
  await row('g').click();
  await editor.press('Shift+ArrowDown', 'Shift+ArrowDown');
  expect(await selection()).toEqual(['g', 'a', 'b']);
  const search = editor.page.getByRole('searchbox', { name: 'Search objects' });
  await search.click();
  await editor.page.keyboard.type('red\n');
  expect(await selection()).toEqual(['b']);
  await search.clear();
});

test('a problem selects its object, and its fix clears it', async () => {
  await openWith(block('crate', 0, { position: [0, 2, 0] }));
  await editor.page.getByRole('list', { name: 'Problems' }).getByText('crate').click();
  expect(await selection()).toEqual(['crate']);
  await button('Drop to floor').click();
  expect(await editor.problems()).toEqual([]);
});

test('an array becomes a prefab, whose card is dragged into the scene', async () => {
  await openWith(block('post', 0));
  await editor.press('ControlOrMeta+A', 'ControlOrMeta+Shift+D');
  await button('Create').waitFor();
  await editor.press('Escape');
  expect(await objects()).toHaveLength(1);

  await editor.press('ControlOrMeta+Shift+D');
  await editor.page.getByRole('radio', { name: 'Stack' }).click();
  await enter('Count', 2);
  await button('Create').click();
  expect((await objects()).map(({ position }) => position)).toEqual([
    [0, 0, 0],
    [0, 1, 0],
  ]);

  const prefab = join(folder, 'tower.spall');
  await editor.answerDialog(prefab);
  await editor.command('save as prefab');
  await editor.until('the prefab', () => existsSync(prefab));
  expect(JSON.parse(readFileSync(prefab, 'utf8')).objects).toHaveLength(2);

  const ground = await editor.toScreen([1.5, 0, 0]);
  await editor.page.getByRole('region', { name: 'Prefabs' }).getByRole('button', { name: 'tower' }).hover();
  await editor.page.mouse.down();
  await editor.page.mouse.move(ground.x, ground.y, { steps: 2 });
  await editor.page.mouse.up();
  expect(await editor.problems()).toEqual([]);
  expect(await objects()).toMatchObject([{ source: 'tower.spall' }, { source: 'tower.spall', position: [1.5, 0, 0] }]);
  expect(await editor.read((spall) => spall.useBake.getState().scene.partCount)).toBe(4);
});

test('import options show the size that they give, and one click fractures the model', async () => {
  await openWith();
  const corners = 'v 0 0 0\nv 100 0 0\nv 0 100 0\nv 0 0 300\n';
  writeFileSync(join(folder, 'spire.obj'), `${corners}f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n`);
  await editor.answerDialog(join(folder, 'spire.obj'));
  await editor.press('ControlOrMeta+I');
  for (const [name, option] of [
    ['Units', 'Centimetres'],
    ['Up axis', 'Z'],
  ]) {
    await editor.page.getByRole('combobox', { name }).click();
    await editor.page.getByRole('option', { name: option }).click();
  }
  await editor.page.getByText('1 × 3 × 1 m').waitFor();
  await editor.page.getByAltText('The model').waitFor();
  await button('Import').click();
  await button('Fracture').click();
  await editor.baked();
  expect(await objects()).toMatchObject([{ source: 'spire.obj', unit: 0.01, up: 'z', technique: 'graph' }]);
  expect(await editor.read((spall) => spall.useBake.getState().scene.partCount)).toBeGreaterThan(1);
});

test('the import dialog says what it leaves out, and a box keeps it', async () => {
  await openWith();
  const wall = readFileSync(join(import.meta.dirname, '../cases/imports/hidden-node.fbx'), 'utf8');
  writeFileSync(join(folder, 'wall.fbx'), wall.replace('Objects:  {', 'Objects:  {\nModel: 9, "Model::Sun", "Light"'));
  await editor.answerDialog(join(folder, 'wall.fbx'));
  await editor.press('ControlOrMeta+I');
  const notes = editor.page.getByRole('list', { name: 'Left out or guessed' });
  await notes.getByText('"Blockout" is left out, as it is hidden in the file.').waitFor();
  await notes.getByText('Left out: lights').waitFor();
  await editor.page.getByText('4 × 3 × 0.3 m').waitFor();
  await notes.getByRole('checkbox', { name: 'Keep Blockout' }).click();
  await editor.page.getByText('24 triangles').waitFor();
  await notes.getByText('"Blockout" is kept, though it is hidden in the file.').waitFor();

  await button('Import').click();
  await editor.baked();
  expect(await objects()).toMatchObject([{ source: 'wall.fbx', include: ['Blockout'] }]);
});

test('the import dialog proposes rules for nodes, which can be changed there and in the inspector', async () => {
  await openWith();
  writeFileSync(join(folder, 'front.obj'), objOf(glazedWall()));
  await editor.answerDialog(join(folder, 'front.obj'));
  await editor.press('ControlOrMeta+I');
  const choose = async (name, option) => {
    await editor.page.getByRole('combobox', { name, exact: true }).click();
    await editor.page.getByRole('option', { name: option, exact: true }).click();
  };
  await choose('Rule 2 Material', 'Steel');
  await choose('Breaks', 'Into its own meshes');

  await button('Import').click();
  await editor.baked();
  expect(await editor.read((spall) => spall.useBake.getState().scene.partCount)).toBe(5);
  await choose('Nodes 1 Pattern', 'Radial');
  await editor.baked();
  const nodes = [
    { match: 'glass*', material: 'glass', pattern: 'radial' },
    { match: 'beam*', material: 'steel' },
  ];
  expect(await objects()).toMatchObject([{ technique: 'graph', pattern: 'meshes', nodes }]);
});

test('thumbnails are drawn, and panel sizes outlast the page', async () => {
  await openWith();
  const library = editor.page.locator('section[aria-label=Library]');
  await library.getByRole('button', { name: 'Pillar', exact: true }).locator('img').waitFor();
  const { x, y, width } = await library.boundingBox();
  await editor.page.mouse.move(x + width, y + 200);
  await editor.page.mouse.down();
  await editor.page.mouse.move(x + width + 60, y + 200);
  await editor.page.mouse.up();
  await editor.page.reload();
  await editor.until('the wider library', async () => Math.abs((await library.boundingBox()).width - width - 60) < 2);
  expect(await library.locator('img').count()).toBeGreaterThan(0);
});
