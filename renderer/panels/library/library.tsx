import { SearchX } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import type { EditorAction } from '../../actions/action.ts';
import { sourceFor } from '../../files/level-files.ts';
import { useDocument } from '../../state/document.ts';
import { useMode } from '../../state/mode.ts';
import { DEFAULT_TOOL, setTool, startPlacing, useTool } from '../../state/tool.ts';
import { ActionButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/empty-state.tsx';
import { Section } from '../../ui/field-row.tsx';
import { SearchField } from '../../ui/text-field.tsx';
import { Tooltip } from '../../ui/tooltip.tsx';
import { same } from '../fields/binding.ts';
import { KindIcon } from '../object-label.tsx';
import { containsWords } from '../search.ts';
import { dragToPlace } from './drag-to-place.ts';
import { fileItem, fileItemsOf, PRESET_SHELVES, usePrefabs, type LibraryItem, type Shelf } from './items.ts';
import './library.css';
import { useThumbnail } from './thumbnails.ts';

/** Where the name of a file may break: after `_` and `.`, and between `Big` and `Barn`. */
const WORD_ENDS = /(?<=[_.])|(?<=\p{Ll})(?=\p{Lu})/u;

function Card({ item }: { item: LibraryItem }): ReactNode {
  const url = useThumbnail(item);
  const active = useTool(
    ({ placing }) =>
      placing?.kind === item.kind && same(placing.fields, item.fields) && placing.members === item.members,
  );
  const playing = useMode((state) => state.mode === 'play');
  return (
    <Tooltip text={`${item.title}: ${item.description}`} side="right">
      <button
        type="button"
        className="card"
        aria-pressed={active}
        disabled={playing}
        onPointerDown={({ button, currentTarget }) => button === 0 && !playing && dragToPlace(currentTarget, item)}
        onClick={({ detail: clicks }) => (active && clicks < 2 ? setTool(DEFAULT_TOOL) : startPlacing(item))}
      >
        <span className="card-picture">
          {url ? <img src={url} alt="" draggable={false} /> : <KindIcon object={{ ...item.fields, kind: item.kind }} />}
        </span>
        <span className="card-title">
          {item.title.split(WORD_ENDS).map((word, index) => (
            <Fragment key={index}>
              {word}
              <wbr />
            </Fragment>
          ))}
        </span>
      </button>
    </Tooltip>
  );
}

function useFileShelves(): Shelf[] {
  const used = useDocument(useShallow((state) => fileItemsOf(state.level))).map((text): LibraryItem =>
    JSON.parse(text),
  );
  const ownPath = useDocument((state) => state.path);
  const remembered = usePrefabs((state) => state.paths)
    .filter((path) => path !== ownPath && !used.some(({ fields }) => fields.source === sourceFor(path)))
    .map((path) => fileItem({ kind: 'instance', source: sourceFor(path) }));
  return [
    { title: 'Models', items: used.filter(({ kind }) => kind === 'model') },
    { title: 'Prefabs', items: [...used.filter(({ kind }) => kind === 'instance'), ...remembered] },
  ];
}

/** `actions` bring in more: models and prefabs. */
export function Library({ actions }: { actions: readonly EditorAction[] }): ReactNode {
  const [search, setSearch] = useState('');
  const playing = useMode((state) => state.mode === 'play');
  const shelves = [...useFileShelves(), ...PRESET_SHELVES]
    .map(({ title, items }) => ({
      title,
      items: items.filter((item) => containsWords(`${title} ${item.title} ${item.kind}`, search)),
    }))
    .filter(({ items }) => items.length > 0);
  return (
    <section className="panel library" aria-label="Library">
      <header className="panel-header">
        <h2 className="grow">Library</h2>
        {actions.map((action) => (
          <ActionButton key={action.id} action={action} />
        ))}
      </header>
      <div className="panel-tools">
        <SearchField
          label="Search the library"
          value={search}
          onChange={setSearch}
          onKeyDown={({ key }) =>
            key === 'Enter' && !playing && shelves.length > 0 && startPlacing(shelves[0].items[0])
          }
        />
      </div>
      <div className="panel-body">
        {shelves.map(({ title, items }) => (
          <Section key={title} title={title}>
            <div className="cards">
              {items.map((item) => (
                <Card key={item.description + item.title} item={item} />
              ))}
            </div>
          </Section>
        ))}
        {shelves.length === 0 && (
          <EmptyState icon={SearchX} title="Nothing matches">
            Import a model, or drop one on the window.
          </EmptyState>
        )}
      </div>
    </section>
  );
}
