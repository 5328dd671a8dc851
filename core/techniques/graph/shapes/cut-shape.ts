import { diagonal, transpose, type Mat3 } from '../../../geometry/affine.ts';
import { baseCentredBounds, boundsVolume } from '../../../geometry/bounds.ts';
import { facePolygon, transformConvex, type Convex } from '../../../geometry/convex.ts';
import { cutOut, cutoutOf } from '../../../geometry/cutouts.ts';
import { measureConvexes } from '../../../geometry/measure.ts';
import { mixSeed, Random } from '../../../geometry/random.ts';
import { length, normalize, scale, subtract, UP, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { InputError } from '../../../input-error.ts';
import { LIMITS } from '../../../limits.ts';
import type { Curve } from '../../../structure/asset.ts';
import { boundsOfHulls } from '../../../structure/contacts.ts';
import type { Pattern } from '../../../structure/materials.ts';
import type { BlockFields } from '../kinds.ts';
import { NOTHING_LEFT } from '../openings.ts';
import { cutPattern, defaultCount, MOST_BY_DEFAULT } from '../patterns/cut-pattern.ts';
import { apportion } from '../patterns/stock.ts';
import { HullStock } from './hull-stock.ts';
import { archOf, cylinderOf } from './ring.ts';
import { hullsOfShape } from './shape-hulls.ts';

export interface CutShape {
  /** Disjoint hulls that fill the intact block. */
  readonly solid: readonly Convex[];
  /** The hulls of each cell, which fill it too. A cell may be empty, or in several pieces. */
  readonly cells: readonly (readonly Convex[])[];
  /** How many parts are wanted, and the least volume that is worth one. */
  readonly count: number;
  readonly crumb: number;
  readonly curve?: Curve;
}

/** What a slope or an opening leaves of a cell joins a neighbour, where it is under this share of the mean piece. */
const CRUMB = 0.04;
/** At most this many cells are laid over a shape's box for each that is wanted in it. */
const MOST_SPARE = 8;

const turned = (hull: Convex, linear: Mat3): Convex => transformConvex(hull, { linear, offset: ZERO });

/** Lays a pattern over a block of any shape. `factors` is its scale, of which only x may be negative. */
export function cutShape(fields: BlockFields, pattern: Pattern, factors: Vec3, seed: number): CutShape {
  const { shape, pieces } = fields;
  const growth: Vec3 = [Math.abs(factors[0]), factors[1], factors[2]];
  const ring =
    shape === 'arch' ? archOf(fields, growth) : shape === 'cylinder' ? cylinderOf(fields, growth) : undefined;
  const unscaled = ring ? [] : hullsOfShape(fields, factors[1]);
  const whole = ring?.hulls ?? unscaled.map((hull) => turned(hull, diagonal(factors)));
  const box = ring ? baseCentredBounds(fields.size) : boundsOfHulls(unscaled);
  const cutouts = fields.openings.map((opening) => cutoutOf(opening, box, factors));
  const solid = cutOut(whole, cutouts);
  if (!solid.length) throw new InputError(NOTHING_LEFT);
  const stock = new HullStock(solid);
  const made = (cells: CutShape['cells'], count: number, crumb = CRUMB): CutShape => ({
    solid,
    cells,
    count,
    crumb: (crumb * stock.volume) / count,
    curve: ring?.curve,
  });
  if (pieces === 1) return made([solid], 1);

  const isLaid = shape === 'arch' ? !fields.pattern || pattern === 'brick' || pattern === 'slice' : pattern === 'brick';
  if (ring && isLaid) {
    const cells = ring.lay(new Random(seed));
    return made(
      cells.map((cell) => cutOut(cell, cutouts)),
      cells.length,
    );
  }
  const layOver = (over: HullStock, count: number, own: number): Convex[][] => {
    // Sites lie in the material, but the other patterns lose the cells that fall in the air.
    const spare = hasSites(pattern) ? 1 : Math.min(boundsVolume(over.bounds) / over.volume, MOST_SPARE);
    const asked = Math.min(Math.round(count * spare), 2 * LIMITS.piecesInObject);
    const { cells } = cutPattern(pattern, over, { ...fields, pieces: asked }, diagonal(factors), own);
    return cells.map((cell) => over.trim(cell));
  };
  if (shape === 'prism' && pattern === 'brick') {
    const walls = whole.map((hull) => {
      const frame = frameOf(hull);
      return { frame, stock: new HullStock([turned(hull, transpose(frame))]) };
    });
    const usual = walls.reduce((sum, wall) => sum + defaultCount(pattern, wall.stock.bounds), 0);
    const count = pieces ?? Math.min(usual, MOST_BY_DEFAULT);
    const spare = measureConvexes(whole).volume / stock.volume;
    const shares = apportion(
      Math.round(count * Math.min(spare, MOST_SPARE)),
      walls.map((wall) => wall.stock.volume),
    );
    const cells = walls.flatMap(({ frame, stock: wall }, index) =>
      layOver(wall, shares[index], mixSeed(seed, index)).map((cell) =>
        cutOut(
          cell.map((hull) => turned(hull, frame)),
          cutouts,
        ),
      ),
    );
    return made(cells, count);
  }
  const count = pieces ?? defaultCount(pattern, stock.bounds, Math.sqrt(stock.volume / boundsVolume(stock.bounds)));
  // The other patterns make small pieces on purpose.
  return made(layOver(stock, count, seed), count, pattern === 'brick' || pattern === 'slice' ? CRUMB : 0);
}

function hasSites(pattern: Pattern): boolean {
  return pattern === 'voronoi' || pattern === 'splinter';
}

/** A turn about y that takes x along the longest side of an upright prism, the way that the view draws bricks on it. */
function frameOf(hull: Convex): Mat3 {
  const run = facePolygon(hull, 0)
    .map((corner, i, all) => subtract(corner, all.at(i - 1)!))
    .reduce((longest, edge) => (length(edge) > length(longest) ? edge : longest));
  const [x, , z] = normalize(run[0] + run[2] < -0.01 * length(run) ? scale(run, -1) : run);
  return [[x, 0, z], UP, [-z, 0, x]];
}
