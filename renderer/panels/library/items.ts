import { parse } from 'pathe';
import { KINDS, TECHNIQUES, type Level, type ObjectDraft } from '../../../core/authoring.ts';
import { editorStore } from '../../state/store.ts';
import type { Placing } from '../../state/tool.ts';
import { HOUSE } from './house.ts';
import { FITTING_ITEMS } from './fitting-items.ts';
import { PROP_ITEMS } from './prop-items.ts';
import { ROUND_TOWER } from './round-tower.ts';
import { STONE_BRIDGE } from './stone-bridge.ts';

export interface LibraryItem extends Placing {
  readonly description: string;
  /** False for what has nothing to photograph. */
  readonly solid: boolean;
}

export interface Shelf {
  readonly title: string;
  readonly items: readonly LibraryItem[];
}

/** What makes one model another entry than the next. */
const MODEL_OPTIONS = [
  'source',
  'technique',
  'height',
  'pivot',
  'unit',
  'up',
  'pieces',
  'material',
  'pattern',
  'nodes',
  'wall',
  'gap',
];

function shelf(title: string, kinds: typeof KINDS, solid: boolean): Shelf {
  const items = kinds
    .filter(({ attached }) => !attached)
    .flatMap(({ name, description, presets }) =>
      presets.map((preset) => ({ ...preset, kind: name, description, solid })),
    );
  return { title, items };
}

const baked = TECHNIQUES.flatMap(({ kinds }) => kinds);

export const PRESET_SHELVES: readonly Shelf[] = [
  ...TECHNIQUES.map(({ title, kinds }) => shelf(title, kinds, true)),
  { title: 'Buildings', items: [HOUSE, ROUND_TOWER, STONE_BRIDGE] },
  { title: 'Windows and doors', items: FITTING_ITEMS },
  { title: 'Props and joints', items: PROP_ITEMS },
  shelf(
    'Logic',
    KINDS.filter((kind) => !baked.includes(kind)),
    false,
  ),
].filter(({ items }) => items.length > 0);

/** For a model or an instance. */
export function fileItem(object: ObjectDraft): LibraryItem {
  // With 0 pieces a model relies on the blobs placed on it, which a copy from the library does not get.
  const isKept = (name: string): boolean => object[name] !== undefined && object[name] !== 0;
  const options = object.kind === 'model' ? MODEL_OPTIONS.filter(isKept) : ['source'];
  const source = String(object.source);
  const { name } = parse(source);
  const fields = { id: name, ...Object.fromEntries(options.map((option) => [option, object[option]])) };
  return { title: name, kind: object.kind, fields, description: source, solid: true };
}

/** One for each file that the level uses, as its newest object has it. As JSON, so that equal ones compare equal. */
export function fileItemsOf({ objects }: Level): string[] {
  const newest = new Map<unknown, ObjectDraft>();
  for (const object of objects) {
    if ((object.kind === 'model' || object.kind === 'instance') && typeof object.source === 'string')
      newest.set(object.source, object);
  }
  return [...newest.values()].map((object) => JSON.stringify(fileItem(object)));
}

/** Absolute paths of the prefabs saved or opened since the editor started, which stay at hand in every level. */
export const usePrefabs = editorStore<{ paths: readonly string[] }>({ paths: [] });

export function rememberPrefab(path: string): void {
  usePrefabs.setState(({ paths }) => ({ paths: [...new Set([...paths, path])] }));
}
