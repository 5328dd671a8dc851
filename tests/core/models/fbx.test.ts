import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../core/input-error.ts';
import { countTriangles, modelBounds } from '../../../core/models/measure-model.ts';
import { binary, record, scene, text } from './fbx-files.ts';
import { importFiles, PNG, rounded, signedVolume } from './model-files.ts';

describe.each([
  ['text', text],
  ['binary 7.4', (records) => binary(records, 7400)],
  ['binary 7.5', (records) => binary(records, 7500)],
])('%s', (_, write) => {
  const read = (options?, others = {}) => importFiles({ 'a.fbx': write(scene(options)), ...others });
  const boxOf = async (options) => rounded(modelBounds((await read(options)).model));

  test('keeps materials by polygon, texture coordinates, names and user properties', async () => {
    const user = { stiffness: 0.1, UDP3DSMAX: 'notaprim&cr;&lf;mass = 0.5' };
    const { model, needs } = await read({ user }, { 'Textures/paint.PNG': PNG });
    expect(model.meshes.map((mesh) => mesh.indices.length / 3)).toEqual([8, 4]);
    expect(model.meshes[0]).toMatchObject({
      path: ['yard', 'drum'],
      properties: { stiffness: 0.1, UDP3DSMAX: 'notaprim\nmass = 0.5' },
    });
    expect([...model.meshes[1].uvs[0].subarray(0, 2)]).toEqual([0.5, 0.75]);
    expect(model.materials).toMatchObject([
      { name: 'red', color: [1, 0, 0, 1] },
      { textures: { color: { image: 0 } } },
    ]);
    expect(needs).toEqual(['a.fbx', 'Textures/paint.PNG']);
  });

  test('uses an embedded texture', async () => {
    const { model, warnings } = await read({ content: PNG });
    expect([Buffer.from(model.images[0].bytes), warnings]).toEqual([PNG, []]);
  });

  test('turns inches with Z up into metres with Y up', async () => {
    const box = await boxOf({
      settings: { UnitScaleFactor: 2.54, UpAxis: 2 },
      node: { 'Lcl Scaling': [100, 200, 300] },
    });
    expect(box).toEqual([0, 0, -5.08, 2.54, 7.62, 0]);
  });

  test('turns about x first, about the pivot, and moves only the mesh by a geometric transform', async () => {
    expect(await boxOf({ node: { 'Lcl Scaling': [1, 2, 3], 'Lcl Rotation': [90, 0, 90] } })).toEqual([
      0, 0, 0, 3, 1, 2,
    ]);
    expect(await boxOf({ node: { RotationActive: 1, PreRotation: [0, 0, 180], RotationPivot: [1, 0, 0] } })).toEqual([
      1, -1, 0, 2, 0, 1,
    ]);
    expect(
      await boxOf({ node: { GeometricTranslation: [0, 5, 0] }, parent: { GeometricTranslation: [7, 0, 0] } }),
    ).toEqual([0, 5, 0, 1, 6, 1]);
  });

  test('pre-rotation and the order of the axes count only where rotation is active', async () => {
    const node = { 'Lcl Scaling': [1, 2, 3], 'Lcl Rotation': [90, 0, 90], PreRotation: [0, 90, 0], RotationOrder: 5 };
    expect(await boxOf({ node })).toEqual([0, 0, 0, 3, 1, 2]);
    expect(await boxOf({ node: { ...node, RotationActive: 1, RotationSpaceForLimitOnly: 1 } })).toEqual([
      0, 0, 0, 3, 1, 2,
    ]);
    expect(await boxOf({ node: { ...node, RotationActive: 1 } })).toEqual([0, -3, 0, 1, 0, 2]);
  });

  test('the front axis is turned to +z, and left-handed axes leave faces outward', async () => {
    const node = { 'Lcl Scaling': [1, 2, 3] };
    const settings = { UpAxis: 1, FrontAxis: 0, CoordAxis: 2, CoordAxisSign: -1 };
    expect(await boxOf({ node, settings })).toEqual([-3, 0, 0, 0, 2, 1]);
    const { model } = await read({ node, settings: { ...settings, CoordAxisSign: 1 } });
    expect([rounded(modelBounds(model)), signedVolume(model)]).toEqual([[0, 0, 0, 3, 2, 1], expect.closeTo(6, 5)]);
  });

  test.each([
    [{ UpAxis: 1, FrontAxis: 2, FrontAxisSign: -1, CoordAxis: 0, CoordAxisSign: -1 }, [0, 0, 0, 1, 2, 3], 1],
    [{ UpAxis: 1, FrontAxis: 2, FrontAxisSign: -1, CoordAxis: 0 }, [0, 0, 0, 1, 2, 3], 1],
    [{ UpAxis: 2, FrontAxis: 1, CoordAxis: 0, CoordAxisSign: -1 }, [0, 0, -2, 1, 3, 0], 1],
    [{ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1, CoordAxis: 0 }, [0, 0, -2, 1, 3, 0], 0],
  ])('a front on the usual line is only stood up, and noted if it is backwards: %j', async (settings, box, noted) => {
    const { model, notes } = await read({ node: { 'Lcl Scaling': [1, 2, 3] }, settings });
    expect(rounded(modelBounds(model))).toEqual(box);
    expect(notes.filter(({ message }) => message.includes('faces backwards'))).toHaveLength(noted);
  });

  test('a face that is marked as a hole is not drawn', async () => {
    const mapping = record('MappingInformationType', ['ByPolygon']);
    const layers = [record('LayerElementHole', [0], mapping, record('Hole', [Int32Array.of(0, 1, 0, 0, 0, 0)]))];
    expect(countTriangles((await read({ layers })).model)).toBe(10);
  });

  test('a texture uses the set of coordinates that it names', async () => {
    const second = [record('Name', ['decal']), record('UV', [Float64Array.of(0.125, 1)])];
    const layers = [record('LayerElementUV', [1], ...second)];
    const { model } = await read({ layers, texture: { UVSet: 'decal' }, content: PNG });
    expect([model.materials[1].textures.color!.uvSet, model.meshes[1].uvs[1][0]]).toEqual([1, 0.125]);
  });

  test('an embedded texture may come in chunks', async () => {
    const { model } = await read({ content: [PNG.subarray(0, 10), PNG.subarray(10, 30), PNG.subarray(30)] });
    expect(Buffer.from(model.images[0].bytes)).toEqual(PNG);
  });

  test.each([0, 1])('a mirrored parent leaves faces outward, with inheritance %d', async (InheritType) => {
    const { model } = await read({ parent: { 'Lcl Scaling': [2, -3, 0.5] }, node: { InheritType } });
    expect(signedVolume(model)).toBeCloseTo(3, 5);
    expect(rounded(modelBounds(model))).toEqual([0, -3, 0, 2, 0, 0.5]);
  });

  test('refuses an old version and a cut-off file', async () => {
    const old = write === text ? text(scene({ version: 6100 })) : binary(scene({ version: 6100 }), 6100);
    await expect(importFiles({ 'a.fbx': old })).rejects.toThrow(/FBX 2011 or later/);
    const whole = Buffer.from(write(scene()));
    for (let length = 40; length < whole.length - 4; length += 61) {
      await expect(importFiles({ 'a.fbx': whole.subarray(0, length) })).rejects.toThrow(/cut off|is not FBX/);
    }
  });

  test('a damaged byte gives a finite model or an input error', async () => {
    const whole = Buffer.from(write(scene({ content: PNG })));
    const property = fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
      const result = await importFiles({ 'a.fbx': whole.with(at, byte) }).catch((error) => error);
      expect(result instanceof InputError || rounded(modelBounds(result.model)).every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
