import { clamp, type Vec3 } from '../../../../core/geometry/vector.ts';
import { type AlphaClipData } from '../../../../core/techniques/alpha-clip/data.ts';

/** The id of the chunk at a surface point with these atlas coordinates: what the building's shader works out. */
export function chunkAt({ atlas, planes, planeStarts }: AlphaClipData, u: number, v: number, point: Vec3): number {
  const { size, ids, rims, candidates } = atlas;
  const texel = clamp(Math.floor(v * size), 0, size - 1) * size + clamp(Math.floor(u * size), 0, size - 1);
  if (!rims[texel]) return ids[texel];
  for (let entry = rims[texel]; entry; entry = candidates[2 * entry + 1]) {
    const id = candidates[2 * entry];
    let at = 4 * planeStarts[id - 1];
    const end = 4 * planeStarts[id];
    while (at < end && planes[at] * point[0] + planes[at + 1] * point[1] + planes[at + 2] * point[2] <= planes[at + 3])
      at += 4;
    if (at === end) return id;
  }
  return 0;
}
