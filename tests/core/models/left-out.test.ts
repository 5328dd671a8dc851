import { BoxGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { bakeFiles, caseFile, objOf } from './baked-models.ts';
import { cubeGltf, importFiles } from './model-files.ts';

const TECHNIQUES = ['static', 'graph', 'alpha-clip', 'deformable'];
const WALL_BOX = [-2, 0, -0.15, 2, 3, 0.15];
const wall = new BoxGeometry(4, 3, 0.3);
const cage = new BoxGeometry(5, 4, 3);
const edited = (name, from, to) => ({ [name]: caseFile(name)[name].toString().replace(from, to) });

/** The names that an import keeps of a file with these nodes. */
async function kept(...names) {
  const { model } = await importFiles({ 'a.gltf': cubeGltf({ nodes: names.map((name) => ({ name, mesh: 0 })) }) });
  return model.meshes.map((mesh) => mesh.path[0]);
}

describe.each([
  ['hidden-node.fbx', 'Blockout', /hidden in the file/],
  ['lod-group.fbx', 'Wall_LOD1', /level of detail/],
  ['collision-mesh.fbx', 'UCX_Wall_01', /collision mesh/],
])('%s', (file, extra, reason) => {
  test.each(TECHNIQUES)('is the wall alone as a %s model, with a note', async (technique) => {
    const { asset, box, volume, problems } = await bakeFiles(caseFile(file), { technique });
    expect([box, asset.triangles]).toEqual([WALL_BOX, 12]);
    expect(volume).toBeCloseTo(technique === 'static' ? 0 : 3.6, 2);
    expect(problems).toMatchObject([{ code: 'model-note', object: 'm', nodes: [extra] }]);
    expect(problems[0].message).toMatch(reason);
  });

  test('is overruled by include, and settled by exclude', async () => {
    const whole = await bakeFiles(caseFile(file), { include: [extra.toUpperCase()] });
    expect([whole.asset.triangles, whole.problems]).toEqual([24, []]);
    for (const fields of [{ exclude: [extra] }, { notes: false }]) {
      const { asset, problems } = await bakeFiles(caseFile(file), fields);
      expect([asset.triangles, problems]).toEqual([12, []]);
    }
  });
});

test("a group's first level is its finest, whatever the levels are called", async () => {
  const { model, notes } = await importFiles(edited('lod-group.fbx', /Wall_LOD(\d)/g, 'Piece$1'));
  expect([model.meshes.map((mesh) => mesh.path), notes[0].nodes]).toEqual([[['Wall', 'Piece0']], ['Piece1']]);
});

test.each(['e\u0301tai', 'E\u0301t*'])('%s names a node whose accent is encoded in the other way', async (name) => {
  const files = { 'a.obj': objOf({ wall, étai: cage }) };
  const { box, problems } = await bakeFiles(files, { technique: 'static', exclude: [name] });
  expect([box, problems]).toEqual([WALL_BOX, []]);
});

test('what lies under a hidden group is hidden', async () => {
  const nodes = [
    { name: 'wall', mesh: 0 },
    { extensions: { KHR_node_visibility: { visible: false } }, children: [2] },
    { name: 'cage', mesh: 0 },
    { name: 'spare', mesh: 0 },
  ];
  const { model, notes } = await importFiles({ 'a.gltf': cubeGltf({ nodes, scenes: [{ nodes: [0, 1] }] }) });
  expect([model.meshes.length, notes.map((note) => note.nodes)]).toEqual([1, [['cage'], ['spare']]]);
});

test.each([
  ...['UCX_Wall', 'UBX_Wall_00', 'UCP_Wall_01', 'USP_Wall_02', 'MCDCX_Wall', 'ucx_wall.001', 'set:kit:UCX_Wall_01'],
  ...['Wall-colonly', 'Wall_convcolonly', 'Wall-colonly.002', 'Cage$noimp', 'Wall-occonly', 'Floor-navmesh'],
  ...['$physics_proxy', 'kit:$physics_proxy_01', 'skeleton_Wall', 'kit:skeleton_wall', '$occlusion', 'blob.001'],
  ...['Wall_LOD1', 'wall_lod2', 'Wall.LOD1', '$lod1_Wall', 'kit:Wall_LOD3'],
])('%s is left out beside Wall', async (name) => {
  expect(await kept('Wall', name)).toEqual(['Wall']);
});

test.each([
  ['Wall', 'Wall-col', 'Wall-convcol'],
  ['Shell', 'Proxy mine', 'Wheel', 'Blobfish', 'Lodge1'],
  ['USP_slide', 'Magazine'],
  ['Skeleton_Warrior', 'Sword'],
  ['Wall_LOD0', 'Door_LOD1'],
  ['UCX_Wall', 'UCX_Door'],
])('%s, %s and the like are all kept', async (...names) => {
  expect(await kept(...names)).toEqual(names);
});

test('levels of detail may be groups', async () => {
  const nodes = ['LOD0', 'LOD1'].flatMap((name, level) => [
    { name, children: [2 * level + 1] },
    { name: `m${level}`, mesh: 0 },
  ]);
  const { model } = await importFiles({ 'a.gltf': cubeGltf({ nodes }) });
  expect(model.meshes.map((mesh) => mesh.path)).toEqual([['LOD0', 'm0']]);
});

test.each(TECHNIQUES)("CryEngine's helpers are not drawn as a %s model, in Maya's namespaces", async (technique) => {
  const inner = new BoxGeometry(3, 2, 0.2);
  const obj = objOf({ 'a:Wall': wall, 'a:skeleton_Wall': inner, 'a:proxy': cage, 'a:shell1': inner });
  expect((await bakeFiles({ 'a.obj': obj }, { technique })).box).toEqual(WALL_BOX);
});

test('a car body named Shell is the car', async () => {
  const { box, problems } = await bakeFiles(caseFile('named-shell.obj'), { technique: 'deformable' });
  expect([box[3] - box[0], problems]).toEqual([4, []]);
});

test('include draws a mesh that the technique would take for a guide', async () => {
  const files = { 'a.obj': objOf({ wall, blobby: cage }) };
  expect((await bakeFiles(files, { technique: 'alpha-clip' })).box).toEqual(WALL_BOX);
  expect((await bakeFiles(files, { technique: 'alpha-clip', include: ['blob*'] })).box[3]).toBe(2.5);
});

test('a name that fits nothing is a warning, and leaving out everything is an error', async () => {
  const files = { 'a.obj': objOf({ wall, cage }) };
  const { box, messages } = await bakeFiles(files, { exclude: ['c*', 'roof'] });
  expect([box, messages]).toEqual([WALL_BOX, [expect.stringMatching(/"exclude" names "roof".* "wall" and "cage"/)]]);
  await expect(bakeFiles(files, { exclude: ['*'] })).rejects.toThrow(/leaves out all of it/);
});

test('a name that Blender numbered is meant alone, and its plain form means every copy', async () => {
  const files = { 'a.obj': objOf({ wall, 'cage.001': cage, 'cage.002': cage }) };
  const count = async (name) => (await bakeFiles(files, { technique: 'static', exclude: [name] })).drawn.meshes.length;
  expect([await count('cage.001'), await count('cage')]).toEqual([2, 1]);
});

test('a size that suggests another unit is noted until a unit is set', async () => {
  const files = { 'a.obj': objOf({ wall: new BoxGeometry(4000, 3000, 300) }) };
  expect((await bakeFiles(files, { technique: 'static' })).messages).toEqual([expect.stringMatching(/4000 m across/)]);
  expect((await bakeFiles(files, { technique: 'static', unit: 0.001 })).messages).toEqual([]);
});

test('animation, lights and unknown extensions are noted', async () => {
  const extensions = { KHR_lights_punctual: { lights: [] } };
  const { notes } = await importFiles({
    'a.gltf': cubeGltf({ animations: [{}], extensions, extensionsUsed: ['ACME_x'] }),
  });
  expect(notes.map((note) => note.message).join()).toMatch(/ACME_x.*animation, lights/);
});
