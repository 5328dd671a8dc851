import { boundsCenter, boundsOfPoints } from '../../../geometry/bounds.ts';
import { longestSide } from '../../../geometry/mesh/mesh.ts';
import { subtract, vectorAt, type Vec3 } from '../../../geometry/vector.ts';
import type { AlphaClipData } from '../data.ts';

/** Digits kept of the model's size: enough for neighbours to go on sharing their faces. */
const DIGITS = 9;

export interface HullBlob {
  readonly shape: 'hull';
  /** The centre of its base, in the model's space. */
  readonly position: Vec3;
  readonly points: readonly Vec3[];
}

/** The automatic blobs of a bake as the fields of placed ones. In this order, they give the same chunks. */
export function editableBlobs({ automatic: { corners, starts } }: AlphaClipData): HullBlob[] {
  const magnitude = Number(longestSide(boundsOfPoints(corners)).toExponential().split('e')[1]);
  const round = (point: Vec3, digits: number): Vec3 => {
    const [x, y, z] = point.map((value) => Number(value.toFixed(Math.max(digits - 1 - magnitude, 0))) + 0);
    return [x, y, z];
  };
  return Array.from(starts.subarray(1), (end, blob) => {
    const own = corners.subarray(3 * starts[blob], 3 * end);
    const bounds = boundsOfPoints(own);
    const [x, , z] = boundsCenter(bounds);
    const position = round([x, bounds.min[1], z], 4);
    const points = Array.from({ length: own.length / 3 }, (_, i) =>
      round(subtract(vectorAt(own, i), position), DIGITS),
    );
    return { shape: 'hull', position, points };
  });
}
