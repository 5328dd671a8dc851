import { boundsCenter, boundsSize, overlaps } from '../../geometry/bounds.ts';
import { boxConvex, FaceTag } from '../../geometry/convex.ts';
import { boxesAround } from '../../geometry/openings.ts';
import type { Random } from '../../geometry/random.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { splitArches, trimToHeads } from './arches.ts';
import { coreCells, tagsOfBox } from './core-cells.ts';
import type { WallFields } from './kinds.ts';
import {
  boxOfSpans,
  countAlong,
  divide,
  middle,
  refuseTooManyParts,
  type Layout,
  type Span,
  type Tile,
} from './layout.ts';

const { outer, inner } = FaceTag;

/** Within a few in a hundred where there are openings, whose edges add joints. */
export function countWall({ size, openings, tileThickness, tileSize, cellSize, layerHeight }: WallFields): number {
  const solids = boxesAround(size, openings).map(boundsSize);
  const slots = (stepX: number, stepY: number): number =>
    solids.reduce((sum, [width, height]) => sum + countAlong(width, stepX) * countAlong(height, stepY), 0);
  const cells = slots(cellSize, layerHeight) * countAlong(size[2] - 2 * tileThickness, cellSize);
  return cells + (tileThickness > 0 ? 2 * slots(tileSize, tileSize) : 0);
}

/** Tiles and cells are jointed at the edges of the openings, so none is cut to a sliver. */
export function layOutWall(fields: WallFields, random: Random | undefined): Layout {
  const { size, tileThickness, tileSize, cellSize, layerHeight, barSpacing } = fields;
  const { openings, heads } = splitArches(fields);
  const [width, height, depth] = size;
  const half = depth / 2 - tileThickness;
  if (half < 0.0005) {
    throw new InputError(
      `its tiles, ${tileThickness} m thick, leave no room for a core. Make it thicker or "tileThickness" smaller.`,
    );
  }
  const solids = boxesAround(size, openings);
  if (solids.length === 0) throw new InputError('its openings leave nothing of it. Make them smaller.');
  const edgesX = [...new Set(solids.flatMap(({ min, max }) => [min[0], max[0]]))];
  const edgesY = [...new Set(solids.flatMap(({ min, max }) => [min[1], max[1]]))];
  const slots = (stepX: number, stepY: number): number =>
    Math.max(countAlong(width, stepX), edgesX.length) * Math.max(countAlong(height, stepY), edgesY.length);
  refuseTooManyParts(
    slots(cellSize, layerHeight) * countAlong(2 * half, cellSize) +
      (tileThickness > 0 ? 2 * slots(tileSize, tileSize) : 0),
  );

  const columns = (step: number): Span[] => divide(-width / 2, width / 2, step, edgesX);
  const rows = (step: number): Span[] => divide(0, height, step, edgesY);
  const isSolid = (point: Vec3): boolean => solids.some((solid) => overlaps(solid, { min: point, max: point }));
  const tilesOfFace = (z: Span, face: number): Tile[] =>
    rows(tileSize)
      .flatMap((y) => columns(tileSize).map((x) => boxOfSpans(x, y, z)))
      .filter((box) => isSolid(boundsCenter(box)))
      .map((box) => {
        const [x, y] = boundsCenter(box);
        return {
          hulls: [boxConvex(box, tagsOfBox(box, Array(6).fill(outer), isSolid))],
          face,
          center: [x, y, z[1 - face]],
        };
      });
  const faces: Span[] =
    tileThickness > 0
      ? [
          [half, depth / 2],
          [-depth / 2, -half],
        ]
      : [];

  const grid = [columns(cellSize), rows(layerHeight), divide(-half, half, cellSize)] as const;
  const side = tileThickness > 0 ? inner : outer;
  const coreSolids = boxesAround([width, height, 2 * half], openings);
  const barZ = middle(grid[2][grid[2].length >> 1]);
  const spaced = (spans: readonly Span[], step: number): number[] => {
    const every = countAlong(barSpacing, step);
    return spans.filter((_, index) => index % every === every >> 1).map(middle);
  };
  return {
    tiles: trimToHeads(faces.flatMap(tilesOfFace), heads),
    cells: trimToHeads(
      coreCells({ solids: coreSolids, grid, sides: [outer, outer, outer, outer, side, side] }, random),
      heads,
    ),
    bars: [
      ...spaced(grid[0], cellSize).map((x): [Vec3, Vec3] => [
        [x, 0, barZ],
        [x, height, barZ],
      ]),
      ...spaced(grid[1], layerHeight).map((y): [Vec3, Vec3] => [
        [-width / 2, y, barZ],
        [width / 2, y, barZ],
      ]),
    ],
    solids,
    heads,
  };
}
