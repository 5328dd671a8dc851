import { Package, PackageOpen, PackagePlus } from 'lucide-react';
import { basename } from 'pathe';
import { extensionOf, extractPrefab, InputError } from '../../core/authoring.ts';
import { PREFAB_FILES } from '../files/chosen-files.ts';
import { choosePrefab } from '../files/chosen-level.ts';
import { chooseSavePath } from '../files/files-in-use.ts';
import { levelFolder, pathOf, sourceFor } from '../files/level-files.ts';
import { openLevel } from '../files/open-level.ts';
import { writeLevelFile } from '../files/write-level.ts';
import { asFileName } from '../host/file-name.ts';
import { fileItem, rememberPrefab } from '../panels/library/items.ts';
import { currentLevel, edit, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { objectName } from '../state/object-name.ts';
import { selectedIds } from '../state/selection.ts';
import { startPlacing } from '../state/tool.ts';
import type { EditorAction } from './action.ts';
import { selectedObjects } from './objects.ts';

function refuseOwnFile(path: string): void {
  if (path === useDocument.getState().path) {
    throw new InputError(`${basename(path)}: is the open level, which cannot hold itself. Choose another file.`);
  }
}

async function saveAsPrefab(): Promise<void> {
  const name = `${asFileName(objectName(selectedObjects()[0]))}.spall`;
  const suggestion = levelFolder() ? pathOf(name) : name;
  const path = await chooseSavePath({ ...PREFAB_FILES, title: 'Save as prefab', suggestion });
  if (!path) return;
  refuseOwnFile(path);
  const before = currentLevel();
  const { prefab, ...placed } = extractPrefab(before, selectedIds(), path, levelFolder());
  if (prefab.objects.some(({ kind, source }) => kind === 'instance' && source === basename(path))) {
    throw new InputError(
      `${basename(path)}: the selection holds an instance of it, and a prefab cannot hold itself. Choose another file.`,
    );
  }
  await writeLevelFile(prefab, path);
  rememberPrefab(path);
  if (currentLevel() === before) edit('Save as prefab', () => placed);
  notify('info', `Saved ${basename(path)}. Place more copies from the library.`);
}

async function placePrefab(): Promise<void> {
  const path = await choosePrefab('Place a prefab', levelFolder());
  if (!path) return;
  refuseOwnFile(path);
  rememberPrefab(path);
  startPlacing(fileItem({ kind: 'instance', source: sourceFor(path) }));
}

function selectedPrefab(): string | undefined {
  const [object, ...others] = selectedObjects();
  const source = object?.kind === 'instance' && others.length === 0 ? object.source : undefined;
  return typeof source === 'string' && extensionOf(source) === 'spall' ? source : undefined;
}

const common = { menu: 'Object', section: 'prefab', mode: 'edit' } as const;

const PLACE_PREFAB_ACTION: EditorAction = {
  ...common,
  id: 'prefab.place',
  title: 'Place a prefab…',
  icon: PackagePlus,
  run: placePrefab,
};

export const EDIT_PREFAB_ACTION: EditorAction = {
  ...common,
  id: 'prefab.edit',
  title: 'Open its prefab',
  icon: PackageOpen,
  enabled: () => selectedPrefab() !== undefined,
  run: () => openLevel(pathOf(selectedPrefab()!)),
};

export const PREFAB_ACTIONS: readonly EditorAction[] = [
  {
    ...common,
    id: 'prefab.save',
    title: 'Save as prefab…',
    icon: Package,
    enabled: () => selectedObjects().some(({ kind }) => kind !== 'blob' && kind !== 'weld'),
    run: saveAsPrefab,
  },
  PLACE_PREFAB_ACTION,
  EDIT_PREFAB_ACTION,
];
