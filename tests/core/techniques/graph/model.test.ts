import { PlaneGeometry, TorusGeometry } from 'three';
import { expect, test } from 'vitest';
import { diagonal, IDENTITY_MATRIX } from '../../../../core/geometry/affine.ts';
import { heightOverConvex } from '../../../../core/geometry/convex-queries.ts';
import { areaVector, enclosedVolume, polygonArea } from '../../../../core/geometry/mesh/flat-polygon.ts';
import { trianglePoints } from '../../../../core/geometry/mesh/mesh.ts';
import { Groups } from '../../../../core/geometry/groups.ts';
import { add, length, vectorAt, ZERO } from '../../../../core/geometry/vector.ts';
import { BUILT_IN_MATERIALS, PATTERNS } from '../../../../core/structure/materials.ts';
import { hullsOfPart } from '../../../../core/structure/parts.ts';
import { bakeGraph } from '../../../../core/techniques/graph/bake.ts';
import { graphModelFields } from '../../../../core/techniques/graph/kinds.ts';
import { box, FACES, meshOf, modelOf } from '../../geometry/mesh/shapes.ts';
import { sum } from './scenes.ts';

async function bake(meshes, fields = {}, { stretch = IDENTITY_MATRIX, seed = 1 } = {}) {
  const material = (id) => BUILT_IN_MATERIALS.get(id);
  const request = { kind: 'model', fields: graphModelFields.parse(fields), stretch, seed, material, attachments: [] };
  return (await bakeGraph({ ...request, model: modelOf(meshes, ['a', 'b', 'c']), progress: async () => {} })).asset;
}

const rowsOf = ({ parts }) => Array.from({ length: parts.count }, (_, part) => part);
const trianglesOf = (mesh, from = 0, to = mesh.indices.length / 3) =>
  Array.from({ length: to - from }, (_, i) => trianglePoints(mesh, from + i));
const surfaceOf = (asset, part) =>
  asset.partModel.meshes.flatMap((mesh) => trianglesOf(mesh, mesh.triangleStarts[part], mesh.triangleStarts[part + 1]));

function islands(asset, kept = (_part) => true) {
  const groups = new Groups(asset.parts.count);
  asset.bonds.a.forEach((a, bond) => kept(a) && kept(asset.bonds.b[bond]) && groups.join(a, asset.bonds.b[bond]));
  return groups.list().filter(([part]) => kept(part));
}

function expectClosedShards(asset) {
  for (const part of rowsOf(asset)) {
    const surface = surfaceOf(asset, part);
    expect(length(surface.map(areaVector).reduce(add, ZERO))).toBeLessThan(1e-4);
    expect(enclosedVolume(surface, vectorAt(asset.parts.centroids, part))).toBeCloseTo(asset.parts.volumes[part], 5);
  }
}

const CUBE = [
  [-0.5, 0, -0.5],
  [0.5, 1, 0.5],
];

test.each(PATTERNS)('a cube of three materials keeps each one, and its texture, in the %s pattern', async (pattern) => {
  const meshes = [...'xyz'].map((axis, material) =>
    box(...CUBE, { material, without: FACES.filter((face) => face[1] !== axis) }),
  );
  const asset = await bake(meshes, { pieces: 20, pattern });
  const outer = asset.partModel.meshes.filter((mesh) => !mesh.inner);
  expect(asset.parts.count).toBe(20);
  expect(sum(asset.parts.volumes)).toBeCloseTo(1, 6);
  expect(outer.map((mesh) => [mesh.material, sum(trianglesOf(mesh).map(polygonArea))])).toEqual(
    [0, 1, 2].map((material) => [material, expect.closeTo(2, 5)]),
  );
  // On the faces along x, three.js runs v with the height.
  for (let vertex = 0; 3 * vertex < outer[0].positions.length; vertex++)
    expect(outer[0].uvs[0][2 * vertex + 1]).toBeCloseTo(outer[0].positions[3 * vertex + 1], 5);
  expectClosedShards(asset);
  expect(islands(asset).length).toBe(1);
});

test('a stretched and mirrored cube holds 3 m³, faces outward', async () => {
  const asset = await bake([box(...CUBE)], { pieces: 12 }, { stretch: diagonal([-2, 3, 0.5]) });
  expect(sum(asset.parts.masses)).toBeCloseTo(7200, 2);
  expectClosedShards(asset);
});

test('the bond between two halves is the section through them', async () => {
  const { bonds } = await bake([box([-2, 0, -0.5], [2, 1, 0.5])], { pieces: 2, pattern: 'slice' });
  expect(bonds.count).toBe(1);
  expect(bonds.areas[0] * Math.abs(bonds.normals[0])).toBeCloseTo(1, 5);
});

test.each(FACES)('a cube with no %s face still breaks, into its volume', async (face) => {
  const asset = await bake([box(...CUBE, { without: [face] })], { pieces: 12 });
  expect(asset.parts.count).toBe(12);
  expect(sum(asset.parts.volumes)).toBeCloseTo(1, 2);
  expect(islands(asset).length).toBe(1);
});

test('overlapping boxes count their common volume once', async () => {
  const asset = await bake([box([0, 0, 0], [2, 1, 1]), box([1, 0.25, 0.25], [3, 0.75, 0.75])], { pieces: 15 });
  expect(sum(asset.parts.volumes)).toBeCloseTo(2.25, 4);
});

test.each([1, 3, 40])('a ring in %i pieces keeps its volume and its hole', async (pieces) => {
  const ring = meshOf(new TorusGeometry(1, 0.25, 8, 20).translate(0, 1.25, 0));
  const asset = await bake([ring], { pieces });
  expect(asset.parts.count).toBe(pieces);
  expect(sum(asset.parts.volumes)).toBeCloseTo(enclosedVolume(trianglesOf(ring), ZERO), 5);
  expectClosedShards(asset);
  expect(
    Math.min(
      ...rowsOf(asset)
        .flatMap((part) => hullsOfPart(asset, part))
        .map((hull) => heightOverConvex(hull, [0, 1.25, 0])),
    ),
  ).toBeGreaterThan(0.2);
});

test('a sheet breaks into bonded pieces that have some mass', async () => {
  const asset = await bake([meshOf(new PlaneGeometry(3, 2).translate(0, 1, 0))], { pieces: 25 });
  expect(asset.parts.count).toBe(25);
  expect(Math.min(...asset.parts.masses)).toBeGreaterThan(0.1);
  expect(islands(asset).length).toBe(1);
});

test('separate pieces in one cell are separate parts, but hovering trim is tied on', async () => {
  const posts = [box([-2, 0, 0], [-1, 2, 1]), box([1, 0, 0], [2, 2, 1])];
  const asset = await bake([...posts, box([2.03, 1, 0], [2.1, 1.2, 1])], { pieces: 1 });
  expect([...asset.parts.volumes].sort()).toEqual([expect.closeTo(2, 5), expect.closeTo(2.014, 5)]);
  expect(asset.bonds.count).toBe(0);
});

test.each([1, 2, 3])('a ladder with both ends of every rung cut is seven islands (seed %i)', async (seed) => {
  const rails = [-1, 0.9].map((x) => box([x, 0, 0], [x + 0.1, 3, 0.1]));
  const rungs = [0.5, 1, 1.5, 2, 2.5].map((y) => box([-0.9, y, 0.02], [0.9, y + 0.06, 0.08]));
  const asset = await bake([...rails, ...rungs], { pieces: 120 }, { seed });
  const crosses = (part, x) => asset.parts.bounds[6 * part] < x && asset.parts.bounds[6 * part + 3] > x;
  expect(sum(asset.parts.volumes)).toBeCloseTo(2 * 0.03 + 5 * 1.8 * 0.0036, 6);
  expect(islands(asset).length).toBe(1);
  expect(islands(asset, (part) => !crosses(part, -0.55) && !crosses(part, 0.55)).length).toBe(7);
});

test('a house whose doorstep is its lowest point reaches the ground with its whole floor', async () => {
  expect((await bake([box([-2, 0.03, -2], [2, 3, 2]), box([1.9, 0, 0], [2.3, 0.2, 0.5])])).reach).toBeGreaterThan(0.03);
  expect((await bake([box(...CUBE)])).reach).toBe(0.001);
});
