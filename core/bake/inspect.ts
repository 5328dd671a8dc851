import { boundsOfPoints, EMPTY_BOUNDS, unite, type Bounds } from '../geometry/bounds.ts';
import { posePoints } from '../geometry/pose.ts';
import type { BakedScene } from '../structure/scene.ts';

export interface ObjectSummary {
  readonly parts: number;
  readonly volume: number;
  readonly mass: number;
  readonly triangles: number;
  readonly bounds: Bounds;
}

/** What the bake made of each object, by id. */
export function inspectScene(scene: BakedScene): Record<string, ObjectSummary> {
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);
  return Object.fromEntries(
    scene.objects.map(({ id, asset, pose }) => {
      const { parts, hulls, partModel, scenery, triangles } = scene.assets[asset];
      const surfaces = [...(partModel?.meshes.filter((mesh) => !mesh.inner) ?? []), ...(scenery?.meshes ?? [])];
      const points = [...surfaces.map((mesh) => mesh.positions), ...(partModel ? [] : [hulls.vertices])];
      const bounds = points.map((each) => boundsOfPoints(posePoints(pose, each))).reduce(unite, EMPTY_BOUNDS);
      return [id, { parts: parts.count, volume: sum(parts.volumes), mass: sum(parts.masses), triangles, bounds }];
    }),
  );
}
