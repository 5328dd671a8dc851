import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { faceNormal, facePolygon, FaceTag } from '../../../../core/geometry/convex.ts';
import { heightOverConvex } from '../../../../core/geometry/convex-queries.ts';
import { measureConvexes } from '../../../../core/geometry/measure.ts';
import { areaVector } from '../../../../core/geometry/polygon.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { add, distance, dot, length, vectorAt, ZERO } from '../../../../core/geometry/vector.ts';
import { bondNeighbours } from '../../../../core/structure/contacts.ts';
import { BRICK, PATTERNS } from '../../../../core/structure/materials.ts';
import { hullsOfPart } from '../../../../core/structure/parts.ts';
import { Structure } from '../../../../core/structure/structure.ts';
import { graphTechnique } from '../../../../core/techniques/graph/technique.ts';
import { BLOCK } from '../../../../core/techniques/graph/kinds.ts';
import { bakeBlocks, sum } from './scenes.ts';

const bake = async (block, level) => (await bakeBlocks([block], level)).assets[0];
const partsOf = (asset) => Array.from({ length: asset.parts.count }, (_, part) => hullsOfPart(asset, part));
const facesOf = (hull) =>
  hull.tags.map((tag, face) => ({ tag, polygon: facePolygon(hull, face), normal: faceNormal(hull, face) }));
const outerArea = (asset) =>
  sum(
    partsOf(asset)
      .flat()
      .flatMap(facesOf)
      .filter(({ tag }) => tag === FaceTag.outer)
      .map(({ polygon }) => length(areaVector(polygon))),
  );

function expectClosedAndOutward(asset) {
  const hulls = partsOf(asset).flat().map(facesOf);
  expect(
    Math.max(...hulls.map((faces) => length(faces.map(({ polygon }) => areaVector(polygon)).reduce(add, ZERO)))),
  ).toBeLessThan(1e-8);
  expect(hulls.flat().every(({ polygon, normal }) => dot(areaVector(polygon), normal) > -1e-12)).toBe(true);
}

const PLATE = { size: [4, 2, 0.2], pieces: 60, openings: [-1, 1].map((x) => ({ x, y: 0.5, width: 1, height: 1 })) };

test('a plate keeps its two openings under 200 seeds', async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const asset = await bake(PLATE, { seed });
    expect(sum(asset.parts.volumes)).toBeCloseTo(1.2, 7);
    expect(asset.parts.count).toBe(60);
    expectClosedAndOutward(asset);
    const points = [-1.499, -1, -0.501, 0.501, 1, 1.499].flatMap((x) => [0.501, 1, 1.499].map((y) => [x, y, 0]));
    expect(
      partsOf(asset)
        .flat()
        .some((hull) => points.some((point) => heightOverConvex(hull, point) < 0)),
    ).toBe(false);
  }
});

describe.each(PATTERNS)('the %s pattern', (pattern) => {
  test('gives the pieces asked for, fills the block and shows only its surface', async () => {
    const side = fc.double({ min: 0.02, max: 9, noNaN: true });
    const property = fc.asyncProperty(
      side,
      side,
      side,
      fc.integer({ min: 1, max: 70 }),
      fc.nat(999),
      async (x, y, z, pieces, seed) => {
        const asset = await bake({ size: [x, y, z], pieces, pattern }, { seed });
        const bricks = Math.floor(y / BRICK.course) * (Math.floor(Math.max(x, z) / BRICK.length) - 1);
        expect(asset.parts.count).toBeLessThanOrEqual(pieces);
        expect(asset.parts.count).toBeGreaterThanOrEqual(pattern === 'brick' && pieces > bricks ? 1 : pieces);
        expect(sum(asset.parts.volumes) / (x * y * z)).toBeCloseTo(1, 7);
        expect(outerArea(asset) / (2 * (x * y + y * z + x * z))).toBeCloseTo(1, 6);
        expectClosedAndOutward(asset);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 40 });
  });

  test('has the bonds that a search of all faces finds, and shows the reveals of its openings', async () => {
    const asset = await bake({ ...PLATE, pattern });
    const searched = bondNeighbours(partsOf(asset).map((hulls) => ({ hulls })));
    // A part that took in a fragment may have two bonds to one neighbour, which a search sees as one bent patch.
    const pairs = [...asset.bonds.a].map((a, row) => [a, asset.bonds.b[row]].sort((p, q) => p - q).join());
    expect(new Set(pairs)).toEqual(new Set(searched.map(({ a, b }) => [a, b].join())));
    for (const { a, b, patch } of searched) {
      const rows = [...pairs.keys()].filter((row) => pairs[row] === [a, b].join());
      expect(rows.length > 1 ? patch.area : asset.bonds.areas[rows[0]]).toBeCloseTo(patch.area, 7);
    }
    expect(sum(asset.parts.masses)).toBeCloseTo(2880, 4);
    expect(outerArea(asset)).toBeGreaterThan(2 * 6 + 0.2 * (12 + 8) - 1e-6);
  });

  test('is the same for one seed, and differs for another', async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => bake({ size: [4, 3, 0.2], pieces: 30, pattern }, { seed })),
    );
    expect(again.hulls.vertices).toEqual(first.hulls.vertices);
    expect(other.hulls.vertices).not.toEqual(first.hulls.vertices);
  });
});

test.each([
  ['scaled', { scale: [2, 3, 0.5] }],
  ['rotated', { scale: [2, 3, 0.5], rotation: [20, 30, 40] }],
  ['mirrored', { scale: [-2, 3, 0.5], rotation: [20, 30, 40] }],
  ['sheared by its parent', { parent: 'group', rotation: [20, 30, 40] }],
])('a cube that is %s holds 3 m³', async (_, placement) => {
  const { assets } = await bakeBlocks([placement, { id: 'group', kind: 'group', scale: [2, 3, -0.5] }]);
  expect(sum(assets[0].parts.volumes)).toBeCloseTo(3, 6);
  expect(sum(assets[0].parts.masses)).toBeCloseTo(7200, 3);
  expectClosedAndOutward(assets[0]);
});

test('a mirror moves the openings too', async () => {
  const asset = await bake({ size: [4, 2, 0.2], scale: [-1, 1, 1], openings: [{ x: 1, y: 0, width: 2, height: 2 }] });
  expect(measureConvexes(partsOf(asset).flat()).centroid[0]).toBeCloseTo(1, 6);
});

test('an opening that divides a whole block makes two parts; one that does not, one', async () => {
  const slot = (height) => bake({ size: [3, 2, 0.2], pieces: 1, openings: [{ x: 0, y: 0, width: 1, height }] });
  expect((await slot(2)).parts.count).toBe(2);
  expect((await slot(2)).bonds.count).toBe(0);
  expect((await slot(1)).parts.count).toBe(1);
  await expect(bake({ openings: [{ x: 0, y: -1, width: 5, height: 5 }] })).rejects.toThrow(/leave nothing/);
});

test('pieces are finer around a focus point', async () => {
  const { parts } = await bake({ size: [6, 3, 0.2], pieces: 200, focus: [{ x: 2, y: 1, z: 0, radius: 0.5 }] });
  expect(parts.count).toBe(200);
  expect(
    [...parts.volumes].filter((_, part) => distance(vectorAt(parts.centroids, part), [2, 1, 0]) < 0.6).length,
  ).toBeGreaterThan(110);
});

test('bricks part along the mortar, and wood along its grain', async () => {
  const offWhole = (value) => Math.abs(value - Math.round(value));
  for (const hull of partsOf(await bake({ size: [4, 3, 0.22], material: 'brick' })).flat()) {
    const course = Math.round(hull.vertices[1] / BRICK.course);
    expect(offWhole(hull.vertices[1] / BRICK.course)).toBeLessThan(1e-9);
    expect(Math.min(hull.vertices[0] + 2, offWhole(hull.vertices[0] / BRICK.length + course / 2))).toBeLessThan(1e-9);
  }
  const { spreads } = (await bake({ size: [0.3, 3, 0.3], material: 'wood', pieces: 30 })).parts;
  const along = (axis) => sum(spreads.filter((_, i) => i % 6 === axis));
  expect(Math.sqrt(along(1) / along(0))).toBeGreaterThan(4);
});

test.each(BLOCK.presets)('the $title preset breaks into rubble of its own volume', async ({ fields }) => {
  const structure = new Structure(await bakeBlocks([fields]));
  const form = graphTechnique.form({ structure });
  for (const cause of ['shot', 'blast', 'collapse']) {
    for (let part = 0; part < structure.partCount; part += 3) {
      const pieces =
        form.remains({ part, blow: { cause }, impact: structure.centroidOf(part), random: new Random(part) }).cut?.() ??
        hullsOfPart(structure.assetOf(part), part);
      expect(pieces.length).toBeGreaterThan(cause === 'shot' ? 3 : 0);
      expect(measureConvexes(pieces).volume / structure.volumeOf(part)).toBeCloseTo(1, 6);
    }
  }
});
