import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { writeLevel } from './harness/files.ts';

const { SPALL_PICTURES } = process.env;
const block = (id, position, fields = {}) => ({ id, kind: 'block', pieces: 1, position, ...fields });

test('in a small window: rows refuse a drop, a lock refuses a fix, and moves keep the problems true', async () => {
  const level = writeLevel(
    join(scratchFolder(), 'yard.spall'),
    block('a', [0, 0, 0], { name: 'Plinth' }),
    block('b', [0, 0, 0], { name: 'Copy', locked: true }),
    block('c', [3, 0, 0]),
    block('d', [3, 1, 0]),
    { id: 'weld', kind: 'weld', a: 'a', b: 'b' },
  );
  const editor = await launchEditor({ level, size: [1024, 700], sharp: true });
  onTestFinished(() => editor.kill());
  await editor.showScene(false);
  const { page } = editor;
  const row = (name) => page.getByRole('treeitem', { name, exact: true });
  const outOfSight = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('.toolbar button, .viewport-bar button, .play-weapons button')].flatMap(
        (button) => {
          const [own, room] = [button, button.closest('.toolbar, main')].map((each) => each.getBoundingClientRect());
          return own.width > 0 && (own.left < room.left || own.right > room.right)
            ? (button.ariaLabel ?? button.textContent)
            : [];
        },
      ),
    );
  const picture = (name) => SPALL_PICTURES && editor.screenshot(join(SPALL_PICTURES, `small-${name}.png`));

  await row('d').dragTo(row('weld'));
  await row('c').dragTo(row('Plinth'));
  expect((await editor.level()).objects.map(({ parent }) => parent)).toEqual([
    undefined,
    undefined,
    'a',
    undefined,
    undefined,
  ]);

  const entry = page.getByRole('listitem').filter({ hasText: 'Copy: most of it overlaps "Plinth"' });
  await entry.getByRole('button', { name: 'Delete', exact: true }).click();
  await editor.notice('"Copy" is locked');
  await row('Copy').click();
  await picture('locked');
  await page.locator('.inspector-lock').getByRole('button', { name: 'Unlock' }).click();
  await entry.getByRole('button', { name: 'Delete', exact: true }).click();
  await page.getByText('No problems').waitFor();

  // These are baked a corner at a time.
  const bonds = () => editor.read(({ useBake }) => useBake.getState().scene.outerBonds.count);
  const before = await bonds();
  await row('d').click();
  await page.getByRole('application').focus();
  await editor.press('Shift+PageUp');
  expect([await editor.problems(), await bonds()]).toMatchObject([[{ code: 'floating', object: 'd' }], before - 1]);
  await page.getByRole('button', { name: 'Drop to floor' }).click();
  await page.getByText('No problems').waitFor();
  expect(await bonds()).toBe(before);

  await page.getByRole('button', { name: 'Draw wall' }).click();
  await picture('editing');
  expect(await outOfSight()).toEqual([]);
  await editor.play();
  await picture('playing');
  expect(await outOfSight()).toEqual([]);
  expect(editor.errors).toEqual([]);
});
