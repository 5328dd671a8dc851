import { expect, test } from 'vitest';
import { exportScene } from '../../core/authoring.ts';
import { BROKEN, STANDING } from '../../core/structure/holders.ts';
import { bakeWith, jpeg, png } from '../core/bake/images.ts';
import { frame } from '../core/view/drawn.ts';
import { sharePage } from './browser.ts';

declare const photograph: any;

let tab;
sharePage('materials-page.ts', 'photograph', (ready) => (tab = ready));

const COLORS = { red: [220, 0, 0], green: [0, 220, 0], blue: [0, 0, 220], yellow: [220, 220, 0] };
/** From the top left. */
const SQUARES = [
  ['red', 'green'],
  ['blue', 'yellow'],
];
const checker = (width, height) => (x, y) => COLORS[SQUARES[Math.floor((2 * y) / height)][Math.floor((2 * x) / width)]];
const CORNERS = [-1, 1].flatMap((x) => [0, 1].flatMap((y) => [-1, 1].map((z) => `v ${2 * x} ${4 * y} ${2 * z}`)));
const FACES = ['1 2 4 3', '5 7 8 6', '1 5 6 2', '3 4 8 7', '1 3 7 5', '2 6 8 4'].map((face) => `f ${face}`);
const DISK = {
  'box.obj': Buffer.from([...CORNERS, ...FACES].join('\n')),
  'checker.png': png(300, 300, checker(300, 300)),
  'wide.jpg': jpeg(96, 48, checker(96, 48)),
};
const MATERIALS = {
  square: { textures: { color: 'checker.png', size: 1.5 } },
  wide: { textures: { color: 'wide.jpg', size: 2 } },
  inside: { innerTextures: { color: 'checker.png', size: 1.5 } },
};

/** `colorAt` takes metres right and up from the middle of the picture. */
async function pictureOf(object, from, toward, frameOf?) {
  const { scene } = await bakeWith(DISK, { materials: MATERIALS, objects: [{ id: 'a', ...object }] });
  const order = { glb: await exportScene(scene), frame: frameOf?.(scene), from, toward };
  const { pixels, calls } = await tab.evaluate((given) => photograph(given), order);
  const colorAt = (right, up) => {
    const at = 4 * (200 * Math.floor(100 - 50 * up) + Math.floor(100 + 50 * right));
    return Object.keys(COLORS).find((name) => COLORS[name].every((value, i) => value > 0 === pixels[at + i] > 90));
  };
  return { colorAt, calls };
}

/** The first points of the wrong colour, of those 6 cm or more from the edge of a square. `place` gives its metres along and up the image. */
function misplaced({ colorAt }, [width, height], place, reach = 1.4) {
  const wrong = [];
  const isClear = (metres, side) => Math.abs(metres - side * Math.round(metres / side)) >= 0.06;
  const half = (metres, whole) => Math.floor((2 * metres) / whole) & 1;
  for (let right = -reach; right < reach; right += 0.07) {
    for (let up = -reach; up < reach; up += 0.07) {
      const [u, v] = place(right, up);
      if (!isClear(u, width / 2) || !isClear(v, height / 2)) continue;
      if (colorAt(right, up) !== SQUARES[1 - half(v, height)][half(u, width)])
        wrong.push([right, up, colorAt(right, up)]);
    }
  }
  return wrong.slice(0, 5);
}

const WALL = { kind: 'block', size: [4, 4, 0.3], pieces: 30, material: 'square' };
const FRONT = [
  [0, 2, 9],
  [0, 2, 0],
] as const;
const upright = (right, up) => [right, up + 2];

test('a checker has its true size across the parts of a scaled wall, from both sides, in one draw call', async () => {
  const picture = await pictureOf({ ...WALL, size: [2, 4, 0.3], scale: [2, 1, 1] }, ...FRONT);
  expect(misplaced(picture, [1.5, 1.5], upright)).toEqual([]);
  expect(picture.calls).toBe(1);
  expect(misplaced(await pictureOf(WALL, [0, 2, -9], [0, 2, 0]), [1.5, 1.5], upright)).toEqual([]);
});

test('a wide JPEG keeps its proportions across the tiles of a wall', async () => {
  expect(
    misplaced(await pictureOf({ kind: 'wall', size: [3, 4, 0.3], material: 'wide' }, ...FRONT), [2, 1], upright),
  ).toEqual([]);
});

test('it stays on wreckage that has moved and turned', async () => {
  const turned = ({ partCount }) =>
    frame({ holders: Array(partCount).fill(0), islandPoses: [0, 2.3, 2, 0, 0, 0, Math.SQRT1_2, Math.SQRT1_2] });
  expect(misplaced(await pictureOf(WALL, ...FRONT, turned), [1.5, 1.5], (right, up) => [up, 2.3 - right])).toEqual([]);
});

test('it has its true size round a cylinder, and on a terrain', async () => {
  const tower = await pictureOf({ ...WALL, shape: 'cylinder', size: [3.6, 4, 3.6], pieces: 8 }, ...FRONT);
  expect(
    misplaced(tower, [1.5, 1.5], (right, up) => [1.8 * (Math.asin(right / 1.8) - Math.PI / 2), up + 2], 1.1),
  ).toEqual([]);
  const ground = await pictureOf({ kind: 'terrain', size: [8, 1, 8], material: 'wide' }, [0, 9, 0], [0, 0, 0]);
  expect(misplaced(ground, [2, 1], (right, up) => [right, up])).toEqual([]);
});

test('a cut face shows the inner image', async () => {
  const front = ({ assets: [{ parts }] }) =>
    frame({ holders: { [parts.centroids[2] > parts.centroids[5] ? 0 : 1]: BROKEN } });
  const beam = { kind: 'block', size: [4, 4, 12], pieces: 2, pattern: 'slice', material: 'inside' };
  const { colorAt } = await pictureOf(beam, ...FRONT, front);
  const middles = [
    [0.375, -0.875],
    [1.125, -0.875],
    [0.375, -0.125],
    [1.125, -0.125],
  ];
  expect(middles.map(([right, up]) => colorAt(right, up))).toEqual(['red', 'green', 'blue', 'yellow']);
});

test.each(['graph', 'alpha-clip'])(
  '%s: a model keeps its outside, and shows the image where it is broken',
  async (technique) => {
    const model = { kind: 'model', source: 'box.obj', technique, pieces: 8, material: 'inside' };
    const front = ({ assets: [{ parts }] }) =>
      frame({ holders: [...parts.roles].map((_, part) => (parts.centroids[3 * part + 2] > 0 ? BROKEN : STANDING)) });
    const colorsIn = ({ colorAt }) => {
      const places = Array.from({ length: 99 }, (_, step) => 0.04 * step - 1.96);
      return new Set(places.flatMap((right) => places.flatMap((up) => colorAt(right, up) ?? [])));
    };
    expect(colorsIn(await pictureOf(model, ...FRONT)).size).toBe(0);
    expect(colorsIn(await pictureOf(model, ...FRONT, front)).size).toBe(4);
  },
);
