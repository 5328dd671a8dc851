import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { APP_FOLDER, PROJECT_FOLDER } from '../../electron/build/build-app.ts';
import { serveToBrowser } from '../../electron/build/serve-to-browser.ts';
import { launchEditor, scratchFolder } from './harness/editor-app.ts';
import { EditorTab, launchBrowser } from './harness/editor-tab.ts';
import { unpack } from './harness/files.ts';

const TUTORIAL = readFileSync(join(PROJECT_FOLDER, 'docs/tutorial.md'), 'utf8');
const { SPALL_PICTURES } = process.env;

/** The hosts differ only in how a file gets into `folder`, which stands for the project's. */
const HOSTS = {
  async desktop(folder) {
    const editor = await launchEditor({
      sharp: !!SPALL_PICTURES,
      thumbnails: !!SPALL_PICTURES,
      ...(SPALL_PICTURES && { size: [1600, 960] }),
    });
    onTestFinished(() => editor.kill());
    const keep = async (name, act) => {
      await editor.answerDialog(join(folder, name));
      await act();
      await editor.until(name, () => existsSync(join(folder, name)));
    };
    return { editor, keep };
  },
  async browser(folder) {
    const { server, address } = await serveToBrowser(APP_FOLDER, 0);
    onTestFinished(() => void server.close());
    const editor = await EditorTab.open(await launchBrowser(), address);
    // In a narrower page the bars wrap, and cover the tops of the pillars.
    await editor.page.setViewportSize({ width: 1280, height: 720 });
    await editor.started();
    const keep = async (name, act) => {
      editor.name = name;
      const download = await editor.downloaded(act);
      const path = join(folder, name.replace('.spall', '.zip'));
      copyFileSync(download, path);
      if (path.endsWith('.zip')) unpack(path);
    };
    return { editor, keep };
  },
};

test.for(Object.keys(HOSTS))('the tutorial can be followed by its words: %s', async (host) => {
  const folder = scratchFolder();
  const { editor, keep } = await HOSTS[host](folder);
  const { page } = editor;
  let place = 0;
  /** Reads on to these words, which must be there, and passes over no numbered step. Gives what they put in bold or quote. */
  const read = (words: string): string[] => {
    const at = TUTORIAL.indexOf(words, place);
    expect(TUTORIAL.slice(place)).toContain(words);
    expect(TUTORIAL.slice(place, at)).not.toMatch(/^\d\. ./m);
    place = at + words.length;
    return [...words.matchAll(/\*\*(.+?)\*\*|`(.+?)`/g)].map(([, bold, quoted]) => bold ?? quoted);
  };
  const button = (name) => page.getByRole('button', { name, exact: true });
  const objects = async (kind) => (await editor.level()).objects.filter((object) => object.kind === kind);
  const picture = async (name) => {
    if (!SPALL_PICTURES) return;
    await editor.showScene(true);
    await editor.screenshot(join(SPALL_PICTURES, `tutorial-${name}-${host}.png`));
    await editor.showScene(false);
  };
  await editor.showScene(false);

  await editor.menu(...read('Choose **File > New**.')[0].split(' > '));
  await editor.waitFor(({ useDocument }) => useDocument.getState().level.objects.length === 0);
  await button(
    read(
      'Click **Pillar** in the library, then click the ground at the four corners of a square, about 4 m a side.',
    )[0],
  ).click();
  for (const corner of [
    [-2, 0, -2],
    [2, 0, -2],
    [-2, 0, 2],
    [2, 0, 2],
  ]) {
    // As many people click.
    const { x, y } = await editor.toScreen(corner);
    await page.mouse.dblclick(x, y);
  }
  await editor.baked();
  const pillars = await objects('pillar');
  expect(pillars).toHaveLength(4);
  await editor.press(
    ...read('Press **N** for Draw slab. Drag from the top of one pillar to the top of the opposite one.'),
  );
  await editor.drag([-2, 3, 2], [2, 3, -2]);
  await editor.place(
    read('Click **Oil drum** in the library, and place one under the slab. Press Escape.')[0],
    [0, 0, 1],
  );
  const [[slab], [drum]] = [await objects('block'), await objects('barrel')];
  expect([slab.position[1], drum.position[1], await editor.problems()]).toEqual([3, 0, []]);
  await picture('build');

  const [model, confirm] = read(
    'Drop `resources/samples/models/tower.glb` on the window, or any building of your own, and press **Import**.',
  );
  await editor.drop(join(PROJECT_FOLDER, model));
  await editor.choose(confirm);
  await editor.until('the tower', async () => (await objects('model')).length);
  await editor.baked();
  read('Drag the white dot of its gizmo onto the slab');
  await editor.drag((await objects('model'))[0].position ?? [0, 0, 0], [0, 3.3, 0]);
  const [tower] = await objects('model');
  expect(tower.position[1]).toBeCloseTo(3.3);
  await button(read('Press **Make destructible**. In a second or two it has 150 chunks.')[0]).click();
  await page.getByText(/^150 parts/).waitFor();

  await editor.press(...read('Press **Alt+3** for the stress map'));
  await editor.waitFor(({ useSurvey }) => useSurvey.getState().survey?.stress);
  read('the **Problems** list is empty.');
  expect(await editor.problems()).toEqual([]);
  await picture('stress');
  const [field] = read(
    'Select the slab, and set its **Material** to Brick. The list now says that the slab breaks away when Play starts.',
  );
  await page.getByRole('treeitem', { name: slab.id }).click();
  await page.getByRole('combobox', { name: field, exact: true }).click();
  await page.getByRole('option', { name: 'Brick' }).click();
  const entry = page
    .getByRole('listitem')
    .filter({ hasText: new RegExp(`^${slab.id}:.*breaks away when Play starts`) });
  const [fix] = read(
    "Press **Use reinforced concrete** beside the slab's entry. The problems clear. Press Alt+3 again",
  );
  await entry.getByRole('button', { name: fix, exact: true }).waitFor();
  await picture('problem');
  await entry.getByRole('button', { name: fix, exact: true }).click();
  await page.getByText('No problems').waitFor();
  await editor.press('Alt+3');

  const built = await editor.level();
  read('Press **F5**, and shoot a pillar at one height. Tiles go first, then the concrete');
  // A world that ran between the clicks would give a busy machine a longer take, and another collapse.
  await editor.playPaused();
  await editor.stepFor(0.5);
  expect((await editor.report(slab.id)).standing).toBe((await editor.report(slab.id)).parts);
  for (const x of [1.8, 1.8, 2, 2, 2.2, 2.2]) {
    await editor.clickAt([x, 1.6, 2.3]);
    await editor.stepFor(0.05);
  }
  await editor.press(
    ...read('Press **3** for grenades, and take out the others. The slab comes down, and the tower with it.'),
  );
  for (const {
    position: [x, , z],
  } of pillars)
    await editor.clickAt([x, 1, z]);
  await editor.stepFor(2);
  expect((await editor.report(slab.id)).center?.[1] ?? 0).toBeLessThan(2.8);
  await editor.waitFor(({ useReadout }) => useReadout.getState().hash);
  const hash = await editor.read(({ useReadout }) => useReadout.getState().hash);
  await page
    .getByRole('tab', {
      name: read('Drag the **Timeline** back to watch it again. Press F5 to stop: the level is as you left it.')[0],
    })
    .click();
  await page.getByRole('slider', { name: 'Time in the take' }).press('Home');
  await editor.until('the start of the take', async () => (await editor.report(slab.id)).center?.[1] > 3);
  await editor.stop();
  expect(await editor.level()).toEqual(built);
  const [command, script] = read('Choose **Play > Save take as script**, as `wreck.json`.');
  await keep(script, () => editor.menu(...`${command}…`.split(' > ')));

  await keep(read('Save with Ctrl+S, as `gatehouse.spall`')[0], () => editor.press('ControlOrMeta+S'));
  read('```sh');
  const commands = [...TUTORIAL.slice(place).matchAll(/^npx spall ([^#\n]+)/gm)].map(([, line]) =>
    line.trim().split(' '),
  );
  expect(commands).toHaveLength(3);
  let replay;
  for (const words of commands) {
    const command = [
      join(PROJECT_FOLDER, 'dist/core/cli/main.js'),
      ...words,
      ...(words[0] === 'play' ? ['--json'] : []),
    ];
    const run = await promisify(execFile)(process.execPath, command, { cwd: folder, maxBuffer: 1 << 28 });
    expect(run.stderr).toBe('');
    if (words[0] === 'play') replay = JSON.parse(run.stdout);
  }
  expect(replay.hash).toBe(hash);
  expect(replay.events[0]).toMatchObject({ type: 'break', role: 'tile' });
  expect(replay.objects[tower.id].standing).toBeLessThan(150);
  expect(existsSync(join(folder, 'game/index.html'))).toBe(true);
  expect(editor.errors).toEqual([]);
});
