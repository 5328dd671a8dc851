import { useVirtualizer } from '@tanstack/react-virtual';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type DragEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { useShallow } from 'zustand/shallow';
import { ancestorsOf, ownerOf, refusalToHold } from '../../../core/authoring.ts';
import { putUnder } from '../../actions/objects.ts';
import { useBake, type BakeState } from '../../state/bake.ts';
import { currentLevel, edit } from '../../state/document.ts';
import { select, selectedIds, toggleSelected, useSelection } from '../../state/selection.ts';
import type { Row } from './outline.ts';
import { OutlinerRow, ROW_HEIGHT } from './outliner-row.tsx';
import { reveal, setUnfolded, useOutliner } from './outliner-state.ts';

const DRAG_TYPE = 'application/x-spall-objects';
const TOP_LEVEL = -1;

function severities({ problems, level }: BakeState): Map<string, 'error' | 'warning'> {
  const worst = new Map<string, 'error' | 'warning'>();
  for (const { object, severity } of problems) {
    const owner = level && ownerOf(level, object ?? '');
    // A folded group shows what is wrong inside it.
    for (const { id } of owner ? [owner, ...ancestorsOf(level, owner.id)] : [])
      if (worst.get(id) !== 'error') worst.set(id, severity);
  }
  return worst;
}

function indexAt({ target }: MouseEvent): number {
  return Number((target as HTMLElement).closest<HTMLElement>('[data-index]')?.dataset.index ?? TOP_LEVEL);
}

export function Tree({ rows }: { rows: readonly Row[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- nothing that it returns is memoised
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const ids = useSelection((state) => state.ids);
  const selected = useMemo(() => new Set(ids), [ids]);
  const worst = useBake(useShallow(severities));
  const [dropAt, setDropAt] = useState<number>();
  const indexOf = (id: string | undefined): number => rows.findIndex(({ object }) => object.id === id);
  const last = ids.at(-1);
  const current = indexOf(last);
  const renaming = useOutliner((state) => state.renaming);

  useEffect(() => void (last !== undefined && reveal(last)), [last, renaming]);
  useEffect(() => void (current >= 0 && list.scrollToIndex(current)), [current, list, renaming]);

  /** A range runs from the object that was selected first. */
  const choose = (index: number, range: boolean): void => {
    const from = range && indexOf(ids[0]) >= 0 ? indexOf(ids[0]) : index;
    const between = rows.slice(Math.min(from, index), Math.max(from, index) + 1).map(({ object }) => object.id);
    select(from > index ? between.reverse() : between);
  };
  const onClick = (event: MouseEvent): void => {
    const index = indexAt(event);
    if (index === TOP_LEVEL) select([]);
    else if (event.ctrlKey || event.metaKey) toggleSelected(rows[index].object.id);
    else choose(index, event.shiftKey);
  };
  const includeInSelection = (event: MouseEvent): void => {
    const id = rows[indexAt(event)]?.object.id;
    if (id !== undefined && !selected.has(id)) select([id]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
    const row = rows[current] as Row | undefined;
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT);
    const parent = indexOf(row?.object.parent);
    const moves: Record<string, number | undefined> = {
      ArrowDown: current + 1,
      ArrowUp: current - 1,
      PageDown: current + page,
      PageUp: current - page,
      Home: 0,
      End: rows.length,
      ArrowRight: row?.open ? current + 1 : current,
      ArrowLeft: parent >= 0 ? parent : current,
    };
    const target = moves[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (event.key === (row?.open ? 'ArrowLeft' : 'ArrowRight') && row?.open !== undefined)
      setUnfolded([row.object.id], !row.open);
    else choose(Math.max(0, Math.min(rows.length - 1, target)), event.shiftKey);
  };
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    // A row that cannot hold them does not light up, and the cursor says no.
    if (refusalToHold(currentLevel(), ids, rows[indexAt(event)]?.object.id)) return setDropAt(undefined);
    event.preventDefault();
    event.dataTransfer.dropEffect = 'move';
    setDropAt(indexAt(event));
  };
  const onDrop = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes(DRAG_TYPE)) return;
    setDropAt(undefined);
    const parent = rows[indexAt(event)]?.object.id;
    edit('Change parent', (level) => putUnder(level, selectedIds(), parent));
    if (parent !== undefined) setUnfolded([parent], true);
  };

  return (
    <div
      ref={scroller}
      role="tree"
      className="outliner-tree"
      tabIndex={0}
      aria-label="Objects"
      aria-multiselectable
      aria-activedescendant={current >= 0 ? `outliner-row-${current}` : undefined}
      data-drop={dropAt === TOP_LEVEL}
      {...{ onClick, onKeyDown, onDragOver, onDrop }}
      onContextMenu={includeInSelection}
      onDoubleClick={(event) => useOutliner.setState({ renaming: rows[indexAt(event)]?.object.id })}
      onDragStart={(event) => {
        includeInSelection(event);
        event.dataTransfer.setData(DRAG_TYPE, 'selection');
      }}
      onDragLeave={() => setDropAt(undefined)}
    >
      {/* A spare row at the end is somewhere to drop objects out of their parent. */}
      <div style={{ position: 'relative', height: (rows.length + 1) * ROW_HEIGHT }}>
        {list.getVirtualItems().map(({ index }) => {
          const { id } = rows[index].object;
          const marks = { selected: selected.has(id), current: index === current, dropTarget: index === dropAt };
          return <OutlinerRow key={index} index={index} severity={worst.get(id)} {...rows[index]} {...marks} />;
        })}
      </div>
    </div>
  );
}
