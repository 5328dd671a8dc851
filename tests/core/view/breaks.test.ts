import fc from 'fast-check';
import { Ray, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { DestructionView } from '../../../core/index.ts';
import { writeRoughPiece } from '../../../core/looks/rough-piece.ts';
import { SURFACE_STRIDE, SurfaceWriter } from '../../../core/looks/surface-writer.ts';
import { BROKEN, STANDING } from '../../../core/structure/holders.ts';
import { heightOverPart, hullsOfPart } from '../../../core/structure/parts.ts';
import { Role } from '../../../core/techniques/layered/data.ts';
import { bake, drawCalls, frame } from './drawn.ts';

const block = (more = {}) => ({ id: 'b', kind: 'block', size: [2, 1.5, 0.4], pieces: 2, position: [0, 3, 0], ...more });
const breaksOf = (view) => view.getObjectByName('breaks');

function settle(view, holders, wear = 0) {
  view.show(frame({ holders, wear }));
  while (!breaksOf(view).isSettled) view.show(frame());
  return view;
}

/** In asset space, each with its part and the scar of its first corner. */
function redrawn(view) {
  const { attributes, drawRange } = breaksOf(view).children[0].geometry;
  const { position, part, copy, scar } = attributes;
  const triangles = [];
  for (let at = 0; at < drawRange.count; at += 3) {
    if (part.getX(at) === 0) continue;
    const corners = [0, 1, 2].map((i) => new Vector3().fromBufferAttribute(position, at + i));
    const more = {
      part: part.getX(at) - 1,
      corners,
      gap: scar.getX(at),
      under: scar.getZ(at),
      tie: Math.max(scar.getW(at), 0),
    };
    triangles.push(Object.assign(new Triangle(...corners), more, { object: copy.getY(at) }));
  }
  return triangles;
}

const volumeOf = (triangles) => triangles.reduce((sum, { a, b, c }) => sum + a.dot(b.clone().cross(c)) / 6, 0);
const heightOver = (scene, part, point) => heightOverPart(scene.assets[0], part, point.toArray());
const farthestOut = (scene, view) =>
  Math.max(...redrawn(view).flatMap(({ part, corners }) => corners.map((point) => heightOver(scene, part, point))));

test('the two sides of a break are rough, and match', async () => {
  const sizes = fc.tuple(...[30, 20, 12].map((most) => fc.integer({ min: 8, max: most }).map((tenths) => tenths / 10)));
  await fc.assert(
    fc.asyncProperty(sizes, fc.nat(1000), fc.constantFrom('concrete', 'stone'), async (size, seed, material) => {
      const scene = await bake([block({ size, material })], { seed });
      const triangles = redrawn(settle(new DestructionView(scene), { 1: 0 }));
      // Chips are taken from the edges, so only what lies deeper has a twin.
      const isDeep = ({ x, y, z }) =>
        Math.min(size[0] / 2 - Math.abs(x), y, size[1] - y, size[2] / 2 - Math.abs(z)) > 0.002;
      const sides = [0, 1].map((part) => triangles.filter((each) => each.part === part && each.corners.every(isDeep)));
      expect(sides[0].length).toBeGreaterThan(10);
      expect(sides[1]).toHaveLength(sides[0].length);
      for (const own of sides[0]) {
        const twin = sides[1].find(({ corners }) =>
          corners.every((p) => own.corners.some((q) => p.distanceTo(q) < 1e-5)),
        );
        expect(twin.getNormal(new Vector3()).dot(own.getNormal(new Vector3()))).toBeCloseTo(-1, 3);
      }
      const heights = sides[0].flatMap(({ corners }) => corners.map((point) => heightOver(scene, 0, point)));
      expect(Math.max(...heights) - Math.min(...heights)).toBeGreaterThan(0.04);
    }),
    { seed: 1, numRuns: 6, endOnFailure: true },
  );
});

test('chips take a little from a broken block, and nothing is drawn outside it', async () => {
  const triangles = redrawn(settle(new DestructionView(await bake([block()])), { 1: 0 }));
  expect(volumeOf(triangles)).toBeLessThan(0.999 * 1.2);
  expect(volumeOf(triangles)).toBeGreaterThan(0.96 * 1.2);
  for (const { x, y, z } of triangles.flatMap(({ corners }) => corners))
    expect(Math.max(Math.abs(x) - 1, Math.abs(y - 0.75) - 0.75, Math.abs(z) - 0.2)).toBeLessThan(1e-6);
});

test.each(['concrete', 'brick'])(
  'a wall of %s is chipped at a hole, and whole at every other joint',
  async (material) => {
    const scene = await bake([block({ pieces: 20, material, size: [2, 1.5, 0.22] })]);
    const triangles = redrawn(settle(new DestructionView(scene), { 9: BROKEN }));
    const parts = [...new Set(triangles.map(({ part }) => part))];
    const hit = new Vector3();
    const gaps = [];
    let [chipped, whole] = [0, 0];
    for (let i = 0; i < 900; i++) {
      const point = new Vector3(2 * ((i * 0.7548777) % 1) - 1, 1.5 * ((i * 0.5698403) % 1), 0.11);
      if (!parts.some((part) => heightOver(scene, part, point.clone().setZ(0.1099)) < 0)) continue;
      const ray = new Ray(point.clone().setZ(1), new Vector3(0, 0, -1));
      const isCovered = triangles.some(({ a, b, c }) => ray.intersectTriangle(a, b, c, true, hit) && hit.z > 0.1099);
      if (heightOver(scene, 9, point) < 0.15) chipped += Number(!isCovered);
      else if (isCovered) whole++;
      else gaps.push(point);
    }
    expect(gaps).toEqual([]);
    expect(chipped).toBeGreaterThan(0);
    expect(whole).toBeGreaterThan(50);
  },
);

test('an object that is intact, moves whole or is repaired is drawn as its asset has it', async () => {
  const view = new DestructionView(await bake([block({ material: 'plaster' })]));
  const buffers = () => drawCalls(view).map(({ geometry }) => [...geometry.attributes.position.array]);
  const intact = buffers();
  expect(redrawn(settle(view, { 0: 0, 1: 0 }))).toEqual([]);
  expect(redrawn(settle(view, { 0: STANDING, 1: BROKEN }))).not.toEqual([]);
  view.show(frame({ holders: { 1: STANDING } }));
  expect(buffers()).toEqual(intact);
  expect(view.studio.breakTable.values.some(Boolean)).toBe(false);
});

test('a lost tile chips those beside it, and no others', async () => {
  const scene = await bake([{ id: 'p', kind: 'pillar' }]);
  const { centroids, roles } = scene.assets[0].parts;
  const parts = [...new Set(redrawn(settle(new DestructionView(scene), { 41: BROKEN })).map(({ part }) => part))];
  expect(parts.filter((part) => roles[part] === Role.tile).length).toBeGreaterThanOrEqual(4);
  const center = (part) => new Vector3().fromArray(centroids, 3 * part);
  expect(Math.max(...parts.map((part) => center(part).distanceTo(center(41))))).toBeLessThan(0.3);
});

test('glass and steel break clean', async () => {
  for (const material of ['glass', 'steel'])
    expect(redrawn(settle(new DestructionView(await bake([block({ material })])), { 1: BROKEN }))).toEqual([]);
});

test('bars stick out of reinforced concrete alone, and reach for the other side while it is there', async () => {
  const [plain, reinforced] = await Promise.all(
    ['concrete', 'reinforced-concrete'].map((material) => bake([block({ material })])),
  );
  expect(farthestOut(plain, settle(new DestructionView(plain), { 1: BROKEN }))).toBeLessThan(0.15);
  const view = settle(new DestructionView(reinforced), { 1: 0 });
  const ties = () =>
    new Set(redrawn(view).flatMap(({ part, tie }) => (tie ? `${part} to ${Math.floor(tie) - 1}` : [])));
  expect(ties()).toEqual(new Set(['0 to 1', '1 to 0']));
  expect(farthestOut(reinforced, settle(view, { 1: BROKEN }))).toBeGreaterThan(0.25);
  expect(ties().size).toBe(0);
});

test('a column that is torn from its slab has a rough end with bars, however it is turned', async () => {
  const material = 'reinforced-concrete';
  const column = block({ material, size: [0.5, 2, 0.5], pieces: 1, position: [4, 0, 1], rotation: [0, 30, 0] });
  const scene = await bake([column, block({ id: 's', material, size: [2, 0.2, 2], pieces: 1, position: [4, 2, 1] })]);
  const view = settle(new DestructionView(scene), { 1: 0 });
  const heights = (part) =>
    redrawn(view).flatMap((each) => (each.object === part ? each.corners.map(({ y }) => y) : []));
  expect(Math.max(...heights(0))).toBeGreaterThan(2.15);
  expect(Math.min(...heights(0))).toBeCloseTo(0);
  expect(heights(1)).not.toEqual([]);
  expect(redrawn(settle(view, { 1: STANDING }))).toEqual([]);
});

test('a snapped beam has splinters along its grain', async () => {
  const scene = await bake([block({ material: 'wood', size: [3, 0.2, 0.2], pattern: 'slice' })]);
  expect(farthestOut(scene, settle(new DestructionView(scene), { 1: BROKEN }))).toBeGreaterThan(0.15);
});

test('plaster is redrawn with brick under it round a hole, and where it is worn', async () => {
  const scene = await bake([block({ material: 'plaster', pieces: 30, size: [4, 2, 0.22] })]);
  const coat = redrawn(settle(new DestructionView(scene), { 14: BROKEN })).filter(({ under }) => under < 0);
  expect(coat.some(({ gap }) => gap < 0.01)).toBe(true);
  expect(coat.filter(({ a, gap }) => heightOver(scene, 14, a) > 0.6 && gap < 1)).toEqual([]);
  const worn = redrawn(settle(new DestructionView(scene), { 3: STANDING }, 0.5));
  expect(new Set(worn.map(({ part }) => part))).toEqual(new Set([3]));
});

test('a rough piece of rubble is closed, and about as large as its shape', async () => {
  const [asset] = (await bake([block({ pieces: 12 })])).assets;
  for (let part = 0; part < asset.parts.count; part++) {
    const writer = new SurfaceWriter(asset);
    expect(writeRoughPiece(writer, part, hullsOfPart(asset, part)[0])).toBe(true);
    const corners = writer.indices.map((index) => new Vector3().fromArray(writer.vertices, SURFACE_STRIDE * index));
    const triangles = corners.flatMap((a, i) => (i % 3 ? [] : new Triangle(a, corners[i + 1], corners[i + 2])));
    const flux = triangles.reduce(
      (sum, t) => sum.addScaledVector(t.getNormal(new Vector3()), t.getArea()),
      new Vector3(),
    );
    expect(flux.length()).toBeLessThan(1e-9);
    expect(Math.abs(volumeOf(triangles) / asset.parts.volumes[part] - 1)).toBeLessThan(0.3);
  }
});

test('a great break is redrawn over many frames, in one draw call', async () => {
  const scene = await bake([block({ pieces: 90, size: [6, 3, 0.3] })]);
  const view = new DestructionView(scene);
  const holders = Object.fromEntries(Array.from({ length: 90 }, (_, part) => [part, part % 3 ? STANDING : BROKEN]));
  view.show(frame({ holders }));
  const first = redrawn(view).length;
  expect(first).toBeLessThan(redrawn(settle(view, {})).length / 10);
  expect(drawCalls(breaksOf(view))).toHaveLength(1);
});
