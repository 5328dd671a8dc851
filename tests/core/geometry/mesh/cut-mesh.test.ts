import fc from 'fast-check';
import { PlaneGeometry, TorusGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { grow } from '../../../../core/geometry/bounds.ts';
import { boxConvex } from '../../../../core/geometry/convex.ts';
import { cutMesh } from '../../../../core/geometry/mesh/cut-mesh.ts';
import { areaVector, enclosedVolume, polygonArea } from '../../../../core/geometry/mesh/flat-polygon.ts';
import { piecePolygons, pieceVolume, roughVolume } from '../../../../core/geometry/mesh/measure-piece.ts';
import { trianglePoints } from '../../../../core/geometry/mesh/mesh.ts';
import { orientOutward } from '../../../../core/geometry/mesh/orient.ts';
import { capMesh, facetMeshes } from '../../../../core/geometry/mesh/piece-meshes.ts';
import { MeshSolid } from '../../../../core/geometry/mesh/solid.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { add, length } from '../../../../core/geometry/vector.ts';
import { voronoiCells } from '../../../../core/geometry/voronoi.ts';
import { box, FACES, meshOf } from './shapes.ts';

const cube = (options = {}) => box([0, 0, 0], [1, 1, 1], options);
const cell = (min, max) => boxConvex({ min, max });
const sum = (values) => values.reduce((a, b) => a + b, 0);
const trianglesOf = (mesh) => Array.from({ length: mesh.indices.length / 3 }, (_, t) => trianglePoints(mesh, t));
const gapIn = (piece) => length(piecePolygons(piece).map(areaVector).reduce(add, [0, 0, 0]));

function shatter(solid, count, seed, margin = 0.01) {
  const random = new Random(seed);
  const { min, max } = solid.bounds;
  const sites = Array.from({ length: count }, () => min.map((low, axis) => random.between(low, max[axis])));
  const cells = voronoiCells(boxConvex(grow(solid.bounds, margin * solid.size)), sites);
  return cutMesh(solid, cells.filter(Boolean));
}

describe('topology', () => {
  test('texture seams are not holes', () => {
    expect(new MeshSolid([cube()]).topology.openEdges).toBe(0);
    expect(new MeshSolid([cube({ without: ['+x'] })]).topology.openEdges).toBe(4);
  });

  test('shells join across meshes, and only where they meet', () => {
    const halves = [cube({ without: FACES.slice(0, 3) }), cube({ without: FACES.slice(3) })];
    const { topology } = new MeshSolid([...halves, box([2, 0, 0], [3, 1, 1])]);
    expect(topology.shells().map((shell) => shell.length)).toEqual([12, 12]);
    expect(topology.openEdges).toBe(0);
  });
});

describe('inside', () => {
  test('a floorless house is solid down to the ground, and a room between thick walls is not', () => {
    const house = new MeshSolid([box([0, 0, 0], [8, 1, 8], { without: ['-y'] })]);
    expect([0.001, 0.9, 1.1].map((y) => house.contains([4, y, 4]))).toEqual([true, true, false]);
    const room = box([1, 1, 1], [3, 3, 3]);
    const hollow = orientOutward([box([0, 0, 0], [4, 4, 4]), { ...room, indices: room.indices.toReversed() }]).solid;
    expect([0.5, 2].map((x) => hollow.contains([x, 2, 2]))).toEqual([true, false]);
  });

  test('open walls between two closed slabs are solid right up to the roof', () => {
    const walls = box([0, 1, 0], [10, 9, 10], { without: ['-y', '+y'] });
    const house = new MeshSolid([box([0, 0, 0], [10, 1, 10]), walls, box([0, 9, 0], [10, 10, 10])]);
    expect([1.01, 5, 8.99, 10.2].map((y) => house.contains([5, y, 5]))).toEqual([true, true, true, false]);
  });

  test('inside-out surface is turned, whether all of it or one face', () => {
    for (const count of [36, 6]) {
      const mesh = cube();
      mesh.indices.subarray(0, count).reverse();
      const { meshes, solid } = orientOutward([mesh]);
      expect(enclosedVolume(trianglesOf(meshes[0]), [0.3, 0.3, 0.3])).toBeCloseTo(1, 9);
      expect(solid.contains([0.5, 0.5, 0.5])).toBe(true);
    }
  });

  test('rays find the nearest triangle, as testing each alone does', () => {
    const torus = meshOf(new TorusGeometry(1, 0.4, 6, 9));
    const { tree } = new MeshSolid([torus]);
    const singles = trianglesOf(torus).map(
      (points) => new MeshSolid([{ positions: new Float32Array(points), indices: new Uint32Array([0, 1, 2]) }]).tree,
    );
    const random = new Random(1);
    for (let ray = 0; ray < 200; ray++) {
      const [origin, direction] = [random.direction(), random.direction()];
      const nearest = Math.min(...singles.map((single) => single.raycast(origin, direction)?.distance ?? Infinity));
      expect(tree.raycast(origin, direction)?.distance ?? Infinity).toBe(nearest);
    }
  });
});

describe('cutting', () => {
  test('the pieces of a ring are closed and keep its volume, at any scale', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(0.001, 1, 1000), (seed, size) => {
        const ring = meshOf(new TorusGeometry(size, 0.4 * size, 8, 14));
        const { pieces, rest } = shatter(new MeshSolid([ring]), 20, seed);
        expect(sum(pieces.map(roughVolume)) / enclosedVolume(trianglesOf(ring), [0, 0, 0])).toBeCloseTo(1, 4);
        expect(Math.max(...pieces.map(gapIn))).toBeLessThan(1e-4 * size * size);
        expect(rest).toEqual({ facets: [], caps: [] });
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test('faces of cells may lie in faces of the mesh', () => {
    const steps = new MeshSolid([box([0, 0, 0], [2, 1, 1]), box([0, 1, 0], [1, 2, 1])]);
    const { pieces } = cutMesh(steps, [cell([1, 0, 0], [2, 2, 1]), cell([0, 0, 0], [1, 2, 1])]);
    expect(pieces.map((piece) => pieceVolume(steps, piece).toFixed(4))).toEqual(['1.0000', '2.0000']);
    expect(sum(pieces[0].caps.map((cap) => polygonArea(cap.points)))).toBeCloseTo(1, 9);
  });

  test('space that two shells share counts once', () => {
    const solid = new MeshSolid([cube(), box([0.5, 0.5, 0.5], [1.5, 1.5, 1.5])]);
    expect(sum(shatter(solid, 12, 3).pieces.map((piece) => pieceVolume(solid, piece)))).toBeCloseTo(1.875, 3);
  });

  test('a missing floor is closed, and a lone sheet gets no caps', () => {
    const { pieces } = shatter(new MeshSolid([cube({ without: ['-y'] })]), 10, 2);
    expect(sum(pieces.map(roughVolume))).toBeCloseTo(1, 2);
    expect(Math.max(...pieces.map(gapIn))).toBeLessThan(1e-3);
    expect(shatter(new MeshSolid([meshOf(new PlaneGeometry())]), 5, 2).pieces.flatMap((p) => p.caps)).toEqual([]);
  });

  test('where cells overlap the earlier one wins, and the rest is capped too', () => {
    const { pieces, rest } = cutMesh(new MeshSolid([cube()]), [
      cell([-1, -1, -1], [0.5, 0.5, 2]),
      cell([0.25, -1, -1], [0.75, 0.75, 2]),
    ]);
    const expected = [0.25, 0.5 * 0.75 - 0.25 * 0.5, 0.5];
    [...pieces, rest].forEach((piece, index) => {
      expect(roughVolume(piece)).toBeCloseTo(expected[index], 9);
      expect(gapIn(piece)).toBeLessThan(1e-9);
    });
  });

  test('each material keeps its area and its texture coordinates', () => {
    const meshes = [0, 1, 2].map((axis) => cube({ without: FACES.filter((_, face) => face >> 1 !== axis) }));
    const { pieces } = shatter(new MeshSolid(meshes), 15, 4);
    const cut = facetMeshes(meshes, pieces);
    for (const mesh of cut) expect(sum(trianglesOf(mesh).map(polygonArea))).toBeCloseTo(2, 5);
    // On a box's sides, v runs with y.
    const [{ uvs, positions }] = cut;
    for (let i = 0; 3 * i < positions.length; i++) expect(uvs[0][2 * i + 1]).toBeCloseTo(positions[3 * i + 1], 5);
    const all = [...cut, capMesh(pieces)].flatMap((mesh) =>
      trianglesOf(mesh).slice(...mesh.triangleStarts.slice(3, 5)),
    );
    expect(enclosedVolume(all, [0, 0, 0])).toBeCloseTo(roughVolume(pieces[3]), 5);
  });
});
