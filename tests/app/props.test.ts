import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';

const near = (point, digits = 1) => point.map((value) => expect.closeTo(value, digits));

test('props and joints: made from the library and by hand, mended, and played', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  const last = async (kind) => (await designer.objects(kind)).at(-1)!;
  const codes = async () => (await editor.problems()).map(({ code }) => code);

  await editor.place('Wrecking ball', [0, 0, 0]);
  await designer.type('Position X', -6, 0, -4);
  await editor.place('Crate', [-3, 0, 2]);
  await editor.place('Crate', [-3, 0.8, 2]);
  await editor.place('Door', [0, 0, 2]);
  await editor.place('Block', [3, 0, 2]);
  await editor.press('Shift+F');
  expect(await codes()).toEqual([]);
  await designer.picture('library');

  // The edge nearest the first click is the axis, and the ground holds it.
  await editor.press('L');
  await editor.clickAt([3.4, 0.5, 2.5]);
  await designer.picture('hinge-tool');
  await editor.clickAt([5, 0, 4]);
  expect(await last('hinge')).toEqual({
    id: 'hinge-2',
    kind: 'hinge',
    parent: 'block-1',
    a: 'block-1',
    position: [0.5, 0.5, 0.5],
  });
  await editor.press('W');
  await designer.type('Limits Least', -90, 0);
  await editor.drag([2.5, 0.5, 1.5], [2.1, 0.5, 2.5]);
  expect((await last('hinge')).limits).toEqual([-90, 45]);
  await designer.picture('hinge');

  await editor.press('Shift+L');
  await editor.clickAt([3, 1, 2]);
  await editor.clickAt([0, 2.07, 2.06]);
  expect(await last('rope')).toMatchObject({ a: 'block-1', b: 'frame-1', position: near([3, 1, 2]) });
  await editor.press('W');
  await designer.type('Length', 3);
  expect(await codes()).toContain('short-rope');
  await editor.page.getByRole('tab', { name: 'Problems' }).click();
  await designer.picture('problem');
  await designer.click('Fit it to its ends');
  await editor.until('the fix', async () => (await last('rope')).length === undefined);
  await designer.type('Length', 13);
  await editor.drag([0, 2.07, 2.06], [-6, 4, -3.8]);
  expect(await last('rope')).toMatchObject({ b: 'mast-1' });
  await editor.baked();
  await designer.picture('rope');

  expect(await designer.deliver()).toContain('ball-1');
  await editor.showScene(false);

  const center = async (id) => (await editor.report(id)).center!;
  const push = async (point, seconds) => {
    const { x, y } = await editor.toScreen(point);
    await editor.page.mouse.move(x, y);
    await editor.page.mouse.down();
    await editor.stepFor(seconds);
    await editor.page.mouse.up();
  };
  const peakStress = () =>
    editor.read(({ useSurvey }) => Math.max(0, ...(useSurvey.getState().survey?.stress?.stresses ?? [])));
  await editor.press('Alt+3');
  await editor.until('the stress map', peakStress);
  await editor.playPaused();
  // Nearly 4 t, 2.8 m out on a section of 0.3 by 0.35 m, is 17 MPa. The jib alone gives less than 6.
  await editor.stepFor(1.1);
  await editor.until('the load of the ball to show', async () => (await peakStress()) > 15e6);
  // A pendulum of 5 m takes 4.7 s to swing there and back.
  await editor.stepFor(0.9);
  expect((await center('ball-1'))[2]).toBeGreaterThan(-3);
  expect(await center('lid-2')).toEqual(near([-3, 1.59, 2]));
  await designer.picture('swinging');
  await editor.press('Alt+3');

  await editor.press('8');
  await push([0.3, 1, 2.02], 0.05);
  await editor.stepFor(0.3);
  const [x, y, z] = await center('leaf-1');
  expect(z).toBeLessThan(1.8);
  expect([Math.hypot(x + 0.434, z - 2), y]).toEqual(near([0.434, 1.027]));
  await push([-3, 1.2, 2.4], 0.35);
  expect((await center('lid-2'))[2]).toBeLessThan(1.9);
  await designer.picture('pushed');

  await editor.press('5');
  await editor.clickAt([0.47, 1, 2.06]);
  await editor.stepFor(0.5);
  expect((await center('leaf-1'))[1]).toBeLessThan(1.01);
  await editor.stop();
  expect(editor.errors).toEqual([]);
});
