import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { createWorld } from '../../core/index.ts';
import { vectorAt } from '../../core/geometry/vector.ts';
import { xyz } from '../../core/physics/coordinates.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { GROUND } from '../../core/structure/bonds.ts';
import { BROKEN, STANDING } from '../../core/structure/holders.ts';
import { Structure } from '../../core/structure/structure.ts';
import { SupportSearch } from '../../core/structure/support.ts';
import { sceneOf } from '../core/runtime/scenes.ts';
import { solve, towerOfCubes } from '../core/structure/stress/frameworks.ts';
import { manyHalls } from './levels.ts';
import { benchmark, interleave, now, timed } from './measure.ts';
import { colliderPerPart } from './peers/collider-per-part.ts';

export const idleStep = benchmark(
  { name: 'idle-step', work: 'An idle step, 100,224 standing parts', peer: 'Rapier, a collider per part', faster: 100 },
  async () => {
    const scene = await manyHalls();
    const world = await createWorld(scene);
    const peer = colliderPerPart(await loadRapier('standard'), scene).world;
    assert(scene.partCount > 100_000 && peer.colliders.len() > scene.partCount);
    const steps = (target, count: number): number => {
      const start = now();
      for (let step = 0; step < count; step++) target.step();
      return (now() - start) / count;
    };
    const pairs = await interleave(9, { spall: () => steps(world, 50_000), peer: () => steps(peer, 3) });
    assert.deepEqual([world.tick, world.advance(0).events], [500_000, []]);
    return pairs;
  },
);

/** A welded wall 40 m wide and 30 m high. On top, as far from the ground as can be, a block stands on one part. */
function wallWithFinial() {
  const wall = Array.from({ length: 100 }, (_, index) => ({
    id: `wall-${index}`,
    position: [4 * (index % 10), 3 * Math.floor(index / 10), 0],
    size: [4, 3, 0.3],
    pieces: 1000,
  }));
  const neck = { id: 'neck', position: [20, 30, 0], size: [0.2, 0.2, 0.2], pieces: 1 };
  const finial = { id: 'finial', position: [20, 30.2, 0], size: [0.5, 0.5, 0.5], pieces: 8 };
  return sceneOf([...wall, neck, finial].map((block) => ({ ...block, kind: 'block' })));
}

export const islandSearch = benchmark(
  {
    name: 'island-search',
    work: 'Find an island of 8 after one break in a wall of 100,000 parts',
    peer: 'a search from the ground',
    faster: 100,
  },
  async () => {
    const structure = new Structure(await wallWithFinial());
    const search = new SupportSearch(structure);
    const [neck] = structure.partsOf(100);
    const isFinial = (parts: number[]) => assert.deepEqual(new Set(parts), new Set(structure.partsOf(101)));
    const setNeck = (broken: boolean): void => {
      structure.setHolder(neck, broken ? BROKEN : STANDING);
      for (const bond of structure.bondsOf(neck)) structure.setCut(bond, broken);
    };
    const fromTheBreak = (): number[] => {
      setNeck(true);
      search.beginRound();
      return [...structure.bondsOf(neck)].flatMap((bond) => search.unsupportedFrom(structure.across(bond, neck)));
    };

    const nodes = Array.from({ length: structure.partCount }, (_, id) => ({ id, links: [], broken: id === neck }));
    const anchors = new Set<(typeof nodes)[number]>();
    structure.bondB.forEach((b, bond) => {
      const node = nodes[structure.bondA[bond]];
      if (b === GROUND) return anchors.add(node);
      node.links.push(nodes[b]);
      nodes[b].links.push(node);
    });
    const fromTheGround = (): number[] => {
      const reached = new Set(anchors);
      for (const { links } of reached) for (const other of links) if (!other.broken) reached.add(other);
      return nodes.filter((node) => !node.broken && !reached.has(node)).map(({ id }) => id);
    };
    return interleave(9, {
      spall: () => timed(fromTheBreak, (parts) => (isFinial(parts), setNeck(false)), 200),
      peer: () => timed(fromTheGround, isFinial, 2),
    });
  },
);

/** The same tower for Blast, whose ground is a last node with no mass. */
function blastTower({ framework: { centers, a, b, centroids, normals }, weights }, compression: number) {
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

function stressTower(side: number, height: number, rounds: number) {
  const cubes = side * side * height;
  const work = `Stress to 1 % in a tower of ${side} × ${side} × ${height} cubes, from nothing`;
  return benchmark({ name: `stress-${cubes}`, work, peer: 'blast-stress-solver', faster: 2 }, async () => {
    const require = createRequire(import.meta.url);
    const wasmBinary = readFileSync(require.resolve('blast-stress-solver/stress_solver.wasm'));
    const blast = await require('blast-stress-solver').loadStressSolver({
      module: { wasmBinary, locateFile: (name) => name },
    });
    const tower = towerOfCubes(side, height, side);
    const { normals, centroids } = tower.framework;
    const weight = tower.weights[0];
    const description = blastTower(tower, 0.9 * height * weight);

    // By statics, a level joint carries the cubes above it, and an upright one nothing. Both may be off by 1 % of that load.
    const isExact = ({ converged, loadOf }): void => {
      assert(converged);
      tower.framework.a.forEach((_, bond) => {
        const above = (height - centroids[3 * bond + 1]) * weight;
        const exact = normals[3 * bond + 1] ? above : 0;
        assert(Math.abs(loadOf(bond).force[1] - exact) <= 0.01 * above, `bond ${bond} is off`);
      });
    };
    const converge = () => {
      const solver = blast.createExtSolver(description);
      for (let updates = 0; updates === 0 || !solver.converged(); updates++) {
        assert(updates < 2000, 'the peer does not converge');
        solver.addGravity({ x: 0, y: -9.81, z: 0 });
        solver.update();
      }
      return solver;
    };
    const isLoaded = (solver): void => {
      assert(solver.overstressedBondCount() > 0, 'the peer found less than 90 % of the load at the base');
      solver.destroy();
    };
    return interleave(rounds, {
      spall: () => timed(() => solve(tower), isExact, cubes > 1000 ? 1 : 3),
      peer: () => timed(converge, isLoaded, cubes > 1000 ? 1 : 3),
    });
  });
}

export const stressTowers = [stressTower(5, 40, 7), stressTower(10, 100, 3)];
