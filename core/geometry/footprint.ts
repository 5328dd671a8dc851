import { clamp, type Vec3 } from './vector.ts';

/** A convex outline seen from above. Only x and z of its corners count. */
export type Footprint = readonly Vec3[];

const turn = (from: Vec3, to: Vec3, point: Vec3): number =>
  (to[0] - from[0]) * (point[2] - from[2]) - (to[2] - from[2]) * (point[0] - from[0]);

export function footprintOf(points: readonly Vec3[]): Footprint {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[2] - b[2]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    const chain: Vec3[] = [];
    for (const point of run) {
      while (chain.length > 1 && turn(chain.at(-2)!, chain.at(-1)!, point) <= 0) chain.pop();
      chain.push(point);
    }
    return chain.slice(0, -1);
  });
}

/** 0 inside it. */
export function distanceFromFootprint(footprint: Footprint, point: Vec3): number {
  let [least, isInside] = [Infinity, footprint.length > 2];
  let from = footprint.at(-1)!;
  for (const to of footprint) {
    isInside &&= turn(from, to, point) >= 0;
    // prettier-ignore
    const edgeX = to[0] - from[0], edgeZ = to[2] - from[2], x = point[0] - from[0], z = point[2] - from[2];
    const share = clamp((x * edgeX + z * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ) || 0, 0, 1);
    // prettier-ignore
    const awayX = x - share * edgeX, awayZ = z - share * edgeZ;
    least = Math.min(least, awayX * awayX + awayZ * awayZ);
    from = to;
  }
  return isInside ? 0 : Math.sqrt(least);
}
