import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../core/input-error.ts';
import { modelBounds } from '../../../core/models/measure-model.ts';
import { CUBE_POINTS, CUBE_QUADS, importFiles, PNG, rounded, signedVolume } from './model-files.ts';

const record = (name, values = [], ...children) => ({ name, values, children });
const properties = (entries, flags = 'A') =>
  Object.entries(entries).map(([name, value]) => record('P', [name, '', '', flags, ...[value].flat()]));

/** Past 2⁵³, so that they would meet if read as doubles. */
const [MESH, NODE, PARENT, RED, BLUE, TEXTURE, VIDEO] = [0n, 1n, 2n, 3n, 4n, 5n, 6n].map((id) => (1n << 60n) + id);

function scene({ settings = {}, node = {}, parent = {}, user = {}, content = new Uint8Array(0), version = 7400 } = {}) {
  const object = (type, id, name, ...children) => record(type, [id, { type, name }, ''], ...children);
  const layer = (name, mapping, ...arrays) =>
    record(
      name,
      [0],
      record('MappingInformationType', [mapping]),
      record('ReferenceInformationType', ['IndexToDirect']),
      ...arrays,
    );
  const links = [
    [PARENT, 0n],
    [NODE, PARENT],
    [MESH, NODE],
    [RED, NODE],
    [BLUE, NODE],
    [VIDEO, TEXTURE],
  ];
  return [
    record('FBXHeaderExtension', [], record('FBXVersion', [version])),
    record('GlobalSettings', [], record('Properties70', [], ...properties({ UnitScaleFactor: 100, ...settings }))),
    record(
      'Objects',
      [],
      object(
        'Geometry',
        MESH,
        'cube',
        record('Vertices', [new Float64Array(CUBE_POINTS)]),
        record('PolygonVertexIndex', [new Int32Array(CUBE_QUADS.flatMap(([a, b, c, d]) => [a, b, c, ~d]))]),
        layer(
          'LayerElementUV',
          'ByPolygonVertex',
          record('UV', [Float64Array.of(9, 9, 0.5, 0.25)]),
          record('UVIndex', [new Int32Array(24).fill(1)]),
        ),
        layer('LayerElementMaterial', 'ByPolygon', record('Materials', [Int32Array.of(0, 0, 0, 0, 1, 1)])),
      ),
      object('Model', NODE, 'drum', record('Properties70', [], ...properties(node), ...properties(user, 'A+U'))),
      object('Model', PARENT, 'yard', record('Properties70', [], ...properties(parent))),
      object('Material', RED, 'red', record('Properties70', [], ...properties({ DiffuseColor: [1, 0, 0] }))),
      object('Material', BLUE, 'blue'),
      object('Texture', TEXTURE, 'paint'),
      object('Video', VIDEO, 'paint', record('RelativeFilename', ['C:\\Art\\Paint.png']), record('Content', [content])),
    ),
    record(
      'Connections',
      [],
      ...links.map((link) => record('C', ['OO', ...link])),
      record('C', ['OP', TEXTURE, BLUE, 'DiffuseColor']),
    ),
  ];
}

function text(records) {
  const value = (each) => {
    if (each instanceof Uint8Array) return `,\n"${Buffer.from(each).toString('base64')}"`;
    if (ArrayBuffer.isView(each)) return `*${each.length} {\na: ${each.join(',\n')}\n}`;
    return each.type ? `"${each.type}::${each.name}"` : typeof each === 'string' ? `"${each}"` : String(each);
  };
  const write = ({ name, values, children }) =>
    `${name}: ${values.map(value).join(', ')}${children.length ? ` {\n${children.map(write).join('')}}` : ''}\n`;
  return `\ufeff; FBX 7.4.0 project file\n${records.map(write).join('')}`.replaceAll('\n', '\r\n');
}

function binary(records, version) {
  const bytes = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
  const sizes = (...values) => bytes(version < 7500 ? new Uint32Array(values) : BigUint64Array.from(values, BigInt));
  const tagged = (tag, ...parts) => Buffer.concat([Buffer.from(tag), ...parts.map(bytes)]);
  const value = (each) => {
    if (typeof each === 'number') return tagged('D', Float64Array.of(each));
    if (typeof each === 'bigint') return tagged('L', BigInt64Array.of(each));
    if (each instanceof Uint8Array) return tagged('R', Uint32Array.of(each.length), each);
    if (ArrayBuffer.isView(each)) {
      const packed = deflateSync(each);
      return tagged(each instanceof Int32Array ? 'i' : 'd', Uint32Array.of(each.length, 1, packed.length), packed);
    }
    const spelt = Buffer.from(each.type ? `${each.name}\0\x01${each.type}` : each);
    return tagged('S', Uint32Array.of(spelt.length), spelt);
  };
  const closing = Buffer.concat([sizes(0, 0, 0), Buffer.alloc(1)]);
  const list = (items, start) => {
    let written = Buffer.alloc(0);
    for (const { name, values, children } of items) {
      const own = Buffer.concat(values.map(value));
      const inner = start + written.length + closing.length + name.length + own.length;
      const nested = children.length ? list(children, inner) : Buffer.alloc(0);
      written = Buffer.concat([
        written,
        sizes(inner + nested.length, values.length, own.length),
        Buffer.of(name.length),
        Buffer.from(name),
        own,
        nested,
      ]);
    }
    return Buffer.concat([written, closing]);
  };
  return Buffer.concat([tagged('Kaydara FBX Binary  \0\x1a\0', Uint32Array.of(version)), list(records, 27)]);
}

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
    expect(await boxOf({ node: { PreRotation: [0, 0, 180], RotationPivot: [1, 0, 0] } })).toEqual([1, -1, 0, 2, 0, 1]);
    expect(
      await boxOf({ node: { GeometricTranslation: [0, 5, 0] }, parent: { GeometricTranslation: [7, 0, 0] } }),
    ).toEqual([0, 5, 0, 1, 6, 1]);
  });

  test.each([0, 1])('a mirrored parent leaves faces outward, with inheritance %d', async (InheritType) => {
    const { model } = await read({ parent: { 'Lcl Scaling': [2, -3, 0.5] }, node: { InheritType } });
    expect(signedVolume(model)).toBeCloseTo(3, 5);
    expect(rounded(modelBounds(model))).toEqual([0, -3, 0, 2, 0, 0.5]);
  });

  test('refuses an old version and a cut-off file', async () => {
    await expect(read({ version: 6100 })).rejects.toThrow(/FBX 2011 or later/);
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
