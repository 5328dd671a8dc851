import { BoxGeometry } from 'three';
import { expect, test } from 'vitest';
import { pieceSurfaces } from '../../../core/export/part-surfaces.ts';
import { createWorld, DestructionView } from '../../../core/index.ts';
import { bakeFiles } from '../models/baked-models.ts';
import { PNG } from '../models/model-files.ts';
import { drawCalls } from './drawn.ts';

/** A wall of 2 × 2 × 0.2 m in 8 × 8 quads a side, whose texture coordinates are given by each quad's corners and middle. */
async function wall(uvOf) {
  const { position } = new BoxGeometry(2, 2, 0.2, 8, 8, 1).translate(0, 1, 0).toNonIndexed().attributes;
  const lines = Array.from({ length: position.count }, (_, i) => {
    const point = (at) => [position.getX(at), position.getY(at), position.getZ(at)];
    const quad = [0, 1, 2, 3, 4, 5].map((corner) => point(i - (i % 6) + corner));
    const middle = [0, 1].map((axis) => quad.reduce((sum, corner) => sum + corner[axis], 0) / 6);
    return `v ${point(i).join(' ')}\nvt ${uvOf(point(i), middle).join(' ')}\n${i % 3 === 2 ? 'f -3/-3 -2/-2 -1/-1\n' : ''}`;
  });
  const obj = `mtllib a.mtl\nusemtl paper\n${lines.join('')}`;
  return bakeFiles({ 'a.obj': obj, 'a.mtl': 'newmtl paper\nmap_Kd a.png', 'a.png': PNG }, { pieces: 8 });
}

const SHOT = { type: 'shot', from: [0.3, 1.4, 5], toward: [0.3, 1.4, 0], damage: 1e7 };
const BLAST = { type: 'blast', center: [0.3, 1.4, 0.2], radius: 1 };

/** The drawn vertices of the rubble that wears the wall's material. */
async function breakWall({ scene }, action) {
  const [world, view] = [await createWorld(scene), new DestructionView(scene)];
  world.act(action);
  const frame = world.advance(0.05);
  view.show(frame);
  const meshes = drawCalls(view).filter(
    (mesh) => mesh.material.name === 'paper' && !mesh.geometry.isInstancedBufferGeometry,
  );
  const { attributes, drawRange } = meshes[0].geometry;
  const vertices = Array.from({ length: drawRange.count }, (_, i) => ({
    x: attributes.position.getX(i),
    y: attributes.position.getY(i),
    facing: attributes.normal.getZ(i),
    u: attributes.uv.getX(i),
    v: 1 - attributes.uv.getY(i),
  }));
  world.dispose();
  return { frame, view, meshes, vertices: vertices.filter(({ facing }) => Math.abs(facing) > 0.99) };
}

test("a shot's pieces keep the model's texture where it was, in one draw call", async () => {
  const { meshes, vertices, view, frame } = await breakWall(await wall(([x, y]) => [x / 2, y / 2]), SHOT);
  expect([meshes.length, vertices.length > 30]).toEqual([1, true]);
  for (const { x, y, u, v } of vertices) expect([u, v]).toEqual([expect.closeTo(x / 2, 4), expect.closeTo(y / 2, 4)]);

  view.show({ ...frame, addedRubble: [], removedRubble: frame.addedRubble.map(({ id }) => id) });
  expect(drawCalls(view)).not.toContain(meshes[0]);
});

test.each([SHOT, BLAST])('the pieces of a $type stay within the swatches of a palette', async (action) => {
  // Each quad fills a swatch that is 0.1 wide, around 0.25 or 0.75.
  const swatch = ([x], [middle]) => [(Math.floor(4 * middle) % 2 ? 0.25 : 0.75) + 0.4 * (x - middle), 0.5];
  const { vertices } = await breakWall(await wall(swatch), action);
  expect(vertices.length).toBeGreaterThan(10);
  expect(Math.max(...vertices.map(({ u }) => Math.abs((u % 0.5) - 0.25)))).toBeLessThan(0.07);
});

test('a recorded take has the same faces, and the fresh ones are not textured', async () => {
  const baked = await wall(([x, y]) => [x / 2, y / 2]);
  const { frame } = await breakWall(baked, SHOT);
  const models = frame.addedRubble.flatMap(({ part, shape }) => pieceSurfaces(baked.asset, part, shape!, [0, 0, 0]));
  const facings = (name) =>
    models
      .flatMap(({ meshes, materials }) => meshes.filter((mesh) => (materials[mesh.material].name === 'paper') === name))
      .flatMap(({ normals }) => [...normals].filter((_, at) => at % 3 === 2));
  // Only the wall's own six sides are papered, and none of its front or back is bare.
  expect(facings(true).filter((z) => Math.abs(z) > 0.01 && Math.abs(z) < 0.99)).toEqual([]);
  expect(facings(true).length).toBeGreaterThan(30);
  expect(facings(false).filter((z) => Math.abs(z) > 0.9999)).toEqual([]);
});
