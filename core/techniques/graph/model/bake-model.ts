import { EMPTY_BOUNDS, unite, type Bounds } from '../../../geometry/bounds.ts';
import { longestSide } from '../../../geometry/mesh/mesh.ts';
import { mixSeed } from '../../../geometry/random.ts';
import { ZERO } from '../../../geometry/vector.ts';
import { groupBy } from '../../../group-by.ts';
import { countTriangles } from '../../../models/measure-model.ts';
import type { Model } from '../../../models/model.ts';
import { transformModel } from '../../../models/transform-model.ts';
import type { BondDraft } from '../../../structure/bonds.ts';
import { Trait, type PartDraft } from '../../../structure/parts.ts';
import type { Baked, BakeRequest } from '../../contract.ts';
import { packAsset } from '../../pack-asset.ts';
import { Role, type GraphData, type ModelFields } from '../kinds.ts';
import { cutPortion, hullsOfShard, volumeOf, type CutPortion } from './cut-portion.ts';
import { footingReach } from './footing.ts';
import { ties } from './fragment-bonds.ts';
import { bondMeshes, type MeshPart } from './mesh-contacts.ts';
import { partModelOf } from './part-model.ts';
import { portionsOf } from './portions.ts';

const NO_ROOM = {
  code: 'not-hollow',
  message: '"wall" has no effect, as the model encloses no room within walls that thick. Make it thinner, or clear it.',
};

export async function bakeModel(
  request: BakeRequest<{ model: ModelFields }>,
  source: Model,
): Promise<Baked<GraphData>> {
  const { fields, stretch, seed, progress } = request;
  const { meshes } = transformModel(source, { linear: stretch, offset: ZERO });
  const { portions, warnings } = portionsOf(meshes, fields, request.material);
  const isAlone = portions.length === 1;
  const cuts: CutPortion[] = [];
  for (const [at, portion] of portions.entries()) {
    const own = {
      seed: at === 0 ? seed : mixSeed(seed, at),
      progress: (share: number) => progress((0.7 * (at + share)) / portions.length),
    };
    cuts.push(await cutPortion(portion, { ...request, ...own }, isAlone));
  }

  const total = volumeOf(cuts);
  const count = cuts.reduce((sum, { shards }) => sum + shards.length, 0);
  const parts: MeshPart[] = [];
  const within: BondDraft[] = [];
  for (const cut of cuts) {
    for (const bond of cut.bonds) within.push({ ...bond, a: parts.length + bond.a, b: parts.length + bond.b });
    for (const shard of cut.shards) {
      await progress(0.7 + (0.2 * parts.length) / count);
      parts.push({ portion: cut, facets: shard.facets, volume: shard.volume, hulls: hullsOfShard(cut, shard, total) });
    }
  }

  const bounds = cuts.map(({ solid }) => solid.bounds).reduce(unite, EMPTY_BOUNDS);
  const reach = footingReach(
    bounds,
    cuts.flatMap(({ cellPieces }) => cellPieces),
  );
  let bonds = within;
  if (!isAlone) {
    bonds = bonds.concat(
      await bondMeshes(parts, longestSide(bounds), fields.gap, (share) => progress(0.9 + share / 10)),
    );
    bonds = bonds.concat(tieParts(parts, bonds, bounds, reach, fields.pattern !== 'meshes'));
  }

  // The first material stands for the asset wherever only one is asked for.
  const materials = [...groupBy(cuts, ({ material }) => material)]
    .sort(([, a], [, b]) => volumeOf(b) - volumeOf(a))
    .map(([material]) => material);
  const drafts = parts.map(({ portion, hulls, volume }): PartDraft => {
    return { role: Role.shard, traits: Trait.stressed, material: materials.indexOf(portion.material), hulls, volume };
  });
  const staysSolid = fields.wall && cuts.every(({ cavity }) => cavity.cells.length === 0);
  return {
    asset: packAsset(drafts, bonds, {
      technique: 'graph',
      materials,
      reach,
      partModel: partModelOf(source, cuts),
      triangles: countTriangles(source),
      data: {},
    }),
    warnings: staysSolid ? [...warnings, NO_ROOM] : warnings,
  };
}

/** Hull by hull, so that a pane is tied to the side of its window and not to the middle of the wall. */
function tieParts(
  parts: readonly MeshPart[],
  bonds: readonly BondDraft[],
  bounds: Bounds,
  footing: number,
  tiesOrnaments: boolean,
): BondDraft[] {
  const lumps = parts.flatMap(({ hulls, volume }, part) =>
    hulls.map((hull) => ({ hull, part, volume: volume / hulls.length })),
  );
  const lastOf = new Uint32Array(parts.length);
  lumps.forEach(({ part }, lump) => (lastOf[part] = lump));
  const joined = [
    ...lumps.map(({ part }, lump) => ({ a: lump, b: lastOf[part] })),
    ...bonds.map(({ a, b }) => ({ a: lastOf[a], b: lastOf[b] })),
  ];
  return ties({ bounds, size: longestSide(bounds) }, lumps, joined, footing, tiesOrnaments).map((bond) => ({
    ...bond,
    a: lumps[bond.a].part,
    b: lumps[bond.b].part,
  }));
}
