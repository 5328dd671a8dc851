import RAPIER from '@dimforge/rapier3d-compat';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { DestructionView } from '../../../core/index.ts';
import { shapeTriangles } from '../../../core/physics/shape-triangles.ts';
import { raycastMesh } from '../../../core/geometry/mesh/raycast-mesh.ts';
import { LUMP_ROW } from '../../../core/view/effects/ruins/lump-rows.ts';
import { ColliderDesc, gameOf } from './games.ts';
import { cube } from './worlds.ts';

const [SIZE, SLOPE, HEIGHT] = [80, 0.15, -7];
const UNTURNED = { x: 0, y: 0, z: 0, w: 1 };
const slopeAt = (x) => HEIGHT + SLOPE * x;
const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => [(x * SIZE) / 2, (x * SLOPE * SIZE) / 2, (z * SIZE) / 2]));
const slab = (top) => ColliderDesc.cuboid(SIZE / 2, 0.5, SIZE / 2).setTranslation(0, top - 0.5, 0);

const GROUNDS = {
  cuboid: [() => slab(HEIGHT), () => HEIGHT],
  'half-space': [
    () => new ColliderDesc(new RAPIER.HalfSpace({ x: 0, y: 1, z: 0 })).setTranslation(0, HEIGHT, 0),
    () => HEIGHT,
  ],
  'height field': [
    () =>
      ColliderDesc.heightfield(1, 1, new Float32Array(corners.map(([, y]) => y)), {
        x: SIZE,
        y: 1,
        z: SIZE,
      }).setTranslation(0, HEIGHT, 0),
    slopeAt,
  ],
  'triangle mesh': [
    () =>
      ColliderDesc.trimesh(new Float32Array(corners.flat()), Uint32Array.of(0, 1, 2, 2, 1, 3)).setTranslation(
        0,
        HEIGHT,
        0,
      ),
    slopeAt,
  ],
};

/** A brick block of 2 m³, anchored with its foot at this height, in a level with no ground. */
async function site(foot, build) {
  const objects = [
    cube('block', [0, foot, 0], [2, 1, 1], { material: 'brick', pieces: 16 }),
    cube('post', [0.9, foot + 1, 0], [0.1, 0.1, 0.1]),
    { id: 'anchor', kind: 'anchor', position: [0.9, foot + 1.05, 0], size: [0.2, 0.2, 0.2] },
  ];
  const game = await gameOf(
    { groundPlane: false, rubble: { max: 20, seconds: 30, blastSeconds: 30 }, objects },
    { build },
  );
  const view = new DestructionView(game.scene);
  const { state, frames } = game.world.simulation;
  return {
    ...game,
    run: (seconds) => game.run(seconds).forEach((frame) => view.show(structuredClone(frame))),
    cells: () => state.heaps.field.cells(),
    pieces: () => frames.rubble.pieces.state.moving.map(({ body }) => body.state),
    lumps(name = 'lying lumps') {
      const { values, rowCount } = view.getObjectByName(name);
      return Array.from({ length: rowCount }, (_, row) =>
        new Vector3()
          .fromArray(values, LUMP_ROW * row)
          .add(view.state.placements.origin)
          .toArray(),
      );
    },
  };
}

const volumeOf = (cells) => cells.reduce((sum, { depth }) => sum + depth / 4, 0);
const offGround = (points, heightAt) => points.filter(([x, y]) => !(y > heightAt(x) - 0.01 && y < heightAt(x) + 1));

test.each(Object.keys(GROUNDS))("rubble, lumps and a heap land on the game's %s", async (name) => {
  const [ground, heightAt] = GROUNDS[name];
  const { world, run, cells, pieces, lumps } = await site(HEIGHT + 0.2, (physics) => physics.createCollider(ground()));
  // A blast gives few of its pieces a body, and a shot gives all.
  for (const x of [-0.6, 0, 0.6])
    world.shoot({ from: [x, HEIGHT + 0.7, 5], toward: [x, HEIGHT + 0.7, 0], damage: 1e6 });
  world.blast({ center: [0, HEIGHT + 0.7, 0], radius: 2, damage: 2e7 });
  run(4);
  expect(world.report('block').intact).toBe(0);
  // Broken brick takes 1.4 times its room.
  expect(volumeOf(cells())).toBeCloseTo(1.4 * 2, 1);
  for (const { x, base } of cells()) expect(base).toBeCloseTo(heightAt(x / 2), 2);
  expect(pieces().length).toBeGreaterThan(5);
  expect(offGround(pieces(), heightAt)).toEqual([]);
  expect(lumps().length).toBeGreaterThan(100);
  expect(offGround(lumps(), heightAt)).toEqual([]);
  // A few are still bouncing. One that had fallen through would be far below.
  expect(lumps('flying lumps').filter(([x, y]) => y < heightAt(x))).toEqual([]);
});

test.each(['cuboid', 'height field', 'triangle mesh'])(
  'a block that is half sunk in a %s gives all its mass to the heap',
  async (name) => {
    const { world, run, cells } = await site(HEIGHT - 0.6, (physics) => physics.createCollider(GROUNDS[name][0]()));
    world.blast({ center: [0, HEIGHT + 0.2, 0], radius: 2, damage: 2e7 });
    run(1.5);
    expect(volumeOf(cells())).toBeCloseTo(1.4 * 2, 1);
    for (const { x, base } of cells()) expect(base).toBeCloseTo(GROUNDS[name][1](x / 2), 2);
  },
);

test('all lands on a deck that was added later, not on a sensor or a ghost, and falls when the deck goes', async () => {
  const { physics, world, run, cells, pieces, lumps } = await site(21, (each) => each.createCollider(slab(17)));
  run(0.1);
  const deck = physics.createCollider(slab(20));
  physics.createCollider(ColliderDesc.cuboid(40, 0.1, 40).setTranslation(0, 20.7, 0).setSensor(true));
  physics.createCollider(ColliderDesc.cuboid(40, 0.1, 40).setTranslation(0, 20.7, 0).setCollisionGroups(0x0008_0008));
  world.shoot({ from: [0, 21.5, 5], toward: [0, 21.5, 0], damage: 1e6 });
  world.blast({ center: [0, 21.5, 0], radius: 2, damage: 2e7 });
  for (const height of [20, 17]) {
    run(3.5);
    expect(new Set(cells().map(({ base }) => base))).toEqual(new Set([height]));
    expect(volumeOf(cells())).toBeCloseTo(1.4 * 2, 1);
    expect(lumps().length).toBeGreaterThan(100);
    expect(pieces().length).toBeGreaterThan(0);
    expect(offGround([...pieces(), ...lumps()], () => height)).toEqual([]);
    if (height === 20) physics.removeCollider(deck, true);
  }
});

test("frozen wreckage falls when the game's floor is moved from under it", async () => {
  const { physics, world, run } = await gameOf({ groundPlane: false, objects: [cube('a', [0, 5.2, 0])] });
  const floor = physics.createCollider(slab(5));
  run(2);
  expect(world.simulation.state.frozen.size).toBe(1);
  floor.setTranslation({ x: 0, y: 3.5, z: 0 });
  run(1);
  expect(world.report('a').center[1]).toBeCloseTo(4.5, 1);
});

test("a heap stays on its own side of the game's wall", async () => {
  const { world, run, cells } = await site(0.2, (physics) => {
    physics.createCollider(slab(0));
    physics.createCollider(ColliderDesc.cuboid(20, 3, 0.2).setTranslation(0, 3, -0.8));
  });
  world.blast({ center: [0, 0.7, 0.6], radius: 2, damage: 2e7 });
  run(2);
  expect(volumeOf(cells())).toBeCloseTo(1.4 * 2, 1);
  expect(Math.min(...cells().map(({ z }) => z / 2))).toBeGreaterThan(-0.6);
});

test("the triangles of each shape lie where Rapier's own rays hit it", () => {
  const physics = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const bumps = Float32Array.from({ length: 4 * 6 }, (_, at) => Math.sin(at * at));
  const wedge = Float32Array.of(-2, 0, -2, 2, 0, -2, -2, 0, 2, 2, 0, 2, 0.3, 2, 0.2);
  const parts = [new RAPIER.Cuboid(1, 1, 1), new RAPIER.Cuboid(1, 0.2, 0.5)];
  const places = [
    { x: -1, y: 0, z: 0 },
    { x: 1, y: 0.3, z: 0 },
  ];
  for (const description of [
    ColliderDesc.cuboid(1, 2, 3),
    ColliderDesc.roundCuboid(1, 2, 3, 0.2),
    ColliderDesc.ball(1.5),
    ColliderDesc.capsule(1, 1.5),
    ColliderDesc.cylinder(1, 2),
    ColliderDesc.cone(1, 2),
    ColliderDesc.convexHull(wedge),
    ColliderDesc.heightfield(3, 5, bumps, { x: 4, y: 2, z: 3 }),
    new ColliderDesc(new RAPIER.Compound(parts, places, [UNTURNED, { x: 0.6, y: 0, z: 0, w: 0.8 }])),
  ]) {
    const collider = physics.createCollider(description);
    const copy = RAPIER.Shape.fromRaw(physics.colliders.raw, collider.handle);
    const [mesh, twin] = [shapeTriangles(RAPIER, copy), physics.createCollider(new ColliderDesc(copy))];
    for (const [x, z] of [
      [0.1, 0.2],
      [-0.7, 0.15],
      [0.55, -0.3],
      [-0.3, -0.6],
    ]) {
      const ray = new RAPIER.Ray({ x, y: 9, z }, { x: 0, y: -1, z: 0 });
      expect(raycastMesh(mesh, [x, 9, z], [0, -1, 0]).distance).toBeCloseTo(collider.castRay(ray, 20, true), 1);
      expect(twin.castRay(ray, 20, true)).toBeCloseTo(collider.castRay(ray, 20, true), 3);
    }
  }
  physics.free();
});
