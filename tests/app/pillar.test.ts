import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { readLevel, sharedModel, spall } from './harness/files.ts';

/** The packaged app's program, and where to save a picture of the fallen pillar. */
const { SPALL_PACKAGED, SPALL_PICTURE } = process.env;

/** A 3 m pillar has 16 layers of 3 × 3 cells. This is the middle of the ninth. */
const LAYER = 3 / 16;
const BAND = 8.5 * LAYER;

test.for([
  { build: 'source', picture: SPALL_PICTURE },
  { build: 'the packaged app', program: SPALL_PACKAGED ?? '' },
])('a pillar is placed, saved, shot down and exported, from $build', async ({ program, picture }, { skip }) => {
  skip(program === '', 'SPALL_PACKAGED is not set');
  const folder = scratchFolder();
  const [level, exported, take] = ['hall.spall', 'hall.glb', 'take.json'].map((name) => join(folder, name));
  const editor = await launchEditor({
    program,
    ...(picture ? { thumbnails: true, sharp: true, size: [1600, 960] } : {}),
  });
  onTestFinished(() => editor.kill());
  expect((await editor.level()).objects).not.toEqual([]);

  await editor.press('ControlOrMeta+N');
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 0);
  await editor.answerDialog(sharedModel('buildings/dungeon-wall/wall_archedwindow_open.gltf.glb'));
  await editor.press('ControlOrMeta+I');
  await editor.choose('Import');
  await editor.baked();
  await editor.place('Pillar', [3, 0, 1]);
  await editor.saveAs(level);
  const saved = readFileSync(level, 'utf8');
  const [wall, pillar] = readLevel(level).objects;
  expect([wall.kind, pillar.kind]).toEqual(['model', 'pillar']);

  await editor.press('ControlOrMeta+N');
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 0);
  await editor.open(level);
  expect(await editor.problems()).toEqual([]);
  const opened = await editor.level();
  expect(opened).toEqual(JSON.parse(saved));

  // From the front, a shot stays within one layer.
  const [x, , z] = pillar.position;
  await editor.page.getByRole('treeitem', { name: pillar.id }).click();
  await editor.press('F', '1', '5');
  const columns = [];
  for (const side of [-0.2, 0.04, 0.2]) columns.push(await editor.toScreen([x + side, BAND, z + 0.3]));

  await editor.play();
  for (let shot = 0; shot < 15 && (await editor.report(pillar.id)).standing > 464 * 0.6; shot++) {
    const { x: left, y: top } = columns[Math.floor(shot / 3) % 3];
    await editor.page.mouse.click(left, top);
    await editor.runFor(0.02);
  }
  if (picture) await takePicture(editor, picture);
  await editor.runFor(1.5);
  await editor.stop();
  expect(await editor.level()).toEqual(opened);
  expect(await editor.page.title()).toBe('hall – Spall');

  await editor.answerDialog(take);
  await editor.menu('Play', 'Save take as script…');
  await editor.until('the script', () => existsSync(take));
  await editor.exportTo(exported);
  const replay = spall('play', exported, '--script', take);
  expect(replay.hash).toBe(await editor.read(({ usePlay }) => usePlay.getState().take.hash));
  expect(replay.events).toContainEqual(
    expect.objectContaining({ type: 'collapse', object: pillar.id, cause: 'count' }),
  );
  expect(replay.objects[pillar.id].bounds.max[1]).toBeLessThan(3 - LAYER / 2);
  expect(readFileSync(level, 'utf8')).toBe(saved);
  expect(editor.errors).toEqual([]);
});

async function takePicture(editor, path: string) {
  await editor.press('P', 'Alt+ArrowRight', 'Alt+ArrowRight', 'Alt+ArrowUp');
  await editor.toScreen([0, 0, 0]);
  await editor.screenshot(path);
  await editor.press('P');
}
