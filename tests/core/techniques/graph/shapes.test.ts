import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exportScene, loadScene } from '../../../../core/authoring.ts';
import { boundsOfPoints, overlaps } from '../../../../core/geometry/bounds.ts';
import { heightOverConvex } from '../../../../core/geometry/convex-queries.ts';
import { faceNormal, facePolygon, FaceTag } from '../../../../core/geometry/convex.ts';
import { intersectConvexes } from '../../../../core/geometry/cutter.ts';
import { convexVolume } from '../../../../core/geometry/measure.ts';
import { areaVector } from '../../../../core/geometry/polygon.ts';
import { add, addScaled, dot, length, lerp, scale, vectorAt } from '../../../../core/geometry/vector.ts';
import { BRICK, PATTERNS } from '../../../../core/structure/materials.ts';
import { hullsOfPart } from '../../../../core/structure/parts.ts';
import { bakeBlocks, sum } from './scenes.ts';

const { PI } = Math;
const RUNS = 5;
const bake = async (block, level) => (await bakeBlocks([block], level)).assets[0];
const partsOf = (asset) => Array.from({ length: asset.parts.count }, (_, part) => hullsOfPart(asset, part));
const volumeOf = (asset) => sum(asset.parts.volumes);
const holds = (asset, point) => partsOf(asset).some((hulls) => hulls.some((hull) => heightOverConvex(hull, point) < 0));
const real = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const shoelace = (loop) => Math.abs(sum(loop.map(([x, z], i) => x * loop.at(i - 1)[1] - z * loop.at(i - 1)[0]))) / 2;
const square = (x, z, half) => [[x - half, z - half], [x + half, z - half], [x + half, z + half], [x - half, z + half]]; // prettier-ignore

/** Convex, disjoint and joined; and a face is hidden only where there is material behind it. */
function expectSound(asset) {
  const hulls = partsOf(asset).flat();
  const boxes = hulls.map((hull) => boundsOfPoints(hull.vertices));
  let [bulge, shared, gaps] = [0, 0, 0];
  hulls.forEach((hull, a) => {
    const near = hulls.filter(
      (_, b) =>
        b !== a &&
        overlaps(boxes[b], {
          min: add(boxes[a].min, [-1e-5, -1e-5, -1e-5]),
          max: add(boxes[a].max, [1e-5, 1e-5, 1e-5]),
        }),
    );
    for (let i = 0; 3 * i < hull.vertices.length; i++)
      bulge = Math.max(bulge, heightOverConvex(hull, vectorAt(hull.vertices, i)));
    for (const other of near) {
      const common = intersectConvexes(hull, other);
      if (common) shared += convexVolume(common);
    }
    hull.tags.forEach((tag, face) => {
      const polygon = facePolygon(hull, face);
      // Off its middle, where the crown of an arch may just touch it.
      const spot = lerp(scale(polygon.reduce(add), 1 / polygon.length), polygon[0], 0.1);
      const behind = addScaled(spot, faceNormal(hull, face), 1e-7);
      if (tag !== FaceTag.outer && !near.some((other) => heightOverConvex(other, behind) < 1e-9))
        gaps += length(areaVector(polygon));
    });
  });
  expect(Math.max(bulge, shared, gaps)).toBeLessThan(1e-7);
  const reached = new Set([0]);
  const { a, b } = asset.bonds;
  for (const part of reached)
    a.forEach((end, row) => (end === part || b[row] === part) && reached.add(end).add(b[row]));
  expect(reached.size).toBe(asset.parts.count);
}

/** Each shape from a size and a number between 0.1 and 0.9, with the volume that geometry gives it. */
const SHAPES = {
  cylinder: ([x, y, z]) => [{ shape: 'cylinder' }, (PI * x * y * z) / 4],
  tube: ([x, y, z], share) => {
    const wall = (share * Math.min(x, z)) / 2;
    return [{ shape: 'cylinder', wall }, (PI * y * (x * z - (x - 2 * wall) * (z - 2 * wall))) / 4];
  },
  sphere: ([x, y, z]) => [{ shape: 'sphere' }, (PI * x * y * z) / 6],
  wedge: ([x, y, z]) => [{ shape: 'wedge' }, (x * y * z) / 2],
  gable: ([x, y, z]) => [{ shape: 'gable' }, (x * y * z) / 2],
  stairs: ([x, y, z], share) => {
    const steps = Math.round(12 * share);
    return [{ shape: 'stairs', steps }, (x * y * z * (steps + 1)) / (2 * steps)];
  },
  arch: ([x, y, z], share) => {
    const wall = share * Math.min(x / 2, y);
    return [{ shape: 'arch', wall }, (PI / 2) * z * ((x / 2) * y - (x / 2 - wall) * (y - wall))];
  },
};

describe.each(Object.keys(SHAPES))('a %s', (name) => {
  test('fills its size, keeps its volume and is sound, in every pattern', async () => {
    const side = real(0.3, 5);
    for (const [seed, pattern] of [undefined, ...PATTERNS].entries()) {
      const property = fc.asyncProperty(
        fc.tuple(side, side, side),
        real(0.1, 0.9),
        fc.integer({ min: 1, max: 24 }),
        fc.constantFrom(1, -1.5),
        async (size, share, pieces, factor) => {
          const [fields, volume] = SHAPES[name](size, share);
          const asset = await bake({ size, ...fields, pattern, pieces, scale: [factor, 1, 1] });
          expect(volumeOf(asset) / volume).toBeCloseTo(Math.abs(factor), 6);
          const { min, max } = boundsOfPoints(asset.parts.bounds);
          const half = Math.abs(factor * size[0]) / 2;
          [-half, 0, -size[2] / 2, half, size[1], size[2] / 2].forEach((edge, i) =>
            expect([...min, ...max][i]).toBeCloseTo(edge, 7),
          );
          expect(asset.parts.count).toBeLessThanOrEqual(pieces);
          expect(asset.parts.count).toBeGreaterThanOrEqual(pattern ? 1 : pieces);
          expectSound(asset);
        },
      );
      await fc.assert(property, { seed, numRuns: RUNS });
    }
  });
});

test('a wedge and stairs rise towards +x, and a gable towards its middle', async () => {
  for (const [shape, high] of [
    ['wedge', 1.9],
    ['stairs', 1.9],
    ['gable', 0],
  ]) {
    const asset = await bake({ shape, size: [4, 2, 1], pieces: 5 });
    expect([-1.9, 0, 1.9].filter((x) => holds(asset, [x, 1.8, 0]))).toEqual([high]);
  }
});

test('each shape bonds to the ground by the area of its base', async () => {
  const bases = [
    [{ shape: 'cylinder', wall: 0.5 }, PI * (4 - 2.25)],
    [{ shape: 'cylinder', material: 'brick' }, 4 * PI],
    [{ shape: 'arch', wall: 0.5 }, 4],
    [{ shape: 'stairs' }, 16],
    [{ shape: 'prism', holes: [square(0, 0, 1)] }, 12],
  ];
  for (const [fields, area] of bases) {
    const { outerBonds } = await bakeBlocks([{ size: [4, 2, 4], pieces: 20, ...fields }]);
    expect(sum(outerBonds.areas)).toBeCloseTo(area, 5);
  }
});

test('a slab bonds to the top of a tube by the area of its ring', async () => {
  const { outerBonds } = await bakeBlocks([
    { shape: 'cylinder', size: [4, 2, 4], wall: 0.5, pieces: 20 },
    { size: [5, 0.2, 5], position: [0, 2, 0], pieces: 6 },
  ]);
  expect(sum(outerBonds.areas.filter((_, row) => outerBonds.b[row] >= 0))).toBeCloseTo(PI * 1.75, 5);
});

test.each([2, 7, 15, 30])('an arch of %i pieces has as many voussoirs, with radial joints', async (pieces) => {
  const { parts, bonds } = await bake({ shape: 'arch', size: [4, 2, 1], wall: 0.4, pieces });
  expect([parts.count, bonds.count]).toEqual([pieces, pieces - 1]);
  for (let row = 0; row < bonds.count; row++) {
    expect(bonds.areas[row]).toBeCloseTo(0.4, 2);
    expect(dot(vectorAt(bonds.normals, row), vectorAt(bonds.centroids, row))).toBeCloseTo(0, 9);
  }
});

test('a round brick wall is cut only on its beds and towards its axis', async () => {
  const asset = await bake({ shape: 'cylinder', size: [2, 0.6, 2], wall: 0.22, material: 'brick' });
  expect(asset.parts.count).toBe(8 * 28);
  const { bonds } = asset;
  const rows = [...bonds.areas].map((area, row) => ({
    area,
    normal: vectorAt(bonds.normals, row),
    at: vectorAt(bonds.centroids, row),
  }));
  const beds = rows.filter(({ normal }) => Math.abs(normal[1]) > 0.5);
  for (const { normal, at } of rows.filter((row) => !beds.includes(row))) expect(dot(normal, at)).toBeCloseTo(0, 9);
  for (const { at } of beds) expect(at[1] / BRICK.course).toBeCloseTo(Math.round(at[1] / BRICK.course), 9);
  expect(sum(beds.map(({ area }) => area))).toBeCloseTo(7 * PI * (1 - 0.78 ** 2), 7);
  // In running bond, each brick lies on two.
  expect(bonds.count).toBe(8 * 28 + 2 * 7 * 28);
});

describe('a prism', () => {
  // Corners at rising angles about a point never cross, and these keep 1.2 m from it.
  const star = fc
    .array(real(2, 6), { minLength: 6, maxLength: 16 })
    .map((radii) =>
      radii.map((radius, i) => [
        20 + radius * Math.cos((2 * PI * i) / radii.length),
        radius * Math.sin((2 * PI * i) / radii.length),
      ]),
    );

  test.each(PATTERNS)('of any outline keeps its volume and its holes, cut as %s', async (pattern) => {
    const property = fc.asyncProperty(
      star,
      fc.boolean(),
      fc.nat(2),
      fc.integer({ min: 1, max: 24 }),
      async (corners, isReversed, count, pieces) => {
        const outline = isReversed ? corners.toReversed() : corners;
        const holes = [square(19.5, 0, 0.3), square(20.5, 0.2, 0.25).reverse()].slice(0, count);
        const asset = await bake({ shape: 'prism', size: [1, 0.5, 1], outline, holes, pattern, pieces });
        expect(volumeOf(asset)).toBeCloseTo(0.5 * (shoelace(outline) - sum(holes.map(shoelace))), 6);
        expect(holds(asset, [19.5, 0.21, 0.013])).toBe(count === 0);
        expectSound(asset);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 2 * RUNS });
  });

  test('may repeat a corner, have one in mid-edge, and have holes that touch its edge and each other', async () => {
    const outline = [[-2, -2], [0, -2], [2, -2], [2, 2], [2, 2], [-2, 2], [-2, -2]]; // prettier-ignore
    const asset = await bake({ shape: 'prism', outline, holes: [square(1.5, 0, 0.5), square(0.5, 0, 0.5)], pieces: 9 });
    expect(volumeOf(asset)).toBeCloseTo(14, 7);
    expectSound(asset);
  });

  test('keeps holes that touch its edge and each other, however it is turned and rounded', async () => {
    const property = fc.asyncProperty(real(0, 6.3), fc.constantFrom(6, 17), async (angle, digits) => {
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const [outline, ...holes] = [
        square(2, 2, 2),
        square(0.5, 0.5, 0.5),
        square(1.5, 1.5, 0.5),
        square(3.5, 2, 0.5),
      ].map((loop) =>
        loop.map(([x, z]) => [cos * x - sin * z, sin * x + cos * z].map((value) => Number(value.toFixed(digits)))),
      );
      expect(volumeOf(await bake({ shape: 'prism', outline, holes, pieces: 3 }))).toBeCloseTo(13, 4);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  // prettier-ignore
  test.each([
    [{ outline: [[0, 0], [2, 2], [2, 0], [0, 2]] }, /outline crosses itself at \[1, 1\].*outline\[0\] and outline\[2\]/],
    [{ outline: [[0, 0], [4, 0], [2, 0], [2, 2]] }, /outline crosses itself at \[2, 0\]/],
    [{ outline: [[1, 1], [2, 2], [3, 3]] }, /outline has no area.*\[1, 1\]/],
    [{ outline: [[1, 1], [1, 1], [1, 1]] }, /outline has no area/],
    [{ holes: [square(0, 0, 0.5), square(7, 3, 1)] }, /holes\[1\] reaches outside the outline, about \[7, 3\]/],
    [{ holes: [square(2, 0, 1)] }, /holes\[0\] reaches outside the outline, about \[2.5, 0\]/],
    [{ holes: [square(0, 0, 1), square(1, 1, 0.5)] }, /holes\[0\] and holes\[1\] overlap, about \[0.75, 0.75\]/],
    [{ holes: [[[0, 0], [1, 1], [1, 0], [0, 1]]] }, /holes\[0\] crosses itself at \[0.5, 0.5\]/],
    [{ holes: [square(0, 0, 2)] }, /no area/],
    [{ holes: [Array(999).fill([0, 0])] }, /1,003 corners, and the limit is 1,000/],
  ])('names the place of a bad outline (%#)', async (fields, message) => {
    await expect(bake({ shape: 'prism', size: [4, 1, 4], ...fields })).rejects.toThrow(message);
  });
});

describe('an opening', () => {
  const arched = { x: 0.3, y: 0, width: 1, height: 2, arched: true };
  const fanlight = { x: -1.2, y: 1.5, width: 0.8, height: 0.4, arched: true };

  test.each([
    ...PATTERNS.map((pattern) => ({ pattern, pieces: 30 })),
    { kind: 'wall', tileSize: 0.4, cellSize: 0.4, layerHeight: 0.4 },
    { kind: 'wall', tileSize: 0.4, cellSize: 0.4, layerHeight: 0.4, irregular: true },
  ])('is arched by a half circle in %o', async (fields) => {
    const asset = await bake({ size: [4, 3, 0.3], openings: [arched, fanlight], ...fields });
    expect(volumeOf(asset)).toBeCloseTo(0.3 * (12 - 1.5 - PI / 8 - 0.08 * PI), 6);
    expect([holds(asset, [0.31, 1.98, 0.01]), holds(asset, [0.75, 1.93, 0.01])]).toEqual([false, true]);
    expectSound(asset);
  });

  test.each(['box', 'cylinder', 'prism'])('goes through a floor that is a %s', async (shape) => {
    const openings = [{ through: 'y', x: 0.5, z: -0.5, width: 1, depth: 2 }];
    const asset = await bake({ shape, size: [5, 0.2, 5], openings, pieces: 30 });
    expect(volumeOf(asset)).toBeCloseTo(0.2 * ((shape === 'cylinder' ? PI / 4 : 1) * 25 - 2), 6);
    expect([holds(asset, [0.5, 0.1, -1.4]), holds(asset, [0.5, 0.1, 0.6])]).toEqual([false, true]);
    expectSound(asset);
  });

  test.each(['brick', 'concrete'])('with a depth is cut in one side of a %s tube', async (material) => {
    const openings = [{ ...arched, z: 2, depth: 2 }];
    const asset = await bake({ shape: 'cylinder', size: [4, 3, 4], wall: 0.4, material, openings, pieces: 40 });
    expect([1.8, -1.8].map((z) => holds(asset, [0.3, 1, z]))).toEqual([false, true]);
    expectSound(asset);
  });
});

test('an exported scene keeps the solid and the curve of a tube', async () => {
  const scene = await bakeBlocks([{ shape: 'cylinder', size: [2, 1, 2], wall: 0.2, material: 'brick', pieces: 12 }]);
  const [before, after] = [scene, await loadScene(await exportScene(scene))].map(({ assets }) => assets[0]);
  expect(after.curve).toMatchObject({ axis: 1, outer: [1, 1], inner: [0.8, 0.8] });
  expect([...after.solidHulls.vertices]).toEqual([...before.solidHulls.vertices]);
});
