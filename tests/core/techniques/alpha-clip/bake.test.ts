import { CylinderGeometry, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { diagonal } from '../../../../core/geometry/affine.ts';
import { boundsAt, boundsOfPoints } from '../../../../core/geometry/bounds.ts';
import { poseConvex } from '../../../../core/geometry/convex.ts';
import { heightOverConvex } from '../../../../core/geometry/convex-queries.ts';
import { convexVolume } from '../../../../core/geometry/measure.ts';
import { areaVector, enclosedVolume, polygonArea } from '../../../../core/geometry/mesh/flat-polygon.ts';
import { Groups } from '../../../../core/geometry/groups.ts';
import { add, length, vectorAt } from '../../../../core/geometry/vector.ts';
import { transformModel } from '../../../../core/models/transform-model.ts';
import { GROUND } from '../../../../core/structure/bonds.ts';
import { hullAt } from '../../../../core/structure/hulls.ts';
import { markIds } from '../../../../core/techniques/alpha-clip/atlas/mark.ts';
import { TEXEL_FINDER_CODE } from '../../../../core/techniques/alpha-clip/atlas/texel-finder-code.ts';
import { findTexels } from '../../../../core/techniques/alpha-clip/atlas/texel-finder.ts';
import { assembleTexelFinder } from '../../../../resources/wasm/assemble.ts';
import { editableBlobs } from '../../../../core/techniques/alpha-clip/blobs/editable.ts';
import { blobShape } from '../../../../core/techniques/alpha-clip/blobs/placed.ts';
import { buildingOf } from '../../../../core/techniques/alpha-clip/building.ts';
import { matchesName } from '../../../../core/models/names.ts';
import { alphaClipData } from '../../../../core/techniques/alpha-clip/data.ts';
import { box, meshOf, modelOf } from '../../geometry/mesh/shapes.ts';
import { bake, house, probeSurface, trianglesOfChunk } from './houses.ts';

const HOUSE = house();
const sum = (values) => values.reduce((a, b) => a + b, 0);
const chunksOf = (asset) => probeSurface(asset, 100).map(({ chunk }) => chunk);
const scaled = (model, factor) =>
  transformModel(model, { linear: diagonal([factor, factor, factor]), offset: [0, 0, 0] });
const onWalls = Array.from({ length: 10 }, (_, i) => ({
  shape: i % 2 ? 'box' : 'sphere',
  position: [1.5 * (i % 5) - 3, 1.5, i < 5 ? 3 : -3],
}));
const pairs = ({ bonds }) => Array.from(bonds.a, (a, bond) => [a, bonds.b[bond]]);

describe('automatic blobs', () => {
  test.each([1, 2, 7, 40, 400])('%i pieces are that many chunks, and leave no surface out', async (pieces) => {
    const asset = await bake(HOUSE, { pieces, atlasSize: 256 });
    expect(asset.parts.count).toBe(pieces);
    expect(asset.scenery).toBeUndefined();
    expect(Math.min(...chunksOf(asset))).toBe(1);
    expect(asset.data.atlas.ids.reduce((a, b) => Math.max(a, b))).toBe(pieces);
    expect(alphaClipData.safeParse(asset.data).success).toBe(true);
  });

  test.each([1, 2, 3])('a chimney comes off as itself (seed %i)', async (seed) => {
    const asset = await bake(HOUSE, { pieces: 20 }, [], { seed });
    const points = probeSurface(asset, 100);
    const onChimney = points.filter(({ point: [x, y] }) => x > 1.99 && y > 5.6);
    expect(new Set(onChimney.map(({ chunk }) => chunk)).size).toBe(1);
    const { min, max } = boundsAt(asset.parts.bounds, onChimney[0].chunk - 1);
    expect(Math.max(max[0] - min[0], max[2] - min[2])).toBeLessThan(0.9);
  });

  test('chunks are closed, face outward and share out the volume, mirrored or not', async () => {
    const cube = modelOf([box([0, 0, 0], [1, 1, 1])]);
    for (const x of [2, -2]) {
      const asset = await bake(cube, { pieces: 12 }, [], { stretch: diagonal([x, 3, 0.5]) });
      const chunks = Array.from({ length: 12 }, (_, chunk) => trianglesOfChunk(asset, chunk));
      for (const triangles of chunks) expect(length(triangles.map(areaVector).reduce(add))).toBeLessThan(1e-4);
      expect(sum(chunks.map((triangles) => enclosedVolume(triangles, [0, 0, 0])))).toBeCloseTo(3, 3);
      expect(sum([...asset.parts.masses])).toBeCloseTo(7200, 0);
      expect(new Set(chunksOf(asset)).size).toBe(12);
    }
  });

  test('made editable, they give the same chunks', async () => {
    const automatic = await bake(HOUSE, { pieces: 40 });
    const edited = await bake(HOUSE, { pieces: 0 }, JSON.parse(JSON.stringify(editableBlobs(automatic.data))));
    expect(edited.warnings).toEqual([]);
    expect(edited.scenery).toBeUndefined();
    expect(chunksOf(edited)).toEqual(chunksOf(automatic));
    expect(pairs(edited)).toEqual(pairs(automatic));
    const areas = (asset) =>
      Array.from(asset.parts.roles, (_, chunk) => sum(trianglesOfChunk(asset, chunk).map(polygonArea)));
    areas(edited).forEach((area, chunk) => expect(area / areas(automatic)[chunk]).toBeCloseTo(1, 2));
  });

  test('a lone sheet breaks into chunks that have a hull and a mass', async () => {
    const { parts, bonds } = await bake(modelOf([meshOf(new PlaneGeometry(4, 3))]), { pieces: 9 });
    expect(parts.count).toBe(9);
    expect(Math.min(...parts.masses)).toBeGreaterThan(0);
    expect(bonds.count).toBeGreaterThanOrEqual(8);
  });
});

describe('placed blobs', () => {
  test('a house with no floor and 10 blobs on its walls has 10 chunks, held by the rest', async () => {
    const asset = await bake(HOUSE, { pieces: 0 }, onWalls);
    expect(asset.parts.count).toBe(10);
    expect(pairs(asset)).toEqual(onWalls.map((_, chunk) => [chunk, GROUND]));
    expect(asset.parts.volumes[1]).toBeCloseTo(0.5, 4);
    expect(asset.scenery).toBeDefined();
  });

  test('a sphere has the volume of a sphere', () => {
    expect(convexVolume(blobShape({ shape: 'sphere', size: [2, 2, 2], points: [] })) / ((4 / 3) * Math.PI)).toBeCloseTo(
      1,
      2,
    );
  });

  test('overlaps go to the higher priority, then to the first listed', async () => {
    const areas = async (priority) => {
      const asset = await bake(HOUSE, {}, [{ position: [0, 1, 3] }, { position: [0.25, 1, 3], priority }]);
      const area = (chunk) => sum(trianglesOfChunk(asset, chunk, (mesh) => !mesh.inner).map(polygonArea)).toFixed(3);
      return [0, 1].map((blob) => area(asset.data.attachments.indexOf(blob)));
    };
    expect(await areas(0)).toEqual(['1.000', '0.250']);
    expect(await areas(1)).toEqual(['0.250', '1.000']);
  });

  test('meshes named blob* mark chunks, and are not drawn', async () => {
    const blobs = [0, 2].map((x) => ({ ...box([x, 1, 2.5], [x + 1, 2, 3.5], { name: 'Blob' }), guide: 'blob' }));
    const asset = await bake({ ...HOUSE, meshes: [...HOUSE.meshes, ...blobs] });
    expect([...asset.parts.volumes].map((volume) => volume.toFixed(3))).toEqual(['0.500', '0.500']);
    expect(asset.data.building).toHaveLength(HOUSE.meshes.length);
  });

  test('blobs that touch nothing or are too small are named', async () => {
    const blobs = [
      { position: [0, 1, 3] },
      { position: [20, 1, 0] },
      { position: [0, 1, 0] },
      { position: [2, 1, 3.5] },
      { shape: 'hull' },
      { position: [-2, 1, 3], size: [0.02, 0.02, 0.02] },
    ];
    const asset = await bake(HOUSE, { static: ['roofs'] }, blobs);
    expect(asset.warnings.map(({ code, attachment }) => `${code} ${attachment}`).sort()).toEqual([
      ...[1, 2, 3, 4].map((blob) => `empty-blob ${blob}`),
      'small-chunk 5',
      'unknown-name undefined',
    ]);
    expect(asset.parts.count).toBe(2);
  });

  test('moving a blob or scaling the object does not unwrap again', async () => {
    const first = await bake(HOUSE, {}, onWalls);
    const second = await bake(HOUSE, {}, onWalls.slice(1), { stretch: diagonal([2, 2, 2]) });
    expect(second.data.building[0].atlasUvs).toBe(first.data.building[0].atlasUvs);
  });

  test('parts burn by material, node or blob', async () => {
    const blobs = [{ position: [0, 1, 3] }, { position: [2, 1, 3], demolition: 'burnable' }];
    const { data, partModel, scenery } = await bake(
      HOUSE,
      { demolition: 'static', burnable: ['thatch', 'chim*'] },
      blobs,
    );
    const burning = [...partModel.meshes, ...scenery.meshes].map(
      (mesh, i) => `${mesh.path} ${[...new Set(data.burns[i])]}`,
    );
    expect(burning.slice(0, 5)).toEqual(['walls 0,1', 'inside 0,1', 'walls 0', 'roof 1', 'chimney 1']);
    expect(['a*c', '*', 'ab*bc', 'a.c', '*B*'].map((pattern) => matchesName(pattern, 'Abc'))).toEqual([
      true,
      true,
      false,
      false,
      true,
    ]);
  });
});

describe('the atlas', () => {
  test('is the size asked for, and leaves the model its own texture coordinates', async () => {
    const { data } = await bake(HOUSE, { pieces: 5, atlasSize: 200 });
    expect(data.atlas.ids).toHaveLength(200 * 200);
    const cornerUvs = ({ indices, uvs }) =>
      Array.from(indices, (vertex: number) => [...uvs[0].slice(2 * vertex, 2 * vertex + 2)]);
    expect(data.building.map(cornerUvs)).toEqual(HOUSE.meshes.map(cornerUvs));
  });

  test('has the ids that testing every texel against every blob gives', async () => {
    const building = buildingOf(HOUSE);
    const { texels: map } = await building.layout(128);
    const blobs = building.automaticBlobs(60, 1);
    const ids = markIds(map, blobs, 0);
    const slow = Array.from(map.texels, (_, i) => {
      const point = vectorAt(map.balls.subarray(4 * i), 0);
      return 1 + blobs.findIndex((blob) => heightOverConvex(blob, point) <= 0);
    });
    expect(Array.from(map.texels, (texel) => ids[texel])).toEqual(slow);
  });

  test('finds the balls that each blob reaches and holds, as plain code does, at any size', async () => {
    const building = buildingOf(HOUSE);
    for (const [size, pieces, tolerance] of [
      [61, 25, 0.01],
      [200, 3, 0],
      [32, 40, 0],
    ]) {
      const { texels: map } = await building.layout(size);
      const blobs = building.automaticBlobs(pieces, size);
      const found = Array.from(map.texels, () => []);
      findTexels(map, blobs, { tolerance, as: 'balls' }, (id, entries) =>
        entries.forEach((entry) => found[entry >> 1].push(entry & 1 ? -id : id)),
      );
      const wrong = found.filter((ids, i) => {
        const [point, radius] = [vectorAt(map.balls.subarray(4 * i), 0), map.balls[4 * i + 3]];
        const heights = blobs.map((blob) => heightOverConvex(blob, point) - tolerance);
        const holder = heights.findIndex((height) => height <= -radius);
        const open = holder < 0 ? heights : heights.slice(0, holder);
        // Near a blob's corner, a ball may be within all its planes and yet outside its box: that may be left out.
        const must = open.flatMap((height, blob) => (height <= 0 ? blob + 1 : []));
        const may = open.flatMap((height, blob) => (height <= radius ? blob + 1 : []));
        const reached = holder < 0 ? ids : ids.slice(0, -1);
        if (holder >= 0 && ids.at(-1) !== -holder - 1) return true;
        return must.some((id) => !reached.includes(id)) || reached.some((id) => !may.includes(id));
      });
      expect(wrong).toEqual([]);
    }
  });

  test('is marked by the code that `npm run wasm` makes of its source', async () => {
    expect(TEXEL_FINDER_CODE).toBe(await assembleTexelFinder());
  });

  test('units do not change the chunk under a point', async () => {
    const at = async (factor, pieces) => {
      const scale = (values) => values.map((value) => value * factor);
      const blobs = onWalls.map((blob) => ({ ...blob, position: scale(blob.position), size: scale([1, 1, 1]) }));
      return chunksOf(await bake(scaled(HOUSE, factor), { pieces }, blobs));
    };
    for (const pieces of [0, 30]) {
      const expected = await at(1, pieces);
      expect(await at(0.001, pieces)).toEqual(expected);
      expect(await at(1000, pieces)).toEqual(expected);
    }
  });

  test('holes leave no specks, on thin triangles or at seams', async () => {
    const wires = [-1, 0, 1].map((x) => meshOf(new CylinderGeometry(0.002, 0.002, 3, 5).translate(x, 1.5, 0.3)));
    const wall = modelOf([
      box([-2, 0, -0.2], [2, 3, 0.2]),
      meshOf(new CylinderGeometry(0.3, 0.3, 3, 90).translate(0, 1.5, 0)),
      ...wires,
    ]);
    const asset = await bake(wall, { atlasSize: 256 }, [{ position: [-0.5, 0.5, 0], size: [2, 2, 2] }]);
    const outside = ([x, y]) => Math.max(Math.abs(x + 0.5), Math.abs(y - 1.5)) - 1;
    const points = probeSurface(asset, 60).filter(({ point }) => Math.abs(outside(point)) > 1e-3);
    expect(points.filter(({ point, chunk }) => chunk !== Number(outside(point) < 0))).toEqual([]);
    // 33 m² on 256² texels, packed at least half full, makes a texel under 3.2 cm.
    expect(points.filter(({ point, texelId }) => outside(point) < -0.064 && texelId !== 1)).toEqual([]);
  });
});

describe('support', () => {
  const stack = (gap) => modelOf([box([0, 0, 0], [1, 4, 1]), box([1 + gap, 0, 0], [2 + gap, 10, 1])]);
  const apart = [0, 1].map((x) => ({ position: [x ? 6.05 : -3.95, -1, 0], size: [10, 20, 10] }));

  test('chunks bond where their surfaces come within 2 % of the height', async () => {
    expect(pairs(await bake(stack(0.19), {}, apart))).toEqual([[0, 1]]);
    const asset = await bake(stack(0.21), {}, apart);
    expect(pairs(asset)).toEqual([]);
    expect(asset.reach).toBeCloseTo(0.2, 9);
  });

  test('a loose group bonds to its nearest chunk', async () => {
    const shells = [
      [0, 0],
      [5, 0],
      [5, 3],
      [5, 4.5],
    ].map(([x, y]) => box([x, y, 0], [x + 1, y + 1, 1], { name: 'shell' }));
    const blobs = shells.map((shell) => ({
      position: add(boundsOfPoints(shell.positions).min, [0.5, -0.1, 0.5]),
      size: [1.2, 1.2, 1.2],
    }));
    const groups = new Groups(4);
    for (const [a, b] of pairs(await bake(modelOf(shells), {}, blobs))) groups.join(a as number, b);
    expect(groups.list()).toEqual([[0], [1, 2, 3]]);
  });

  test('each chunk rests on the ground beside the building', async () => {
    const { data, hulls, parts } = await bake(HOUSE, { pieces: 40 });
    for (let chunk = 0; chunk < parts.count; chunk++) {
      const row = [...data.resting.slice(7 * chunk, 7 * chunk + 7)];
      const lying = poseConvex(hullAt(hulls, chunk), { position: row.slice(0, 3), rotation: row.slice(3) } as any);
      const { min, max } = boundsOfPoints(lying.vertices);
      expect(min[1]).toBeCloseTo(0, 5);
      expect(Math.max(min[0] - 4, -4 - max[0], min[2] - 3, -3 - max[2])).toBeGreaterThan(0);
      expect(Math.max(...max, ...min.map(Math.abs))).toBeLessThan(25);
    }
  });
});
