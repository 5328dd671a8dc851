import fc from 'fast-check';
import { expect, test } from 'vitest';
import { squarePatch } from '../../../../core/geometry/patch.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { cross, normalize, perpendicular, subtract, vectorAt } from '../../../../core/geometry/vector.ts';
import { frameworkOf, solve, towerOfCubes } from './frameworks.ts';

const CUBE = 2400 * 9.81;

function randomStructure(random, count) {
  const point = () => [random.between(-3, 3), random.between(0, 6), random.between(-3, 3)];
  const bond = (a) => {
    const normal = random.direction();
    const halfWidths = [random.between(0.2, 0.6), random.between(0.05, 0.2)];
    const patch = {
      area: 4 * halfWidths[0] * halfWidths[1],
      centroid: point(),
      normal,
      tangent: normalize(cross(normal, random.direction())),
      halfWidths,
    };
    return { a, b: random.integer(-1, a - 1), modulus: random.between(1e9, 1e11), patch };
  };
  const bonds = Array.from({ length: 3 * count }, (_, i) => bond(i % count));
  return {
    bonds,
    framework: frameworkOf(Array.from({ length: count }, point), bonds),
    weights: Float64Array.from({ length: count }, () => random.between(10, 1e5)),
  };
}

/** Each patch as four point springs at its Gauss points, in a dense matrix solved by elimination. Gives the stress at any point of a patch. */
function solveDensely({ framework, weights }, bonds) {
  const size = 6 * weights.length;
  const matrix = Array.from({ length: size }, (_, row) =>
    Array(size + 1)
      .fill(0)
      .with(size, row % 6 === 1 ? -weights[(row - 1) / 6] : 0),
  );
  const gapAlong = ({ a, b }, point, direction) => {
    const row = Array(size).fill(0);
    for (const [part, sign] of [
      [a, -1],
      [b, 1],
    ].filter(([part]) => part >= 0)) {
      [...direction, ...cross(subtract(point, vectorAt(framework.centers, part)), direction)].forEach(
        (value, i) => (row[6 * part + i] += sign * value),
      );
    }
    return row;
  };
  const corners = ({ centroid, normal, tangent, halfWidths: [p, q] }, reach) =>
    [
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ].map(([s, t]) => centroid.map((x, i) => x + reach * (s * p * tangent[i] + t * q * cross(normal, tangent)[i])));
  const axesOf = ({ normal }) => [normal, perpendicular(normal), cross(normal, perpendicular(normal))];
  for (const bond of bonds) {
    for (const point of corners(bond.patch, 1 / Math.sqrt(3))) {
      for (const row of axesOf(bond.patch).map((axis) => gapAlong(bond, point, axis))) {
        row.forEach(
          (p, i) => p && row.forEach((q, j) => (matrix[i][j] += (bond.modulus * bond.patch.area * p * q) / 4)),
        );
      }
    }
  }
  matrix.forEach((pivot, k) => {
    for (const row of matrix.filter((other) => other !== pivot))
      for (let j = size, factor = row[k] / pivot[k]; j >= k; j--) row[j] -= factor * pivot[j];
  });
  const motion = matrix.map((row, i) => row[size] / row[i]);
  return (bond) => {
    const stresses = corners(bond.patch, 1).map((point) =>
      axesOf(bond.patch).map(
        (axis) => bond.modulus * gapAlong(bond, point, axis).reduce((total, value, i) => total + value * motion[i], 0),
      ),
    );
    const peak = (read) => Math.max(0, ...stresses.map(read));
    return { compression: peak(([n]) => -n), tension: peak(([n]) => n), shear: peak(([, u, v]) => Math.hypot(u, v)) };
  };
}

test('random structures match a dense solve, before and after cuts', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 14 }), (seed, count) => {
    const random = new Random(seed);
    const structure = randomStructure(random, count);
    const { statics } = solve(structure);
    // The first bond of each part stays, and leads to the ground.
    const whole = Uint8Array.from(structure.bonds, (_, bond) => Number(bond < count || random.next() < 0.6));
    const { converged, loadOf } = solve(structure, whole, statics);
    const exact = solveDensely(
      structure,
      structure.bonds.filter((_, bond) => whole[bond]),
    );
    expect(converged).toBe(true);
    structure.bonds.forEach((bond, row) => {
      const stresses = exact(bond);
      const scale = Math.max(1e3, ...Object.values(stresses));
      for (const mode of whole[row] ? Object.keys(stresses) : [])
        expect(loadOf(row)[mode] / scale).toBeCloseTo(stresses[mode] / scale, 5);
    });
    expect(statics.motion).toEqual(solve(structure, whole).statics.motion);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([
  [10, 10, 10],
  [5, 40, 5],
  [10, 100, 10],
])('every bond in a tower of %i × %i × %i cubes carries the cubes above it, to a hundredth', (nx, ny, nz) => {
  const tower = towerOfCubes(nx, ny, nz);
  const { converged, loadOf, statics } = solve(tower);
  expect(converged && !statics['factor']).toBe(true);
  const errors = [...tower.framework.a].map((_, bond) => {
    const above = ny - tower.framework.centroids[3 * bond + 1];
    return Math.abs(loadOf(bond).compression / (above * CUBE) - Math.abs(tower.framework.normals[3 * bond + 1]));
  });
  expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.01);
});

test('a large mass that is left on one corner cube loads it as statics says', () => {
  const tower = towerOfCubes(12, 12, 12);
  const { framework } = tower;
  const corner = framework.b.indexOf(-1);
  const { statics } = solve(tower);
  const { converged, loadOf } = solve(
    tower,
    Uint8Array.from(framework.b, (b, bond) => Number(b >= 0 || bond === corner)),
    statics,
  );
  const weight = 12 ** 3 * CUBE;
  expect(converged && !statics['factor']).toBe(true);
  expect(loadOf(corner).force[1] / weight).toBeCloseTo(1, 2);
  expect(loadOf(corner).tension / (weight * (2 * 5.5 * 6 - 1))).toBeCloseTo(1, 2);
});

test('a heavy slab that hangs from a speck still converges', () => {
  const slab = towerOfCubes(8, 1, 8, () => false).framework;
  const bonds = [...slab.a].map((a, row) => ({
    a,
    b: slab.b[row],
    modulus: 30e9,
    patch: squarePatch(vectorAt(slab.centroids, row), vectorAt(slab.normals, row), 1),
  }));
  bonds.push({ a: 0, b: -1, modulus: 60e9, patch: squarePatch([0, 0, 0], [0, -1, 0], 1e-6) });
  const { converged, loadOf } = solve({
    framework: frameworkOf([...slab.centers], bonds),
    weights: new Float64Array(64).fill(CUBE),
  });
  expect(converged).toBe(true);
  expect(loadOf(bonds.length - 1).tension / ((64 * CUBE * 2 * 3.5 * 6) / 1e-9)).toBeCloseTo(1, 2);
});

test('parts with no path to the ground carry nothing, and load nothing', () => {
  const tower = towerOfCubes(1, 5, 1);
  const { converged, loadOf, statics } = solve(tower, Uint8Array.of(1, 1, 0, 1, 1));
  expect(converged).toBe(true);
  expect([...statics.carrying]).toEqual([1, 1, 0, 0, 0]);
  expect(loadOf(0).compression).toBeCloseTo(2 * CUBE, 3);
});

test('a mass that cracks again and again stays in balance', () => {
  const random = new Random(4);
  const tower = towerOfCubes(11, 11, 11);
  const { framework } = tower;
  const whole = new Uint8Array(framework.a.length).fill(1);
  const { statics } = solve(tower);
  for (let round = 0; round < 8; round++) {
    whole.forEach((kept, bond) => (whole[bond] = Number(kept && random.next() > 0.16)));
    const { converged, loadOf } = solve(tower, whole, statics);
    const carrying = [...whole.keys()].filter((bond) => statics.carrying[bond]);
    const standing = new Set(carrying.flatMap((bond) => [framework.a[bond], framework.b[bond]])).size - 1;
    const reaction = carrying
      .filter((bond) => framework.b[bond] < 0)
      .reduce((total, bond) => total + loadOf(bond).force[1], 0);
    expect(converged).toBe(true);
    expect(reaction / (standing * CUBE)).toBeCloseTo(1, 2);
  }
});
