import { boundsAt, boundsSize, boundsVolume, grow, intersect, type Bounds } from '../../../geometry/bounds.ts';
import { partitionAt, partLayout, partTree } from '../../../structure/asset-trees.ts';
import { BROKEN, STANDING } from '../../../structure/holders.ts';
import type { Structure } from '../../../structure/structure.ts';
import { solidsWithin } from './solids.ts';

/** Parts collide as a box where they fill this share of it, and this share of what the intact solid did. */
const FILL = 0.66;
const UNDAMAGED = 0.82;
/** A box of less than this share of the whole is left out, unless it is one of the largest few. */
const CRUMB = 0.012;
const KEPT = 4;

/** One collider's box, or with a `row` the box round that part, which collides as its own hulls. In asset space. */
export interface RoughShape {
  readonly box: Bounds;
  readonly row?: number;
}

/**
 * Some parts of one object as the few largest boxes that they fill, in asset space. Each box keeps to its node's share
 * of space, so pieces that interlock do not start inside each other. A key stays the same while its shape does.
 */
export function roughShapes(structure: Structure, object: number, members: readonly number[]): Map<number, RoughShape> {
  const { holders } = structure;
  const asset = structure.assetOfObject(object);
  const { firstPart } = structure.scene.objects[object];
  const [{ links }, { shares }] = [partTree(asset), partLayout(asset)];
  const { volumes, count } = asset.parts;
  const parts = new Int32Array(members);
  const found: { key: number; volume: number; shape: RoughShape }[] = [];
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
        const shape = isFull || asset.solids.length > 0 ? { box, row: undefined } : { box: own, row: ~links[node] };
        return void found.push({ key: node * (count + 1) + to - from, volume, shape });
      }
    }
    const middle = partitionAt(asset, firstPart, node, parts, from, to);
    visit(node + 1, links[node], from, middle);
    visit(links[node], end, middle, to);
  };
  visit(0, links.length, 0, parts.length);
  const least = holders[members[0]] === STANDING ? 0 : CRUMB * found.reduce((sum, { volume }) => sum + volume, 0);
  const kept = found
    .sort((a, b) => b.volume - a.volume)
    .filter(({ volume }, rank) => rank < KEPT || volume >= least || found.length * CRUMB > 1);
  return new Map(kept.map(({ key, shape }) => [key, shape]));
}
