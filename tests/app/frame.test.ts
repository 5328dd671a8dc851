import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { writeLevel } from './harness/files.ts';

let editor: EditorApp;
beforeAll(async () => {
  editor = await launchEditor({ level: writeLevel(join(scratchFolder(), 'frame.spall')) });
  await editor.showScene(false);
});
afterAll(() => editor.kill());

const click = (name) => editor.page.getByRole('button', { name, exact: true }).click();
const legend = (name) => editor.page.getByRole('figure', { name });
const object = async (id) => (await editor.level()).objects.find((each) => each.id === id);

/** Drags the gizmo's arrow along its axis. */
async function pull(axis, metres) {
  const tip = await editor.read(
    (spall, name) =>
      spall
        .findTool()
        .handles()
        .find((handle) => handle.name === name).points[1],
    axis,
  );
  await editor.drag(
    tip,
    tip.map((value, index) => value + ('xyz'[index] === axis ? metres : 0)),
  );
}

test('a frame built with the mouse, welded and anchored, is brought down by charges', async () => {
  await click('Column');
  await editor.clickAt([-2, 0, 0]);
  await editor.clickAt([2, 0, 0]);
  await click('Draw slab');
  await editor.drag([-2.2, 3, 0.2], [2.2, 3, -0.2]);
  expect(await object('slab-1')).toMatchObject({ position: [0, 3, 0], size: [4.5, 0.3, 0.5] });

  await click('Move');
  await pull('y', 0.4);
  expect(await object('slab-1')).toMatchObject({ position: [0, 3.4, 0] });
  await click('Unsupported parts');
  await legend('Unsupported parts')
    .getByText(/\d+ parts/)
    .waitFor();

  await click('Weld');
  for (const x of [-2, 2]) {
    await editor.clickAt([x, 1.5, 0.25]);
    await editor.clickAt([0, 3.55, 0.25]);
  }
  await legend('Unsupported parts').getByText('Everything is supported.').waitFor();

  await click('Draw anchor');
  await editor.drag([-3, 0, 1], [3, 0, -1]);
  expect(await editor.problems()).toEqual([]);
  expect(await editor.read((spall) => spall.useBake.getState().scene.bedrock.length)).toBeGreaterThan(1);

  await click('Stress map');
  await legend(/^Stress/)
    .getByText(/It holds/)
    .waitFor();
  const { x, y } = await editor.toScreen([-2, 1.5, 0.25]);
  await editor.page.mouse.move(x, y);
  await legend(/^Stress/)
    .getByText(/[kM]Pa \w+, [\d.]+ % of the limit/)
    .waitFor();

  await click('Charge');
  for (const side of [-2, 2]) {
    await editor.clickAt([side, 1.9, 0.25]);
    const radius = editor.page.getByRole('spinbutton', { name: 'Radius' });
    await editor.until('the radius that a reset gives', async () => (await radius.inputValue()) === '2');
    await radius.fill('1');
    await radius.press('Enter');
  }
  const level = await editor.level();
  expect(level.objects.map(({ kind }) => kind).join(' ')).toBe('block block block weld weld anchor charge charge');

  await editor.play();
  await editor.runFor(4);
  await editor.showScene(true);
  const [slab, column] = [await editor.report('slab-1'), await editor.report('column-1')];
  expect(slab.standing).toBe(0);
  expect(slab.center[1]).toBeLessThan(2);
  expect(column.standing).toBeGreaterThan(0);
  await legend('Unsupported parts')
    .getByText(/\d+ parts/)
    .waitFor();

  await editor.stop();
  await legend('Unsupported parts').getByText('Everything is supported.').waitFor();
  expect(await editor.level()).toEqual(level);
  expect(editor.errors).toEqual([]);
});
