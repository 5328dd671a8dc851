import { z } from 'zod';
import type { Asset } from '../../structure/asset.ts';
import { vector } from '../fields.ts';
import { counts, doubles, shorts } from '../typed-arrays.ts';

export const Role = { tile: 0, cell: 1, bag: 2 } as const;

/** A straight steel bar, in asset space. */
const bar = z.object({
  from: vector,
  to: vector,
  /** The cells it runs through, in order. */
  cells: counts,
  /** Where it enters and leaves each of them: two shares of its length a cell. */
  spans: doubles,
});

export const layeredData = z.object({
  bars: z.array(bar),
  barRadius: z.number(),
  /** Its bars tie its pieces together, and to what it stands on. */
  tethered: z.boolean(),
  /** Heavy wreckage crushes it, as it does a pillar. Where a scene does not say, those that are tethered. */
  crushable: z.boolean().optional(),
  /** For each tile, the face it lies on; for each cell, its layer. */
  groups: shorts,
  /** The centre of each tile's outer face. Tiles are the first parts. */
  tileCenters: doubles,
  /** Tiles this near an impact pop with the one that was hit. */
  popRadius: z.number(),
  /** The fewest and most pieces that a shot cell is cut into. */
  cellPieces: z.tuple([z.int().min(1).max(200), z.int().min(1).max(200)]),
  /** A layer fails when no more than this share of its cells is left. Absent where there is no count rule. */
  failShare: z.number().optional(),
  /** How long a bag spills after one shot. Only for sandbags. */
  spillSeconds: z.number().positive().optional(),
  /** The first hit cuts the whole object into this many pieces. Absent where it wears away. */
  shatterPieces: z.int().min(1).max(1000).optional(),
});

export type LayeredData = z.output<typeof layeredData>;
export type Bar = z.output<typeof bar>;

export function layeredFits({ parts, data: { bars, groups, tileCenters } }: Asset<LayeredData>): boolean {
  const barFits = ({ cells, spans }: Bar): boolean =>
    cells.every((cell) => cell < parts.count) &&
    spans.length === 2 * cells.length &&
    spans.every((share) => Math.abs(share) < 2);
  return groups.length === parts.count && tileCenters.length <= 3 * parts.count && bars.every(barFits);
}
