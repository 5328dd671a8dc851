import { expect, test } from 'vitest';
import { Designer } from './harness/designer.ts';

test('two variants: a walker fires a trigger and a shot in both, and the take replays without them', async () => {
  const designer = await Designer.start();
  const { editor } = designer;
  await editor.place('Pillar', [0, 0, -4]);
  await editor.place('Player start', [0, 0, 4]);
  await editor.place('Trigger', [0, 0, 2]);
  await editor.place('Charge', [-3, 0, 0]);
  await editor.page.getByRole('textbox', { name: 'Signal' }).pressSequentially('boom\n');
  await designer.click('pillar-1', 'treeitem');
  await editor.press('Alt+P');
  await editor.notice('Pinned as variant A');
  await designer.type('Position X', 2);
  const damaged = () =>
    editor.read(({ usePinned, useViewport }) =>
      [usePinned.getState().pinned, useViewport.getState().viewport].map(({ view }) => view.state.isDamaged(0)),
    );

  await designer.click('Walk in first person');
  await editor.until('the player start', async () => Math.abs((await designer.eye())[2] - 4) < 0.01);
  await designer.hold('W', 'the trigger', async () => (await designer.eye())[2] < 2.9);
  await designer.hold('Enter', 'a hit', async () => (await damaged())[0]);
  expect(await damaged()).toEqual([true, false]);
  await designer.picture('walking');
  await editor.press('V');
  await editor.waitFor(({ useViewport }) => useViewport.getState().viewport.rig.enabled);
  await editor.clickAt([2, 1.5, -4]);
  await editor.until('a hit on the right', async () => (await damaged())[1]);
  await designer.click('boom');
  await editor.runFor(0.1);
  await designer.picture('flying');
  await editor.stop();
  const { actions } = await editor.read(({ usePlay }) => usePlay.getState().take);
  expect(actions.filter(({ type }) => type !== 'shot')).toMatchObject([{ type: 'visit' }, { signal: 'boom' }]);

  await editor.press('Shift+F5');
  await editor.waitFor(({ usePlay }) => usePlay.getState().status === 'playing');
  await editor.until('both hits again', async () => !(await damaged()).includes(false));
  await editor.showScene(true);
  await editor.showScene(false);
  await editor.stop();

  await designer.click('pillar-1', 'treeitem');
  await editor.press('ControlOrMeta+C');
  const copied = () => editor.inMain(({ clipboard }) => clipboard.readText());
  await editor.until("the system's clipboard", async () => (await copied()).includes('pillar'));
  await editor.inMain(
    ({ clipboard }, text) => clipboard.writeText(text),
    (await copied()).replaceAll('pillar', 'barrel'),
  );
  await editor.press('ControlOrMeta+V');
  await editor.until('the paste', async () => (await designer.objects('barrel')).length);
  expect(editor.errors).toEqual([]);
});
