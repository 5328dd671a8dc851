import {
  Anchor,
  Bomb,
  Box,
  Cable,
  Rotate3d,
  DoorClosed,
  Folder,
  Grid2x2,
  Link2,
  Package,
  PersonStanding,
  Shapes,
  SquareDashed,
  Video,
  type LucideIcon,
} from 'lucide-react';
import { createElement, type ReactNode } from 'react';
import { findKind, fittingType, type LevelObject, type ObjectDraft } from '../../core/authoring.ts';
import { fromFacets } from '../techniques/list.ts';

const ICONS = new Map<unknown, LucideIcon>([
  ...fromFacets(({ icons = {} }) => Object.entries(icons)),
  ['model', Shapes],
  ['anchor', Anchor],
  ['weld', Link2],
  ['hinge', Rotate3d],
  ['rope', Cable],
  ['charge', Bomb],
  ['group', Folder],
  ['window', Grid2x2],
  ['door', DoorClosed],
  ['instance', Package],
  ['marker', PersonStanding],
  ['trigger', SquareDashed],
]);

export function KindIcon({ object }: { object: ObjectDraft }): ReactNode {
  const Icon =
    object.kind === 'marker' && object.role === 'camera'
      ? Video
      : (ICONS.get(fittingType(object) ?? object.kind) ?? Box);
  return createElement(Icon, { className: 'muted' });
}

export function kindTitle({ kind }: ObjectDraft): string {
  return findKind(kind)?.title ?? kind;
}

function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Every word of the search is somewhere in the text, whatever its case and accents. */
export function containsWords(text: string, search: string): boolean {
  const haystack = folded(text);
  return folded(search)
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}

/** Looks in the name, id, kind and tags. */
export function matchesSearch(object: LevelObject, search: string): boolean {
  return containsWords([object.name, object.id, object.kind, object.tags].join(' '), search);
}
