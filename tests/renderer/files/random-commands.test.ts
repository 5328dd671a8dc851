import { MACHINES } from './machines.ts';
import { levelText, marker, model, Session } from './session.ts';
import { strToU8 } from 'fflate';
import fc from 'fast-check';
import { assert, expect, test } from 'vitest';
import { PREFAB_ACTIONS } from '../../../renderer/actions/prefabs.ts';
import { collectFiles } from '../../../renderer/files/collect-files.ts';
import { takeDropped } from '../../../renderer/files/dropped-files.ts';
import { chooseAndImportModels } from '../../../renderer/files/import-models.ts';
import { chooseAndOpenLevel, newLevel, openLevel } from '../../../renderer/files/open-level.ts';
import { saveLevel, saveLevelAs } from '../../../renderer/files/save-level.ts';
import { addObjects } from '../../../core/authoring.ts';
import { currentLevel, edit, isDirty, undo, useDocument } from '../../../renderer/state/document.ts';
import { select } from '../../../renderer/state/selection.ts';
import { usePrefabs } from '../../../renderer/panels/library/items.ts';

const [saveAsPrefab, placePrefab] = PREFAB_ACTIONS.map(({ run }) => run);
const ids = (level = currentLevel()) => level.objects.map(({ id }) => id);
/** What a user may be told. Any other failure is a fault. */
const REFUSAL = /^[\w-]+\.spall\b|^Cannot collect/;

/** What ought to be stored, kept apart from the editor. Every model's id ends in its height. */
class Witness {
  readonly session: Session;
  readonly saved = new Map<string, string[]>();
  /** Levels that the user has, in this command, agreed to lose. */
  mayReplace = false;
  count = 1;

  constructor(session: Session) {
    this.session = session;
  }

  stored(path: string, objects: string[], isOwn = false): void {
    assert(
      isOwn || this.mayReplace || !this.saved.has(path) || `${this.saved.get(path)}` === `${objects}`,
      `${path} was replaced unasked`,
    );
    this.saved.set(path, objects);
  }

  levelWithModel(name: string, folder: string) {
    const height = ++this.count;
    const text = levelText({ id: `h${height}`, kind: 'model', source: `${folder}model.obj` });
    return { [`${name}.spall`]: text, [`${folder}model.obj`]: model(height) };
  }

  async check(): Promise<void> {
    for (const [path, objects] of this.saved) {
      const found = await this.session.contentOf(path);
      assert.deepEqual(found.ids, objects, path);
      // A user can make two prefabs hold each other, and is told so. That loses nothing.
      assert.deepEqual(
        found.errors.filter(({ message }) => !message.includes('contains itself')),
        [],
        path,
      );
      for (const [id, height] of Object.entries(found.heights)) assert.match(id, new RegExp(`(^|/)h${height}$`), path);
    }
  }
}

/** Each gives the files that the user will pick, if any, and the command. */
const COMMANDS: Record<string, (witness: Witness, step: any) => [files: object | undefined, run: () => unknown]> = {
  edit: (witness) => [undefined, () => witness.session.add(`m${++witness.count}`)],
  undo: () => [undefined, undo],
  new: () => [undefined, newLevel],
  save: () => [undefined, saveLevel],
  saveAs: () => [undefined, saveLevelAs],
  collect: () => [undefined, collectFiles],
  open: (witness, { name, folder }) => [witness.levelWithModel(name, folder), chooseAndOpenLevel],
  openCorrupt: (_, { name }) => [{ [`${name}.spall`]: '{ "spall"', 'model.obj': model(999) }, chooseAndOpenLevel],
  drop: (witness, { name, folder }) => [
    undefined,
    () => takeDropped(witness.session.machine.dropped(witness.levelWithModel(name, folder))),
  ],
  reopen: ({ saved, session }, { pick }) => [
    undefined,
    async () => {
      const path = [...saved.keys()][pick % saved.size];
      // The desktop app reaches a level only once it has been given it.
      if (path && !session.host.download) await session.host.acceptDrop([path as any]);
      if (path) await openLevel(path);
    },
  ],
  import: (witness) => {
    const height = ++witness.count;
    const run = async () => {
      const before = currentLevel();
      await chooseAndImportModels();
      if (currentLevel() === before) return;
      const added = { ...currentLevel().objects.at(-1), id: `h${height}` };
      undo();
      edit('Name by height', (level) => ({ ...level, objects: [...level.objects, added] }));
    };
    return [{ 'model.obj': model(height) }, run];
  },
  placePrefab: (witness, { name, folder }) => {
    const files = witness.levelWithModel(name, folder);
    const run = async () => {
      await placePrefab();
      const [source] = usePrefabs.getState().paths;
      if (!source) return;
      witness.stored(source, [`h${witness.count}`]);
      edit('Place', (level) => addObjects(level, [{ kind: 'instance', source }]));
    };
    return [files, run];
  },
  savePrefab: (witness) => [
    undefined,
    async () => {
      const [last] = ids().slice(-1);
      if (!last) return;
      select([last]);
      await saveAsPrefab();
      for (const path of usePrefabs.getState().paths) witness.stored(path, [last]);
    },
  ],
  otherWindowSaves: (witness, { pick }) => [
    undefined,
    async () => {
      const path = [...witness.saved.keys()][pick % witness.saved.size];
      if (!path) return;
      const [other, id] = [await witness.session.machine.reader(path), `m${++witness.count}`];
      await other.writeFile(path, strToU8(levelText(marker(id))), (await other.stat(path)).version);
      await other.keepRecovery(undefined);
      witness.stored(path, [id], true);
    },
  ],
  reload: ({ session }) => [
    undefined,
    async () => {
      const unsaved = isDirty() && ids();
      session.willAnswer({ Recover: 'Recover' });
      assert.deepEqual((await session.reload()) && ids(), unsaved);
    },
  ],
};

const step = fc.record({
  command: fc.constantFrom(...Object.keys(COMMANDS), 'save', 'saveAs', 'import', 'edit'),
  name: fc.constantFrom('a', 'b', 'model'),
  folder: fc.constantFrom('', 'model/', 'models/'),
  pick: fc.nat(11),
  /** The question that is cancelled, if there are that many. */
  cancelAt: fc.nat(6),
});

async function perform(witness: Witness, each): Promise<void> {
  const { session } = witness;
  const [files, run] = COMMANDS[each.command](witness, each);
  const [before, storedBefore] = [useDocument.getState(), await session.machine.stored()];
  const known = new Map(witness.saved);
  usePrefabs.setState({ paths: [] });
  witness.mayReplace = false;
  session.asked = [];
  session.answerer = (question, choices) => {
    if (session.asked.length - 1 === each.cancelAt) return undefined;
    const typed = { 'Pick files': files, 'File name': `${each.name}.spall`, 'Level name': each.name, Folder: 'out' };
    // Replacing a model is meant to change other levels, which would leave nothing to check.
    const open = question === 'Keep both?' ? ['Keep both'] : choices?.filter((choice) => choice !== 'Cancel');
    const answer = open ? open[each.pick % open.length] : typed[question];
    witness.mayReplace ||= answer === 'Replace' || answer === 'Overwrite';
    return answer;
  };
  const stop = useDocument.subscribe((now, last) => {
    const isEdit = now.level !== last.level || now.steps !== last.steps || now.gesture !== last.gesture;
    if (!now.path || !now.savedLevel || (isEdit && now.opened === last.opened)) return;
    // Saving asks nothing only while the file holds what this window last saw in it.
    const isOwn =
      now.opened === last.opened &&
      now.path === last.path &&
      !!last.savedLevel &&
      `${ids(last.savedLevel)}` === `${known.get(now.path)}`;
    witness.stored(
      now.path,
      ids(now.savedLevel),
      isOwn || (!last.savedLevel && now.opened === last.opened && now.path === last.path),
    );
  });
  try {
    await run();
  } catch (error) {
    if (!REFUSAL.test(error.message)) throw error;
  } finally {
    stop();
  }
  if (useDocument.getState() === before && each.command !== 'otherWindowSaves') {
    assert.deepEqual(await session.machine.stored(), storedBefore, 'a command that came to nothing changed the store');
  }
}

test.each(MACHINES)(
  'in $name, whatever was saved opens whole after any commands, cancels and reloads',
  async ({ make }) => {
    let levels = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 40, size: 'max' }), async (steps) => {
      const witness = new Witness(new Session(make));
      for (const each of steps) await perform(witness, each);
      await witness.check();
      levels += witness.saved.size;
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.SPALL_FILE_RUNS ?? 30) });
    expect(levels).toBeGreaterThan(50);
  },
);
