import { applyMatrix } from '../../../geometry/affine.ts';
import { boundsAround, overlaps } from '../../../geometry/bounds.ts';
import type { Convex } from '../../../geometry/convex.ts';
import { cutMesh, type Cap, type Piece } from '../../../geometry/mesh/cut-mesh.ts';
import { piecePolygons } from '../../../geometry/mesh/measure-piece.ts';
import { orientOutward } from '../../../geometry/mesh/orient.ts';
import { dropRepeats } from '../../../geometry/mesh/repeats.ts';
import type { MeshSolid } from '../../../geometry/mesh/solid.ts';
import { hullsAround } from '../../../geometry/mesh/wrap.ts';
import { clamp } from '../../../geometry/vector.ts';
import type { ModelMesh } from '../../../models/model.ts';
import type { BondDraft } from '../../../structure/bonds.ts';
import type { BakeRequest } from '../../contract.ts';
import type { ModelFields } from '../kinds.ts';
import { cutPattern } from '../patterns/cut-pattern.ts';
import { mergeSurplus } from '../surplus.ts';
import { Cavity } from './cavity.ts';
import { cavityCells } from './cavity-cells.ts';
import { footingReach } from './footing.ts';
import { bondFragments, ties } from './fragment-bonds.ts';
import { facingFragments, fragmentsOf, touchingGap, type Fragment } from './fragments.ts';
import { meshStock } from './mesh-stock.ts';
import type { Portion } from './portions.ts';

/** Concave shards share about this many hulls, so that a model in few pieces still keeps its shape. */
const HULL_BUDGET = 400;
const MOST_HULLS = 48;
/** An artist's piece may be far from convex, however small it is. */
const FEWEST_FOR_A_MESH = 8;
/** A fragment that has joined a shard this many times its volume needs no collider of its own. */
const NEGLIGIBLE = 200;
const TRIAL_PIECES = 8;

/** Across a cap: the inside of a hollow model. */
export const CAVITY = -3;

export interface Shard extends Piece {
  readonly fragments: readonly Fragment[];
  readonly volume: number;
}

export interface CutPortion extends Portion {
  readonly solid: MeshSolid;
  readonly cavity: Cavity;
  readonly shards: readonly Shard[];
  /** Between its own shards. */
  readonly bonds: readonly BondDraft[];
  readonly volume: number;
  /** What each cell holds. */
  readonly cellPieces: readonly Piece[];
}

function solidOf({ meshes, isNode }: Portion): { meshes: readonly ModelMesh[]; solid: MeshSolid } {
  const single = dropRepeats(meshes);
  // Away from the rest of its model, a ceiling would seem to be inside out.
  return isNode && single.solid.topology.openEdges ? single : orientOutward(single.meshes, single.solid);
}

/** The cavity's cells go first, so that they take their space from the pattern's. What they hold is thrown away. */
function cutAround(solid: MeshSolid, cavity: Cavity, cells: readonly Convex[]): Piece[] {
  const { pieces } = cutMesh(solid, [...cavity.cells, ...cells]);
  if (cavity.cells.length === 0) return pieces;
  const renumbered = (cap: Cap): Cap =>
    cap.neighbour < 0
      ? cap
      : { ...cap, neighbour: cap.neighbour < cavity.cells.length ? CAVITY : cap.neighbour - cavity.cells.length };
  return pieces.slice(cavity.cells.length).map(({ facets, caps }) => ({ facets, caps: caps.map(renumbered) }));
}

/** `isAlone` says that it is the whole model, so that what hovers in it can only be tied to the rest of it. */
export async function cutPortion(
  portion: Portion,
  { fields, stretch, seed, progress }: BakeRequest<{ model: ModelFields }>,
  isAlone: boolean,
): Promise<CutPortion> {
  const { meshes, solid } = solidOf(portion);
  await progress(0.1);
  const cavity = new Cavity(fields.wall ? cavityCells(solid, fields.wall) : []);
  const focus = fields.focus.filter(
    ({ x, y, z, radius }) => isAlone || overlaps(solid.bounds, boundsAround(applyMatrix(stretch, [x, y, z]), radius)),
  );
  const [pattern, wanted] = portion.pattern === 'meshes' ? (['slice', 1] as const) : [portion.pattern, portion.pieces];
  const order = { ...fields, pattern, pieces: wanted, focus };
  const stock = meshStock(solid, cavity);
  const { cells, count } = cutPattern(pattern, stock, order, stretch, seed);
  const cellPieces = cutAround(solid, cavity, cells.flat());

  let fragments: Fragment[] = [];
  for (const [cell, piece] of cellPieces.entries()) {
    await progress(0.5 + (0.5 * cell) / cellPieces.length);
    for (const fragment of fragmentsOf(solid, piece)) fragments.push(fragment);
  }
  if (portion.pattern === 'meshes' && solid.topology.openEdges && cavity.cells.length === 0) {
    // Only cuts show whether an open mesh has an inside, so it is weighed in pieces.
    const trial = cutPattern('voronoi', stock, { ...order, pieces: TRIAL_PIECES }, stretch, seed).cells.flat();
    const weighed = volumeOf(cutMesh(solid, trial).pieces.flatMap((piece) => fragmentsOf(solid, piece)));
    const factor = weighed / volumeOf(fragments);
    if (factor > 2) fragments = fragments.map((fragment) => ({ ...fragment, volume: factor * fragment.volume }));
  }
  const facing = facingFragments(cellPieces, fragments);
  const join = (): ReturnType<typeof mergeSurplus> => {
    if (portion.pattern === 'meshes') return { members: fragments.length ? [[...fragments.keys()]] : [], bonds: [] };
    const cut = bondFragments(solid, fragments, facing);
    const tied = isAlone ? ties(solid, fragments, cut, footingReach(solid.bounds, cellPieces)) : [];
    return mergeSurplus(fragments.length, (fragment) => fragments[fragment].volume, [...cut, ...tied], count);
  };
  const { members, bonds } = join();
  const shards = members.map((list) => joinFragments(fragments, list, facing));
  return { ...portion, meshes, solid, cavity, shards, bonds, volume: volumeOf(fragments), cellPieces };
}

export function volumeOf(things: readonly { readonly volume: number }[]): number {
  return things.reduce((sum, { volume }) => sum + volume, 0);
}

/** Without the caps that would lie buried between them. */
function joinFragments(all: readonly Fragment[], members: readonly number[], facing: ReadonlyMap<Cap, number>): Shard {
  const own = new Set<number | undefined>(members.length > 1 ? members : []);
  const fragments = members.map((member) => all[member]);
  return {
    facets: fragments.flatMap(({ facets }) => facets),
    caps: fragments.flatMap(({ caps }) => caps.filter((cap) => !own.has(facing.get(cap)))),
    fragments,
    volume: volumeOf(fragments),
  };
}

/** `total` is the volume of the whole model. */
export function hullsOfShard({ solid, cavity, pattern }: CutPortion, shard: Shard, total: number): Convex[] {
  const isSnug = pattern === 'meshes' && cavity.cells.length === 0;
  return shard.fragments
    .toSorted((a, b) => b.volume - a.volume)
    .filter((fragment, rank) => rank === 0 || (rank < MOST_HULLS && fragment.volume * NEGLIGIBLE > shard.volume))
    .flatMap((fragment) => {
      const share = fragment.volume / total;
      // The cavity is no air to be shed by halving, as it is cut out afterwards along its own faces.
      const volume = fragment.volume + cavity.volumeWithin(fragment.hull);
      const lump = { ...fragment, volume, polygons: piecePolygons(fragment), thickness: touchingGap(solid) };
      const forAir = clamp(Math.round(HULL_BUDGET * share), isSnug ? FEWEST_FOR_A_MESH : 1, MOST_HULLS);
      return cavity.cutFrom(hullsAround(solid, { ...lump, isSnug }, forAir, share), fragment.volume);
    });
}
