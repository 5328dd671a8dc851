import { applyMatrix, diagonal, isDiagonal, multiplyMatrices, type Mat3 } from '../../geometry/affine.ts';
import { baseCentredBounds, boundsVolume, overlaps, packBounds, type Bounds } from '../../geometry/bounds.ts';
import { transformConvex, type Convex } from '../../geometry/convex.ts';
import { measureConvexes } from '../../geometry/measure.ts';
import { boxesAround } from '../../geometry/openings.ts';
import { facePatch } from '../../geometry/patch.ts';
import { length, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { InputError } from '../../input-error.ts';
import type { Asset } from '../../structure/asset.ts';
import { BondKind, writeBonds, type BondDraft, type Bonds } from '../../structure/bonds.ts';
import { bondNeighbours, touchingPatch } from '../../structure/contacts.ts';
import type { Pattern } from '../../structure/materials.ts';
import { Trait, type PartDraft } from '../../structure/parts.ts';
import type { Baked, BakeRequest } from '../contract.ts';
import type { Opening } from '../fields.ts';
import { packAsset, packSolids } from '../pack-asset.ts';
import { Role, type BlockFields, type GraphData } from './kinds.ts';
import { NOTHING_LEFT, Trimmer } from './openings.ts';
import { cutPattern } from './patterns/cut-pattern.ts';
import { apportion, type Stock } from './patterns/stock.ts';
import { spreadInBox } from './patterns/voronoi.ts';
import { assemble, SAME_FACE } from './shapes/assemble.ts';
import { cutShape } from './shapes/cut-shape.ts';
import { mergeSurplus } from './surplus.ts';

interface Shards extends Partial<Pick<Asset, 'solids' | 'solidHulls' | 'curve'>> {
  /** The hulls of each. */
  readonly parts: readonly (readonly Convex[])[];
  readonly bonds: readonly BondDraft[] | Bonds;
}

interface Shard {
  readonly hulls: readonly Convex[];
  readonly cell: number;
  /** An opening reaches it, so its faces may no longer match its neighbours'. */
  readonly trimmed: boolean;
}

export function bakeBlock({
  fields,
  stretch,
  seed,
  material: findMaterial,
}: BakeRequest<{ block: BlockFields }>): Baked<GraphData> {
  const material = findMaterial(fields.material);
  // Cracks are laid out at the final size, so that scaling a block does not stretch them. Only shear comes after.
  const factors = stretch.map((column, axis) => Math.sign(column[axis] || 1) * length(column));
  const [sx, sy, sz] = [factors[0], Math.abs(factors[1]), Math.abs(factors[2])];
  const shear =
    isDiagonal(stretch) && factors[1] > 0 && factors[2] > 0
      ? undefined
      : multiplyMatrices(stretch, diagonal([1 / sx, 1 / sy, 1 / sz]));
  const pattern = fields.pattern ?? material.pattern;
  const isPlain = (fields.shape ?? 'box') === 'box' && fields.openings.every(isRightThrough);
  const { parts, bonds, ...rest } = (isPlain ? bakeBox : bakeShape)(fields, pattern, [sx, sy, sz], shear, seed);
  const drafts = parts.map((hulls): PartDraft => ({ role: Role.shard, traits: Trait.stressed, material: 0, hulls }));
  return { asset: packAsset(drafts, bonds, { technique: 'graph', materials: [material], data: {}, ...rest }) };
}

function isRightThrough({ through, depth, arched }: Opening): boolean {
  return through !== 'y' && depth === undefined && !arched;
}

function bakeShape(
  fields: BlockFields,
  pattern: Pattern,
  factors: Vec3,
  shear: Mat3 | undefined,
  seed: number,
): Shards {
  const { solid, cells, count, crumb, curve } = cutShape(fields, pattern, factors, seed);
  return {
    ...assemble(
      cells.map((cell) => sheared(cell, shear)),
      count,
      crumb,
    ),
    ...packSolids(sheared(solid, shear)),
    ...(curve && !shear && { curve }),
  };
}

/** A box with square openings through z, which is most blocks. Its faces and bonds are known without a search. */
function bakeBox(fields: BlockFields, pattern: Pattern, factors: Vec3, shear: Mat3 | undefined, seed: number): Shards {
  const [sx, sy, sz] = factors;
  const size = applyMatrix(diagonal([Math.abs(sx), sy, sz]), fields.size);
  const openings = fields.openings.map(({ x, y, width, height }) => ({
    x: sx * x,
    y: sy * y,
    width: Math.abs(sx) * width,
    height: sy * height,
  }));
  const solids = boxesAround(size, openings);
  if (!solids.length) throw new InputError(NOTHING_LEFT);

  const { cells, tagged, count } = cutPattern(pattern, stockOf(size, solids), fields, diagonal(factors), seed);
  const trimmer = new Trimmer(solids, openings);
  const shards = cells.flatMap((hulls, cell): Shard[] => {
    const left = trimmer.trim(hulls);
    return (left ?? (hulls.length ? [hulls] : [])).map((each) => ({
      hulls: sheared(each, shear),
      cell,
      trimmed: !!left,
    }));
  });
  if (!shards.length) throw new InputError(NOTHING_LEFT);
  const boxes = packBounds(shear ? [] : solids);
  if (tagged && shards.length <= count && !shards.some(({ trimmed }) => trimmed)) {
    // Nothing is merged and each shared face is one bond, so the bonds go straight into their table.
    let most = 0;
    shards.forEach(({ hulls, cell }) => hulls[0].tags.forEach((neighbour) => (most += +(neighbour > cell))));
    const bonds = writeBonds(most, (add) => bondByTags(shards, cells.length, add));
    return { parts: shards.map(({ hulls }) => hulls), bonds, solids: boxes };
  }
  const faces = tagged ? [] : bondNeighbours(shards, SAME_FACE);
  if (tagged) bondByTags(shards, cells.length, (bond) => faces.push(bond));
  const volumeOf = (shard: number): number => measureConvexes(shards[shard].hulls).volume;
  const { members, bonds } = mergeSurplus(shards.length, volumeOf, faces, count);
  const parts = members.map((list) => list.flatMap((shard) => shards[shard].hulls));
  return { parts, bonds, solids: boxes };
}

function sheared(hulls: readonly Convex[], linear: Mat3 | undefined): readonly Convex[] {
  return linear ? hulls.map((hull) => transformConvex(hull, { linear, offset: ZERO })) : hulls;
}

function stockOf(size: Vec3, solids: readonly Bounds[]): Stock {
  return {
    bounds: baseCentredBounds(size),
    contains: (point) => solids.some((box) => overlaps(box, { min: point, max: point })),
    spread: (count, squash, random) =>
      apportion(count, solids.map(boundsVolume)).flatMap((share, box) =>
        spreadInBox(solids[box], share, squash, random),
      ),
  };
}

/** A face that names its neighbour is the patch itself: no search and no clipping, except beside an opening. */
function bondByTags(shards: readonly Shard[], cellCount: number, add: (bond: BondDraft) => void): void {
  const ofCell = Array.from({ length: cellCount }, (): number[] => []);
  shards.forEach((shard, index) => ofCell[shard.cell].push(index));
  shards.forEach(({ hulls, cell, trimmed }, a) => {
    const tags = trimmed ? [...new Set(hulls.flatMap((hull) => hull.tags))] : hulls[0].tags;
    for (let face = 0; face < tags.length; face++) {
      if (tags[face] <= cell) continue;
      for (const b of ofCell[tags[face]]) {
        const patch =
          trimmed || shards[b].trimmed ? touchingPatch(hulls, shards[b].hulls, SAME_FACE) : facePatch(hulls[0], face);
        if (patch && patch.halfWidths[1] > SAME_FACE) add({ a, b, kind: BondKind.weld, patch });
      }
    }
  });
}
