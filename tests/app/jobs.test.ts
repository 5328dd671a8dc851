import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';
import { sharedModel } from './harness/files.ts';

test('a cover hall: built, walked, and shot through', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  await editor.place('Pillar', [-3, 0, -2]);
  await designer.array('Grid', { 'Count X': [4, 1, 3], 'Step X': [2] });
  expect(await designer.objects('pillar')).toHaveLength(12);

  await editor.press('7', '-', '-', '-', 'B');
  await editor.drag([-4, 0, -4], [4, 0, -4]);
  await editor.press('Escape');
  await editor.place('Wall with windows', [-3, 0, 4]);
  await editor.place('Sandbags', [3, 0, 4]);
  await editor.place('Barrel', [5, 0, 2]);
  await editor.press('ControlOrMeta+D', 'Shift+ArrowUp');
  await editor.place('Column', [0, 0, -5]);
  await editor.place('Player start', [0, 0, 4]);
  await editor.press('Shift+1', 'O');
  for (const x of [-3, 2]) await editor.drag([x, 1, -4.15], [x + 1, 2.25, -4.15]);
  await editor.press('Escape', 'Alt+ArrowLeft', 'Alt+ArrowUp');
  expect((await designer.objects('wall')).map(({ openings }) => openings.length)).toEqual([2, 2]);
  expect(await designer.objects('barrel')).toHaveLength(2);
  expect(await editor.problems()).toEqual([]);

  await editor.press('V');
  await editor.until('the player start', async () => Math.abs((await designer.eye())[2] - 4) < 0.01);
  await designer.hold('C', 'a crouch', async () => (await designer.eye())[1] < 1);
  await designer.hold('W', 'the far wall', async () => (await designer.eye())[2] < -3.4);
  await editor.runFor(0.3);
  expect((await designer.eye())[2]).toBeGreaterThan(-3.85);
  await designer.hold('S', 'a step back', async () => (await designer.eye())[2] > -2.8);
  const [wall] = await designer.objects('wall');
  const [column] = await designer.objects('block');
  await designer.hold('Enter', 'a hit behind the wall', () => designer.lost(column.id));
  expect(await designer.lost(wall.id)).toBeGreaterThan(1);
  await designer.picture('shot');
  await editor.stop();

  expect(await designer.deliver()).toHaveLength(18);
});

test('a village: one building, fifty instances, three damaged and one repaired', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  await editor.answerDialog(sharedModel('buildings/barn/BigBarn.fbx'));
  await editor.press('ControlOrMeta+I');
  await designer.type('Height', 6);
  await editor.choose('Import');
  await designer.click('Make destructible');
  await editor.baked();
  await editor.press('F');
  await designer.click('Make blobs editable');
  await editor.baked();
  await designer.picture('blobs');

  const before = await designer.objects('blob');
  await editor.press('Q');
  for (const y of [1.5, 3, 4.5]) {
    await editor.clickAt([0, y, 0]);
    await editor.press('PageUp');
    await editor.baked();
  }
  const after = await designer.objects('blob');
  expect(after.filter(({ position }, index) => position[1] > before[index].position[1])).toHaveLength(3);

  await editor.press('U');
  await editor.answerDialog(join(designer.folder, 'barn.spall'));
  await editor.command('Save as prefab');
  await editor.notice('Saved barn.spall');
  await editor.baked();
  await designer.array('Grid', { 'Count X': [10, 1, 5] });
  const barns = await designer.objects('instance');
  expect(barns).toHaveLength(50);
  await designer.picture('built');

  const targets = barns.toSorted((a, b) => (b.position?.[2] ?? 0) - (a.position?.[2] ?? 0)).slice(3, 6);
  const strike = async ({ position: [x, , z] }) => editor.clickAt([x, 3, z]);
  await editor.play();
  await editor.press('3');
  for (const target of targets) {
    await strike(target);
    await editor.until('a hole', () => designer.lost(target.id));
  }
  await designer.picture('damaged');
  await editor.press('6');
  await strike(targets[1]);
  await editor.until('the repair', async () => (await designer.lost(targets[1].id)) === 0);
  expect(await Promise.all(targets.map(async ({ id }) => (await designer.lost(id)) > 0))).toEqual([true, false, true]);
  await editor.stop();

  expect(await designer.deliver()).toHaveLength(50);
});

test('a demolition: five storeys, timed charges, scrubbed, changed and played again', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  await editor.place('Column', [-2, 0, -2]);
  await designer.array('Grid', { 'Count X': [2, 1, 2], 'Step X': [4], 'Step Z': [4] });
  await editor.press('N');
  await editor.drag([-2.2, 3, 2.2], [2.25, 3, -2.25]);
  await designer.picture('storey');
  await editor.press('Escape', 'ControlOrMeta+A');
  await designer.array('Stack', { Count: [5] });
  const blocks = await designer.objects('block');
  expect(blocks).toHaveLength(25);
  const columnAt = (x, z) => blocks.find(({ position }) => String(position) === String([x, 0, z])).id;
  const [left, right, behind] = [columnAt(-2, 2), columnAt(2, 2), columnAt(2, -2)];

  for (const [x, delay] of [
    [-2, 0.2],
    [2, 0.4],
  ]) {
    await editor.place('Charge', [x, 1.5, 2.25]);
    await designer.type('Radius', 1, delay);
  }
  expect(await editor.problems()).toEqual([]);

  await designer.click('Stress map');
  await editor.page.getByRole('figure', { name: /Stress/ }).waitFor();
  await editor.waitFor(({ useSurvey }) => useSurvey.getState().survey?.stress);
  const { x, y } = await editor.toScreen([2, 0.5, 2.25]);
  await editor.page.mouse.move(x, y);
  await designer.picture('stress');
  const [ground, top] = await editor.read(
    ({ useSurvey }, ids) => {
      const { scene, stress } = useSurvey.getState().survey;
      return ids.map((id) => {
        const index = scene.objects.findIndex((object) => object.id === id);
        return Math.max(...stress.shares.slice(scene.objects[index].firstPart, scene.objects[index + 1]?.firstPart));
      });
    },
    [left, blocks.findLast(({ size }) => size[1] === 3).id],
  );
  expect(Math.max(ground, top)).toBeLessThan(1);
  expect(Math.min(ground, top)).toBeGreaterThan(0);
  await designer.click('Stress map');

  const roof = blocks.findLast(({ size }) => size[1] < 1).id;
  await editor.play();
  await editor.until('the roof to come down', async () => (await editor.report(roof)).center![1] < 15);
  await designer.picture('falling');
  await designer.click('Timeline', 'tab');
  await editor.page.getByRole('slider', { name: 'Time in the take' }).press('Home');
  await editor.waitFor(({ useReadout }) => useReadout.getState().seconds < 0.2);
  expect([await designer.lost(left), await designer.lost(roof)]).toEqual([0, 0]);
  await designer.picture('scrubbed');
  await editor.stop();

  const [charge] = await designer.objects('charge');
  await editor.clickAt(charge.position);
  await designer.type('Position X', 2, 1.5, -1.75);
  await editor.play();
  await editor.until('the moved charge', () => designer.lost(behind));
  await editor.until('the other', () => designer.lost(right));
  await designer.picture('again');
  await editor.stop();

  expect(await designer.deliver()).toHaveLength(25);
});
