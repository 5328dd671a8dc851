import { host } from '../host/current-host.ts';
import { exposeToTests } from '../host/probe.ts';
import { useBake } from '../state/bake.ts';
import { isDirty, useDocument } from '../state/document.ts';
import { attempt, notify, useNotices } from '../state/notices.ts';
import { useSelection } from '../state/selection.ts';
import { onEditorChange } from '../state/store.ts';
import { startBaking } from '../workers/bake-client.ts';
import { acceptDrops } from './dropped-files.ts';
import { levelName, loadRecentLevels, useFile } from './file-state.ts';
import { mayLeaveLevel, openLevel, openSample } from './open-level.ts';
import { forgetRecovery, offerRecovery, startAutosave } from './recovery.ts';
import { listSamples } from './samples.ts';
import { showStartScreen } from './start-screen.tsx';
import { watchDisk } from './watch-disk.ts';

/** Ties the document to its host, and opens the first level. */
export async function startFiles(): Promise<void> {
  exposeToTests({ useDocument, useBake, useSelection, useNotices });
  showTitle();
  startBaking();
  startAutosave();
  watchDisk();
  acceptDrops();
  // Another window may have added to them.
  addEventListener('focus', () => loadRecentLevels().catch(console.warn));
  await attempt(openFirstLevel);
  useFile.setState({ hasStarted: true });
  exposeToTests({ started: true });
}

async function openFirstLevel(): Promise<void> {
  await attempt(loadRecentLevels);
  let isRecovered = false;
  await attempt(async () => (isRecovered = await offerRecovery()));
  host.listen((event) => {
    if (event.type === 'open') void attempt(() => openLevel(event.path));
    if (event.type === 'note') notify('info', event.message);
    if (event.type === 'close') void attempt(closeWindow);
  });
  const path = (await host.ready()).at(-1);
  if (path && path !== useDocument.getState().path) return openLevel(path);
  if (isRecovered) return;
  // Someone who has levels of their own is offered those, and need not wait for the town to bake.
  if (await hasRecentLevel()) return showStartScreen();
  const [town] = await listSamples();
  await openSample(town);
}

/** One that has been moved or deleted is nothing to return to. */
async function hasRecentLevel(): Promise<boolean> {
  for (const path of useFile.getState().recent) if (await host.stat(path).catch(() => undefined)) return true;
  return false;
}

async function closeWindow(): Promise<void> {
  if (!(await mayLeaveLevel())) return;
  await forgetRecovery();
  await host.close();
}

function showTitle(): void {
  let shownPath: string | undefined;
  onEditorChange(() => {
    const { path } = useDocument.getState();
    const title = `${isDirty() ? '• ' : ''}${levelName()} – Spall`;
    if (title === document.title && path === shownPath) return;
    shownPath = path;
    document.title = title;
    void host.showDocument(title, isDirty(), path);
  });
}
