import fc from 'fast-check';
import { BoxGeometry, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { triangleCross } from '../../../../core/geometry/mesh/mesh.ts';
import { Topology } from '../../../../core/geometry/mesh/topology.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { distance, length, vectorAt } from '../../../../core/geometry/vector.ts';
import { modelBounds } from '../../../../core/models/measure-model.ts';
import { Binder } from '../../../../core/techniques/deformable/bind.ts';
import { deformableData } from '../../../../core/techniques/deformable/data.ts';
import { raycastMesh } from '../../../../core/geometry/mesh/raycast-mesh.ts';
import { DEFORMABLE_KINDS, modelFields } from '../../../../core/techniques/deformable/kinds.ts';
import { parsePropertyLines, readNodeProperties } from '../../../../core/techniques/deformable/property-lines.ts';
import { blend } from '../../../../core/techniques/deformable/skinning.ts';
import { CUBE_OBJ } from '../../level/levels.ts';
import { objOf } from '../../models/baked-models.ts';
import { CUBE_INDICES, CUBE_POINTS, cubeGltf, rounded } from '../../models/model-files.ts';
import { bakeMetal, dentOf, hitAt } from './metal.ts';

const MODEL = { kind: 'model', source: 'a.gltf', technique: 'deformable' };

/** A cube from `low` to `high`, within the drawn one from 0 to 1. */
const node = (name, low, high, rest = {}) => ({
  name,
  mesh: 0,
  translation: low,
  scale: high.map((x, i) => x - low[i]),
  ...rest,
});
const drum = node('Drum', [0, 0, 0], [1, 1, 1]);
const skeleton = (rest?) => node('skeleton_drum', [0.05, -0.1, 0.05], [0.95, 0.95, 0.95], rest);
const bakeNodes = (nodes, fields = {}, changes = {}) =>
  bakeMetal({ ...MODEL, ...fields }, { 'a.gltf': cubeGltf({ nodes, ...changes }) });

describe("CryEngine's convention", () => {
  test('skeletons, proxies and shells are not drawn, and do not count towards the size', async () => {
    const nodes = [
      drum,
      skeleton(),
      node('Proxy_drum', [0.1, 0, 0.1], [0.9, 1, 0.9]),
      node('shell01', [0.3, 0.3, 0.3], [0.7, 0.7, 0.7]),
    ];
    const { asset, data, problems } = await bakeNodes(nodes, { height: 2 });
    expect(asset.partModel.meshes.map((mesh) => mesh.path)).toEqual([['Drum']]);
    expect(rounded(modelBounds(asset.partModel))).toEqual([-1, 0, -1, 1, 2, 1]);
    expect(rounded(modelBounds({ meshes: [data.physics] }))).toEqual([-0.8, 0, -0.8, 0.8, 2, 0.8]);
    expect([data.shells.length, asset.triangles, problems]).toEqual([1, 48, []]);
  });

  test('a NoDraw material marks the physics mesh', async () => {
    const meshes = [undefined, 0].map((material) => ({
      primitives: [{ attributes: { POSITION: 0 }, indices: 1, material }],
    }));
    const nodes = [drum, node('box', [0.25, 0, 0.25], [0.75, 1, 0.75], { mesh: 1 })];
    const { asset, data } = await bakeNodes(nodes, {}, { meshes, materials: [{ name: 'phys_NoDraw' }] });
    expect([asset.partModel.meshes.length, raycastMesh(data.physics, [0, 0.5, 1], [0, 0, -1])!.distance]).toEqual([
      1, 0.75,
    ]);
  });

  test('skeleton vertices outside the mesh are pinned, and those inside or on it are not', async () => {
    const { data } = await bakeNodes([drum, skeleton()]);
    expect([...data.pinned]).toEqual(
      [...data.pinned.keys()].map((vertex) => Number(data.skeleton.positions[3 * vertex + 1] < 0)),
    );
    expect((await bakeNodes([drum, { ...drum, name: 'skeleton_drum' }])).data.pinned).not.toContain(1);
    const { problems } = await bakeNodes([drum, node('skeleton_drum', [-0.1, -0.1, -0.1], [1.1, 1.1, 1.1])]);
    expect(problems.map((problem) => problem.code)).toEqual(['all-pinned']);
  });

  test("the file's properties apply, unless the object sets its own", async () => {
    const extras = {
      notaprim: true,
      stiffness: 0.1,
      max_stretch: '10',
      mass: 0.5,
      udp: 'hardness=3\nexplosion_scale=0.2',
    };
    const { data } = await bakeNodes([drum, skeleton({ extras })], { hardness: 7 });
    expect(data.metal).toMatchObject({
      mass: 20,
      skeletonMass: 0.5,
      maxImpulse: 50,
      stiffness: 0.1,
      maxStretch: 10,
      hardness: 7,
      explosionScale: 0.2,
    });
  });

  test('only the named node follows its skeleton', async () => {
    const { data, problems } = await bakeNodes([drum, skeleton(), node('stand', [1, 0, 0], [1.2, 1, 1])]);
    expect(data.skins.map(({ triangles }) => triangles.every((triangle) => triangle < 0))).toEqual([false, true]);
    expect(problems).toEqual([]);
  });

  test.each(['lid', 'kit:Lid.001'])('%s follows its own skeleton, and not that of the node above it', async (name) => {
    const lid = node(name, [0, 1, 0], [1, 1.2, 1]);
    const nodes = [{ ...drum, children: [1] }, lid, skeleton(), { ...lid, name: 'skeleton_lid' }];
    const { data } = await bakeNodes(nodes);
    // Each skeleton is a cube of 12 triangles.
    expect(data.skins.map(({ triangles }) => [...new Set(triangles.map((each) => each / 12))])).toEqual([[0], [1]]);
  });

  test('a safety shell stops a dent at the thickness, unless that is 0', async () => {
    const cube = (side, cells = 1) => new BoxGeometry(side, side, side, cells, cells, cells);
    const files = { 'a.obj': objOf({ drum: cube(1), skeleton_drum: cube(1, 12), shell: cube(0.92) }) };
    const dent = async (thickness) =>
      dentOf(
        (await bakeMetal({ ...MODEL, source: 'a.obj', thickness, maxStretch: 1 }, files)).data,
        hitAt(0, 0.5, 100),
      );
    expect(await dent(0.01)).toBeCloseTo(0.03, 2);
    expect(await dent(0.03)).toBeCloseTo(0.01, 2);
    expect(await dent(0)).toBeGreaterThan(0.06);
  });

  test('vertices bind within three times skinDistance; the others stay still and are a problem', async () => {
    // The drum's corners lie 0.35 m from this skeleton, and its faces 0.2 m.
    const nodes = [drum, node('skeleton_drum', [0.2, 0.2, 0.2], [0.8, 0.8, 0.8])];
    expect((await bakeNodes(nodes, { skinDistance: 0.12 })).problems).toEqual([]);
    const { data, problems } = await bakeNodes(nodes, { skinDistance: 0.06 });
    expect(problems).toMatchObject([{ code: 'unbound-vertices', object: 'b', severity: 'warning' }]);
    expect(dentOf(data, hitAt(0.3, 0.8, 100))).toBe(0);
  });
});

describe('property lines', () => {
  const EXAMPLE =
    '\ufeff- notaprim\r\n- skin_dist=0.2\r\nthickness = 0,01\r\nSTIFFNESS=0.1 // soft\r\nmax_stretch=10\r\nmass=0.5\r\n';

  test("the source's example barrel is a preset", () => {
    const { fields, faults } = parsePropertyLines(EXAMPLE);
    expect([fields, faults]).toEqual([
      { skinDistance: 0.2, thickness: 0.01, stiffness: 0.1, maxStretch: 10, skeletonMass: 0.5 },
      [],
    ]);
    expect(DEFORMABLE_KINDS[0].presets.find(({ title }) => title === 'CryEngine barrel')!.fields).toMatchObject(fields);
  });

  test("bad lines are named, but another tool's properties in a file are not", () => {
    expect(parsePropertyLines('stifness=1\nmass=-2\nhardness=\n__proto__=1').faults).toHaveLength(4);
    expect(readNodeProperties({ author: 'a=b', mass: 'heavy' }).faults).toEqual([
      expect.stringContaining('mass=heavy'),
    ]);
  });

  test('any text gives only valid fields', () => {
    const word = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.double().map(String),
      fc.constantFrom('mass', 'skin_dist', 'constructor', '=', '\n', '1e999'),
    );
    const property = fc.property(fc.array(word), (words) => {
      const { fields } = parsePropertyLines(words.join(''));
      expect(modelFields.strict().parse(fields)).toMatchObject(fields);
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});

test('a binding is the nearest point of the skeleton', () => {
  const random = new Random(5);
  const cloud = (count) => Float32Array.from({ length: 3 * count }, () => random.next());
  const mesh = { positions: cloud(90), indices: Uint32Array.from({ length: 90 }, (_, i) => i) };
  const points = cloud(200);
  const bound = blend(new Binder(mesh).bind(points, 1), mesh, mesh.positions, new Float32Array(points.length));
  for (let i = 0; i < 200; i++) {
    const point = new Vector3().fromArray(points, 3 * i);
    const distances = Array.from({ length: 30 }, (_, t) => {
      const triangle = new Triangle(...[0, 1, 2].map((k) => new Vector3().fromArray(mesh.positions, 9 * t + 3 * k)));
      return triangle.closestPointToPoint(point, new Vector3()).distanceTo(point);
    });
    expect(distance(vectorAt(bound, i), vectorAt(points, i))).toBeCloseTo(Math.min(...distances), 6);
  }
});

test('a ray meets a mesh even along its edges', () => {
  const cube = { positions: new Float32Array(CUBE_POINTS), indices: new Uint32Array(CUBE_INDICES) };
  expect(raycastMesh(cube, [0.5, 0.5, 3], [0, 0, -1])).toMatchObject({
    distance: 2,
    normal: [expect.closeTo(0), expect.closeTo(0), 1],
  });
  expect(raycastMesh(cube, [1.01, 0.5, 3], [0, 0, -1])).toBeUndefined();
});

describe('any model', () => {
  const OBJ = { kind: 'model', source: 'a.obj', technique: 'deformable' };

  test('a coarse one is subdivided, closed, with its texture coordinates and its area', async () => {
    const obj = CUBE_OBJ.replace(/^v (\d) (\d) \d$/gm, '$&\nvt $1 $2').replace(/^f .*/gm, (face) =>
      face.replace(/\d/g, '$&/$&'),
    );
    const { asset, data } = await bakeMetal({ ...OBJ, pivot: 'file' }, { 'a.obj': obj });
    const [mesh] = asset.partModel.meshes;
    const areas = Array.from(
      { length: mesh.indices.length / 3 },
      (_, triangle) => length(triangleCross(mesh, triangle)) / 2,
    );
    expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(6, 5);
    expect(new Topology(mesh).openEdges).toBe(0);
    expect(
      mesh.uvs[0].every(
        (value, i) => value === (i % 2 ? 1 - mesh.positions[(3 * i - 1) / 2] : mesh.positions[(3 * i) / 2]),
      ),
    ).toBe(true);
    expect(dentOf(data, hitAt(0.5, 0.5))).toBeGreaterThan(0.005);
  });

  test.each([
    ['a flat triangle', 'v -1 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3', [1, 1, 1]],
    ['a thin pole', CUBE_OBJ, [0.02, 3, 0.02]],
    ['a mirrored box', CUBE_OBJ, [-1, 1, 0.5]],
    ['a very large box', CUBE_OBJ, [30, 10, 20]],
  ])('%s dents, with every vertex bound', async (_, obj, scale) => {
    const { data, problems } = await bakeMetal({ ...OBJ, scale }, { 'a.obj': obj });
    expect(problems.filter(({ code }) => code === 'unbound-vertices')).toEqual([]);
    expect(deformableData.safeParse(data).success).toBe(true);
    expect(dentOf(data, hitAt(0, 0.5))).toBeGreaterThan(0.003);
  });
});

test.each(
  DEFORMABLE_KINDS.flatMap(({ name, presets, fields }) =>
    presets.map((preset) => [preset.title, name, fields.parse(preset.fields)]),
  ),
)('the %s preset fills its size, weighs its mass and dents', async (_, kind, fields: any) => {
  const { asset, data, problems } = await bakeMetal({ kind, ...fields });
  const [x, y, z] = fields.size;
  expect(rounded(modelBounds(asset.partModel))).toEqual(
    [-x / 2, 0, -z / 2, x / 2, y, z / 2].map((side) => expect.closeTo(side, 2)),
  );
  expect([asset.parts.masses[0], problems]).toEqual([fields.mass, []]);
  expect(dentOf(data, hitAt(0, 0.7 * y))).toBeGreaterThan(0.005);
});

test.each([
  ['barrel', [0.001, 0.001, 0.001]],
  ['barrel', [300, 0.01, 2]],
  ['sheet', [10_000, 10_000, 0.001]],
  ['sheet', [0.001, 50, 50]],
])('a %s of size %j bakes to a bounded skeleton', async (kind, size) => {
  const { data } = await bakeMetal({ kind, size });
  expect(deformableData.safeParse(data).success).toBe(true);
  expect(data.pinned.length).toBeLessThan(10_000);
});

test('a sheet that lies flat by its size dents from above', async () => {
  const { data, problems } = await bakeMetal({ kind: 'sheet', size: [1, 0.02, 2] });
  expect(problems).toEqual([]);
  expect(dentOf(data, { ...hitAt(0, 0), origin: [0.1, 5, 0.6], direction: [0, -1, 0] } as any)).toBeGreaterThan(0.01);
});
