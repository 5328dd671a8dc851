import { CylinderGeometry, SphereGeometry } from 'three';
import { expect, test } from 'vitest';
import { convexVolume } from '../../../../core/geometry/measure.ts';
import { enclosedVolume } from '../../../../core/geometry/mesh/flat-polygon.ts';
import { trianglePoints } from '../../../../core/geometry/mesh/mesh.ts';
import { ZERO } from '../../../../core/geometry/vector.ts';
import { heightOverPart, hullsOfPart } from '../../../../core/structure/parts.ts';
import { bakeNodes, countIslands, cuboid, extruded } from './artist-models.ts';
import { sum } from './scenes.ts';

const rowsOf = ({ parts }) => [...parts.volumes.keys()];
const collidesAt = (asset, point) => rowsOf(asset).some((part) => heightOverPart(asset, part, point) <= 0);
const HOUSE = cuboid([-3, 0, -2], [3, 3, 2]);
const ROOM = 5.6 * 2.6 * 3.6;

test.each([
  [1, 'voronoi'],
  [5, 'voronoi'],
  [60, 'voronoi'],
  [4, 'slice'],
  [40, 'brick'],
  [1, 'meshes'],
])('a house in %i %s pieces weighs, looks and collides as its walls', async (pieces, pattern) => {
  const { asset, volume, drawn } = await bakeNodes({ HOUSE }, { wall: 0.2, pieces, pattern });
  expect(volume).toBeCloseTo(72 - ROOM, 3);
  expect(countIslands(asset)).toBe(1);
  const lining = drawn.meshes.find(({ path }) => path[0] === 'lining')!;
  const triangles = Array.from({ length: lining.indices.length / 3 }, (_, at) => trianglePoints(lining, at));
  expect(enclosedVolume(triangles, ZERO)).toBeCloseTo(-ROOM, 3);
  const hulls = sum(rowsOf(asset).flatMap((part) => hullsOfPart(asset, part).map(convexVolume)));
  expect(Math.abs(hulls / volume - 1)).toBeLessThan(0.1);
  expect([collidesAt(asset, [0, 1.5, 0]), collidesAt(asset, [2.5, 0.5, 1.5]), collidesAt(asset, [2.9, 1, 0])]).toEqual([
    false,
    false,
    true,
  ]);
});

test('wings share one room, whether they are one shell or overlap', async () => {
  const ell = extruded(
    [
      [0, 0],
      [6, 0],
      [6, 3],
      [3, 3],
      [3, 6],
      [0, 6],
    ],
    4,
  );
  const wings = { a: cuboid([0, 0, 0], [6, 3, 4]), b: cuboid([0, 0, 0], [3, 6, 4]) };
  for (const nodes of [{ ell }, wings]) {
    const { volume } = await bakeNodes(nodes, { wall: 0.25, pieces: 12 });
    expect(volume).toBeCloseTo(27 * 4 - (5.5 * 5.5 - 9) * 3.5, 1);
  }
});

test('a gabled house that is turned has walls and a roof of the one thickness', async () => {
  const house = extruded(
    [
      [-2, 0],
      [2, 0],
      [2, 3],
      [0, 5],
      [-2, 3],
    ],
    5,
  ).rotateY(0.5);
  const apex = 5 - 0.2 * Math.SQRT2;
  const room = (3.6 * (apex - 1.8 - 0.2) + 1.8 * 1.8) * 4.6;
  expect((await bakeNodes({ house }, { wall: 0.2, pieces: 10 })).volume).toBeCloseTo(80 - room, 2);
});

test('a round tower and a fine dome are shells', async () => {
  const tower = await bakeNodes({ a: new CylinderGeometry(2, 2, 6, 24) }, { wall: 0.3, pieces: 10 });
  const section = (apothem) => 24 * apothem * apothem * Math.tan(Math.PI / 24);
  const apothem = 2 * Math.cos(Math.PI / 24);
  expect(tower.volume).toBeCloseTo(6 * section(apothem) - 5.4 * section(apothem - 0.3), 2);
  const dome = await bakeNodes({ a: new SphereGeometry(3, 36, 22) }, { wall: 0.3, pieces: 4 });
  expect(Math.abs(dome.volume / ((4 / 3) * Math.PI * (27 - 2.7 ** 3)) - 1)).toBeLessThan(0.1);
  expect([collidesAt(tower.asset, [0.8, 0, 0.8]), collidesAt(dome.asset, [1, 1, 1])]).toEqual([false, false]);
});

test('a model with no room inside stays solid, and says so', async () => {
  const { volume, messages } = await bakeNodes({ a: cuboid([0, 0, 0], [4, 3, 0.3]) }, { wall: 0.2, pieces: 4 });
  expect([volume, messages]).toEqual([expect.closeTo(3.6, 4), [expect.stringContaining('"wall" has no effect')]]);
});
