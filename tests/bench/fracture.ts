import assert from 'node:assert/strict';
import { DestructibleMesh, FractureOptions } from '@dgreenheck/three-pinata';
import { BoxGeometry, MeshBasicMaterial } from 'three';
import { bakeAsset } from '../../core/authoring.ts';
import { IDENTITY_MATRIX } from '../../core/geometry/affine.ts';
import { boundsAround } from '../../core/geometry/bounds.ts';
import { boxConvex } from '../../core/geometry/convex.ts';
import { measureConvexes } from '../../core/geometry/measure.ts';
import { Random } from '../../core/geometry/random.ts';
import { shatterConvex } from '../../core/geometry/shatter.ts';
import { findKind } from '../../core/level/kinds.ts';
import { BUILT_IN_MATERIALS } from '../../core/structure/materials.ts';
import { benchmark, interleave, sum, timed, timedAsync } from './measure.ts';
import { breakBox, seedMathRandom } from './peers/breaker.ts';

const CELL = 0.18;
const WALL = [4, 3, 0.3] as const;

function assertExact(volume: number, expected: number): void {
  assert(Math.abs(volume / expected - 1) < 1e-9, `the pieces hold ${volume} m³ of ${expected}`);
}

export const cellCut = benchmark(
  { name: 'cell-cut', work: 'Cut an 18 cm cell into about 22 pieces', peer: 'ConvexObjectBreaker', faster: 10 },
  async () => {
    seedMathRandom(1);
    const random = new Random(1);
    const impact = () => [random.between(-0.07, 0.07), random.between(-0.07, 0.07), CELL / 2] as const;
    const counts: number[] = [];
    const pairs = await interleave(15, {
      spall: () =>
        timed(
          () => shatterConvex(boxConvex(boundsAround([0, 0, 0], CELL / 2)), impact(), 22, random),
          (pieces) => {
            assert.equal(pieces.length, 22);
            assertExact(measureConvexes(pieces).volume, CELL ** 3);
          },
          200,
        ),
      peer: () =>
        timed(
          () => breakBox([CELL, CELL, CELL], [0, 0, 0], impact(), [0, 0, 1]),
          (pieces) => counts.push(pieces.length),
          20,
        ),
    });
    const mean = sum(counts) / counts.length;
    assert(mean > 18 && mean < 25, `the peer made ${mean} pieces`);
    return pairs.map((pair) => ({ ...pair, note: `the peer averaged ${mean.toFixed(1)}` }));
  },
);

function voronoiWall(name: string, pieces: number, useApproximation: boolean, rounds: number, faster: number) {
  const row = {
    name,
    work: `A Voronoi wall of ${pieces.toLocaleString('en')} pieces, with bonds`,
    peer: `three-pinata, ${useApproximation ? 'its fast, approximate mode' : 'exact'}`,
    faster,
  };
  const fields = findKind('block')!.fields.parse({ size: WALL, pieces, pattern: 'voronoi' });
  const order = { technique: 'graph', kind: 'block', fields, stretch: IDENTITY_MATRIX, attachments: [] };
  const bake = async (seed: number): Promise<number> => {
    const [{ asset }, time] = await timedAsync(() =>
      bakeAsset({ ...order, seed, materials: BUILT_IN_MATERIALS }, async () => {}),
    );
    assert.equal(asset.parts.count, pieces);
    assert(asset.bonds.count > 2 * pieces);
    assertExact(sum([...asset.parts.volumes]), WALL[0] * WALL[1] * WALL[2]);
    return time;
  };
  return benchmark(row, () => {
    // three-pinata warns at each approximate fracture.
    console.warn = () => {};
    return interleave(rounds, {
      async spall(round) {
        const times = [];
        for (let call = 0; call < 10_000 / pieces; call++) times.push(await bake(1000 * round + call));
        return sum(times) / times.length;
      },
      peer(round) {
        const wall = new DestructibleMesh(new BoxGeometry(...WALL), new MeshBasicMaterial(), new MeshBasicMaterial());
        const options = new FractureOptions({
          fractureMethod: 'voronoi',
          fragmentCount: pieces,
          voronoiOptions: { mode: '3D', useApproximation },
          seed: round + 1,
        });
        return timed(
          () => wall.fracture(options),
          ({ length }) => assert(Math.abs(length / pieces - 1) < 0.1, `the peer made ${length} pieces`),
        );
      },
    });
  });
}

export const voronoiWalls = [
  voronoiWall('voronoi-100', 100, false, 3, 100),
  voronoiWall('voronoi-100-fast', 100, true, 7, 10),
  voronoiWall('voronoi-1000', 1000, true, 3, 40),
];
