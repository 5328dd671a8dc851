import type { Mesh } from '../../geometry/mesh/mesh.ts';
import type { DeformableData } from './data.ts';
import { dentDepths, skinPoints } from './skinning.ts';

/** A cell stays one hull while no corner within it has moved by more than this share of the spacing. */
export const UNDENTED = 0.08;

export function dentedPhysicsMesh({ physics, physicsSkin, skeleton }: DeformableData, offsets: Float32Array): Mesh {
  return { positions: skinPoints(physics.positions, physicsSkin, skeleton, offsets), indices: physics.indices };
}

/** Hulls that follow the dents: small ones within them, so that they are hollow, and large ones elsewhere. */
export function dentedHulls({ cells, skeleton, spacing }: DeformableData, offsets: Float32Array): Float32Array[] {
  const { points, bindings, starts, skips } = cells;
  const moved = skinPoints(points, bindings, skeleton, offsets);
  const depths = dentDepths(bindings, skeleton, offsets);
  const hulls: Float32Array[] = [];
  for (let cell = 0; cell < skips.length;) {
    let dented = starts[cell];
    while (dented < starts[skips[cell]] && depths[dented] <= UNDENTED * spacing) dented++;
    if (skips[cell] > cell + 1 && dented < starts[skips[cell]]) {
      cell++;
    } else {
      hulls.push(moved.subarray(3 * starts[cell], 3 * starts[cell + 1]));
      cell = skips[cell];
    }
  }
  return hulls;
}
