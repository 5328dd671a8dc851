import { join } from 'node:path';
import { decode } from 'fast-png';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { writeLevel } from './harness/files.ts';

const BLOCK = { id: 'a', kind: 'block', pieces: 1, position: [40, 0, -30], size: [2, 2, 2] };
const FACE = [40.5, 1.5, -29] as const;

let editor: EditorApp;
beforeAll(async () => {
  editor = await launchEditor({ level: writeLevel(join(scratchFolder(), 'far.spall'), BLOCK), size: [1000, 640] });
});
beforeEach(() => editor.page.keyboard.press('Escape'));
afterAll(() => editor.kill());

const outlook = () => editor.read((spall) => spall.useViewport.getState().viewport.rig.outlook);
const eye = () => editor.read((spall) => spall.useViewport.getState().viewport.rig.eye);
const rendered = () => editor.read((spall) => spall.useViewport.getState().viewport.renderer.info.render);

async function hover(point) {
  const pixel = await editor.toScreen(point);
  await editor.page.mouse.move(pixel.x, pixel.y);
  return pixel;
}

test('a level opens in view, and nothing is drawn while only the pointer moves', async () => {
  await editor.clickAt(FACE);
  expect(await editor.read((spall) => spall.useSelection.getState().ids)).toEqual(['a']);
  await editor.drawn();
  await editor.drawn();
  const { frame } = await rendered();
  for (const y of [0, 0.5, 1]) await hover([40, y, -30]);
  await editor.drawn();
  expect((await rendered()).frame).toBe(frame);
});

test('Escape cancels a drag, and the rest of it does nothing', async () => {
  const { mouse, keyboard } = editor.page;
  await editor.clickAt(FACE);
  const { x, y } = await hover(FACE);
  await mouse.down();
  await mouse.move(x + 60, y);
  expect((await editor.level()).objects[0].position).not.toEqual(BLOCK.position);
  await keyboard.press('Escape');
  await mouse.move(x + 90, y);
  await mouse.up();
  expect((await editor.level()).objects).toEqual([BLOCK]);
  expect(await editor.read((spall) => spall.useDocument.getState().steps.length)).toBe(1);
});

test('the wheel zooms to the cursor, the middle button orbits, and E flies while the right one is down', async () => {
  const { mouse, keyboard } = editor.page;
  await editor.baked();
  const first = await outlook();
  const pixel = await hover(FACE);
  await mouse.wheel(0, 300);
  await editor.until('the zoom', async () => (await outlook()).distance > first.distance);
  const after = await editor.toScreen(FACE);
  expect(Math.hypot(after.x - pixel.x, after.y - pixel.y)).toBeLessThan(1.5);

  await mouse.down({ button: 'middle' });
  await mouse.move(pixel.x + 40, pixel.y);
  await mouse.up({ button: 'middle' });
  expect((await outlook()).yaw).toBeLessThan(first.yaw);

  const [, height] = await eye();
  await mouse.down({ button: 'right' });
  await keyboard.down('e');
  await editor.until('the climb', async () => (await eye())[1] > height + 0.5);
  await mouse.up({ button: 'right' });
  await keyboard.up('e');
  expect(await editor.read((spall) => spall.findTool().id)).toBe('move');
});

test('on a trackpad two fingers orbit, with Shift they pan, and a pinch zooms', async () => {
  const { mouse, keyboard } = editor.page;
  await editor.menu('View', 'Trackpad: scroll to orbit');
  await hover(FACE);
  for (const [key, changed, kept] of [
    [undefined, 'yaw', 'distance'],
    ['Shift', 'target', 'yaw'],
    ['Control', 'distance', 'yaw'],
  ]) {
    const before = await outlook();
    if (key) await keyboard.down(key);
    await mouse.wheel(12, 8);
    await editor.until(`a new ${changed}`, async () => String((await outlook())[changed]) !== String(before[changed]));
    if (key) await keyboard.up(key);
    expect((await outlook())[kept]).toBe(before[kept]);
  }
});

test('the highest quality shades the foot of a wall, counts the same draw calls, and is remembered', async () => {
  await editor.page.keyboard.press('f');
  // On the ground, just before the block.
  const foot = await editor.toScreen([40, 0, -28.9]);
  const brightness = async () => {
    const { data, channels } = decode(await editor.page.screenshot({ clip: { ...foot, width: 4, height: 4 } }));
    return data.reduce((sum, value, at) => sum + (at % channels < 3 ? value : 0), 0);
  };
  const [low, { calls, triangles, frame }] = [await brightness(), await rendered()];
  await editor.menu('View', 'Quality', 'High quality');
  await editor.until('a frame', async () => (await rendered()).frame > frame);
  await editor.drawn();
  expect(await brightness()).toBeLessThan(0.93 * low);
  expect(await rendered()).toMatchObject({ calls, triangles });
  expect(await editor.read(() => localStorage.getItem('spall.view'))).toContain('"quality":"high"');
  await editor.menu('View', 'Quality', 'Low quality');
  await editor.until('the plain picture', async () => (await brightness()) === low);
});

test('a lost WebGL context is reported, and the level is drawn again and can be picked', async () => {
  await editor.page.keyboard.press('f');
  await editor.drawn();
  const { triangles } = await rendered();
  await editor.read((spall) => spall.useViewport.getState().viewport.renderer.forceContextLoss());
  await editor.notice('graphics context was lost');
  await editor.waitFor((spall) => !spall.useViewport.getState().viewport.renderer.getContext().isContextLost());
  await editor.until('a frame', async () => (await rendered()).triangles === triangles);
  await editor.clickAt(FACE);
  expect(await editor.read((spall) => spall.useSelection.getState().ids)).toEqual(['a']);
  expect(editor.errors).toEqual([]);
});
