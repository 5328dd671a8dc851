import { editorStore } from './store.ts';

/** Ids in the order they were picked. */
export const useSelection = editorStore<{ ids: readonly string[] }>({ ids: [] });

export function selectedIds(): readonly string[] {
  return useSelection.getState().ids;
}

export function select(ids: Iterable<string>): void {
  const before = selectedIds();
  const after = [...new Set(ids)];
  if (after.length !== before.length || after.some((id, index) => id !== before[index])) {
    useSelection.setState({ ids: after });
  }
}

export function toggleSelected(id: string): void {
  const ids = selectedIds();
  select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}
