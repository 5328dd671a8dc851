import { create } from 'zustand';
import { memoize, type EarlierBake, type Level, type Problem } from '../../../core/authoring.ts';
import { levelFiles } from '../../files/level-files.ts';
import { useBake } from '../../state/bake.ts';
import { currentLevel, edit, useDocument } from '../../state/document.ts';
import { useMode } from '../../state/mode.ts';
import { notify } from '../../state/notices.ts';
import { onEditorChange } from '../../state/store.ts';
import { whenBaked } from '../../workers/bake-client.ts';
import { Baker } from '../../workers/baker.ts';
import { isCancellation } from '../../workers/worker-thread.ts';
import { keyOf, tryRemedies, type TriedRemedy } from './trials.ts';

/** Trials wait until the level has been left alone for this long. */
const SETTLE_MS = 300;

/** The titles of each entry's working remedies, as JSON, by `entryOf`. They stay while the next trial runs. */
export const useOffers = create<Readonly<Record<string, string>>>(() => ({}));

/** A worker of its own, so that no edit waits for a trial. */
const baker = new Baker();
const trialsOf = memoize((_problems: readonly Problem[]) => new Map<string, Promise<TriedRemedy[]>>());

export function entryOf(problem: Problem): string {
  return keyOf(problem) + problem.message;
}

/** The bake, while it is that of the level, is checked, and nothing is being dragged or played. */
function settledBake(): EarlierBake | undefined {
  const { scene, level, problems, progress } = useBake.getState();
  const isSettled = level === currentLevel() && !useDocument.getState().gesture && useMode.getState().mode === 'edit';
  return scene && isSettled && progress === undefined ? { scene, level, problems } : undefined;
}

function remediesFor(problem: Problem, bake: EarlierBake): Promise<TriedRemedy[]> {
  const problemsOf = async (level: Level): Promise<readonly Problem[]> => {
    const problems = await baker.problems({ level, files: levelFiles() });
    // The next remedy would measure a level that is not the one on trial.
    if (settledBake()?.problems !== bake.problems) throw new DOMException('The level has changed.', 'AbortError');
    return problems;
  };
  const [trials, entry] = [trialsOf(bake.problems), entryOf(problem)];
  if (!trials.has(entry)) trials.set(entry, tryRemedies(problem, bake, problemsOf));
  trials.get(entry)!.catch(() => trials.delete(entry));
  return trials.get(entry)!;
}

/** Keeps `useOffers` true of these problems, in their order. Gives the way to stop. */
export function keepOffering(problems: readonly Problem[]): () => void {
  let tried: EarlierBake['problems'] | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isTrying = false;
  const tryAll = async (bake: EarlierBake): Promise<void> => {
    for (const problem of problems) {
      isTrying = true;
      const remedies = await remediesFor(problem, bake).catch((error: unknown) => {
        // A trial that crashes offers nothing.
        if (!isCancellation(error)) console.warn(error);
        return [];
      });
      isTrying = false;
      if (tried !== bake.problems) return;
      useOffers.setState({ [entryOf(problem)]: JSON.stringify(remedies.map(({ title }) => title)) });
    }
  };
  const follow = (bake: EarlierBake | undefined): void => {
    if (bake?.problems === tried) return;
    tried = bake?.problems;
    clearTimeout(timer);
    if (isTrying) baker.abort();
    if (bake) timer = setTimeout(tryAll, SETTLE_MS, bake);
  };
  const entries = new Set(problems.map(entryOf));
  useOffers.setState(
    (offers) => Object.fromEntries(Object.entries(offers).filter(([entry]) => entries.has(entry))),
    true,
  );
  follow(settledBake());
  const stop = onEditorChange(() => follow(settledBake()));
  return () => {
    stop();
    follow(undefined);
  };
}

/** The offer may be from before the last edit, and is then tried again first. */
export async function takeOffer(problem: Problem, title: string): Promise<void> {
  await whenBaked();
  const bake = settledBake();
  const remedies = bake ? await remediesFor(problem, bake).catch(() => []) : [];
  const remedy = remedies.find((each) => each.title === title);
  if (remedy && currentLevel() === bake?.level) edit(title, () => remedy.result);
  else notify('info', `The level has changed, and "${title}" no longer mends this. Nothing was done.`);
}
