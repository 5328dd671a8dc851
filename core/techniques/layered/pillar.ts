import { applyMatrix, type Mat3 } from '../../geometry/affine.ts';
import { baseCentredBounds } from '../../geometry/bounds.ts';
import { boxConvex, FaceTag, transformConvex, type Convex } from '../../geometry/convex.ts';
import { clipConvex } from '../../geometry/cutter.ts';
import type { Random } from '../../geometry/random.ts';
import { lerp, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import { coreCells } from './core-cells.ts';
import type { PillarFields } from './kinds.ts';
import { boxOfSpans, countAlong, divide, middle, refuseTooManyParts, type Layout, type Tile } from './layout.ts';

const { outer, inner } = FaceTag;

export function countPillar({ size: [width, height, depth], ...fields }: PillarFields): number {
  const { tileThickness, tileSize, cellSize, layerHeight } = fields;
  const across = (side: number): number => countAlong(side - 2 * tileThickness, cellSize);
  const tiles = 2 * (countAlong(width, tileSize) + countAlong(depth, tileSize)) * countAlong(height, tileSize);
  return across(width) * across(depth) * countAlong(height, layerHeight) + (tileThickness > 0 ? tiles : 0);
}

export function layOutPillar(fields: PillarFields, random: Random | undefined): Layout {
  const { size, tileThickness, cellSize, layerHeight } = fields;
  const [width, height, depth] = size;
  const [halfX, halfZ] = [width / 2 - tileThickness, depth / 2 - tileThickness];
  if (Math.min(halfX, halfZ) < 0.0005) {
    throw new InputError(
      `its tiles, ${tileThickness} m thick, leave no room for a core. Make it wider or "tileThickness" smaller.`,
    );
  }
  refuseTooManyParts(countPillar(fields));

  const grid = [
    divide(-halfX, halfX, cellSize),
    divide(0, height, layerHeight),
    divide(-halfZ, halfZ, cellSize),
  ] as const;
  const side = tileThickness > 0 ? inner : outer;
  const solids = [baseCentredBounds([2 * halfX, height, 2 * halfZ])];
  // The bars run through the middle of the outermost cells, and at least halfway out.
  const [barX, barZ] = [Math.max(-middle(grid[0][0]), halfX / 2), Math.max(-middle(grid[2][0]), halfZ / 2)];
  return {
    tiles: tileThickness > 0 ? [0, 1, 2, 3].flatMap((face) => tilesOfFace(face, fields)) : [],
    cells: coreCells({ solids, grid, sides: [side, side, outer, outer, side, side] }, random),
    bars: aroundRectangle(barX, barZ, fields.bars).map(([x, , z]) => [
      [x, 0, z],
      [x, height, z],
    ]),
    solids: [baseCentredBounds(size)],
  };
}

/** Laid out on the +z face, then turned by whole quarters. */
function tilesOfFace(face: number, { size, tileSize, tileThickness }: PillarFields): Tile[] {
  const [halfWidth, halfDepth] = face % 2 ? [size[2] / 2, size[0] / 2] : [size[0] / 2, size[2] / 2];
  const [cos, sin] = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ][face];
  const linear: Mat3 = [
    [cos, 0, -sin],
    [0, 1, 0],
    [sin, 0, cos],
  ];
  const mitre = (hull: Convex | undefined, sign: number): Convex | undefined =>
    hull && clipConvex(hull, [sign * Math.SQRT1_2, 0, -Math.SQRT1_2], (halfWidth - halfDepth) * Math.SQRT1_2);
  return divide(0, size[1], tileSize).flatMap((y) =>
    divide(-halfWidth, halfWidth, tileSize).flatMap((x) => {
      const tags = [inner, inner, y[0] === 0 ? outer : inner, y[1] === size[1] ? outer : inner, inner, outer];
      const hull = mitre(mitre(boxConvex(boxOfSpans(x, y, [halfDepth - tileThickness, halfDepth]), tags), 1), -1);
      if (!hull) return [];
      const center = applyMatrix(linear, [middle(x), middle(y), halfDepth]);
      return [{ hulls: [transformConvex(hull, { linear, offset: ZERO })], face, center }];
    }),
  );
}

/** Evenly by sides, from a corner: four points are the corners. */
function aroundRectangle(x: number, z: number, count: number): Vec3[] {
  const corners: Vec3[] = [
    [-x, 0, -z],
    [x, 0, -z],
    [x, 0, z],
    [-x, 0, z],
  ];
  return Array.from({ length: count }, (_, index) => {
    const side = Math.floor((4 * index) / count);
    return lerp(corners[side], corners[(side + 1) % 4], (4 * index) / count - side);
  });
}
