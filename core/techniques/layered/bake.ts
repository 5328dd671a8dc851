import { applyMatrix, isDiagonal, type Mat3 } from '../../geometry/affine.ts';
import { baseCentredBounds, boundsOfPoints, packBounds, type Bounds } from '../../geometry/bounds.ts';
import { boxConvex, transformConvex, type Convex } from '../../geometry/convex.ts';
import { cutOut } from '../../geometry/cutouts.ts';
import { measureConvexes } from '../../geometry/measure.ts';
import { Random } from '../../geometry/random.ts';
import { ZERO } from '../../geometry/vector.ts';
import type { Asset } from '../../structure/asset.ts';
import { BondKind } from '../../structure/bonds.ts';
import { bondNeighbours } from '../../structure/contacts.ts';
import type { Material } from '../../structure/materials.ts';
import { Trait, type PartDraft } from '../../structure/parts.ts';
import { SHOT_DAMAGE } from '../behaviour.ts';
import type { Baked, BakeRequest, PartCounter } from '../contract.ts';
import { packAsset, packSolids } from '../pack-asset.ts';
import { threadBars } from './bars.ts';
import { Role, type LayeredData } from './data.ts';
import type { LayeredFields } from './kinds.ts';
import { refuseTooManyParts } from './layout.ts';
import { countPillar, layOutPillar } from './pillar.ts';
import { countBags, SANDBAG, stackBags } from './sandbags.ts';
import { hangStrayTiles } from './stray-tiles.ts';
import { countWall, layOutWall } from './wall.ts';

/** A larger tile or cell is no stronger than one of this many m³, so that one shot breaks it at any scale. */
const STRONGEST_VOLUME = 0.01;
const BAG_STRENGTH = 2.5 * SHOT_DAMAGE;

export function bakeLayered(request: BakeRequest<LayeredFields>): Baked<LayeredData> {
  return { asset: request.kind === 'sandbags' ? bakeSandbags(request) : bakeTiled(request) };
}

export const countLayered: PartCounter<LayeredFields> = ({ kind, fields }) => {
  const count = kind === 'pillar' ? countPillar(fields) : kind === 'wall' ? countWall(fields) : countBags(fields);
  refuseTooManyParts(count);
  return count;
};

function bakeTiled(request: BakeRequest<Omit<LayeredFields, 'sandbags'>>): Asset<LayeredData> {
  const { kind, fields, stretch, seed, material } = request;
  const isPillar = kind === 'pillar';
  const random = fields.irregular ? new Random(seed) : undefined;
  const layout = isPillar ? layOutPillar(fields, random) : layOutWall(fields, random);
  const core = material(fields.material);
  const materials: Material[] = [core, { ...core, outer: 'tile', inner: 'mortar', color: fields.tileColor }];
  const stretched = (hulls: readonly Convex[]): Convex[] =>
    hulls.map((hull) => transformConvex(hull, { linear: stretch, offset: ZERO }));
  const draft = (role: number, traits: number, shapes: readonly Convex[]): PartDraft => {
    const hulls = stretched(shapes);
    const strength = core.toughness * Math.min(measureConvexes(hulls).volume, STRONGEST_VOLUME);
    return { role, traits, hulls, strength, material: role === Role.tile ? 1 : 0 };
  };
  const tiles = layout.tiles.map((tile) => draft(Role.tile, Trait.cladding, tile.hulls));
  const cells = layout.cells.map((cell) =>
    draft(Role.cell, fields.failure === 'stress' ? Trait.stressed : 0, cell.hulls),
  );
  const groups = new Uint16Array([...layout.tiles.map((tile) => tile.face), ...layout.cells.map((cell) => cell.layer)]);
  const byCount = isPillar && fields.failure === 'count';

  // Irregular cells can just meet across a whole layer, and would then hold when it fails.
  const wanted = (a: number, b: number): boolean =>
    b >= tiles.length && (a < tiles.length || !byCount || groups[b] - groups[a] < 2);
  const drafts = [...tiles, ...cells];
  const bonds = bondNeighbours(drafts, undefined, wanted).map((bond) =>
    bond.a < tiles.length ? { ...bond, kind: BondKind.cladding } : bond,
  );
  const hung = bonds.concat(hangStrayTiles(drafts, tiles.length, bonds));
  const bars = layout.bars.map(([from, to]) => [applyMatrix(stretch, from), applyMatrix(stretch, to)] as const);
  const data: LayeredData = {
    bars: threadBars(
      bars,
      cells.map((cell) => cell.hulls),
      tiles.length,
    ),
    barRadius: fields.barRadius,
    tethered: true,
    crushable: isPillar,
    groups,
    tileCenters: new Float64Array(layout.tiles.flatMap((tile) => applyMatrix(stretch, tile.center))),
    popRadius: fields.popRadius,
    cellPieces: [Math.min(fields.minPieces, fields.maxPieces), Math.max(fields.minPieces, fields.maxPieces)],
    ...(byCount && { failShare: fields.failShare }),
    ...(fields.mode === 'shatter' && { shatterPieces: fields.shatterPieces }),
  };
  return packAsset(drafts, hung, {
    technique: 'layered',
    materials,
    ...(layout.heads?.length
      ? packSolids(
          stretched(
            cutOut(
              layout.solids.map((box) => boxConvex(box)),
              layout.heads,
            ),
          ),
        )
      : { solids: stretchSolids(layout.solids, stretch) }),
    data,
  });
}

function bakeSandbags({ fields, stretch }: BakeRequest<Pick<LayeredFields, 'sandbags'>>): Asset<LayeredData> {
  const bags = stackBags(fields);
  const drafts = bags.map(({ box }): PartDraft => {
    const hulls = [transformConvex(boxConvex(box), { linear: stretch, offset: ZERO })];
    return { role: Role.bag, traits: Trait.stacked, material: 0, hulls, strength: BAG_STRENGTH };
  });
  // Listed from the top, so that the upper bag of each pair is `a`.
  drafts.reverse();
  const groups = Uint16Array.from(bags, (bag) => bag.course).reverse();
  const bonds = bondNeighbours(drafts, undefined, (a, b) => groups[a] !== groups[b]).map((bond) => ({
    ...bond,
    kind: BondKind.bearing,
  }));
  const data: LayeredData = {
    bars: [],
    barRadius: 0,
    tethered: false,
    groups,
    tileCenters: new Float64Array(0),
    popRadius: 0,
    cellPieces: [1, 1],
    spillSeconds: fields.spillSeconds,
  };
  const solids = stretchSolids([baseCentredBounds(fields.size)], stretch);
  return packAsset(drafts, bonds, {
    technique: 'layered',
    materials: [{ ...SANDBAG, color: fields.color }],
    solids,
    data,
  });
}

/** A box that is sheared is a box no more. */
function stretchSolids(solids: readonly Bounds[], stretch: Mat3): Float64Array {
  const stretched = ({ min, max }: Bounds): Bounds =>
    boundsOfPoints([...applyMatrix(stretch, min), ...applyMatrix(stretch, max)]);
  return packBounds(isDiagonal(stretch) ? solids.map(stretched) : []);
}
