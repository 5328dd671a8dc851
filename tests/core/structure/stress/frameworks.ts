import { emptyPatches, setPatch, squarePatch } from '../../../../core/geometry/patch.ts';
import { BondLoad } from '../../../../core/structure/stress/framework.ts';
import { Statics } from '../../../../core/structure/stress/statics.ts';
import { finish } from '../../../../core/structure/stress/work.ts';

function packPatches(patches) {
  const packed = emptyPatches(patches.length);
  patches.forEach((patch, row) => setPatch(packed, row, patch));
  return packed;
}

export function frameworkOf(centers, bonds) {
  return {
    centers: new Float64Array(centers.flat()),
    a: new Int32Array(bonds.map((bond) => bond.a)),
    b: new Int32Array(bonds.map((bond) => bond.b)),
    moduli: new Float64Array(bonds.map((bond) => bond.modulus)),
    ...packPatches(bonds.map((bond) => bond.patch)),
  };
}

/** Concrete cubes of 1 m wherever `filled` says, standing on the ground wherever `footed` does. */
export function cubesWhere(nx, ny, nz, filled, footed = (_x, _z) => true) {
  const centers = [];
  const bonds = [];
  const cubes = new Map();
  for (let y = 0; y < ny; y++) {
    for (let z = 0; z < nz; z++) {
      for (let x = 0; x < nx; x++) {
        if (!filled(x, y, z)) continue;
        const [a, place] = [centers.push([x, y + 0.5, z]) - 1, x + nx * (z + nz * y)];
        cubes.set(place, a);
        const join = (b, centroid, normal) =>
          b !== undefined &&
          bonds.push({ a, b, modulus: b < 0 ? 60e9 : 30e9, patch: squarePatch(centroid, normal, 1) });
        if (x) join(cubes.get(place - 1), [x - 0.5, y + 0.5, z], [-1, 0, 0]);
        if (z) join(cubes.get(place - nx), [x, y + 0.5, z - 0.5], [0, 0, -1]);
        if (y || footed(x, z)) join(y ? cubes.get(place - nx * nz) : -1, [x, y, z], [0, -1, 0]);
      }
    }
  }
  return { framework: frameworkOf(centers, bonds), weights: new Float64Array(centers.length).fill(2400 * 9.81) };
}

export const towerOfCubes = (nx, ny, nz, footed?) => cubesWhere(nx, ny, nz, () => true, footed);

export function solve(
  { framework, weights },
  whole = new Uint8Array(framework.a.length).fill(1),
  statics = finish(Statics.plan(framework)),
) {
  finish(statics.connect(whole));
  // A force and a moment for the ground, then for each part.
  const loads = new Float64Array(6 * weights.length + 6);
  weights.forEach((weight, part) => (loads[6 * part + 7] = -weight));
  const converged = finish(statics.solve(loads));
  return { statics, converged, loadOf: (bond) => new BondLoad().measure(framework, statics.motion, bond) };
}
