import { boundsAt, boundsSize, boundsVolume, grow, intersect, type Bounds } from '../../../geometry/bounds.ts';
import type { Shape } from '../../../physics/shapes.ts';
import { partitionAt, partLayout, partTree } from '../../../structure/asset-trees.ts';
import type { Asset } from '../../../structure/asset.ts';
import { BROKEN, STANDING } from '../../../structure/holders.ts';
import { hullsOfPart, isFramed } from '../../../structure/parts.ts';
import type { Structure } from '../../../structure/structure.ts';
import { roughSlabs } from './rough-slabs.ts';
import { solidsWithin } from './solids.ts';

/** Parts collide as a box where they fill this share of it, and this share of what the intact solid did. */
const FILL = 0.66;
const UNDAMAGED = 0.82;
/** A shape of less than this share of the whole is left out, unless it is one of the largest few. */
const CRUMB = 0.012;
const KEPT = 4;
/** A piece of a roof has no more shapes than this. */
const MOST_SLABS = 10;

/** Stands for some parts of one object, in asset space. */
export interface RoughShape {
  /** It stays the same while the shape does. */
  readonly key: number;
  /** Of the parts. */
  readonly volume: number;
  readonly box: Bounds;
  /** What collides in that box, if not all of it: one part, by its row, or the hull of some points. */
  readonly solid: number | Float32Array | undefined;
}

/** A few shapes for these parts, which are all that their holder has of the object, however ragged they are. */
export function roughShapes(structure: Structure, object: number, members: readonly number[]): RoughShape[] {
  if (members.length === 0) return [];
  const holder = structure.holders[members[0]];
  const isSheeted = isFramed(structure.assetOfObject(object).parts) && members.length > 1;
  const found = isSheeted ? roughSlabs(structure, object, holder) : roughBoxes(structure, object, members);
  if (holder === STANDING) return found;
  const least = CRUMB * found.reduce((sum, { volume }) => sum + volume, 0);
  return found
    .sort((a, b) => b.volume - a.volume)
    .filter(({ volume }, rank) =>
      isSheeted
        ? rank < KEPT || (rank < MOST_SLABS && volume >= least)
        : rank < KEPT || volume >= least || found.length * CRUMB > 1,
    );
}

/** The largest boxes that they fill. Each keeps to its node's share of space, so pieces that interlock do not start inside each other. */
function roughBoxes(structure: Structure, object: number, members: readonly number[]): RoughShape[] {
  const { holders } = structure;
  const asset = structure.assetOfObject(object);
  const { firstPart } = structure.scene.objects[object];
  const [{ links }, { shares }] = [partTree(asset), partLayout(asset)];
  const { volumes, count } = asset.parts;
  const parts = new Int32Array(members);
  const found: RoughShape[] = [];
  const hasStranger = (node: number, end: number): boolean => {
    for (let at = node; at < end; at++) {
      const holder = links[at] < 0 ? holders[firstPart + ~links[at]] : BROKEN;
      if (holder !== BROKEN && holder !== holders[members[0]]) return true;
    }
    return false;
  };
  const visit = (node: number, end: number, from: number, to: number): void => {
    if (from === to) return;
    const isLeaf = links[node] < 0;
    if (isLeaf || !hasStranger(node, end)) {
      let volume = 0;
      for (let at = from; at < to; at++) volume += volumes[parts[at] - firstPart];
      const own = structure.boxOfParts(parts, from, to);
      const shared = intersect(boundsAt(shares, node), own);
      const box = isLeaf && boundsVolume(shared) < volume / 4 ? grow(own, -Math.min(...boundsSize(own)) / 4) : shared;
      const solid = (): number => solidsWithin(asset, box).reduce((sum, piece) => sum + boundsVolume(piece.box), 0);
      const isFull =
        volume >= FILL * boundsVolume(box) && boundsVolume(box) > volume / 2 && volume >= UNDAMAGED * solid();
      if (isFull || isLeaf) {
        const [key, isBox] = [node * (count + 1) + to - from, isFull || asset.solids.length > 0];
        return void found.push({ key, volume, box: isBox ? box : own, solid: isBox ? undefined : ~links[node] });
      }
    }
    const middle = partitionAt(asset, firstPart, node, parts, from, to);
    visit(node + 1, links[node], from, middle);
    visit(links[node], end, middle, to);
  };
  visit(0, links.length, 0, parts.length);
  return found;
}

/** A part that was cut from a shape lies in one convex cell, so a single hull round it reaches into no other part. */
export function roughPart(asset: Asset, row: number): Shape[] {
  const hulls = hullsOfPart(asset, row);
  return hulls.length > 1 && (asset.solidHulls || isFramed(asset.parts))
    ? [{ points: Float32Array.from(hulls.flatMap(({ vertices }) => vertices)) }]
    : hulls.map((convex) => ({ convex }));
}
