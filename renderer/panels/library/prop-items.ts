import { findKind, type LevelObject } from '../../../core/authoring.ts';
import type { LibraryItem } from './items.ts';

function board(id: string, position: number[], size: number[]): LevelObject {
  return { id, kind: 'block', position, size, material: 'wood', pieces: 4 };
}

function steel(id: string, position: number[], size: number[], pieces: number): LevelObject {
  return { id, kind: 'block', position, size, material: 'steel', pieces };
}

export function kit(title: string, description: string, members: readonly LevelObject[], fields = {}): LibraryItem {
  return { title, description, kind: 'group', fields, members, solid: true };
}

function joint(kind: string): LibraryItem {
  const { title, description } = findKind(kind)!;
  return { title, description: `${description} Place it on that object.`, kind, fields: {}, solid: false };
}

const CRATE = [
  board('bottom', [0, 0, 0], [0.8, 0.02, 0.8]),
  board('front', [0, 0.02, 0.39], [0.8, 0.76, 0.02]),
  board('back', [0, 0.02, -0.39], [0.8, 0.76, 0.02]),
  board('left', [-0.39, 0.02, 0], [0.02, 0.76, 0.76]),
  board('right', [0.39, 0.02, 0], [0.02, 0.76, 0.76]),
  board('lid', [0, 0.78, 0], [0.8, 0.02, 0.8]),
];

// The swing's origin is where the rope hangs from, so turning it raises the ball.
const CRANE: LevelObject[] = [
  steel('foot', [0, 0, 0], [1.6, 0.2, 1.6], 1),
  steel('mast', [0, 0.2, 0], [0.4, 5.8, 0.4], 6),
  steel('jib', [1.3, 6, 0], [3.8, 0.35, 0.3], 4),
  { id: 'swing', kind: 'group', position: [3, 6, 0], rotation: [50, 0, 0] },
  { ...steel('ball', [0, -5.5, 0], [1, 1, 1], 1), shape: 'sphere', parent: 'swing', fixed: false, unbreakable: true },
  { id: 'rope', kind: 'rope', parent: 'swing', a: 'ball', b: 'jib', from: [0, -4.5, 0], to: [0, 0, 0] },
];

export const PROP_ITEMS: readonly LibraryItem[] = [
  kit('Crate', 'A prop of six boards, to push, stack and burst.', CRATE, { fixed: false }),
  kit('Wrecking ball', 'A steel ball on a crane, raised to swing when Play starts.', CRANE),
  joint('hinge'),
  joint('rope'),
];
