import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { boundsOfPoints, EMPTY_BOUNDS, packBounds, unite, type Bounds } from '../geometry/bounds.ts';
import { BoxTree } from '../geometry/box-tree.ts';
import { memoize } from '../memoize.ts';
import type { Model } from '../models/model.ts';
import type { Asset } from './asset.ts';
import type { BakedScene } from './scene.ts';

// Indices over baked data: made on first use, and shared by every world and view of it.

export const partTree = memoize((asset: Asset) => new BoxTree(asset.parts.bounds));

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
