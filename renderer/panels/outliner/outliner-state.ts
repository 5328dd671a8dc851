import { ancestorsOf } from '../../../core/authoring.ts';
import { currentLevel, onOpening } from '../../state/document.ts';
import { editorStore } from '../../state/store.ts';

interface OutlinerState {
  readonly unfolded: ReadonlySet<string>;
  readonly search: string;
  /** The id whose name is being typed. */
  readonly renaming?: string;
}

export const useOutliner = editorStore<OutlinerState>({ unfolded: new Set(), search: '' });

onOpening(() => useOutliner.setState(useOutliner.getInitialState(), true));

export function setUnfolded(ids: readonly string[], open: boolean): void {
  const { unfolded } = useOutliner.getState();
  if (ids.every((id) => unfolded.has(id) === open)) return;
  useOutliner.setState({
    unfolded: new Set(open ? [...unfolded, ...ids] : [...unfolded].filter((id) => !ids.includes(id))),
  });
}

export function reveal(id: string): void {
  setUnfolded(
    ancestorsOf(currentLevel(), id).map((ancestor) => ancestor.id),
    true,
  );
}
