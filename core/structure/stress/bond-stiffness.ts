import type { Patch } from '../../geometry/patch.ts';
import { conjugate, rotate } from '../../geometry/pose.ts';
import { clamp, dot, subtract, type Vec3 } from '../../geometry/vector.ts';
import { GROUND } from '../bonds.ts';
import { bearingArea } from '../mass.ts';
import { isGlass, type Material } from '../materials.ts';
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

/** One end of a bond: a part, or a rigid cluster of them. */
export interface BondEnd {
  /** The length that the bond strains, in metres. */
  readonly depth: number;
  readonly volume: number;
  readonly material: Material;
}

/**
 * From a centre to the patch, along the normal. Where parts overlap that can be nothing, so it is at least their own
 * spread in that direction, whose square is `variance`.
 */
export function depthTo({ centroid, normal }: Patch, center: Vec3, variance: number): number {
  return Math.max(Math.abs(dot(subtract(centroid, center), normal)), Math.sqrt(Math.max(variance, 1e-10)));
}

/** Writes a bond of the structure as a row of the framework. `places` gives each part's number there, or `GROUND`. */
export function writeBond(
  structure: Structure,
  places: Int32Array,
  bond: number,
  framework: Framework,
  row: number,
): void {
  const [a, b] = [structure.bondA[bond], structure.bondB[bond]];
  const patch = structure.patchOf(bond);
  const ends = (b === GROUND ? [a] : [a, b]).map((part): BondEnd => {
    const normal = rotate(conjugate(structure.scene.objects[structure.objectOf[part]].pose.rotation), patch.normal);
    const volume = structure.volumeOf(part);
    const span = volume / bearingArea(structure, part, normal);
    return {
      depth: depthTo(patch, structure.centroidOf(part), (span * span) / 12),
      volume,
      material: structure.materialOf(part),
    };
  });
  writeRow(framework, row, places[a], b === GROUND ? GROUND : places[b], patch, ends);
}

/** The patch's normal points from `a` to `b`, either of which may be `GROUND`. */
export function writeRow(
  framework: Framework,
  row: number,
  a: number,
  b: number,
  patch: Patch,
  ends: readonly BondEnd[],
): void {
  // prettier-ignore
  let length = 0, give = 0, section = Infinity, panes = 0;
  for (const { depth, volume, material } of ends) {
    length += depth;
    give += depth / material.elasticity;
    section = Math.min(section, volume / (2 * depth));
    panes += Number(isGlass(material));
  }
  if (panes === 1) give += PUTTY;

  const least = LEAST_WIDTH * length;
  const turned = a === GROUND;
  framework.a[row] = turned ? b : a;
  framework.b[row] = turned ? GROUND : b;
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
