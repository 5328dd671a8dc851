import { parseLevel, rebasePaths, type Level } from '../../core/authoring.ts';
import { host } from '../host/current-host.ts';
import { isDirty, openDocument, useDocument } from '../state/document.ts';
import { causeOf, notify } from '../state/notices.ts';
import { ask } from '../ui/dialog.tsx';
import { counted } from '../ui/number-text.ts';
import { levelName, useFile } from './file-state.ts';
import { levelFolder } from './level-files.ts';

/** The most work that a kill can cost. */
const AUTOSAVE_MS = 1000;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Keeps a copy of unsaved work apart from the level's own file, which only Save changes. */
export function startAutosave(): void {
  useDocument.subscribe((now, before) => {
    const hasChanged =
      now.steps !== before.steps || now.stepIndex !== before.stepIndex || now.savedLevel !== before.savedLevel;
    if (!isDirty(now) && isDirty(before)) forgetRecovery().catch(console.warn);
    else if (hasChanged && isDirty(now)) timer ??= setTimeout(autosave, AUTOSAVE_MS);
  });
  addEventListener('beforeunload', () => timer && autosave());
}

function autosave(): void {
  clearTimeout(timer);
  timer = undefined;
  const { steps, stepIndex, path } = useDocument.getState();
  const { diskVersion } = useFile.getState();
  // Laying it out as a level file takes many times as long, and nobody reads this one.
  const text = JSON.stringify(steps[stepIndex].level);
  host
    .keepRecovery({ path, name: levelName(), folder: levelFolder() ?? '/', diskVersion, text, time: Date.now() })
    .catch((error: Error) => notify('warning', `Autosave failed, so save soon. ${causeOf(error)}`));
}

export function forgetRecovery(): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  return host.keepRecovery(undefined);
}

/** Tells whether unsaved work was opened. Only an outright "Discard" lets it go. */
export async function offerRecovery(): Promise<boolean> {
  const recovery = await host.loadRecovery();
  if (!recovery) return false;
  const { path, name, folder, text, time, others } = recovery;
  const message = `Spall closed before ${name} was saved. Your changes up to ${new Date(time).toLocaleString()} were kept.`;
  if ((await ask('Recover unsaved work?', message, ['Discard', 'Recover'])) === 'Discard') {
    await forgetRecovery();
    return offerRecovery();
  }
  if (others > 0) {
    const action = { title: 'Recover in a new window', run: () => host.openWindow() };
    notify('warning', `Unsaved work was also kept from ${counted(others, 'other window')}.`, action);
  }
  let level: Level;
  try {
    level = parseLevel(text, name);
  } catch (error) {
    // A newer Spall may be able to open it, so this window's edits must not take its place.
    await host.leaveRecovery();
    throw error;
  }
  useFile.setState({ draftName: name, diskVersion: recovery.diskVersion });
  openDocument(path ? level : rebasePaths(level, folder, undefined), path, { unsaved: true });
  return true;
}
