import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';
import { scratchFolder } from './harness/editor-app.ts';
import { writeText } from './harness/files.ts';

const heightMap = (grey) => {
  const data = new Uint8Array(33 * 33).map((_, at) => grey((at % 33) / 32, Math.floor(at / 33) / 32));
  return encode({ width: 33, height: 33, channels: 1, data });
};

/** The heights of the terrain's vertices that the view draws just now, at their highest. */
function highestDrawn({ useViewport }) {
  let highest = 0;
  useViewport.getState().viewport.view.traverse(({ visible, geometry, material }) => {
    if (!visible || material?.name !== 'terrain') return;
    const { position } = geometry.attributes;
    for (let vertex = 0; vertex < position.count; vertex++) highest = Math.max(highest, position.getY(vertex));
  });
  return highest;
}

test('terrain: a height map is imported, watched, built on, shaped, relinked and collected', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  const { mouse } = editor.page;
  const steps = () =>
    editor.read(({ useDocument }) =>
      useDocument
        .getState()
        .steps.map(({ label }) => label)
        .slice(1),
    );

  const image = writeText(
    join(scratchFolder(), 'Moor é.png'),
    heightMap(() => 0),
  );
  await editor.answerDialog(image);
  await editor.menu('File', 'Import height map…');
  await editor.until('the terrain', async () => (await designer.objects('terrain')).length > 0);
  await editor.baked();
  // A slope that rises from 0 to 4 m along x.
  writeText(
    image,
    heightMap((x) => Math.round(128 * x)),
  );
  await editor.until('the new image', async () => (await editor.read(highestDrawn)) > 4);

  await editor.place('Slab', [-12, 1.25, 0]);
  expect((await designer.objects('block'))[0].position[1]).toBeCloseTo(1.2, 0);
  await editor.command('Level plot');
  await editor.until('the plot', async () => (await designer.objects('terrain'))[0].heights);
  expect(await editor.problems()).toEqual([]);

  const [level, top] = [await editor.level(), await editor.read(highestDrawn)];
  await editor.press('Shift+T');
  const [from, to] = [await editor.toScreen([24, 3.5, -8]), await editor.toScreen([24, 3.5, 8])];
  const stroke = async () => {
    await mouse.move(from.x, from.y);
    await mouse.down();
    for (const { x, y } of [to, from, to]) await mouse.move(x, y, { steps: 2 });
    await editor.until('the mound', async () => (await editor.read(highestDrawn)) > top + 1);
  };
  await stroke();
  await designer.picture('stroke');
  await editor.press('Escape');
  await mouse.up();
  expect([await editor.level(), await editor.read(highestDrawn)]).toEqual([level, top]);

  await stroke();
  const previewed = await editor.read(highestDrawn);
  await mouse.up();
  await editor.baked();
  expect(await editor.read(highestDrawn)).toBeCloseTo(previewed, 2);
  expect(await steps()).toEqual(['Import Moor é', 'Place Slab', 'Level plot', 'Raise terrain']);
  await editor.press('ControlOrMeta+Z');
  expect(await editor.level()).toEqual(level);

  // Back to the image.
  await editor.press('ControlOrMeta+Z');
  const moved = join(scratchFolder(), 'Heath.png');
  renameSync(image, moved);
  await editor.answerDialog(moved);
  await designer.click('Relink…');
  await editor.until('the link', async () => (await designer.objects('terrain'))[0].source.endsWith('Heath.png'));
  const folder = scratchFolder();
  await editor.answerDialog(folder);
  await editor.menu('File', 'Collect files…');
  await editor.notice(folder);
  expect(readFileSync(join(folder, 'models/Heath.png'))).toEqual(readFileSync(moved));
  expect(await designer.deliver()).toEqual(['moor-é-1', 'slab-1']);
});
