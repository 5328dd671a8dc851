import { rebakeMoves, WorkerCrash, type EarlierBake, type Level } from '../../core/authoring.ts';
import { levelFiles, type FileVersions } from '../files/level-files.ts';
import { useBake } from '../state/bake.ts';
import { currentLevel, useDocument } from '../state/document.ts';
import { notify, notifyError } from '../state/notices.ts';
import { Baker, type Bake } from './baker.ts';
import { isCancellation } from './worker-thread.ts';

/** A bake that an edit has overtaken may finish within this time, so that the viewport keeps up with a drag. */
const GRACE_MS = 250;

/** Holds the open level's assets, so Play and Export use it too. */
export const levelBaker = new Baker();
const asideBaker = new Baker();

const CANCELLED_BY_USER = new DOMException('The bake was cancelled.', 'AbortError');

let following: Promise<void> | undefined;
let isWanted = false;
/** Files may have changed, or the last bake did not end, so there is none to build on. */
let isStale = true;
let graceTimer: ReturnType<typeof setTimeout> | undefined;
let versions: FileVersions = new Map();

/** The files that the latest bake looked for, found or not, by absolute path. */
export function bakedFileVersions(): FileVersions {
  return versions;
}

/** Bakes the open level whenever it changes. */
export function startBaking(): void {
  useDocument.subscribe((now, before) => {
    if (now.opened !== before.opened || now.path !== before.path) isStale = true;
    if (now.opened !== before.opened) useBake.setState({ problems: [] });
    if (now.level !== before.level) followEdit();
  });
  rebake();
}

/** Bakes all of it, and looks at its files again. */
export function rebake(): void {
  isStale = true;
  followEdit();
}

function followEdit(): void {
  isWanted = true;
  if (following) graceTimer ??= setTimeout(() => isWanted && levelBaker.abort(), GRACE_MS);
  else following = followLevel();
}

/** The bake of the level as it is now, once it is checked. Undefined where that was cancelled or failed. */
export async function whenBaked(): Promise<Pick<Bake, 'scene' | 'problems'> | undefined> {
  if (!following && useBake.getState().level !== currentLevel()) rebake();
  await following;
  const { scene, problems, level } = useBake.getState();
  return scene && level === currentLevel() ? { scene, problems } : undefined;
}

/** For thumbnails and previews. It is not checked, and it neither waits for the open level nor disturbs its cache. */
export function bakeAside(level: Level): Promise<Bake> {
  return asideBaker.bake({ level, files: levelFiles() });
}

function cancel(): void {
  const behind = useBake.getState().isChecking ? 'list of problems' : 'viewport';
  levelBaker.stop(CANCELLED_BY_USER);
  notify('warning', `The bake was cancelled, so the ${behind} is behind the level.`, { title: 'Bake', run: rebake });
}

async function followLevel(): Promise<void> {
  useBake.setState({ progress: 0, cancel });
  let hasCrashed = false;
  while (isWanted) {
    // Lets the rest of an edit, such as the path that comes with a level, land first.
    await Promise.resolve();
    isWanted = false;
    try {
      await bakeCurrentLevel();
    } catch (error) {
      isStale = true;
      if (isCancellation(error)) {
        isWanted = error !== CANCELLED_BY_USER;
        continue;
      }
      levelBaker.stop();
      const retries: boolean = error instanceof WorkerCrash && !hasCrashed;
      if (retries) notify('warning', 'The bake worker crashed and was restarted. The level is intact.');
      else notifyError(error, 'The level could not be baked, but is intact.', { title: 'Try again', run: rebake });
      hasCrashed = true;
      isWanted ||= retries;
    } finally {
      clearTimeout(graceTimer);
      graceTimer = undefined;
      useBake.setState({ isChecking: false });
    }
  }
  following = undefined;
  useBake.setState({ progress: undefined, cancel: undefined });
}

async function bakeCurrentLevel(): Promise<void> {
  const { level, opened } = useDocument.getState();
  const wasStale = isStale;
  isStale = false;
  const patched =
    !wasStale &&
    (await rebakeMoves(useBake.getState() as EarlierBake, level, (corner, known) =>
      levelBaker.bake({ level: corner, files: levelFiles(), isCorner: true }, known),
    ));
  if (opened !== useDocument.getState().opened) return;
  if (patched) return useBake.setState({ ...patched, level });

  const seen: FileVersions = new Map();
  const job = { level, files: levelFiles(seen), onProgress: (progress: number) => useBake.setState({ progress }) };
  const { scene, problems, members } = await levelBaker.bake(job, useBake.getState().scene);
  if (opened !== useDocument.getState().opened) return;
  versions = seen;
  // The scene shows at once. The earlier problems stay listed meanwhile, so that the list does not flicker.
  useBake.setState({ scene, level, members, isChecking: true });
  const found = await levelBaker.check();
  if (opened === useDocument.getState().opened) useBake.setState({ problems: [...problems, ...found] });
}
