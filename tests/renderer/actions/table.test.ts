// @vitest-environment happy-dom
import { afterEach, expect, test } from 'vitest';
import { runAction, shortcutsOf } from '../../../renderer/actions/action.ts';
import { shortcutOfPress } from '../../../renderer/actions/keys.ts';
import { describeMenus } from '../../../renderer/actions/menus.ts';
import { listenForShortcuts } from '../../../renderer/actions/shortcuts.ts';
import { actionsById, allActions } from '../../../renderer/actions/table.ts';
import { searchActions } from '../../../renderer/panels/help/command-palette.tsx';
import { currentLevel, openDocument } from '../../../renderer/state/document.ts';
import { select, selectedIds } from '../../../renderer/state/selection.ts';

const run = (id) => runAction(actionsById(id)[0]);

afterEach(() => document.body.replaceChildren());

test('every action has an id of its own, and is in a menu exactly once', () => {
  const idsIn = (item) => (item === 'separator' ? [] : item.items ? item.items.flatMap(idsIn) : [item.id]);
  const ids = allActions().map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(describeMenus(allActions()).flatMap(idsIn).sort()).toEqual(ids.sort());
});

test.each(['edit', 'play'])('in %s mode each shortcut has one owner', (mode) => {
  // Escape backs out of one thing at a time, and so has an order of owners.
  const keys = allActions()
    .filter((action) => (action.mode ?? mode) === mode)
    // Play and Stop are the two sides of one switch.
    .filter(({ id }) => id !== 'play.stop')
    .flatMap(shortcutsOf)
    .filter((key) => key !== 'Escape');
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

test('every shortcut is spelt as a key press would spell it', () => {
  for (const shortcut of allActions().flatMap(shortcutsOf)) {
    const parts = shortcut.split('+');
    const press = {
      key: parts.at(-1),
      code: '',
      ctrlKey: parts.includes('Mod'),
      altKey: parts.includes('Alt'),
      shiftKey: parts.includes('Shift'),
    };
    expect(shortcutOfPress(press)).toBe(shortcut);
  }
});

test.each([
  ['a Cyrillic layout', { key: 'я', code: 'KeyZ', ctrlKey: true }, 'Mod+Z'],
  ['a German one, where Z is elsewhere', { key: 'z', code: 'KeyY', ctrlKey: true }, 'Mod+Z'],
  ['a French digit', { key: '&', code: 'Digit1' }, '1'],
  ['Option on a Mac', { key: '®', code: 'KeyR', altKey: true }, 'Alt+R'],
  ['a sign reached with Shift', { key: '?', code: 'Slash', shiftKey: true }, '?'],
])('shortcuts work with %s', (_, press, shortcut) => expect(shortcutOfPress(press)).toBe(shortcut));

test('Delete in a text field deletes no object', () => {
  openDocument({ spall: 1, objects: [{ id: 'a', kind: 'block' }] });
  select(['a']);
  const stop = listenForShortcuts(allActions);
  const input = document.body.appendChild(document.createElement('input'));
  const press = (target) => target.dispatchEvent(new KeyboardEvent('keydown', { key: 'Delete', bubbles: true }));
  press(input);
  expect(currentLevel().objects).toHaveLength(1);
  press(document.body);
  expect(currentLevel().objects).toHaveLength(0);
  stop();
});

test('objects copied in one level paste into another with their material, and still find their model', async () => {
  const objects = [
    { id: 'a', kind: 'block', material: 'foam' },
    { id: 'm', kind: 'model', source: 'models/hut.glb' },
  ];
  openDocument({ spall: 1, materials: { foam: { density: 30 } }, objects }, '/game/one.spall');
  run('select.all');
  await actionsById('edit.copy')[0].run();
  openDocument({ spall: 1, objects: [] }, '/game/act two/two.spall');
  await actionsById('edit.paste')[0].run();
  expect(currentLevel()).toMatchObject({
    materials: { foam: { density: 30 } },
    objects: [{ material: 'foam' }, { source: '../models/hut.glb' }],
  });
  expect(selectedIds()).toHaveLength(2);
});

test('Select all leaves out what is hidden or locked, and what is inside those', () => {
  const objects = [
    { id: 'g', kind: 'group', locked: true },
    { id: 'in', kind: 'block', parent: 'g' },
    { id: 'h', kind: 'block', hidden: true },
    { id: 'free', kind: 'block' },
  ];
  openDocument({ spall: 1, objects });
  run('select.all');
  expect(selectedIds()).toEqual(['free']);
});

test('the palette puts first what can run and starts with the search', () => {
  openDocument({ spall: 1, objects: [{ id: 'a', kind: 'block' }] });
  select(['a']);
  expect(['group', 'PILLAR', 'arr'].map((search) => searchActions(allActions(), search)[0].title)).toEqual([
    'Group',
    'Pillar',
    'Array…',
  ]);
});
