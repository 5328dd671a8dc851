import fc from 'fast-check';
import { BoxGeometry, BufferGeometry, Float32BufferAttribute, PlaneGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { boxConvex, faceNormal, facePolygon } from '../../../../core/geometry/convex.ts';
import { clipConvex } from '../../../../core/geometry/cutter.ts';
import { convexVolume } from '../../../../core/geometry/measure.ts';
import { areaVector } from '../../../../core/geometry/polygon.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { length } from '../../../../core/geometry/vector.ts';
import { voronoiCells } from '../../../../core/geometry/voronoi.ts';
import { loadScene } from '../../../../core/export/load-scene.ts';
import { createWorld } from '../../../../core/runtime/world.ts';
import { exportScene } from '../../../../core/export/export-scene.ts';
import { copyObjects } from '../../../../core/level/edits/clipboard.ts';
import { renameMaterial } from '../../../../core/level/edits/materials.ts';
import { resolveLevel } from '../../../../core/level/resolve-level.ts';
import { matchesName } from '../../../../core/models/names.ts';
import { bakeFiles, caseFile, objOf } from '../../models/baked-models.ts';
import { CUBE_BIN, cubeGltf } from '../../models/model-files.ts';
import { bakeNodes, countIslands, cuboid, extruded, glazedWall, partsMadeOf } from './artist-models.ts';
import { sum } from './scenes.ts';

const MESHES = { pattern: 'meshes' };

function geometryOf(convex) {
  const corners = convex.tags.flatMap((_, face) => {
    const [first, ...rest] = facePolygon(convex, face);
    return rest.slice(1).flatMap((corner, at) => [...first, ...rest[at], ...corner]);
  });
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
}

describe('the meshes pattern', () => {
  test('a fractured wall keeps its cells, their triangles and the faces that they share', async () => {
    const { asset, drawn, problems } = await bakeFiles(caseFile('pre-fractured.obj'), MESHES);
    expect([...asset.parts.volumes]).toEqual(Array(8).fill(expect.closeTo(0.45, 5)));
    expect(sum(drawn.meshes.map(({ indices }) => indices.length / 3))).toBe(8 * 12);
    // Six upright joints of 1.5 m, and four level ones of 1 m.
    expect([...asset.bonds.areas].sort()).toEqual(
      [...Array(4).fill(0.3), ...Array(6).fill(0.45)].map((area) => expect.closeTo(area, 5)),
    );
    expect(problems).toEqual([]);
  });

  test('Voronoi cells are bonded by their faces, across any small margin', async () => {
    const wall = boxConvex({ min: [0, 0, 0], max: [4, 3, 0.5] });
    const check = async (seed, margin) => {
      const random = new Random(seed);
      const sites = Array.from({ length: 12 }, () => [4 * random.next(), 3 * random.next(), 0.5 * random.next()]);
      const shrink = (cell) =>
        cell.tags.reduce(
          (left, tag, face) =>
            tag < 0 ? left : clipConvex(left, faceNormal(cell, face), cell.planes[4 * face + 3] - margin, tag),
          cell,
        );
      const cells = voronoiCells(wall, sites).map(shrink);
      const faces = cells.flatMap((cell) =>
        cell.tags.map((tag, face) => (tag < 0 ? 0 : length(areaVector(facePolygon(cell, face))))),
      );
      const { asset } = await bakeNodes(
        Object.fromEntries(cells.map((cell, at) => [`c${at}`, geometryOf(cell)])),
        MESHES,
      );
      expect([...asset.parts.volumes]).toEqual(cells.map((cell) => expect.closeTo(convexVolume(cell), 4)));
      // Across a gap, two faces overlap by a little less than the area of each.
      expect(Math.abs(sum(asset.bonds.areas) / (sum(faces) / 2) - 1)).toBeLessThan(1e-3 + 4 * margin);
      expect([countIslands(asset), Math.max(...asset.bonds.strengths)]).toEqual([1, 1]);
    };
    await fc.assert(fc.asyncProperty(fc.nat(), fc.constantFrom(0, 0.001, 0.01), check), { seed: 3, numRuns: 8 });
  });

  test('a block in the notch of an L is bonded on two sides, and one in its hull but apart is not', async () => {
    const ell = extruded(
      [
        [0, 0],
        [3, 0],
        [3, 1],
        [1, 1],
        [1, 3],
        [0, 3],
      ],
      1,
    );
    const { asset } = await bakeNodes({ ell, block: cuboid([1, 1, 0], [1.5, 2, 1]) }, MESHES);
    expect([...asset.parts.volumes]).toEqual([expect.closeTo(5, 5), expect.closeTo(0.5, 5)]);
    expect([...asset.bonds.areas]).toEqual([expect.closeTo(1, 5), expect.closeTo(0.5, 5)]);
    const apart = await bakeNodes({ ell, block: cuboid([1.3, 1.3, 0], [1.6, 1.6, 1]) }, MESHES);
    expect(apart.asset.bonds.count).toBe(0);
  });

  test('a rough crack is bonded all over, though its two sides have other triangles', async () => {
    const rough = (x) => {
      const geometry = new BoxGeometry(1, 1, 1, 1, 12, 12).translate(x, 0.5, 0);
      const { position } = geometry.attributes;
      for (let at = 0; at < position.count; at++) {
        position.setX(at, position.getX(at) + 0.02 * Math.sin(9 * position.getY(at)) * Math.cos(7 * position.getZ(at)));
      }
      return geometry;
    };
    const area = sum((await bakeNodes({ a: rough(0), b: rough(1) }, MESHES)).asset.bonds.areas);
    expect(area).toBeGreaterThan(1);
    expect(area).toBeLessThan(1.03);
  });

  test('a beam that is sunk into a wall holds by its socket', async () => {
    const nodes = { wall: cuboid([0, 0, 0], [0.4, 3, 2]), beam: cuboid([0.3, 2, 1], [2, 2.2, 1.2]) };
    expect(sum((await bakeNodes(nodes, MESHES)).asset.bonds.areas)).toBeCloseTo(0.2 * 0.2 + 4 * 0.2 * 0.1, 5);
  });

  test('"gap" says how far apart meshes may be, and nothing bonds through a third', async () => {
    const posts = { a: cuboid([0, 0, 0], [1, 1, 1]), b: cuboid([1.05, 0, 0], [2, 1, 1]) };
    expect((await bakeNodes(posts, MESHES)).asset.bonds.count).toBe(0);
    expect([...(await bakeNodes(posts, { ...MESHES, gap: 0.06 })).asset.bonds.areas]).toEqual([expect.closeTo(1, 5)]);
    const { bonds } = (await bakeNodes({ ...posts, shim: cuboid([1, 0, 0], [1.05, 1, 1]) }, { ...MESHES, gap: 0.06 }))
      .asset;
    expect([...bonds.a]).toEqual([2, 2]);
  });

  test('in glTF, a node is one part whatever its primitives and its name, and so is each instance', async () => {
    const { accessors, bufferViews } = JSON.parse(cubeGltf());
    const half = (byteOffset) => ({ ...accessors[1], byteOffset, count: 18 });
    const bin = Buffer.concat([CUBE_BIN, Buffer.from(Float32Array.of(0, 2, 0, 0, 3, 0).buffer)]);
    const gltf = cubeGltf({
      extensionsUsed: ['EXT_mesh_gpu_instancing'],
      buffers: [{ uri: `data:;base64,${bin.toString('base64')}`, byteLength: bin.length }],
      bufferViews: [...bufferViews, { buffer: 0, byteOffset: CUBE_BIN.length, byteLength: 24 }],
      accessors: [accessors[0], half(0), half(36), { bufferView: 2, componentType: 5126, type: 'VEC3', count: 2 }],
      materials: [{ name: 'outer' }, { name: 'inner' }],
      meshes: [
        { primitives: [0, 1].map((material) => ({ attributes: { POSITION: 0 }, indices: 1 + material, material })) },
      ],
      nodes: [
        { mesh: 0, name: 'cell' },
        { mesh: 0, name: 'cell', translation: [0, 1, 0] },
        { mesh: 0, name: 'cell', extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 3 } } } },
      ],
    });
    const { asset, drawn } = await bakeFiles({ 'a.gltf': gltf }, MESHES);
    expect([...asset.parts.volumes]).toEqual(Array(4).fill(expect.closeTo(1, 6)));
    expect([...asset.bonds.areas]).toEqual(Array(3).fill(expect.closeTo(1, 6)));
    expect(
      drawn.meshes.map(({ material, triangleStarts }: any) => [drawn.materials[material].name, ...triangleStarts]),
    ).toEqual([
      ['outer', 0, 6, 12, 18, 24],
      ['inner', 0, 6, 12, 18, 24],
    ]);
  });

  test('a mesh with no floor has the volume that it covers', async () => {
    const hut = cuboid([0, 0.5, 0], [2, 2.5, 2]);
    hut.setIndex([...hut.index!.array].toSpliced(18, 6));
    const post = cuboid([1.9, 0, 0], [2, 0.6, 0.1]);
    const { volume } = await bakeFiles({ 'a.obj': objOf({ hut, post }).replace('o post', '') }, MESHES);
    expect(Math.abs(volume / 8 - 1)).toBeLessThan(0.2);
  });

  test('the groups of an OBJ file count as its objects do', async () => {
    const groups = objOf({ a: cuboid([0, 0, 0], [1, 1, 1]), b: cuboid([0, 1, 0], [1, 2, 1]) }).replaceAll(
      /^o /gm,
      'g ',
    );
    expect((await bakeFiles({ 'a.obj': groups }, MESHES)).asset.parts.count).toBe(2);
  });
});

describe('rules for nodes', () => {
  const nodes = [
    { match: 'GLASS*', material: 'glass', pieces: 10 },
    { match: '*e*', material: 'wood', pieces: 3 },
    { match: 'beam', material: 'steel' },
    { match: 'chimney', material: 'brick' },
  ];

  test('each node takes the first rule that fits, and a rule with no node is a warning', async () => {
    const { asset, mass, messages } = await bakeNodes(glazedWall(), { nodes, pieces: 7 });
    expect(['glass', 'wood', 'concrete'].map((id) => partsMadeOf(asset, id).length)).toEqual([20, 6, 7]);
    expect(mass).toBeCloseTo(0.02 * 2500 + (1.5 + 0.16) * 500 + 1.5 * 2400, 1);
    expect(countIslands(asset)).toBe(1);
    const glass = partsMadeOf(asset, 'glass');
    const rims = asset.bonds.areas.filter(
      (_, at) => glass.includes(asset.bonds.a[at]) !== glass.includes(asset.bonds.b[at]),
    );
    expect(sum(rims)).toBeCloseTo(2 * 4 * 0.01, 4);
    expect(messages).toEqual([
      expect.stringMatching(/"beam".*earlier rules/),
      expect.stringMatching(/"chimney".*matches no node.*"Wall_left"/),
    ]);
  });

  test('with meshes, a node stays whole unless its rule asks for pieces', async () => {
    const { asset } = await bakeNodes(glazedWall(), { ...MESHES, nodes: [nodes[0], nodes[2]] });
    expect(['glass', 'steel', 'concrete'].map((id) => partsMadeOf(asset, id).length)).toEqual([20, 1, 2]);
  });

  test('a rule on a group covers what is in it', async () => {
    const gltf = cubeGltf({
      nodes: [
        { name: 'Timber', children: [1] },
        { mesh: 0, name: 'a' },
        { mesh: 0, translation: [1, 0, 0] },
      ],
    });
    const { mass } = await bakeFiles({ 'a.gltf': gltf }, { nodes: [{ match: 'timber', material: 'wood' }] });
    expect(mass).toBeCloseTo(2900, 1);
  });

  test('a pane with no thickness is held in its opening', async () => {
    const pane = new PlaneGeometry(1, 1).translate(1, 1.5, 0.15);
    const { asset } = await bakeNodes({ wall: glazedWall().Wall_left, glass: pane }, { nodes: [nodes[0]], pieces: 4 });
    expect([partsMadeOf(asset, 'glass').length, countIslands(asset)]).toEqual([10, 1]);
  });

  test('in an exported scene, a shot shatters one pane and leaves the other', async () => {
    const { scene, asset } = await bakeNodes(glazedWall(), { nodes: [nodes[0]], pieces: 6 });
    const loaded = await loadScene(await exportScene(scene));
    expect(loaded.assets[0].partModel).toEqual(asset.partModel);
    const world = await createWorld(loaded);
    const isGlazed = (x) => !!world.raycast([x, 1.3, 2], [x, 1.3, 0]);
    world.shoot({ from: [0.7, 1.8, 2], toward: [0.7, 1.8, 0] });
    world.advance(0.05);
    expect([isGlazed(1.3), isGlazed(3.3)]).toEqual([false, true]);
    world.dispose();
  });

  test('a material that only a rule names is checked, renamed and copied', () => {
    const model = {
      id: 'm',
      kind: 'model',
      source: 'a.obj',
      technique: 'graph',
      nodes: [{ match: '*', material: 'oak' }],
    };
    expect(resolveLevel({ spall: 1, objects: [model] }).problems[0].message).toMatch(/nodes\[0\].material "oak"/);
    const level = renameMaterial({ spall: 1, materials: { oak: { base: 'wood' } }, objects: [model] }, 'oak', 'ash');
    expect(copyObjects(level, ['m'])).toMatchObject({
      materials: { ash: {} },
      objects: [{ nodes: [{ material: 'ash' }] }],
    });
  });

  test('too many pieces in all are refused', async () => {
    await expect(bakeNodes(glazedWall(), { nodes: [{ match: '*', pieces: 5000 }] })).rejects.toThrow(/25,000 pieces/);
  });

  test('a name fits as the same regular expression would, however many stars there are', () => {
    const text = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
    const agrees = (match, name) =>
      matchesName(match, name) === new RegExp(`^${match.replaceAll('*', '.*')}$`, 'i').test(name);
    fc.assert(fc.property(text('a', 'B', '*'), text('A', 'b'), agrees), { seed: 1, numRuns: 2000 });
    expect(matchesName(`${'*a'.repeat(400)}b`, 'a'.repeat(5000))).toBe(false);
  });
});
