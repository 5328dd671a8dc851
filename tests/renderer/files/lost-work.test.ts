import { browser, MACHINES } from './machines.ts';
import { levelText, marker, model, Session } from './session.ts';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { basename } from 'pathe';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { addObjects, LIMITS } from '../../../core/authoring.ts';
import { PREFAB_ACTIONS } from '../../../renderer/actions/prefabs.ts';
import { collectFiles } from '../../../renderer/files/collect-files.ts';
import { takeDropped } from '../../../renderer/files/dropped-files.ts';
import { chooseSavePath } from '../../../renderer/files/files-in-use.ts';
import { chooseAndImportModels } from '../../../renderer/files/import-models.ts';
import { chooseAndOpenLevel, newLevel, openLevel, openSample } from '../../../renderer/files/open-level.ts';
import { saveLevel, saveLevelAs } from '../../../renderer/files/save-level.ts';
import { currentLevel, edit, isDirty, openDocument, undo, useDocument } from '../../../renderer/state/document.ts';
import { useNotices } from '../../../renderer/state/notices.ts';
import { select } from '../../../renderer/state/selection.ts';

const [saveAsPrefab, placePrefab] = PREFAB_ACTIONS.map(({ run }) => run);
const ids = () => currentLevel().objects.map(({ id }) => id);
const openPath = () => useDocument.getState().path;
const work = (name, time) => ({ name, folder: '/', text: levelText(marker(name)), time });
let session: Session;

async function saveAs(name) {
  session.willAnswer({ 'File name': name });
  expect(await saveLevelAs()).toBe(true);
  return openPath();
}

async function importModel(name, height) {
  session.willAnswer({ 'Pick files': { [name]: model(height) }, Import: 'Import' });
  await chooseAndImportModels();
}

async function saveElsewhere(path, text) {
  const other = await session.machine.reader(path);
  await other.writeFile(path, strToU8(text), (await other.stat(path)).version);
}

describe.each(MACHINES)('in $name', ({ make }) => {
  beforeEach(() => void (session = new Session(make)));

  describe('the host', () => {
    const choice = { title: 'Save', description: 'Levels', extensions: ['spall'] };

    test('replaces only the version that the user agreed to lose, and only once', async () => {
      const { host } = session;
      const path = await saveAs('a.spall');
      const first = (await host.stat(path)).version;
      await expect(host.writeFile(path, strToU8('unasked'))).rejects.toThrow('a.spall: another program or window');
      session.willAnswer({ 'File name': 'a.spall', Replace: 'Replace' });
      await host.writeFile(await chooseSavePath(choice), strToU8('agreed'));
      await expect(host.writeFile(path, strToU8('again'))).rejects.toThrow('not replaced');
      await expect(host.writeFile(path, strToU8('stale'), first)).rejects.toThrow('not replaced');
      await chooseSavePath(choice);
      await saveElsewhere(path, 'after the dialog');
      await expect(host.writeFile(path, strToU8('late'))).rejects.toThrow('not replaced');
      expect(await session.machine.stored()).toEqual({ [path]: 'after the dialog' });
    });

    test('lets one of two windows that save at once succeed', async () => {
      const path = await saveAs('a.spall');
      const windows = [await session.machine.reader(path), await session.machine.reader(path)];
      const { version } = await session.host.stat(path);
      const writes = await Promise.allSettled(
        windows.map((each, i) => each.writeFile(path, strToU8(`w${i}`), version)),
      );
      expect(writes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
      expect(await session.machine.stored()).toEqual({ [path]: 'w0' });
    });

    test('writes nothing into a folder while a file is in the way', async () => {
      session.willAnswer({ Folder: 'out' });
      const folder = await session.host.chooseFolder({ title: 'Folder', suggestion: 'out' });
      const write = (files, agreed?) =>
        session.host.writeFolder(
          folder,
          Object.entries<string>(files).map(([path, text]) => ({ path, bytes: strToU8(text) })),
          agreed,
        );
      await write({ 'a.spall': 'old', 'same.obj': 'same' });
      const second = { 'new.obj': 'new', 'a.spall': 'newer', 'same.obj': 'same' };
      const inTheWay = await write(second);
      expect(inTheWay.map(({ path }) => basename(path))).toEqual(['a.spall']);
      expect(Object.values(await session.machine.stored()).sort()).toEqual(['old', 'same']);
      expect(await write(second, inTheWay)).toEqual([]);
      expect(Object.values(await session.machine.stored()).sort()).toEqual(['new', 'newer', 'same']);
    });

    test('gives each window its own copy of unsaved work, and offers none that is live', async () => {
      const [a, b, c, d, e] = Array.from({ length: 5 }, () => session.machine.openWindow());
      await a.keepRecovery(work('a', 1));
      await b.keepRecovery(work('b', 2));
      await c.keepRecovery(work('c', 3));
      await c.keepRecovery(undefined);
      expect(await d.loadRecovery()).toBeUndefined();
      for (const window of [a, b, c]) await session.machine.kill(window);
      expect(await d.loadRecovery()).toEqual({ ...work('b', 2), others: 1 });
      expect(await e.loadRecovery()).toEqual({ ...work('a', 1), others: 0 });
      expect(await session.host.loadRecovery()).toBeUndefined();
    });
  });

  test('a file with a stored name replaces nothing: cancelled, corrupt or taken', async () => {
    await importModel('model.obj', 2);
    const hall = await saveAs('hall.spall');
    const before = await session.machine.stored();
    session.add('unsaved');

    session.willAnswer({ 'Pick files': { 'hall.spall': levelText(marker('other')) }, 'Save the changes': 'Cancel' });
    await chooseAndOpenLevel();
    session.willAnswer({ 'Pick files': { 'model.obj': model(7) }, Import: 'Cancel' });
    await chooseAndImportModels();
    session.willAnswer({ 'Pick files': { 'hall.spall': '{ "spall": 1, "obj' } });
    await expect(chooseAndOpenLevel()).rejects.toThrow(/^hall.spall: /);
    await expect(placePrefab()).rejects.toThrow(/^hall.spall: /);
    expect(session.asked).toEqual(['Pick files', 'Pick files']);
    expect([await session.machine.stored(), ids()]).toEqual([before, ['model-1', 'unsaved-1']]);

    session.willAnswer({
      'Pick files': { 'hall.spall': levelText(marker('other')) },
      'Save the changes': "Don't save",
    });
    await chooseAndOpenLevel();
    await importModel('model.obj', 5);
    const yard = await saveAs('yard.spall');
    expect(await session.contentOf(hall)).toEqual({ ids: ['model-1'], heights: { 'model-1': 2 }, errors: [] });
    expect(await session.contentOf(yard)).toEqual({ ids: ['other', 'model-1'], heights: { 'model-1': 5 }, errors: [] });
  });

  test.each(['a.spall', 'a'])('Save as asks once before %s replaces a level', async (name) => {
    const path = await saveAs('a.spall');
    await newLevel();
    session.add('other');
    session.willAnswer({ 'File name': name });
    expect([await saveLevelAs(), (await session.contentOf(path)).ids]).toEqual([false, []]);
    session.willAnswer({ 'File name': name, Replace: 'Replace' });
    expect([await saveLevelAs(), session.asked.length, (await session.contentOf(path)).ids]).toEqual([
      true,
      2,
      ['other-1'],
    ]);
  });

  test('two collected levels are each given a name, and keep their own models', async () => {
    const collect = async (height, answers) => {
      await newLevel();
      await importModel('model.obj', height);
      session.willAnswer({ Folder: 'out', ...answers });
      await collectFiles();
      return openPath();
    };
    const first = await collect(2, { 'Level name': 'first' });
    const second = await collect(3, { 'Level name': 'second', 'Keep both': 'Keep both' });
    expect([basename(first), basename(second)]).toEqual(['first.spall', 'second.spall']);
    expect(await collect(4, { 'Level name': 'first', 'Keep both': 'Keep both' })).toBeUndefined();
    expect(session.asked).toContain('Replace first.spall?');
    expect((await session.contentOf(first)).heights).toEqual({ 'model-1': 2 });
    expect((await session.contentOf(second)).heights).toEqual({ 'model-1': 3 });

    session.willAnswer({ Folder: 'out', 'Level name': 'first', Replace: 'Replace', 'Keep both': 'Replace' });
    expect(await collectFiles()).toBe(true);
    expect((await session.contentOf(first)).heights).toEqual({ 'model-1': 4 });
    undo();
    expect([ids(), isDirty()]).toEqual([[], true]);
  });

  test('a level begun from a sample with models is saved under the name that it is given', async () => {
    await openSample({ file: 'showcase.spall' } as any);
    edit('Thin out', (level) => ({
      ...level,
      objects: [{ ...level.objects.find(({ source }) => source), technique: 'static' }],
    }));
    session.willAnswer({});
    expect([await saveLevel(), await session.machine.stored()]).toEqual([false, {}]);
    session.willAnswer({ 'Level name': 'mine', Folder: 'out' });
    expect(await saveLevel()).toBe(true);
    expect(basename(openPath())).toBe('mine.spall');
    const { heights, errors } = await session.contentOf(openPath());
    expect([Object.keys(heights), errors]).toEqual([ids(), []]);
  });

  test('neither the level nor a new prefab is saved onto a prefab in use, however deep it lies', async () => {
    session.add('post');
    for (const name of ['inner.spall', 'outer.spall']) {
      select(ids());
      session.willAnswer({ 'File name': name });
      await saveAsPrefab();
    }
    session.add('loose');
    select(['loose-1']);
    const before = await session.machine.stored();
    for (const name of ['inner.spall', 'outer.spall']) {
      session.willAnswer({ 'File name': name, Replace: 'Replace' });
      await expect(saveLevelAs()).rejects.toThrow(`${name}: is a file that this level uses`);
      await expect(saveAsPrefab()).rejects.toThrow(`${name}: is a file that this level uses`);
    }
    expect(await session.machine.stored()).toEqual(before);
  });

  test('Save asks before it replaces what another window saved, and not for its own quick repeats', async () => {
    const path = await saveAs('a.spall');
    session.willAnswer({});
    session.add('one');
    const saves = [saveLevel(), saveLevel()];
    await saves[0];
    session.add('two');
    expect([await saves[1], await saveLevel(), session.asked]).toEqual([true, true, []]);

    await saveElsewhere(path, levelText(marker('theirs')));
    expect(await saveLevel()).toBe(false);
    expect((await session.contentOf(path)).ids).toEqual(['theirs']);
    session.willAnswer({ 'a.spall has changed': 'Overwrite' });
    expect(await saveLevel()).toBe(true);
    expect((await session.contentOf(path)).ids).toEqual(['one-1', 'two-1']);
  });

  test('a level that could not be opened again does not replace its file', async () => {
    const path = await saveAs('a.spall');
    const objects = Array.from({ length: LIMITS.objects + 1 }, (_, index) => marker(`m${index}`));
    edit('Too many', (level) => ({ ...level, objects }));
    await expect(saveLevel()).rejects.toThrow('50,000');
    expect((await session.contentOf(path)).ids).toEqual([]);
  });

  test('a level that opens behind the save dialog is not saved under the name meant for the last', async () => {
    session.willAnswer({ 'File name': () => (openDocument({ spall: 1, objects: [marker('later')] }), 'a.spall') });
    expect([await saveLevelAs(), await session.machine.stored()]).toEqual([false, {}]);
  });

  test('unsaved work outlives a save in another window, and a reload', async () => {
    await importModel('model.obj', 3);
    session.willAnswer({ Recover: 'Recover' });
    expect(await session.reload()).toBe(true);
    await session.machine.openWindow().keepRecovery(undefined);
    expect(await session.reload()).toBe(true);
    expect((await session.contentOf(await saveAs('a.spall'))).heights).toEqual({ 'model-1': 3 });
    expect(await session.reload()).toBe(false);
  });

  test('unsaved work that this release cannot read stays, whatever is edited next', async () => {
    const newer = { ...work('newer', 1), text: '{ "spall": 99, "objects": [] }' };
    await session.host.keepRecovery(newer);
    await expect(session.reload()).rejects.toThrow('Update Spall');
    await session.host.keepRecovery(work('next', 2));
    expect(await session.machine.openWindow().loadRecovery()).toMatchObject(newer);
  });

  test.each([
    [{ 'scene.bin': '' }, 'scene.bin: is a file that a model uses'],
    [{ 'notes.txt': '' }, 'notes.txt: is not a'],
    [{ 'notes.zip': zipSync({ 'notes.txt': strToU8('') }) }, /^notes.zip: (holds no level and no model|is a zip)/],
    [{ 'cut.zip': 'PK' }, /^cut.zip: is (damaged|a zip)/],
  ])('the wrong file is named, with the cause: %#', async (files, message) => {
    session.willAnswer({ 'Pick files': files });
    for (const command of [
      chooseAndOpenLevel,
      chooseAndImportModels,
      placePrefab,
      () => takeDropped(session.machine.dropped(files)),
    ])
      await expect(command()).rejects.toThrow(message);
    expect(await session.machine.stored()).toEqual({});
  });

  test('a model is not opened, nor a level imported', async () => {
    session.willAnswer({ 'Pick files': { 'Tower.GLB': '' } });
    await expect(chooseAndOpenLevel()).rejects.toThrow('Tower.GLB: is a model, not a level. Use File > Import');
    session.willAnswer({ 'Pick files': { 'a.spall': levelText() } });
    await expect(chooseAndImportModels()).rejects.toThrow('a.spall: is a level, not a model');
  });

  test('of a level and its prefab the level opens, and of two levels the one that the user picks', async () => {
    const hall = levelText({ id: 'gate', kind: 'instance', source: 'Parts/Arch.spall' });
    await takeDropped(session.machine.dropped({ 'parts/arch.spall': levelText(marker('stone')), 'hall.spall': hall }));
    expect([ids(), session.asked]).toEqual([['gate'], []]);
    expect((await session.contentOf(openPath())).errors).toEqual([]);
    session.answerer = (_, paths) => paths[1];
    await takeDropped(
      session.machine.dropped({ 'a.spall': levelText(marker('a')), 'b.spall': levelText(marker('b')) }),
    );
    expect(ids()).toEqual(['b']);
  });
});

describe('in a browser alone', () => {
  beforeEach(() => void (session = new Session(browser)));

  async function download(count) {
    await vi.waitUntil(() => session.machine.downloads.length === count, { timeout: 60_000 });
    const { name, content } = session.machine.downloads.at(-1);
    return { name, bytes: new Uint8Array(await content.arrayBuffer()) };
  }

  test('what Save downloads is whole without this browser', async () => {
    await saveAs('gatehouse');
    expect((await download(1)).name).toBe('gatehouse.spall');
    await importModel('tower.obj', 6);
    await saveLevel();
    const { name, bytes } = await download(2);
    expect([name, Object.keys(unzipSync(bytes))]).toEqual(['gatehouse.zip', ['gatehouse.spall', 'tower/tower.obj']]);

    session = new Session(browser);
    await takeDropped(session.machine.dropped({ [name]: bytes }));
    expect((await session.contentOf(openPath())).heights).toEqual({ 'tower-1': 6 });
  });

  test('a level with a stored name takes another, says so, and finds the models that were given before', async () => {
    await importModel('tower.obj', 6);
    await saveAs('hall');
    const edited = { 'hall.spall': levelText(marker('new'), ...currentLevel().objects) };
    const notes = [];
    session.host.listen((event) => notes.push(event));
    for (let time = 0; time < 2; time++) await takeDropped(session.machine.dropped(edited));
    expect(basename(openPath())).toBe('hall-2.spall');
    expect(notes[0].message).toContain('kept as hall-2.spall');
    expect(await session.contentOf(openPath())).toMatchObject({ ids: ['new', 'tower-1'], heights: { 'tower-1': 6 } });
  });

  test('a new model does not come between a level and the one that it finds further up', async () => {
    const hall = levelText({ id: 't', kind: 'model', source: 'tower/tower.obj' });
    await takeDropped(session.machine.dropped({ 'hall.spall': hall, 'tower.obj': model(2) }));
    await importModel('tower.obj', 9);
    expect((await session.contentOf('/browser/hall.spall')).heights).toEqual({ t: 2 });
  });

  test('a level gets the model that is picked with it, not a stored one at the path that it names', async () => {
    const drop = (source, height) =>
      takeDropped(
        session.machine.dropped({
          'hall.spall': levelText({ id: 't', kind: 'model', source }),
          'tower.obj': model(height),
        }),
      );
    await importModel('tower.obj', 9);
    await saveAs('first');
    await drop('tower/tower.obj', 2);
    expect((await session.contentOf(openPath())).heights).toEqual({ t: 2 });
    await drop('tower.obj', 3);
    await expect(drop('../tower/tower.obj', 4)).rejects.toThrow('as one zip');
  });

  test.each(['', '  ', '.spall', 'a/b', 'what?'])('the name %j is refused with its cause', async (name) => {
    session.willAnswer({ 'File name': name });
    await expect(saveLevelAs()).rejects.toThrow(/needs a name|cannot hold the character/);
  });

  test('a name in another letter case is the stored one', async () => {
    const path = await saveAs('hall');
    session.willAnswer({ 'File name': 'HALL', Replace: 'Replace' });
    await saveLevelAs();
    expect([session.asked, openPath()]).toEqual([['File name', 'Replace?'], path]);
  });

  test('what release 0.1 kept opens whole, and can be saved again', async () => {
    const tower = (source) => ({ id: 't', kind: 'model', source });
    const texts = {
      '/browser/tower/tower.obj': model(2),
      '/browser/imported.spall': levelText(tower('tower/tower.obj')),
      '/browser/rock.obj': model(3),
      '/browser/picked.spall': levelText(tower('../art/Rock.obj'), tower('art/Rock.obj')).replace('"t"', '"lost"'),
      '/browser/Untitled.zip/models/hut.obj': model(4),
      '/browser/Untitled.zip/Untitled.spall': levelText(tower('models/hut.obj')),
    };
    const entries = Object.entries(texts).map(([path, text]) => [
      path,
      { content: new Blob([text]), version: 'one pick' },
    ]);
    const recovery = {
      ...work('imported', 5),
      path: '/browser/imported.spall',
      folder: '/browser',
      diskVersion: 'one pick',
    };
    recovery.text = levelText(tower('tower/tower.obj'), marker('unsaved'));
    const recent = Object.keys(texts).filter((path) => path.endsWith('.spall'));
    session = new Session((user) =>
      browser(user, { files: Object.fromEntries(entries), values: { recent, recovery } }),
    );

    expect(await session.host.recentLevels()).toEqual(recent);
    for (const [index, path] of recent.entries())
      expect((await session.contentOf(path)).heights).toEqual({ t: index + 2 });
    session.willAnswer({ Recover: 'Recover' });
    expect([await session.reload(), await saveLevel()]).toEqual([true, true]);
    expect(await session.contentOf(recent[0])).toEqual({ ids: ['t', 'unsaved'], heights: { t: 2 }, errors: [] });
    expect(await session.reload()).toBe(false);

    // Files of one pick share a version there, and are still not taken for each other.
    await openLevel(recent[2]);
    edit('Add', (level) => addObjects(level, [marker('more')]));
    session.willAnswer({ 'File name': 'picked', Replace: 'Replace' });
    expect([await saveLevelAs(), useNotices.getState().notices.filter(({ severity }) => severity === 'error')]).toEqual(
      [true, []],
    );
  });
});
