import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { joinMeshes, triangleCross } from '../../../core/geometry/mesh/mesh.ts';
import { Topology } from '../../../core/geometry/mesh/topology.ts';
import { countTriangles } from '../../../core/models/measure-model.ts';
import { bakeFiles, caseFile } from './baked-models.ts';
import { scene, text } from './fbx-files.ts';
import { CUBE_INDICES, CUBE_POINTS, cubeGltf, importFiles, PNG } from './model-files.ts';

const FAR = [512_340, 0, 5_403_210];
const SIZE = [4, 3, 0.2];
const FAR_WALL = [-2, 0, -0.1, 2, 3, 0.1];
const polygon = (points) =>
  `${points.map((p) => `v ${p.join(' ')}\n`).join('')}f ${points.map((_, i) => i + 1).join(' ')}\n`;
const areaOf = (mesh, axis) =>
  Array.from({ length: mesh.indices.length / 3 }, (_, triangle) => triangleCross(mesh, triangle)[axis] / 2);

describe('map coordinates keep their precision', () => {
  const farPoints = CUBE_POINTS.map((value, at) => FAR[at % 3] + value * SIZE[at % 3]);
  const corners = CUBE_INDICES.map((i) => `vertex ${farPoints.slice(3 * i, 3 * i + 3).join(' ')}\n`);
  const fbx = text(scene({ content: PNG }));

  test.each([
    ['OBJ', caseFile('map-coordinates.obj')],
    ['STL', { 'a.stl': `solid\n${corners.join('')}endsolid\n` }],
    ['a glTF node', { 'a.gltf': cubeGltf({ nodes: [{ mesh: 0, translation: FAR, scale: SIZE }] }) }],
    ['an FBX node', { 'a.fbx': text(scene({ node: { 'Lcl Translation': FAR, 'Lcl Scaling': SIZE } })) }],
    ['FBX vertices', { 'a.fbx': fbx.replace(CUBE_POINTS.join(',\r\n'), farPoints.join()) }],
  ])('in %s', async (_, files) => {
    const { box, volume } = await bakeFiles(files);
    expect([box, volume]).toEqual([FAR_WALL, expect.closeTo(2.4, 4)]);
  });

  test("the file's origin is still there for a pivot, with a note where that costs detail", async () => {
    const at = (x) => ({ 'a.gltf': cubeGltf({ nodes: [{ mesh: 0, translation: [x, 0, 0] }] }) });
    const near = await bakeFiles(at(100), { technique: 'static', pivot: 'file' });
    expect([near.box, near.messages]).toEqual([[100, 0, 0, 101, 1, 1], []]);
    const far = await bakeFiles(at(1e6), { technique: 'static', pivot: 'file' });
    expect(far.messages).toEqual([expect.stringMatching(/far from its origin/)]);
  });
});

test('front-axis.fbx is 4 m along x', async () => {
  expect((await bakeFiles(caseFile('front-axis.fbx'))).box).toEqual([-2, 0, -0.15, 2, 3, 0.15]);
});

describe('polygons', () => {
  test('n corners give n - 2 triangles, bounded by the polygon, however it is twisted', async () => {
    const point = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -3, max: 3 })));
    const points = fc.uniqueArray(point, { minLength: 4, maxLength: 9, selector: String });
    const property = fc.asyncProperty(points, async (corners) => {
      const { model } = await importFiles({ 'a.obj': polygon(corners) });
      expect(countTriangles(model)).toBe(corners.length - 2);
      expect(new Topology(joinMeshes(model.meshes)).unpaired).toHaveLength(corners.length);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('a concave one with corners along its sides is covered once', async () => {
    const outline = [
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 1],
      [0, 0],
      [1, 0],
      [2, 0],
    ];
    const { model } = await importFiles({ 'a.obj': polygon(outline.map((p) => [...p, 0])) });
    const areas = areaOf(model.meshes[0], 2);
    expect([areas.length, areas.reduce((sum, area) => sum + Math.abs(area), 0)]).toEqual([6, 3]);
  });

  test('an FBX hole within a face is cut out of it', async () => {
    const square = (half) => [-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0];
    const fbx = caseFile('transparent.fbx')
      ['transparent.fbx'].toString()
      .replace(
        /Vertices:[^]*?GeometryVersion/,
        `Vertices: *24 { a: ${[square(2), square(1)]} }\nPolygonVertexIndex: *8 { a: 0,1,2,-4,7,6,5,-5 }
      LayerElementHole: 0 { MappingInformationType: "ByPolygon"\nHole: *2 { a: 0,1 } }\nGeometryVersion`,
      );
    const areas = areaOf((await importFiles({ 'a.fbx': fbx })).model.meshes[0], 2);
    expect([Math.min(...areas) > 0, areas.reduce((sum, area) => sum + area)]).toEqual([true, 12]);
  });
});

describe('good files open, and bad ones name the true cause', () => {
  const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
  const wide = (words) => Buffer.from(`\ufeff${words}`, 'utf16le');

  test('utf-16.obj is a wall', async () => {
    expect((await bakeFiles(caseFile('utf-16.obj'))).volume).toBeCloseTo(3.6, 4);
  });

  test.each([
    ['big-endian OBJ', { 'a.obj': wide(TRIANGLE).swap16() }, 1],
    ['glTF', { 'a.gltf': wide(cubeGltf()) }, 12],
    ['FBX', { 'a.fbx': wide(text(scene()).slice(1)) }, 12],
    ['STL', { 'a.stl': wide('solid\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendsolid') }, 1],
  ])('UTF-16 %s', async (_, files, triangles) => {
    expect(countTriangles((await importFiles(files)).model)).toBe(triangles);
  });

  test('UTF-16 MTL', async () => {
    const files = { 'a.obj': `mtllib a.mtl\nusemtl é\n${TRIANGLE}`, 'a.mtl': wide('newmtl é\nKd 1 0 0') };
    expect((await importFiles(files)).model.materials[0].color).toEqual([1, 0, 0, 1]);
  });

  test.each(['\n', '\r\n', '\r'])('a face of two corners is left out with a note (%j)', async (end) => {
    const { model, notes } = await importFiles({ 'a.obj': `f 1 2\n${TRIANGLE}f 2 3\n`.replaceAll('\n', end) });
    expect([countTriangles(model), notes[0].message]).toEqual([1, expect.stringMatching(/fewer than three corners/)]);
  });

  test('a face may come before its vertices', async () => {
    expect(countTriangles((await importFiles({ 'a.obj': `f 3 2 1\n${TRIANGLE}` })).model)).toBe(2);
  });

  test.each([
    ['a.fbx', '; FBX 6.1.0 project file\nObjects: {\n}\n', /version, 6100, is too old/],
    ['a.fbx', '; FBX 5.0.0 project file\n{ {', /version, 5000, is too old/],
    ['a.fbx', Buffer.from('Kaydara FBX Binary  \0\x1a\0\xb8\x0b\0\0\xff\xff', 'latin1'), /version, 3000, is too old/],
    ['a.fbx', '; FBX 7.4.0 project file\nObjects: {\n}\nConnections: {\n}\n', /no triangles/],
    ['a.obj', 'v 0 0 0\nv 1 0 0\nl 1 2\n', /no triangles.*its lines are left out/],
    ['a.obj', 'v 0,5 0 0\n', /commas for decimal points/],
    ['a.obj', Buffer.from('d\x86\x05\0\0\0\0\0.text', 'latin1'), /not text/],
  ])('%s: %j', async (name, bytes, cause) => {
    await expect(importFiles({ [name]: bytes })).rejects.toThrow(cause);
  });
});
