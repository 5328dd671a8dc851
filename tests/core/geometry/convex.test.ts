import { describe, expect, test } from 'vitest';
import { affineFrom, applyAffine, applyMatrix, determinant, splitAffine } from '../../../core/geometry/affine.ts';
import { boundsAt, boundsVolume, overlaps, packBounds } from '../../../core/geometry/bounds.ts';
import { BoxTree, rayEntry } from '../../../core/geometry/box-tree.ts';
import { boxConvex, facePolygon, transformConvex } from '../../../core/geometry/convex.ts';
import { heightOverConvex, nearestOnConvex, raycastConvex } from '../../../core/geometry/convex-queries.ts';
import { Cutter, splitConvex, subtractConvex } from '../../../core/geometry/cutter.ts';
import { convexHull } from '../../../core/geometry/hull.ts';
import { convexVolume, measureConvexes } from '../../../core/geometry/measure.ts';
import { boxesAround } from '../../../core/geometry/openings.ts';
import { measurePatch } from '../../../core/geometry/patch.ts';
import { areaVector } from '../../../core/geometry/polygon.ts';
import { cosDegrees, cubeRoot, sinDegrees } from '../../../core/geometry/portable-math.ts';
import { applyPose } from '../../../core/geometry/pose.ts';
import { Random } from '../../../core/geometry/random.ts';
import { shatterConvex } from '../../../core/geometry/shatter.ts';
import { add, distance, dot, length, normalize } from '../../../core/geometry/vector.ts';
import { voronoiCells } from '../../../core/geometry/voronoi.ts';

const unitCube = boxConvex({ min: [0, 0, 0], max: [1, 1, 1] });
const totalVolume = (pieces) => pieces.reduce((sum, piece) => sum + (piece ? convexVolume(piece) : 0), 0);
const pointIn = (random, [x, y, z]) => [random.between(0, x), random.between(0, y), random.between(0, z)];
/** The faces of a closed surface have area vectors that cancel. */
const leak = (convex) => length(convex.tags.map((_, face) => areaVector(facePolygon(convex, face))).reduce(add));

describe('cutting', () => {
  test.each([
    ['1e-7 m from a face', [1, 0, 0], 1 - 1e-7],
    ['along a face', [1, 0, 0], 1],
    ['through one corner', normalize([1, 1, 1]), Math.sqrt(3)],
    ['through three corners', normalize([1, 1, 1]), 1 / Math.sqrt(3)],
    ['through two edges', normalize([1, -1, 0]), 0],
    ['at a hair of an angle to a face', normalize([1, 1e-10, 2e-10]), 1],
  ])('a cut %s keeps the volume', (_, normal, d) => {
    const sides = splitConvex(unitCube, normal, d);
    expect(totalVolume(sides)).toBeCloseTo(1, 9);
    for (const side of sides.filter(Boolean)) expect(leak(side)).toBeLessThan(1e-9);
  });

  test('a corner cut off a cube is a sixth of it', () => {
    expect(convexVolume(splitConvex(unitCube, normalize([1, 1, 1]), 1 / Math.sqrt(3))[0])).toBeCloseTo(1 / 6, 12);
  });

  test('shattering gives the number of closed pieces asked for, and all the volume', () => {
    for (let seed = 0; seed < 200; seed++) {
      const random = new Random(seed);
      const size = add(pointIn(random, [2, 2, 2]), [0.004, 0.004, 0.004]);
      const count = random.integer(1, 80);
      const pieces = shatterConvex(boxConvex({ min: [0, 0, 0], max: size }), pointIn(random, size), count, random);
      expect(pieces).toHaveLength(count);
      expect(totalVolume(pieces) / (size[0] * size[1] * size[2])).toBeCloseTo(1, 9);
      expect(Math.max(...pieces.map(leak))).toBeLessThan(1e-9);
    }
  });

  test('a hull of hundreds of corners stays closed under plane after plane, even through its corners', () => {
    for (let seed = 0; seed < 10; seed++) {
      const random = new Random(seed);
      const cutter = new Cutter().load(boxConvex({ min: [-1, -1, -1], max: [1, 1, 1] }));
      for (let plane = 0; plane < 150; plane++) cutter.clip(...random.direction(), 1, plane);
      const ball = cutter.store();
      // Euler's formula. Each edge gives two corners.
      expect(ball.vertices.length / 3 - ball.corners.length / 2 + ball.tags.length).toBe(2);
      expect(convexVolume(ball) / ((4 * Math.PI) / 3)).toBeCloseTo(1.05, 1);
      const [corner, normal] = [facePolygon(ball, seed)[0], random.direction()];
      const sides = splitConvex(ball, normal, dot(normal, corner));
      expect(totalVolume(sides)).toBeCloseTo(convexVolume(ball), 9);
      expect(Math.max(...[ball, ...sides].filter(Boolean).map(leak))).toBeLessThan(1e-9);
    }
  });

  test('subtracting leaves the volume outside the other', () => {
    expect(totalVolume(subtractConvex(unitCube, boxConvex({ min: [0.5, 0.5, -1], max: [2, 2, 0.5] })))).toBeCloseTo(
      0.875,
      12,
    );
  });
});

describe('Voronoi cells', () => {
  test('each point lies in the cell of its nearest site', () => {
    for (const [seed, size] of [
      [4, 3, 0.3],
      [0.5, 9, 0.5],
      [1, 1, 1],
      [5, 0.001, 5],
    ].entries()) {
      const random = new Random(seed);
      const sites = Array.from({ length: 150 }, (_, index) =>
        pointIn(random, index % 3 ? size : size.map((side) => side / 20)),
      );
      const cells = voronoiCells(boxConvex({ min: [0, 0, 0], max: size }), sites);
      expect(totalVolume(cells) / (size[0] * size[1] * size[2])).toBeCloseTo(1, 9);
      for (let probe = 0; probe < 200; probe++) {
        const point = pointIn(random, size);
        const distances = sites.map((site) => distance(site, point));
        expect(heightOverConvex(cells[distances.indexOf(Math.min(...distances))], point)).toBeLessThan(1e-9);
      }
    }
  });

  test('equal sites and sites on a grid keep the volume', () => {
    const grid = [0.25, 0.75].flatMap((x) => [0.25, 0.75].flatMap((y) => [0.25, 0.75].map((z) => [x, y, z])));
    const cells = voronoiCells(unitCube, [...grid, grid[2]]);
    expect(cells[8]).toBeUndefined();
    for (const cell of cells.slice(0, 8)) expect(convexVolume(cell)).toBeCloseTo(0.125, 12);
  });
});

describe('measures', () => {
  test('a box has the spread of its sides squared over twelve, wherever it is', () => {
    const { volume, centroid, spread } = measureConvexes([boxConvex({ min: [1e5, 0, 0], max: [1e5 + 1, 2, 3] })]);
    expect([volume, ...centroid, ...spread]).toEqual(
      [6, 1e5 + 0.5, 1, 1.5, 1 / 12, 4 / 12, 9 / 12, 0, 0, 0].map((value) => expect.closeTo(value, 9)),
    );
  });

  test('a turned rectangle is its own equivalent rectangle', () => {
    const corners = [
      [0, 0, 0],
      [4, 0, 0],
      [4, 1, 0],
      [0, 1, 0],
    ].map((point) => applyAffine(affineFrom([5, 6, 7], [0, 0, 30], [1, 1, 1]), point));
    const { area, halfWidths, tangent } = measurePatch([corners], [0, 0, 1]);
    expect([area, ...halfWidths, Math.abs(dot(tangent, [Math.sqrt(3) / 2, 0.5, 0]))]).toEqual(
      [4, 2, 0.5, 1].map((value) => expect.closeTo(value, 9)),
    );
  });

  test('a mirrored hull still faces outward', () => {
    const mirrored = transformConvex(unitCube, affineFrom([0, 0, 0], [10, 20, 30], [-2, 3, 0.5]));
    expect(convexVolume(mirrored)).toBeCloseTo(3, 12);
    expect(heightOverConvex(mirrored, measureConvexes([mirrored]).centroid)).toBeCloseTo(-0.25, 12);
  });

  test('rays and nearest points', () => {
    expect(raycastConvex(unitCube, [0.5, 0.5, 4], [0, 0, -1])).toEqual({
      distance: expect.closeTo(3, 6),
      normal: [0, 0, 1],
    });
    expect(raycastConvex(unitCube, [1.5, 0.5, 4], [0, 0, -1])).toBeUndefined();
    expect(raycastConvex(unitCube, [0.5, 0.5, 4], [0, 0, 1])).toBeUndefined();
    expect(nearestOnConvex(unitCube, [2, 3, 0.5])).toEqual([1, 1, 0.5]);
  });

  test('a hull holds its points, and flat points still give a solid', () => {
    expect(convexVolume(convexHull([...unitCube.vertices, 0.5, 0.5, 0.5]))).toBeCloseTo(1, 9);
    expect(convexVolume(convexHull([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], 0.01))).toBeCloseTo(0.01, 9);
    expect(convexVolume(convexHull([0, 0, 0, 1, 0, 0], 0.01))).toBeCloseTo(1e-4, 9);
  });

  test('boxes around openings that overlap each other and the edge', () => {
    const boxes = boxesAround(
      [4, 2, 0.5],
      [
        { x: 0, y: 0.5, width: 1, height: 1 },
        { x: 0.5, y: 1, width: 1, height: 5 },
      ],
    );
    expect(boxes.reduce((sum, box) => sum + boundsVolume(box), 0)).toBeCloseTo((8 - 1.75) * 0.5, 12);
  });
});

test('portable functions agree with the built-in ones', () => {
  const random = new Random(1);
  for (let trial = 0; trial < 500; trial++) {
    const value = random.between(-1000, 1000);
    expect(sinDegrees(value)).toBeCloseTo(Math.sin((value * Math.PI) / 180), 13);
    expect(cosDegrees(value)).toBeCloseTo(Math.cos((value * Math.PI) / 180), 13);
    expect(cubeRoot(value / 500)).toBeCloseTo(Math.cbrt(value / 500), 13);
  }
});

test('a transform is its stretch and then its pose', () => {
  const random = new Random(2);
  for (let trial = 0; trial < 100; trial++) {
    const affine = { linear: [random.direction(), random.direction(), random.direction()], offset: random.direction() };
    const { pose, stretch } = splitAffine(affine);
    const point = random.direction();
    expect(distance(applyPose(pose, applyMatrix(stretch, point)), applyAffine(affine, point))).toBeLessThan(1e-9);
    expect(determinant(stretch)).toBeCloseTo(determinant(affine.linear), 9);
  }
});

test('a box tree finds what testing every box finds', () => {
  const random = new Random(3);
  const randomBox = () => {
    const min = pointIn(random, [10, 10, 10]);
    return { min, max: add(min, pointIn(random, [2, 2, 2])) };
  };
  const boxes = packBounds(Array.from({ length: 300 }, randomBox));
  const items = Array.from({ length: 300 }, (_, item) => item);
  const tree = new BoxTree(boxes);
  for (let trial = 0; trial < 100; trial++) {
    const query = randomBox();
    expect(tree.overlapping(query).sort((a, b) => a - b)).toEqual(
      items.filter((item) => overlaps(boundsAt(boxes, item), query)),
    );
    const direction = random.direction();
    const entry = (item) => rayEntry(boxes, item, query.min, direction);
    expect(tree.raycast(query.min, direction, Infinity, entry)).toBe(Math.min(...items.map(entry)));
  }
});
