import type { Patch } from '../../geometry/patch.ts';
import { conjugate, rotate } from '../../geometry/pose.ts';
import { clamp, dot, subtract } from '../../geometry/vector.ts';
import { GROUND } from '../bonds.ts';
import type { Structure } from '../structure.ts';
import type { Framework } from './framework.ts';

/** No patch counts as narrower than this share of its bond's length, which keeps the solve within reach of doubles. */
const LEAST_WIDTH = 1e-3;
/**
 * A face under this share of the section of both its parts is softer in proportion, down to `SOFTEST`. It then sheds
 * its load to larger faces where there are any, and still carries all of it where there are none.
 */
const TINY_FACE = 0.1;
const SOFTEST = 0.05;
/** Glass is bedded in putty, so that a pane does not prop up its wall. In metres for each pascal. */
const PUTTY = 1e-9;

/**
 * The length of the part that a bond strains: from its centre to the patch, along the normal. Where parts overlap
 * that can be nothing, so it is at least the part's own spread in that direction.
 */
function depthOf(structure: Structure, part: number, { centroid, normal }: Patch): number {
  const { spreads } = structure.assetOf(part).parts;
  const at = 6 * structure.rowOf(part);
  const [x, y, z] = rotate(conjugate(structure.scene.objects[structure.objectOf[part]].pose.rotation), normal);
  const spread =
    spreads[at] * x * x +
    spreads[at + 1] * y * y +
    spreads[at + 2] * z * z +
    2 * (spreads[at + 3] * x * y + spreads[at + 4] * x * z + spreads[at + 5] * y * z);
  return Math.max(
    Math.abs(dot(subtract(centroid, structure.centroidOf(part)), normal)),
    Math.sqrt(Math.max(spread, 1e-10)),
  );
}

/** Writes a bond of the structure as a row of the framework. `places` gives each part's number there, or `GROUND`. */
export function writeBond(
  structure: Structure,
  places: Int32Array,
  bond: number,
  framework: Framework,
  row: number,
): void {
  const a = structure.bondA[bond];
  const b = structure.bondB[bond];
  const patch = structure.patchOf(bond);
  let length = 0;
  let give = 0;
  let section = Infinity;
  let panes = 0;
  for (const part of b === GROUND ? [a] : [a, b]) {
    const depth = depthOf(structure, part, patch);
    const { elasticity, outer } = structure.materialOf(part);
    length += depth;
    give += depth / elasticity;
    section = Math.min(section, structure.volumeOf(part) / (2 * depth));
    panes += Number(outer === 'glass');
  }
  if (panes === 1) give += PUTTY;

  const least = LEAST_WIDTH * length;
  const turned = places[a] === GROUND;
  framework.a[row] = places[turned ? b : a];
  framework.b[row] = turned || b === GROUND ? GROUND : places[b];
  framework.moduli[row] = clamp(patch.area / (TINY_FACE * section), SOFTEST, 1) / give;
  framework.areas[row] = Math.max(patch.area, least * least);
  for (let axis = 0; axis < 3; axis++) {
    framework.centroids[3 * row + axis] = patch.centroid[axis];
    framework.normals[3 * row + axis] = turned ? -patch.normal[axis] : patch.normal[axis];
    framework.tangents[3 * row + axis] = patch.tangent[axis];
  }
  for (let axis = 0; axis < 2; axis++)
    framework.halfWidths[2 * row + axis] = Math.max(patch.halfWidths[axis], least / 2);
}
