import { deflateSync } from 'node:zlib';
import { CUBE_POINTS, CUBE_QUADS } from './model-files.ts';

export const record = (name, values = [], ...children) => ({ name, values, children });
export const properties = (entries, flags = 'A') =>
  Object.entries(entries).map(([name, value]) => record('P', [name, '', '', flags, ...[value].flat()]));

/** Past 2⁵³, so that they would meet if read as doubles. */
const [MESH, NODE, PARENT, RED, BLUE, TEXTURE, VIDEO] = [0n, 1n, 2n, 3n, 4n, 5n, 6n].map((id) => (1n << 60n) + id);

export function scene({
  settings = {},
  node = {},
  parent = {},
  user = {},
  content = new Uint8Array(0),
  version = 7400,
  paint = {},
  texture = {},
  slot = 'DiffuseColor',
  file = 'C:\\Art\\Paint.png',
  layers = [],
} = {}) {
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
        ...layers,
      ),
      object('Model', NODE, 'drum', record('Properties70', [], ...properties(node), ...properties(user, 'A+U'))),
      object('Model', PARENT, 'yard', record('Properties70', [], ...properties(parent))),
      object('Material', RED, 'red', record('Properties70', [], ...properties({ DiffuseColor: [1, 0, 0] }))),
      object('Material', BLUE, 'blue', record('Properties70', [], ...properties(paint))),
      object('Texture', TEXTURE, 'paint', record('Properties70', [], ...properties(texture))),
      object('Video', VIDEO, 'paint', record('RelativeFilename', [file]), record('Content', [content].flat())),
    ),
    record(
      'Connections',
      [],
      ...links.map((link) => record('C', ['OO', ...link])),
      record('C', ['OP', TEXTURE, BLUE, slot]),
    ),
  ];
}

export function text(records) {
  const value = (each) => {
    if (each instanceof Uint8Array) return `,\n"${Buffer.from(each).toString('base64')}"`;
    if (ArrayBuffer.isView(each)) return `*${each.length} {\na: ${each.join(',\n')}\n}`;
    return each.type ? `"${each.type}::${each.name}"` : typeof each === 'string' ? `"${each}"` : String(each);
  };
  const write = ({ name, values, children }) =>
    `${name}: ${values.map(value).join(', ')}${children.length ? ` {\n${children.map(write).join('')}}` : ''}\n`;
  return `\ufeff; FBX 7.4.0 project file\n${records.map(write).join('')}`.replaceAll('\n', '\r\n');
}

export function binary(records, version) {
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
