import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { Euler, MathUtils, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { exportScene, LIMITS, parseLevel, pickScene, stringifyLevel } from '../../../../core/authoring.ts';
import { GROUND } from '../../../../core/structure/bonds.ts';
import { validatorFindings } from '../../export/gltf.ts';
import { levelOf, load } from '../../level/levels.ts';

const land = (fields) => ({ id: 'land', kind: 'terrain', ...fields });
const groundAt = (scene, x, z) => pickScene(scene, [x, 99, z], [0, -1, 0])[0]?.point[1];
const messagesOf = async (fields, files = {}) =>
  (await load([land(fields)], {}, files)).problems.map(({ message }) => message);

/** Written from the PNG specification. Each row is its bytes. */
function png(width, depth, colorType, rows, extra = {}) {
  const chunk = (name, data) => {
    const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(name), Buffer.from(data), Buffer.alloc(4)]);
    framed.writeUInt32BE(data.length);
    framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
    return framed;
  };
  const header = [0, 0, width >> 8, width & 255, 0, 0, 0, rows.length, depth, colorType, 0, 0, 0];
  const chunks = {
    IHDR: header,
    ...extra,
    IDAT: deflateSync(Buffer.from(rows.flatMap((row) => [0, ...row]))),
    IEND: [],
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...Object.entries(chunks).map(([name, data]) => chunk(name, data)),
  ]);
}

test('every height lies where its row and column say, however the terrain is placed', async () => {
  const cases = fc.record({
    heights: fc.integer({ min: 3, max: 6 }).chain((length) => {
      const row = fc.array(
        fc.nat(100).map((value) => value / 100),
        { minLength: length, maxLength: length },
      );
      return fc.array(row, { minLength: 3, maxLength: 6 });
    }),
    turn: fc.integer({ min: -180, max: 180 }),
    scale: fc.constantFrom([1, 1, 1], [2, 0.5, 3], [-1, 2, 1], [1, 1, -2]),
  });
  const property = fc.asyncProperty(cases, async ({ heights, turn, scale }) => {
    const { scene } = await load([
      land({ size: [30, 5, 20], heights, position: [7, -2, 3], rotation: [0, turn, 0], scale }),
    ]);
    for (let row = 1; row < heights.length - 1; row++) {
      for (let column = 1; column < heights[0].length - 1; column++) {
        const { x, y, z } = new Vector3(
          30 * (column / (heights[0].length - 1) - 0.5),
          5 * heights[row][column],
          20 * (row / (heights.length - 1) - 0.5),
        )
          .multiply(new Vector3(...scale))
          .applyEuler(new Euler(0, MathUtils.degToRad(turn), 0))
          .add(new Vector3(7, -2, 3));
        expect(groundAt(scene, x + 1e-5, z + 2e-5)).toBeCloseTo(y, 3);
      }
    }
    for (const { positions, normals, indices } of scene.assets[0].scenery.meshes.slice(1)) {
      const [a, b, c] = [0, 1, 2].map((corner) => new Vector3().fromArray(positions, 3 * indices[corner]));
      const facing = b.clone().sub(a).cross(c.sub(a));
      expect([facing.dot(new Vector3().fromArray(normals, 3 * indices[0])), facing.dot(a)].map(Math.sign)).toEqual([
        1, 1,
      ]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

describe('a height map', () => {
  const greys = [
    [0, 85, 170],
    [255, 170, 0],
  ];
  const pixels = (bytesOf) => greys.map((row) => row.flatMap(bytesOf));
  const PLTE = [255, 255, 255, 170, 170, 170, 85, 85, 85, 0, 0, 0];
  test.each([
    ['8-bit grey', png(3, 8, 0, greys, { gAMA: [0, 0, 177, 143] })],
    [
      '16-bit grey',
      png(
        3,
        16,
        0,
        pixels((grey) => [grey, grey]),
      ),
    ],
    ['2-bit grey', png(3, 2, 0, [[0b00011000], [0b11100000]])],
    [
      'grey and alpha',
      png(
        3,
        8,
        4,
        pixels((grey) => [grey, 255]),
      ),
    ],
    [
      'RGB',
      png(
        3,
        8,
        2,
        pixels((grey) => [grey, grey, grey]),
        { PLTE },
      ),
    ],
    [
      '16-bit RGBA',
      png(
        3,
        16,
        6,
        pixels((grey) => [...Array(6).fill(grey), 255, 255]),
      ),
    ],
    [
      'a palette',
      png(
        3,
        8,
        3,
        pixels((grey) => 3 - grey / 85),
        { PLTE, tRNS: [0] },
      ),
    ],
    [
      'a 4-bit palette',
      png(
        3,
        4,
        3,
        [
          [0x32, 0x10],
          [0x01, 0x30],
        ],
        { PLTE },
      ),
    ],
  ])('in %s has its top left at -x and -z', async (_, bytes) => {
    const { scene, problems, inputs } = await load(
      [land({ size: [2, 3, 2], source: 'maps\\é hill.png' })],
      {},
      { 'Maps/É Hill.PNG': bytes },
    );
    expect([problems, inputs]).toEqual([[], ['Maps/É Hill.PNG']]);
    const found = [-1, 1].flatMap((z) =>
      [-1, 0, 1].map((x) => Math.round(100 * groundAt(scene, 0.9999 * x, 0.9999 * z))),
    );
    expect(found).toEqual([0, 100, 200, 300, 200, 0]);
  });

  test('keeps all 16 bits', async () => {
    const files = { 'a.png': png(2, 16, 0, Array(2).fill([0x12, 0x34, 0x12, 0x34])) };
    const { scene } = await load([land({ size: [2, 65.535, 2], source: 'a.png' })], {}, files);
    expect(groundAt(scene, 0.1, 0.2)).toBeCloseTo(0x1234 / 1000, 5);
  });

  test.each([
    ['missing', undefined, 'cannot find a.png. Move the file back or use Relink.'],
    ['empty', new Uint8Array(0), 'a.png: it is empty.'],
    ['a JPEG', Uint8Array.of(0xff, 0xd8, 0xff, ...Array(40).fill(0)), 'a.png: it is not a PNG image.'],
    ['cut off', png(3, 8, 0, greys).subarray(0, 48), 'a.png: it is damaged or cut off.'],
    ['one row', png(3, 8, 0, greys.slice(1)), 'needs at least 2 × 2'],
    ['too wide', png(4096, 8, 0, greys), 'it is 4096 × 2 pixels, and the limit is 1,025 a side.'],
  ])('that is %s is refused', async (_, bytes, message) => {
    expect(await messagesOf({ source: 'a.png' }, bytes && { 'a.png': bytes })).toEqual([
      expect.stringContaining(message),
    ]);
  });
});

test.each([
  [
    [
      [0, 0, 0],
      [0, 0],
    ],
    'heights[1] is [0,0], but has 2 numbers where the first row has 3.',
  ],
  [
    [
      [0, 0],
      [0, 1.5],
    ],
    'heights[1][1] is 1.5, but must be at most 1.',
  ],
  [[[0, 0]], 'must have at least 2 entries.'],
  [Array(LIMITS.terrainSide + 1).fill([0, 0]), 'must have at most 1,025 entries.'],
])('bad heights are refused with their place: %#', async (heights, message) => {
  expect(await messagesOf({ heights })).toEqual([expect.stringContaining(message)]);
});

test('parts that touch it or are buried in it are anchored, and none above it', async () => {
  const post = (id, position) => ({ id, kind: 'block', position, pieces: 1 });
  const posts = [post('on', [0, 4, 0]), post('in', [3, 3.5, 0]), post('under', [6, 1, 0]), post('over', [9, 4.01, 0])];
  const objects = [land({ heights: Array(2).fill([0.5, 0.5]) }), ...posts];
  const { scene, problems } = await load(objects, { groundPlane: false });
  const { a, b, areas } = scene.outerBonds;
  expect([[...a], [...b]]).toEqual([[0, 1, 2], Array(3).fill(GROUND)]);
  for (const area of areas) expect(area).toBeCloseTo(1, 2);
  expect(problems.map(({ code, object }) => `${code} ${object}`)).toEqual(['floating over']);
  expect((await load(objects, { autoAnchor: false })).scene.outerBonds.a).toHaveLength(0);
  expect(await validatorFindings(await exportScene(scene))).toEqual([]);
});

test('one changed height changes one short line of the file', () => {
  const heights = Array.from({ length: 33 }, (_, row) =>
    Array.from({ length: 33 }, (_, column) => (row * column) / 2000),
  );
  const [before, after] = [heights, heights.with(9, heights[9].with(3, 0.123456))].map((each) =>
    stringifyLevel(levelOf([land({ heights: each })])),
  );
  const lines = before.split('\n');
  expect(after.split('\n').filter((line, index) => line !== lines[index])).toHaveLength(1);
  expect(lines.length).toBeLessThan((33 * 33) / 5);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThan(100);
  expect(parseLevel(before, 'a.spall').objects[0].heights).toEqual(heights);
});
