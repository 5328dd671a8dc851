import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchEditor, scratchFolder, type EditorApp } from './harness/editor-app.ts';
import { sharedModel, writeLevel } from './harness/files.ts';

/** On the side of the barrel that the editor's camera sees. */
const SPOT = [0.2, 0.45, 0.2] as const;
let editor: EditorApp;

beforeAll(async () => {
  const prop = { id: 'prop', kind: 'model', source: sharedModel('props/barrel/Barrel_A.gltf'), position: [-1.2, 0, 0] };
  const level = writeLevel(join(scratchFolder(), 'yard.spall'), { id: 'drum', kind: 'barrel', fixed: true }, prop);
  editor = await launchEditor({ level, size: [1200, 760] });
});
afterAll(() => editor?.kill());

/** Draws the drum close up, and gives the brightness of a grid of pixels over it. */
function lookAtDrum({ useViewport }) {
  const { renderer, scene, camera: own, invalidate } = useViewport.getState().viewport;
  const camera = own.clone();
  camera.position.set(0.8, 0.45, 0.8);
  camera.lookAt(0, 0.45, 0);
  Object.assign(camera, { near: 0.1, far: 50 }).updateProjectionMatrix();
  renderer.render(scene, camera);
  const gl = renderer.getContext();
  const side = Math.floor(gl.drawingBufferHeight / 3);
  const pixels = new Uint8Array(4 * side * side);
  gl.readPixels((gl.drawingBufferWidth - side) >> 1, side, side, side, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  invalidate();
  return [...pixels.filter((_, at) => at % 28 === 2)];
}

async function changedShare(before) {
  const now = await editor.read(lookAtDrum);
  return now.filter((value, i) => Math.abs(value - before[i]) > 12).length / now.length;
}

const press = (group, name) => editor.page.getByRole('group', { name: group }).getByRole('button', { name }).click();
const objectOf = async (id) => (await editor.level()).objects.find((object) => object.id === id)!;

test('a shot in Play leaves a dent on the screen, and Stop takes it out', async () => {
  await editor.play();
  const intact = await editor.read(lookAtDrum);
  await editor.clickAt(SPOT);
  // Long enough for the dust to clear.
  await editor.runFor(4);
  expect(await changedShare(intact)).toBeGreaterThan(0.05);
  await editor.stop();
  await editor.drawn();
  expect(await changedShare(intact)).toBeLessThan(0.005);
});

test('a test hit previews a dent without changing the level, and pins prevent it', async () => {
  const [level, intact] = [await editor.level(), await editor.read(lookAtDrum)];
  await editor.page.keyboard.press('y');
  await editor.clickAt(SPOT);
  expect(await changedShare(intact)).toBeGreaterThan(0.05);
  await editor.page.keyboard.press('Escape');
  expect([await changedShare(intact), await editor.level()]).toEqual([0, level]);

  await editor.page.keyboard.press('i');
  await editor.page.getByRole('spinbutton', { name: 'Brush radius' }).fill('0.3');
  await editor.clickAt(SPOT);
  await editor.baked();
  expect((await objectOf('drum')).pins).toMatchObject([{ radius: 0.3 }]);
  await editor.page.keyboard.press('y');
  await editor.clickAt(SPOT);
  expect(await changedShare(intact)).toBe(0);
  await editor.page.keyboard.press('w');
});

test('one click makes a model deformable, and pasted lines set its fields', async () => {
  await editor.clickAt([-1.2, 0.6, 0.45]);
  await press('How it breaks', 'Make deformable');
  await press('Dents', 'Paste properties');
  await editor.page.getByRole('textbox', { name: 'Properties' }).fill('notaprim\nmax_stretch=10\nmass=0.5');
  await editor.choose('Set 2 fields');
  await press('Dents', 'Skeleton and pins');
  expect(await objectOf('prop')).toMatchObject({ technique: 'deformable', maxStretch: 10, skeletonMass: 0.5 });
  expect([await editor.problems(), editor.errors]).toEqual([[], []]);
});
