import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jpeg, png } from '../core/bake/images.ts';
import { Designer } from './harness/designer.ts';
import { scratchFolder } from './harness/editor-app.ts';
import { writeLevel, writeText } from './harness/files.ts';

const checks = (light) => jpeg(64, 64, (x, y) => ((x ^ y) & 32 ? light : [60, 50, 40]));

test('materials: dropped images make a material, and are previewed, watched, relinked and collected', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  const folder = scratchFolder();
  const path = writeLevel(join(folder, 'yard.spall'), { id: 'w', kind: 'block', size: [4, 3, 2], pieces: 8 });
  await editor.open(path);
  const color = writeText(join(folder, 'art é/Old wall_color.jpg'), checks([220, 190, 40]));
  const flat = png(2, 2, () => [128, 128, 255]);
  await editor.drop(writeText(join(folder, 'art é/Old wall_normal.png'), flat), color);
  await editor.until('the material', async () => (await editor.level()).materials);
  const textures = { color: 'art é/Old wall_color.jpg', normal: 'art é/Old wall_normal.png' };
  expect((await editor.level()).materials).toEqual({ 'old-wall': { base: 'concrete', textures } });

  const preview = () => editor.page.getByAltText('Preview of old-wall').getAttribute('src');
  const first = await preview();
  await designer.type('Textures Size', 0.5);
  await editor.until('a new preview', async () => (await preview()) !== first);
  await designer.picture('panel');

  // Only the level's file now tells the app that it may read the images.
  const saved = join(folder, 'levels/yard.spall');
  await editor.saveAs(saved);
  await editor.kill();
  const again = await Designer.start();
  await again.editor.open(saved);
  expect(await again.editor.problems()).toEqual([]);
  const isBlue = ({ useBake }) => (useBake.getState().scene.assets[0].materials[0].outerImages.color.mean & 255) > 120;
  expect(await again.editor.read(isBlue)).toBe(false);
  writeText(color, checks([40, 80, 230]));
  await again.editor.waitFor(isBlue);

  const moved = join(scratchFolder(), 'found.JPG');
  renameSync(color, moved);
  await again.editor.answerDialog(moved);
  await again.click('Relink…');
  await again.editor.until('the link', async () => JSON.stringify(await again.editor.level()).includes('found.JPG'));
  await again.editor.answerDialog(again.folder);
  await again.editor.menu('File', 'Collect files…');
  await again.editor.notice('Collected 3 files');
  expect(readdirSync(join(again.folder, 'textures'))).toEqual(['Old wall_normal.png', 'found.JPG']);
  expect(await again.editor.problems()).toEqual([]);
});
