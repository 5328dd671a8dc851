import { BoxGeometry, ExtrudeGeometry, Path, PlaneGeometry, Shape } from 'three';
import { describe, expect, test } from 'vitest';
import { raycastConvex } from '../../../core/geometry/convex-queries.ts';
import { createWorld } from '../../../core/index.ts';
import { hullsOfPart } from '../../../core/structure/parts.ts';
import { bakeFiles, caseFile, objOf } from './baked-models.ts';

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8];
const box = (x, y, z, at = [0, 0, 0]) => new BoxGeometry(x, y, z).translate(at[0], at[1] + y / 2, at[2]);
const extruded = (shape, depth) =>
  new ExtrudeGeometry(shape, { depth, bevelEnabled: false, curveSegments: 12 }).translate(0, 0, -depth / 2);
const rectangle = (path, x, y, width, height) =>
  path
    .moveTo(x, y)
    .lineTo(x + width, y)
    .lineTo(x + width, y + height)
    .lineTo(x, y + height);

function reversed(geometry) {
  const copy = geometry.clone();
  copy.index.array.reverse();
  return copy;
}

function hullsOf(asset) {
  return Array.from({ length: asset.parts.count }, (_, part) => hullsOfPart(asset, part)).flat();
}

describe('hulls leave openings open', () => {
  test.each(['graph', 'alpha-clip'])(
    'the walker passes the doorway of a %s model at every count',
    async (technique) => {
      for (const pieces of COUNTS) {
        const { scene } = await bakeFiles(caseFile('doorway.obj'), { pieces, technique });
        const world = await createWorld(scene);
        const [door, wall] = [0, 1.2].map((x) => {
          const walker = world.createWalker([x, 0, 1.5]);
          for (let frame = 0; frame < 90; frame++) walker.move({ velocity: [0, 0, -2] }, 1 / 60);
          return walker.position[2];
        });
        expect([pieces, door < -1, wall > 0.3]).toEqual([pieces, true, true]);
        world.dispose();
      }
    },
  );

  const pipe = new Shape().absarc(0, 1.2, 1.2, 0, 2 * Math.PI);
  pipe.holes.push(new Path().absarc(0, 1.2, 1, 0, 2 * Math.PI, true));
  const arch = new Shape().moveTo(-4, 0).lineTo(-1, 0).absarc(0, 1.5, 1, Math.PI, 0, true).lineTo(1, 0);
  arch.lineTo(4, 0).lineTo(4, 5).lineTo(-4, 5);
  const front = rectangle(new Shape(), -10, 0, 20, 6);
  const windows = [-7, -3, 1, 6].flatMap((x) => [1, 4].map((y) => [x, y]));
  front.holes = windows.map(([x, y]) => rectangle(new Path(), x, y, 0.8, 0.8));
  const around = (x, y, radius, count) =>
    Array.from({ length: count }, (_, i) => [
      x + radius * Math.cos((2 * Math.PI * i) / count),
      y + radius * Math.sin((2 * Math.PI * i) / count),
    ]);

  // Each sight line passes about 10 cm from the opening's side.
  test.each([
    ['a pipe', extruded(pipe, 5), around(0, 1.2, 0.88, 16), [0, 2.3]],
    ['an arch', extruded(arch, 1), [...around(0, 1.5, 0.88, 16), [0.9, 0.1], [-0.9, 0.1]], [0, 3]],
    ['small windows', extruded(front, 0.3), windows.flatMap(([x, y]) => around(x + 0.4, y + 0.4, 0.3, 8)), [0, 3]],
  ])('%s can be seen through, square on and turned', async (_, geometry, open, solid) => {
    for (const [pieces, turn] of [...COUNTS, 40].map((count) => [count, count % 2 ? 0 : 0.6])) {
      const files = { 'a.obj': objOf({ a: geometry.clone().rotateY(turn) }) };
      const hulls = hullsOf((await bakeFiles(files, { pieces, pivot: 'file' })).asset);
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      const isBlocked = ([x, y]) =>
        hulls.some((hull) => raycastConvex(hull, [x * cos + 9 * sin, y, 9 * cos - x * sin], [-sin, 0, -cos]));
      expect([pieces, open.filter(isBlocked).length, isBlocked(solid)]).toEqual([pieces, 0, true]);
    }
  });

  test('a ledge costs no hulls', async () => {
    const obj = objOf({ block: box(6, 4, 6), ledge: box(6.4, 0.2, 6.4, [0, 3, 0]) });
    expect(hullsOf((await bakeFiles({ 'a.obj': obj }, { pieces: 1 })).asset)).toHaveLength(1);
  });
});

describe('repeated faces count once', () => {
  test.each(
    ['doubled-faces.obj', 'two-sided-faces.obj'].flatMap((name) => ['graph', 'alpha-clip'].map((way) => [name, way])),
  )('%s, as a %s model', async (name, technique) => {
    expect((await bakeFiles(caseFile(name), { technique })).volume).toBeCloseTo(3.6, 3);
  });

  const wall = box(4, 3, 0.3);
  const floorless = wall.clone();
  floorless.setIndex([...floorless.index!.array].filter((_, corner) => Math.floor(corner / 6) !== 3));
  const face = new PlaneGeometry(4, 3).translate(0, 1.5, 0.15);

  test.each([
    [
      'a copy that is divided another way',
      { wall, copy: new BoxGeometry(4, 3, 0.3, 3, 2, 1).translate(0, 1.5, 0) },
      3.6,
    ],
    ['three copies', { wall, second: wall, third: wall }, 3.6],
    ['one face twice', { wall, face }, 3.6],
    ['one face from behind', { wall, face: reversed(face) }, 3.6],
    ['a shell with no floor, from both sides', { floorless, back: reversed(floorless) }, 3.6],
    ['boxes that overlap with their faces flush', { wall, other: box(4, 3, 0.3, [1, 0, 0]) }, 4.5],
    ['boxes that share a face', { wall, other: box(4, 3, 0.3, [4, 0, 0]) }, 7.2],
  ])('%s', async (_, geometries, volume) => {
    expect((await bakeFiles({ 'a.obj': objOf(geometries) })).volume).toBeCloseTo(volume, 2);
  });

  test('the cells of a wall that is already fractured add up to the wall', async () => {
    expect((await bakeFiles(caseFile('pre-fractured.obj'))).volume).toBeCloseTo(3.6, 4);
  });

  test('a card that is drawn from both sides keeps both, and weighs as one', async () => {
    const one = await bakeFiles({ 'a.obj': objOf({ face }) });
    const both = await bakeFiles({ 'a.obj': objOf({ face, back: reversed(face) }) });
    expect(both.drawn.meshes.map((mesh) => mesh.path)).toEqual([['face'], ['back']]);
    expect(both.mass).toBeCloseTo(one.mass, 2);
  });
});

describe('an alpha-clip model weighs as its shell', () => {
  const weigh = async (geometry, fields = {}) =>
    (await bakeFiles({ 'a.obj': objOf({ geometry }) }, { technique: 'alpha-clip', pieces: 20, ...fields })).mass;
  const hollowBox = (x, y, z, wall) => 2400 * (x * y * z - (x - 2 * wall) * (y - 2 * wall) * (z - 2 * wall));

  test.each([
    [{}, hollowBox(8, 6, 10, 0.2)],
    [{ wall: 0.05 }, hollowBox(8, 6, 10, 0.05)],
    [{ scale: [2, 1, 1] }, hollowBox(16, 6, 10, 0.2)],
    [{ wall: 3 }, 2400 * 480],
  ])('a house with %o', async (fields, mass) => {
    // The walls' common corners count twice.
    expect(Math.abs((await weigh(box(8, 6, 10), fields)) / mass - 1)).toBeLessThan(0.06);
  });

  test('a wall is no thicker than its two skins, so it is solid', async () => {
    expect(await weigh(box(4, 3, 0.3))).toBeCloseTo(2400 * 3.6, 0);
  });
});
