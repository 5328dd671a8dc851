import { distance, vectorAt } from '../../../../core/geometry/vector.ts';
import { createWorld } from '../../../../core/index.ts';
import { previewHit } from '../../../../core/techniques/deformable/preview-hit.ts';
import { deepestDent } from '../../../../core/techniques/deformable/skinning.ts';
import { load } from '../../level/levels.ts';

export const BARREL = { id: 'b', kind: 'barrel', fixed: true };
export const AIM = { from: [0, 0.45, 5], toward: [0, 0.45, 0] } as const;

/** The first object's asset. */
export async function bakeMetal(object, files = {}) {
  const { scene, problems } = await load([{ id: 'b', ...object }], {}, files);
  const asset: any = scene.assets[0];
  return { asset, data: asset?.data, problems, scene };
}

export async function worldOf(...objects) {
  return createWorld((await load(objects)).scene);
}

/** A hit along -z. */
export function hitAt(x, y, impulse = 10, cause: any = 'shot') {
  return { origin: [x, y, 50], direction: [0, 0, -1], impulse, cause } as const;
}

export function dentOf(data, hit = hitAt(0, 0.45)) {
  return deepestDent(data, previewHit(data, undefined, hit));
}

export function withMetal(data, changes) {
  return { ...data, metal: { ...data.metal, ...changes } };
}

/** The most that any side of a skeleton triangle has grown, as a share of its length. NaN if any offset is. */
export function worstStretch({ skeleton: { positions, indices } }, offsets) {
  const moved = Float64Array.from(positions, (value: number, i) => value + offsets[i]);
  let worst = 0;
  indices.forEach((a, corner) => {
    const b = indices[corner % 3 === 2 ? corner - 2 : corner + 1];
    const lengthIn = (points) => distance(vectorAt(points, a), vectorAt(points, b));
    if (a !== b) worst = Math.max(worst, lengthIn(moved) / lengthIn(positions) - 1);
  });
  return worst;
}

/** How far apart the vertices that shared a place at rest have come, through all the meshes. */
export function widestTear(rest, dented) {
  const places = new Map();
  let widest = 0;
  rest.forEach(({ positions }, mesh) => {
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const key = vectorAt(positions, vertex).join();
      const now = vectorAt(dented[mesh].positions, vertex);
      if (!places.has(key)) places.set(key, now);
      widest = Math.max(widest, distance(places.get(key), now));
    }
  });
  return widest;
}
