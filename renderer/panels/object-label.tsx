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
import { findKind, fittingType, type ObjectDraft } from '../../core/authoring.ts';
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
