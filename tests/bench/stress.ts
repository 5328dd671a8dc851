import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { vectorAt } from '../../core/geometry/vector.ts';
import { xyz } from '../../core/physics/coordinates.ts';
import { cubesWhere, solve, towerOfCubes } from '../core/structure/stress/frameworks.ts';
import { benchmark, interleave, timed } from './measure.ts';

const MOST_UPDATES = 5000;

/** The same cubes for Blast, whose ground is a last node with no mass. */
function forBlast({ framework: { centers, a, b, centroids, normals }, weights }, compression: number) {
  const nodes = Array.from(weights, (_, node) => ({ centroid: xyz(vectorAt(centers, node)), mass: 2400, volume: 1 }));
  const ground = nodes.push({ centroid: xyz([0, -0.5, 0]), mass: 0, volume: 0 }) - 1;
  const bonds = Array.from(a, (node0, bond) => ({
    node0,
    node1: b[bond] < 0 ? ground : b[bond],
    centroid: xyz(vectorAt(centroids, bond)),
    normal: xyz(vectorAt(normals, bond)),
    area: 1,
  }));
  return { nodes, bonds, settings: { compressionElasticLimit: compression, compressionFatalLimit: 1e12 } };
}

/** By statics, a level joint of a solid tower carries the cubes above it, and an upright one nothing. */
function checkTower({ framework: { a, normals, centroids, centers }, weights }, loadOf): void {
  const height = centers.at(-2) + 0.5;
  a.forEach((_, bond) => {
    const above = (height - centroids[3 * bond + 1]) * weights[0];
    const exact = normals[3 * bond + 1] ? above : 0;
    assert(Math.abs(loadOf(bond).force[1] - exact) <= 0.01 * above, `bond ${bond} is off`);
  });
}

/** Statics alone does not give each joint's load where there are openings, but it does say that every cube is in balance. */
function checkBalance({ framework: { a, b }, weights }, loadOf): void {
  const [unbalanced, carried] = [weights.map((weight) => -weight), weights.slice()];
  a.forEach((_, bond) => {
    const lift = loadOf(bond).force[1];
    unbalanced[a[bond]] += lift;
    if (b[bond] >= 0) unbalanced[b[bond]] -= lift;
    if (lift > 0) carried[a[bond]] += lift;
    else if (b[bond] >= 0) carried[b[bond]] -= lift;
  });
  unbalanced.forEach((force, cube) => assert(Math.abs(force) <= 0.01 * carried[cube], `cube ${cube} is off`));
}

function stress(name: string, what: string, build, check, rounds: number) {
  const row = { name, work: `Stress to 1 % in ${what}, from nothing`, peer: 'blast-stress-solver', faster: 2 };
  return benchmark(row, async () => {
    const require = createRequire(import.meta.url);
    const wasmBinary = readFileSync(require.resolve('blast-stress-solver/stress_solver.wasm'));
    const blast = await require('blast-stress-solver').loadStressSolver({
      module: { wasmBinary, locateFile: (file) => file },
    });
    const cubes = build();
    const weight = cubes.weights.length * cubes.weights[0];
    const footings = [...cubes.framework.b.keys()].filter((bond) => cubes.framework.b[bond] < 0);
    const description = forBlast(cubes, (0.9 * weight) / footings.length);

    const isRight = ({ converged, loadOf }): void => {
      assert(converged);
      const reaction = footings.reduce((total, bond) => total + loadOf(bond).force[1], 0);
      assert(Math.abs(reaction / weight - 1) <= 0.01, 'the ground does not carry the weight');
      check(cubes, loadOf);
    };
    const converge = () => {
      const solver = blast.createExtSolver(description);
      for (let updates = 0; updates === 0 || !solver.converged(); updates++) {
        assert(updates < MOST_UPDATES, 'the peer does not converge');
        solver.addGravity({ x: 0, y: -9.81, z: 0 });
        solver.update();
      }
      return solver;
    };
    const isLoaded = (solver): void => {
      assert(solver.overstressedBondCount() > 0, 'the peer found less than 90 % of the load at the base');
      solver.destroy();
    };
    const calls = cubes.weights.length > 5000 ? 1 : 3;
    return interleave(rounds, {
      spall: () => timed(() => solve(cubes), isRight, calls),
      peer: () => timed(converge, isLoaded, calls),
    });
  });
}

/** Columns every four cubes, and at every fourth level the beams between them. */
const isFrame = (x: number, y: number, z: number) =>
  Number(x % 4 === 0) + Number(y % 4 === 3) + Number(z % 4 === 0) > 1;
/** Windows of 3 × 3 cubes, with piers and spandrels of two. The lowest row are doors. */
const isWall = (x: number, y: number) => x % 5 < 2 || y % 5 > 2;

export const stresses = [
  stress('stress-1000', 'a tower of 5 × 5 × 40 cubes', () => towerOfCubes(5, 40, 5), checkTower, 7),
  stress('stress-10000', 'a tower of 10 × 10 × 100 cubes', () => towerOfCubes(10, 100, 10), checkTower, 3),
  stress(
    'stress-frame',
    'a frame of 25 columns and 10 storeys of beams, 2,200 cubes',
    () => cubesWhere(17, 40, 17, isFrame),
    checkBalance,
    5,
  ),
  stress('stress-wall', 'a wall with 96 openings, 1,616 cubes', () => cubesWhere(62, 40, 1, isWall), checkBalance, 5),
];
