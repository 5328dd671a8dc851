import { ListTree, PencilLine, SearchX } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { EditorAction } from '../../actions/action.ts';
import { hasSelection } from '../../actions/objects.ts';
import { useDocument } from '../../state/document.ts';
import { useLayout } from '../../state/layout.ts';
import { select, selectedIds } from '../../state/selection.ts';
import { EmptyState } from '../../ui/empty-state.tsx';
import { ContextMenu } from '../../ui/menu.tsx';
import { SearchField } from '../../ui/text-field.tsx';
import { matchesSearch } from '../search.ts';
import { outlineOf, rowsOf } from './outline.ts';
import { useOutliner } from './outliner-state.ts';
import './outliner.css';
import { Tree } from './tree.tsx';

export const RENAME_ACTION: EditorAction = {
  id: 'edit.rename',
  title: 'Rename',
  menu: 'Edit',
  section: 'clipboard',
  shortcut: 'F2',
  icon: PencilLine,
  mode: 'edit',
  enabled: hasSelection,
  run() {
    useLayout.setState({ sidebar: true });
    useOutliner.setState({ renaming: selectedIds().at(-1) });
  },
};

/** `actions` fill the menu of the right mouse button. */
export function Outliner({ actions }: { actions: () => readonly EditorAction[] }): ReactNode {
  const level = useDocument((state) => outlineOf(state.level));
  const unfolded = useOutliner((state) => state.unfolded);
  const search = useOutliner((state) => state.search);
  const rows = useMemo(() => rowsOf(level, unfolded, search), [level, unfolded, search]);
  const selectMatches = (): void =>
    select(level.objects.filter((object) => matchesSearch(object, search)).map(({ id }) => id));
  return (
    <section className="panel" aria-label="Outliner">
      <header className="panel-header">
        <h2>Outliner</h2>
        <SearchField
          label="Search objects"
          value={search}
          onChange={(text) => useOutliner.setState({ search: text })}
          onKeyDown={({ key }) => key === 'Enter' && selectMatches()}
        />
      </header>
      {rows.length > 0 ? (
        <ContextMenu actions={actions}>
          <Tree rows={rows} />
        </ContextMenu>
      ) : level.objects.length > 0 ? (
        <EmptyState icon={SearchX} title="No object matches">
          Search by name, id, kind or tag.
        </EmptyState>
      ) : (
        <EmptyState icon={ListTree} title="The level is empty">
          Pick something in the library, then click in the scene.
        </EmptyState>
      )}
    </section>
  );
}
