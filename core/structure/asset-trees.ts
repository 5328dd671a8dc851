import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { boundsAround, boundsOfPoints, EMPTY_BOUNDS, packBounds, unite, type Bounds } from '../geometry/bounds.ts';
import { BoxTree } from '../geometry/box-tree.ts';
import type { Vec3 } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { Model } from '../models/model.ts';
import type { Asset } from './asset.ts';
import { heightOverPart } from './parts.ts';
import type { BakedScene } from './scene.ts';

// Indices over baked data: made on first use, and shared by every world and view of it.

export const partTree = memoize((asset: Asset) => new BoxTree(asset.parts.bounds));

/**
 * For each part, its leaf in that tree; and for each node, its share of space. Nodes' boxes overlap where parts
 * interlock, but shares never do: each split is a plane through the middle of the overlap.
 */
export const partLayout = memoize((asset: Asset) => {
  const { boxes, links } = partTree(asset);
  const leaves = new Int32Array(asset.parts.count);
  const shares = boxes.slice();
  links.forEach((link, node) => {
    if (link < 0) return void (leaves[~link] = node);
    const [low, high] = [6 * (node + 1), 6 * link];
    const shift = (axis: number): number =>
      boxes[high + axis] + boxes[high + 3 + axis] - boxes[low + axis] - boxes[low + 3 + axis];
    const axis = [1, 2].reduce((best, each) => (shift(each) > shift(best) ? each : best), 0);
    for (const child of [low, high]) {
      for (let i = 0; i < 3; i++) {
        shares[child + i] = Math.max(boxes[child + i], shares[6 * node + i]);
        shares[child + 3 + i] = Math.min(boxes[child + 3 + i], shares[6 * node + 3 + i]);
      }
    }
    const plane = (boxes[low + 3 + axis] + boxes[high + axis]) / 2;
    shares[low + 3 + axis] = Math.min(shares[low + 3 + axis], plane);
    shares[high + axis] = Math.max(shares[high + axis], plane);
  });
  return { leaves, shares };
});

/** Puts first those of `parts[from]` up to `to` that lie in the node's first child, and gives where the others start. */
export function partitionAt(
  asset: Asset,
  firstPart: number,
  node: number,
  parts: Int32Array,
  from: number,
  to: number,
): number {
  const { leaves } = partLayout(asset);
  const second = partTree(asset).links[node];
  let middle = from;
  for (let at = from; at < to; at++) {
    const part = parts[at];
    if (leaves[part - firstPart] >= second) continue;
    parts[at] = parts[middle];
    parts[middle++] = part;
  }
  return middle;
}

/** Over the objects, in rest space. */
export const objectTree = memoize(
  (scene: Pick<BakedScene, 'objects'>) => new BoxTree(packBounds(scene.objects.map((object) => object.bounds))),
);

/** All of a model's triangles in one pair of arrays. */
export const sceneryTriangles = memoize(({ meshes }: Model) => {
  const positions = new Float32Array(meshes.reduce((sum, mesh) => sum + mesh.positions.length, 0));
  const indices = new Uint32Array(meshes.reduce((sum, mesh) => sum + mesh.indices.length, 0));
  let [coordinate, corner] = [0, 0];
  for (const mesh of meshes) {
    positions.set(mesh.positions, coordinate);
    for (const index of mesh.indices) indices[corner++] = coordinate / 3 + index;
    coordinate += mesh.positions.length;
  }
  return { positions, indices };
});

export const sceneryTree = memoize((scenery: Model) => {
  const { positions, indices } = sceneryTriangles(scenery);
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  // The tree reorders its indices, and physics must get them the same whether or not it was built first.
  return new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)));
});

/** Around its parts and its scenery. */
export const assetBounds = memoize((asset: Asset): Bounds => {
  const scenery = asset.scenery?.meshes.map((mesh) => boundsOfPoints(mesh.positions)) ?? [];
  return scenery.reduce(unite, unite(EMPTY_BOUNDS, boundsOfPoints(asset.parts.bounds)));
});

/** Whether a point of asset space lies in one of the parts, or no farther than `slack` outside its faces. */
export function isInParts(asset: Asset, point: Vec3, slack: number): boolean {
  return partTree(asset)
    .overlapping(boundsAround(point, 0))
    .some((row) => heightOverPart(asset, row, point) <= slack);
}
