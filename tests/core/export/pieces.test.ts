import { expect, test } from 'vitest';
import { EXPORT_TARGETS } from '../../../core/authoring.ts';
import { CUBE_OBJ, load } from '../level/levels.ts';
import { gltfJson, measureMesh, readGltf, validatorFindings } from './gltf.ts';

async function exportPieces(objects, fields = {}) {
  const { scene } = await load(objects, fields, { 'cube.obj': CUBE_OBJ });
  const { files } = await EXPORT_TARGETS.find(({ name }) => name === 'pieces')!.write(scene, { name: 'a' } as any);
  return { glb: files.get('a.pieces.glb')!, graph: JSON.parse(new TextDecoder().decode(files.get('a.bonds.json'))) };
}

test('a 12 kg box keeps its mass and its 8-point hull', async () => {
  const box = { id: 'crate', kind: 'block', size: [1, 2, 3], pieces: 1, material: 'foam' };
  const { glb } = await exportPieces([box], { materials: { foam: { density: 2 } } });
  const { nodes, meshes, accessors, extensions } = gltfJson(glb);
  const body = nodes.find(({ name }) => name === 'crate_shard_0');
  expect(body.extensions.OMI_physics_body.motion).toEqual({ type: 'dynamic', mass: expect.closeTo(12, 9) });
  const { shape } = nodes[body.children[1]].extensions.OMI_physics_body.collider;
  const hull = meshes[extensions.OMI_physics_shape.shapes[shape].convex.mesh];
  expect(accessors[hull.primitives[0].attributes.POSITION]).toMatchObject({ count: 8, max: [0.5, 1, 1.5] });
});

test('the pieces are closed, add up to the whole, and match the bond graph', async () => {
  const { glb, graph } = await exportPieces([
    { id: 'base', kind: 'block', size: [2, 1, 1], pieces: 9, position: [5, 0, 0], rotation: [0, 40, 0] },
    { id: 'top', kind: 'block', size: [0.5, 1, 0.5], pieces: 1, position: [5, 1, 0] },
    { id: 'rock', kind: 'model', source: 'cube.obj' },
  ]);
  expect(await validatorFindings(glb)).toEqual([]);
  const nodes = new Map((await readGltf(glb)).listNodes().map((node) => [node.getName(), node]));
  let volume = 0;
  for (const part of graph.parts) {
    const node = nodes.get(part.node)!;
    expect(node.getWorldTranslation()).toEqual(part.centroid.map((value) => expect.closeTo(value, 6)));
    volume += measureMesh(node.listChildren()[0].getMesh()).volume;
  }
  expect(volume).toBeCloseTo(2.25, 5);
  const area = (wanted) => graph.bonds.filter(wanted).reduce((sum, bond) => sum + bond.area, 0);
  // Faces within a millimetre of the ground bond to it too.
  expect(area(({ b }) => b === -1)).toBeCloseTo(2, 4);
  expect(area(({ a, b }) => a === 9 || b === 9)).toBeCloseTo(0.25, 4);
});

test('an empty level is valid too', async () => {
  expect(await validatorFindings((await exportPieces([])).glb)).toEqual([]);
});
