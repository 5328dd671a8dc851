import type { Patches } from '../../geometry/patch.ts';
import { GROUND } from '../bonds.ts';
import { groupRows, OTHER_ARM, OWN_ARM, SPRING, TURNING, type Network } from './springs.ts';

/** Rigid parts joined by elastic bonds, one patch each. Whatever is fixed appears as `GROUND`, at the `b` end. */
export interface Framework extends Patches {
  /** x, y, z of each part's centre of mass. */
  readonly centers: Float64Array;
  readonly a: Int32Array;
  readonly b: Int32Array;
  /** The stress for each metre that the bond opens or slides, in Pa/m: Young's modulus over length. */
  readonly moduli: Float64Array;
}

export function emptyFramework(nodes: number, bonds: number): Framework {
  const numbers = new Float64Array(3 * nodes + 13 * bonds);
  let used = 0;
  const take = (count: number): Float64Array => numbers.subarray(used, (used += count));
  return {
    centers: take(3 * nodes),
    a: new Int32Array(bonds),
    b: new Int32Array(bonds),
    moduli: take(bonds),
    areas: take(bonds),
    centroids: take(3 * bonds),
    normals: take(3 * bonds),
    tangents: take(3 * bonds),
    halfWidths: take(2 * bonds),
  };
}

/** A network with a node for each part, one place on, and with every spring still cut. `bonds` gives each spring's bond. */
export function networkOf({ centers, a, b }: Framework): { network: Network; bonds: Int32Array } {
  const nodeCount = centers.length / 3 + 1;
  const highs = a.map((part, bond) => Math.max(part, b[bond]) + 1);
  const { starts, rows: bonds } = groupRows(highs, nodeCount);
  const nodeCenters = new Float64Array(3 * nodeCount);
  nodeCenters.set(centers, 3);
  const others = bonds.map((bond) => Math.min(a[bond], b[bond]) + 1);
  return {
    network: { nodeCount, centers: nodeCenters, starts, others, springs: new Float64Array(SPRING * a.length) },
    bonds,
  };
}

// prettier-ignore
export function writeSpring(framework: Framework, bond: number, springs: Float64Array, spring: number): void {
  const { centers, centroids, normals, tangents, halfWidths, a, b } = framework;
  const s = SPRING * spring, i = 3 * bond;
  const own = Math.max(a[bond], b[bond]), other = Math.min(a[bond], b[bond]);
  const stiffness = (springs[s] = framework.moduli[bond] * framework.areas[bond]);
  for (let axis = 0; axis < 3; axis++) {
    springs[s + OWN_ARM + axis] = centroids[i + axis] - centers[3 * own + axis];
    springs[s + OTHER_ARM + axis] = other === GROUND ? 0 : centroids[i + axis] - centers[3 * other + axis];
  }
  const nx = normals[i], ny = normals[i + 1], nz = normals[i + 2], tx = tangents[i], ty = tangents[i + 1], tz = tangents[i + 2];
  const sx = ny * tz - nz * ty, sy = nz * tx - nx * tz, sz = nx * ty - ny * tx;
  // Area spread along an axis resists turning about the other two.
  const along = (stiffness * halfWidths[2 * bond] * halfWidths[2 * bond]) / 3;
  const across = (stiffness * halfWidths[2 * bond + 1] * halfWidths[2 * bond + 1]) / 3;
  springs[s + TURNING] = along * (1 - tx * tx) + across * (1 - sx * sx);
  springs[s + TURNING + 1] = along * (1 - ty * ty) + across * (1 - sy * sy);
  springs[s + TURNING + 2] = along * (1 - tz * tz) + across * (1 - sz * sz);
  springs[s + TURNING + 3] = -along * tx * ty - across * sx * sy;
  springs[s + TURNING + 4] = -along * tx * tz - across * sx * sz;
  springs[s + TURNING + 5] = -along * ty * tz - across * sy * sz;
}

/** What one bond carries. Stresses are in Pa, and peaks are those at the corners of its patch. */
export class BondLoad {
  /** On part `a`, in newtons. */
  readonly force = new Float64Array(3);
  compression = 0;
  tension = 0;
  shear = 0;
  /** The mean stress that presses the faces together; zero where they are pulled apart. */
  pressure = 0;

  /** `motion` has six numbers for the ground, then six for each part. */
  // prettier-ignore
  measure(framework: Framework, motion: Float64Array, bond: number): this {
    const { centers, centroids, normals, tangents, halfWidths } = framework;
    const i = 3 * bond, modulus = framework.moduli[bond];
    let ux = 0, uy = 0, uz = 0, wx = 0, wy = 0, wz = 0;
    for (let sign = -1; sign <= 1; sign += 2) {
      const part = sign < 0 ? framework.a[bond] : framework.b[bond], m = 6 * part + 6, factor = sign * modulus;
      if (part === GROUND) continue;
      const x = centroids[i] - centers[3 * part], y = centroids[i + 1] - centers[3 * part + 1], z = centroids[i + 2] - centers[3 * part + 2];
      ux += factor * (motion[m] + motion[m + 4] * z - motion[m + 5] * y);
      uy += factor * (motion[m + 1] + motion[m + 5] * x - motion[m + 3] * z);
      uz += factor * (motion[m + 2] + motion[m + 3] * y - motion[m + 4] * x);
      wx += factor * motion[m + 3]; wy += factor * motion[m + 4]; wz += factor * motion[m + 5];
    }
    const nx = normals[i], ny = normals[i + 1], nz = normals[i + 2], tx = tangents[i], ty = tangents[i + 1], tz = tangents[i + 2];
    const sx = ny * tz - nz * ty, sy = nz * tx - nx * tz, sz = nx * ty - ny * tx;
    const along = halfWidths[2 * bond], across = halfWidths[2 * bond + 1], area = framework.areas[bond];
    const opening = ux * nx + uy * ny + uz * nz;
    const bending = Math.abs(wx * sx + wy * sy + wz * sz) * along + Math.abs(wx * tx + wy * ty + wz * tz) * across;
    const twist = Math.abs(wx * nx + wy * ny + wz * nz);
    const slideAlong = Math.abs(ux * tx + uy * ty + uz * tz) + twist * across;
    const slideAcross = Math.abs(ux * sx + uy * sy + uz * sz) + twist * along;
    this.force[0] = area * ux; this.force[1] = area * uy; this.force[2] = area * uz;
    this.compression = Math.max(bending - opening, 0);
    this.tension = Math.max(bending + opening, 0);
    this.shear = Math.sqrt(slideAlong * slideAlong + slideAcross * slideAcross);
    this.pressure = Math.max(-opening, 0);
    return this;
  }
}
