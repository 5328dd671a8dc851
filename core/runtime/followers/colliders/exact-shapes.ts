import { diagonal } from '../../../geometry/affine.ts';
import { boundsAt, boundsVolume } from '../../../geometry/bounds.ts';
import { transformConvex, type Convex } from '../../../geometry/convex.ts';
import { fourCorneredPlates } from '../../../geometry/plates.ts';
import { scale, vectorAt } from '../../../geometry/vector.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { partTree } from '../../../structure/asset-trees.ts';
import type { Asset } from '../../../structure/asset.ts';
import { hullsOfPart, Trait } from '../../../structure/parts.ts';
import { ROUNDING, solidHullsWithin, solidsWithin } from './solids.ts';

/** A loose tile collides at this scale. Where faces touch exactly, Rapier may get the normal backwards, which jams it. */
const LOOSE_FIT = 0.98;

/** The intact solid within a node of the part tree. An `isLoose` one may have to rest on one face alone. */
export function nodeShapes(asset: Asset, node: number, isLoose: boolean): Shape[] {
  const box = boundsAt(partTree(asset).boxes, node);
  const hulls = solidHullsWithin(asset, box);
  const convexes = isLoose ? hulls.flatMap(fourCorneredPlates) : hulls;
  return [...solidsWithin(asset, box), ...convexes.map((convex) => ({ convex }))];
}

/** The same for the part at a leaf. */
export function leafShapes(asset: Asset, leaf: number, isLoose: boolean): Shape[] {
  const { boxes, links } = partTree(asset);
  if (fillsBox(asset, leaf)) return [{ box: boundsAt(boxes, leaf) }];
  return (isLoose ? looseHulls : hullsOfPart)(asset, ~links[leaf]).map((convex) => ({ convex }));
}

/** Whether a leaf's part fills its own box. */
export function fillsBox(asset: Asset, leaf: number): boolean {
  const { boxes, links } = partTree(asset);
  return !asset.partModel && asset.parts.volumes[~links[leaf]] > boundsVolume(boundsAt(boxes, leaf)) * (1 - ROUNDING);
}

function looseHulls(asset: Asset, row: number): Convex[] {
  const plates = hullsOfPart(asset, row).flatMap(fourCorneredPlates);
  if (!(asset.parts.traits[row] & Trait.sheathing)) return plates;
  const offset = scale(vectorAt(asset.parts.centroids, row), 1 - LOOSE_FIT);
  return plates.map((plate) => transformConvex(plate, { linear: diagonal([LOOSE_FIT, LOOSE_FIT, LOOSE_FIT]), offset }));
}
