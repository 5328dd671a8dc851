import { boundsOfPoints, EMPTY_BOUNDS, unite, type Bounds } from '../geometry/bounds.ts';
import type { Model } from './model.ts';

export function modelBounds(model: Pick<Model, 'meshes'>): Bounds {
  return model.meshes.reduce((bounds, mesh) => unite(bounds, boundsOfPoints(mesh.positions)), EMPTY_BOUNDS);
}

export function countTriangles(model: Pick<Model, 'meshes'>): number {
  return model.meshes.reduce((count, mesh) => count + mesh.indices.length / 3, 0);
}
