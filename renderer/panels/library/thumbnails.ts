import { useEffect } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Level } from '../../../core/authoring.ts';
import { pathOf } from '../../files/level-files.ts';
import { useBake } from '../../state/bake.ts';
import { useDialog } from '../../state/dialog.ts';
import { currentLevel, useDocument } from '../../state/document.ts';
import { useMode } from '../../state/mode.ts';
import { onEditorChange } from '../../state/store.ts';
import { bakeAside, bakedFileVersions } from '../../workers/bake-client.ts';
import type { LibraryItem } from './items.ts';
import { photograph } from './photo-booth.ts';

const PIXELS = 144;
/** About 4 kB each. The oldest go first. */
const MOST_KEPT = 200;
/** The page may be idle while the level is still being drawn, but gets no further ahead of the screen than this. */
const FRAMES_IN_FLIGHT = 3;

interface Thumbnail {
  readonly url: string;
  /** Stands for the bake that it shows: another means that the preset or its file has changed. */
  readonly subject: string;
}

const useThumbnails = create<{ kept: Readonly<Record<string, Thumbnail>> }>()(
  persist(() => ({ kept: {} }), { name: 'spall.thumbnails' }),
);

/** Still to be compared with a fresh bake, or drawn. */
const waiting = new Map<string, string | undefined>();
/** With the version of the file that was checked. */
const checked = new Map<string, string | undefined>();
let isWorking = false;

/** The level comes first: nothing is drawn while it bakes or plays, or while the user drags or reads a dialog. */
function isQuiet(): boolean {
  const { scene, progress } = useBake.getState();
  const busy = useDocument.getState().gesture || useDialog.getState().dialog || useMode.getState().mode === 'play';
  return !!scene && progress === undefined && !busy;
}

async function whenQuiet(): Promise<void> {
  for (let frame = 0; frame < FRAMES_IN_FLIGHT; frame++) await new Promise(requestAnimationFrame);
  await new Promise((idle) => requestIdleCallback(idle, { timeout: 1000 }));
  if (isQuiet()) return;
  await new Promise<void>((quiet) => {
    const stop = onEditorChange(() => isQuiet() && (stop(), quiet()));
  });
  return whenQuiet();
}

/** A key is the level to photograph, as JSON. */
async function refresh(key: string): Promise<void> {
  const { scene } = await bakeAside(JSON.parse(key));
  const subject = scene.objects
    .slice(0, 16)
    .map(({ asset, pose }) => [scene.assetKeys[asset], pose.position, pose.rotation])
    .join();
  if (scene.objects.length === 0 || useThumbnails.getState().kept[key]?.subject === subject) return;
  await whenQuiet();
  const { url } = await photograph(scene, PIXELS);
  const entries = [...Object.entries(useThumbnails.getState().kept), [key, { url, subject }]];
  useThumbnails.setState({ kept: Object.fromEntries(entries.slice(-MOST_KEPT)) });
}

async function work(): Promise<void> {
  isWorking = true;
  while (waiting.size > 0) {
    await whenQuiet();
    // A model that was just imported does not wait for the presets, which alone have no version.
    const [key] = [...waiting].find(([, version]) => version) ?? [...waiting][0] ?? [];
    if (key === undefined) break;
    checked.set(key, waiting.get(key));
    waiting.delete(key);
    // An item with no picture shows its icon, and the problems list explains a file that cannot be read.
    await refresh(key).catch(console.warn);
  }
  isWorking = false;
}

/** A model is shown as imported: fracturing it for a picture would take long and look the same. */
function subjectOf({ kind, fields, members }: LibraryItem): Level {
  const source = typeof fields.source === 'string' ? pathOf(fields.source) : undefined;
  const shown = kind === 'model' ? { source, up: fields.up } : { ...fields, source };
  return { spall: currentLevel().spall, autoWeld: false, objects: members ?? [{ ...shown, id: 'subject', kind }] };
}

/** The picture kept from an earlier run shows at once, and is drawn again in the background if it is out of date. */
export function useThumbnail(item: LibraryItem): string | undefined {
  const key = JSON.stringify(subjectOf(item));
  const { source } = item.fields;
  const version = useBake(() => (typeof source === 'string' ? bakedFileVersions().get(pathOf(source)) : undefined));
  useEffect(() => {
    if (!item.solid || (checked.has(key) && checked.get(key) === version)) return;
    waiting.set(key, version);
    if (!isWorking) void work();
    return () => void waiting.delete(key);
  }, [key, version, item.solid]);
  return useThumbnails((state) => state.kept[key]?.url);
}
