import { boundsCenter, boundsSize, grow, packBounds } from '../../geometry/bounds.ts';
import { BoxTree } from '../../geometry/box-tree.ts';
import { squarePatch } from '../../geometry/patch.ts';
import { distance, normalize, subtract } from '../../geometry/vector.ts';
import { BondKind, type BondDraft } from '../../structure/bonds.ts';
import { boundsOfHulls } from '../../structure/contacts.ts';
import type { PartDraft } from '../../structure/parts.ts';

/** Bonds each tile that touches no cell, as at the corner of thick cladding, to a near one. Tiles come first in `parts`. */
export function hangStrayTiles(parts: readonly PartDraft[], tiles: number, bonds: readonly BondDraft[]): BondDraft[] {
  const hung = new Set(bonds.map(({ a }) => a));
  const strays = Array.from({ length: tiles }, (_, tile) => tile).filter((tile) => !hung.has(tile));
  if (strays.length === 0 || parts.length === tiles) return [];
  const boxes = parts.map(({ hulls }) => boundsOfHulls(hulls));
  const cells = new BoxTree(packBounds(boxes.slice(tiles)));
  return strays.map((a) => {
    const [center, sides] = [boundsCenter(boxes[a]), boundsSize(boxes[a])];
    let near: number[] = [];
    for (let reach = Math.max(...sides) / 8; near.length === 0; reach *= 2)
      near = cells.overlapping(grow(boxes[a], reach));
    const centerOf = (cell: number) => boundsCenter(boxes[tiles + cell]);
    const cell = near.reduce((best, each) =>
      distance(centerOf(each), center) < distance(centerOf(best), center) ? each : best,
    );
    const side = Math.min(...sides);
    const patch = squarePatch(center, normalize(subtract(centerOf(cell), center)), side * side);
    return { a, b: tiles + cell, kind: BondKind.cladding, patch };
  });
}
