import { cutMesh, type Cap, type Piece } from '../../../geometry/mesh/cut-mesh.ts';
import { piecePolygons } from '../../../geometry/mesh/measure-piece.ts';
import { orientOutward } from '../../../geometry/mesh/orient.ts';
import { capMesh, facetMeshes } from '../../../geometry/mesh/piece-meshes.ts';
import { dropRepeats } from '../../../geometry/mesh/repeats.ts';
import { hullsAround } from '../../../geometry/mesh/wrap.ts';
import { clamp, ZERO } from '../../../geometry/vector.ts';
import { countTriangles } from '../../../models/measure-model.ts';
import type { Model, ModelMesh } from '../../../models/model.ts';
import { transformModel } from '../../../models/transform-model.ts';
import type { PartMesh } from '../../../structure/asset.ts';
import { Trait, type PartDraft } from '../../../structure/parts.ts';
import type { Baked, BakeRequest } from '../../contract.ts';
import { packAsset } from '../../pack-asset.ts';
import { Role, type FractureFields, type GraphData } from '../kinds.ts';
import { cutPattern } from '../patterns/cut-pattern.ts';
import { mergeSurplus } from '../surplus.ts';
import { footingReach } from './footing.ts';
import { bondFragments } from './fragment-bonds.ts';
import { facingFragments, fragmentsOf, touchingGap, type Fragment } from './fragments.ts';
import { meshStock } from './mesh-stock.ts';

/** Concave shards share about this many hulls, so that a model in few pieces still keeps its shape. */
const HULL_BUDGET = 400;
const MOST_HULLS = 48;
/** A fragment that has joined a shard this many times its volume needs no collider of its own. */
const NEGLIGIBLE = 200;

export async function bakeModel(
  request: BakeRequest<{ model: FractureFields }>,
  source: Model,
): Promise<Baked<GraphData>> {
  const { fields, stretch, seed, progress } = request;
  const material = request.material(fields.material);
  const single = dropRepeats(transformModel(source, { linear: stretch, offset: ZERO }).meshes);
  const { meshes, solid } = orientOutward(single.meshes, single.solid);
  await progress(0.1);
  const { cells, count } = cutPattern(fields.pattern ?? material.pattern, meshStock(solid), fields, stretch, seed);
  const { pieces } = cutMesh(solid, cells.flat());

  const fragments: Fragment[] = [];
  for (const [cell, piece] of pieces.entries()) {
    await progress(0.4 + (0.3 * cell) / pieces.length);
    for (const fragment of fragmentsOf(solid, piece)) fragments.push(fragment);
  }
  const reach = footingReach(solid, pieces);
  const facing = facingFragments(pieces, fragments);
  const { members, bonds } = mergeSurplus(
    fragments.length,
    (fragment) => fragments[fragment].volume,
    bondFragments(solid, fragments, facing, reach),
    count,
  );

  const total = fragments.reduce((sum, { volume }) => sum + volume, 0);
  const drafts: PartDraft[] = [];
  for (const own of members.map((list) => list.map((member) => fragments[member]))) {
    await progress(0.7 + (0.3 * drafts.length) / members.length);
    const volume = own.reduce((sum, fragment) => sum + fragment.volume, 0);
    const hulls = own
      .toSorted((a, b) => b.volume - a.volume)
      .filter((fragment, rank) => rank === 0 || (rank < MOST_HULLS && fragment.volume * NEGLIGIBLE > volume))
      .flatMap((fragment) => {
        const share = fragment.volume / total;
        const lump = { ...fragment, polygons: piecePolygons(fragment), thickness: touchingGap(solid) };
        const forAir = clamp(Math.round(HULL_BUDGET * share), 1, MOST_HULLS);
        return hullsAround(solid, lump, forAir, share);
      });
    drafts.push({ role: Role.shard, traits: Trait.stressed, material: 0, hulls, volume });
  }
  const shards = members.map((list) => joinFragments(fragments, list, facing));
  return {
    asset: packAsset(drafts, bonds, {
      technique: 'graph',
      materials: [material],
      reach,
      partModel: { ...source, meshes: partMeshes(meshes, shards) },
      triangles: countTriangles(source),
      data: {},
    }),
  };
}

/** Without the caps that would lie buried between them. */
function joinFragments(
  fragments: readonly Fragment[],
  members: readonly number[],
  facing: ReadonlyMap<Cap, number>,
): Piece {
  if (members.length === 1) return fragments[members[0]];
  const own = new Set<number | undefined>(members);
  return {
    facets: members.flatMap((member) => fragments[member].facets),
    caps: members.flatMap((member) => fragments[member].caps.filter((cap) => !own.has(facing.get(cap)))),
  };
}

function partMeshes(meshes: readonly ModelMesh[], shards: readonly Piece[]): PartMesh[] {
  const outer = facetMeshes(meshes, shards).map((mesh) => ({ ...mesh, inner: false }));
  const inner = { path: ['inner'], properties: {}, material: 0, ...capMesh(shards), inner: true };
  return [...outer, inner].filter((mesh) => mesh.indices.length);
}
