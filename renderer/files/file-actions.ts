import { AppWindow, FileInput, FileOutput, FilePlus, FolderInput, FolderOpen, House, Save } from 'lucide-react';
import type { EditorAction } from '../actions/action.ts';
import { host } from '../host/current-host.ts';
import { collectFiles } from './collect-files.ts';
import { showExportDialog } from './export-dialog.tsx';
import { useFile } from './file-state.ts';
import { chooseAndImportModels } from './import-models.ts';
import { chooseAndOpenLevel, newLevel, openLevel } from './open-level.ts';
import { saveLevel, saveLevelAs } from './save-level.ts';
import { showStartScreen } from './start-screen.tsx';

const opening = { menu: 'File', section: 'open' } as const;
const saving = { menu: 'File', section: 'save' } as const;
const exchanging = { menu: 'File', section: 'exchange' } as const;

export function fileActions(): EditorAction[] {
  const recent = useFile.getState().recent.map((path) => ({
    ...opening,
    id: `file.recent:${path}`,
    title: path,
    submenu: 'Open recent',
    run: () => openLevel(path),
  }));
  return [
    { ...opening, id: 'file.new', title: 'New', shortcut: 'Mod+N', icon: FilePlus, run: newLevel },
    {
      ...opening,
      id: 'file.window',
      title: 'New window',
      shortcut: 'Mod+Shift+N',
      icon: AppWindow,
      run: () => host.openWindow(),
    },
    { ...opening, id: 'file.open', title: 'Open…', shortcut: 'Mod+O', icon: FolderOpen, run: chooseAndOpenLevel },
    ...recent,
    { ...opening, id: 'file.start', title: 'Start screen and samples…', icon: House, run: showStartScreen },
    { ...saving, id: 'file.save', title: 'Save', shortcut: 'Mod+S', icon: Save, run: saveLevel },
    { ...saving, id: 'file.saveAs', title: 'Save as…', shortcut: 'Mod+Shift+S', run: saveLevelAs },
    { ...saving, id: 'file.collect', title: 'Collect files…', icon: FolderInput, run: collectFiles },
    {
      ...exchanging,
      id: 'file.import',
      title: 'Import model…',
      shortcut: 'Mod+I',
      icon: FileInput,
      mode: 'edit',
      run: chooseAndImportModels,
    },
    { ...exchanging, id: 'file.export', title: 'Export…', shortcut: 'Mod+E', icon: FileOutput, run: showExportDialog },
  ];
}
