import { describe, expect, test } from 'vitest';
import { triangleCross } from '../../../core/geometry/mesh/mesh.ts';
import { vectorAt } from '../../../core/geometry/vector.ts';
import { countTriangles } from '../../../core/models/measure-model.ts';
import { CUBE_INDICES, CUBE_POINTS, CUBE_QUADS, importFiles, PNG, signedVolume } from './model-files.ts';

const VERTICES = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => `v ${vectorAt(CUBE_POINTS, i).join(' ')}\n`).join('');
const faces = (quads) => quads.map((quad) => `f ${quad.map((i) => i + 1).join(' ')}\n`).join('');

describe('OBJ', () => {
  test('groups and materials make one mesh each', async () => {
    const { model } = await importFiles({
      'a.obj': `mtllib my paints.mtl\n${VERTICES}o hut\nusemtl red\n${faces(CUBE_QUADS.slice(0, 4))}g roof\nusemtl glass\n${faces(CUBE_QUADS.slice(4))}l 1 2\n`,
      'my paints.mtl': 'newmtl red\nKd 1 0 0\nnewmtl unused\nnewmtl glass\nKd 0 0 1\nd 0.25\n',
    });
    expect(model.meshes.map((mesh) => [mesh.path, mesh.indices.length / 3])).toEqual([
      [['hut'], 8],
      [['hut', 'roof'], 4],
    ]);
    expect(model.materials).toMatchObject([
      { color: [1, 0, 0, 1], alphaMode: 'OPAQUE' },
      { color: [0, 0, 1, 0.25], alphaMode: 'BLEND' },
    ]);
    expect(signedVolume(model)).toBeCloseTo(1, 6);
  });

  test('a concave face is covered once, facing one way', async () => {
    const outline = [
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 0],
      [2, 0],
    ];
    const { model } = await importFiles({
      'a.obj': `${outline.map(([x, y]) => `v ${x} ${y} 0\n`).join('')}f -6 -5 -4 \\\n -3 -2 -1 # an L`,
    });
    const [mesh] = model.meshes;
    const areas = Array.from(
      { length: mesh.indices.length / 3 },
      (_, triangle) => triangleCross(mesh, triangle)[2] / 2,
    );
    expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
    expect(areas.reduce((sum, area) => sum + area)).toBe(3);
  });

  test('texture coordinates and tiling are turned to run down the image', async () => {
    const { model } = await importFiles({
      'a.obj': `mtllib a.mtl\nusemtl m\n${VERTICES}vt 0.25 0.125\nf 1/1 2/1 3/1\n`,
      'a.mtl': 'newmtl m\nKd 0 0 0\nmap_Kd -s 2 4 1 -o 0 0.25 -clamp on 2 red bricks.png\n',
      '2 red bricks.png': PNG,
    });
    const { transform, wrapS } = model.materials[0].textures.color!;
    const v = model.meshes[0].uvs[0][1];
    expect(v * transform!.scale[1] + transform!.offset[1]).toBe(1 - (0.125 * 4 + 0.25));
    expect([wrapS, model.materials[0].color]).toEqual([33071, [1, 1, 1, 1]]);
  });

  test('faces without normals are flat, or smooth in a smoothing group', async () => {
    const vertexCount = async (group) =>
      (await importFiles({ 'a.obj': `${VERTICES}s ${group}\n${faces(CUBE_QUADS)}` })).model.meshes[0].positions.length /
      3;
    expect([await vertexCount('off'), await vertexCount(1)]).toEqual([24, 8]);
  });

  test.each([
    [`${VERTICES}f 1 2 9`, /line 9 uses vertex 9, but there are 8/],
    [`${VERTICES}f 1 2`, /line 9 .* cut off/],
    ['v 0 0 0\r\nv 1 nan 0\r\n', /line 2 .* not a finite number/],
  ])('a bad line is named', async (text, cause) => {
    await expect(importFiles({ 'a.obj': text })).rejects.toThrow(cause);
  });

  test('too many triangles are refused before any is read', async () => {
    const obj = `f ${'1 '.repeat(502)}\n`.repeat(10_001);
    await expect(importFiles({ 'a.obj': obj })).rejects.toThrow(/limit of 5,000,000 triangles/);
  });
});

describe('STL', () => {
  const corners = CUBE_INDICES.map((i) => vectorAt(CUBE_POINTS, i));
  const facets = Array.from({ length: 12 }, (_, facet) => corners.slice(3 * facet, 3 * facet + 3));
  const text = `solid a\n${facets.map((facet) => `facet normal 0 0 0\nouter loop\n${facet.map((p) => `vertex ${p.join(' ')}\n`).join('')}endloop\nendfacet\n`).join('')}endsolid a\n`;
  const binary = (count = 12) =>
    Buffer.concat([
      Buffer.from('solid, but binary'.padEnd(80)),
      Buffer.from(Uint32Array.of(count).buffer),
      ...facets.flatMap((facet) => [Buffer.from(Float32Array.of(0, 0, 0, ...facet.flat()).buffer), Buffer.alloc(2)]),
    ]);

  test('text and binary give the same cube', async () => {
    const { model } = await importFiles({ 'a.stl': binary() });
    expect([countTriangles(model), model.meshes[0].positions.length / 3]).toEqual([12, 24]);
    expect(signedVolume(model)).toBeCloseTo(1, 6);
    expect((await importFiles({ 'A.STL': `\ufeff${text.toUpperCase().replaceAll('\n', '\r\n')}` })).model).toEqual(
      model,
    );
  });

  test.each([
    [binary().subarray(0, 400), /cut off: it holds 6 of its 12 triangles/],
    [text.slice(0, 500), /cut off/],
    [binary(5_000_001), /limit of 5,000,000 triangles/],
  ])('a bad file is refused', async (bytes, cause) => {
    await expect(importFiles({ 'a.stl': bytes })).rejects.toThrow(cause);
  });
});
