import { describe, expect, test } from 'vitest';
import {
  addBlobs,
  editableBlobs,
  exportScene,
  loadLevel,
  loadScene,
  pickScene,
  placeAutomaticBlobs,
} from '../../../../core/authoring.ts';
import { applyPose } from '../../../../core/geometry/pose.ts';
import { box, modelOf } from '../../geometry/mesh/shapes.ts';
import { breaksOf, sceneOf, shotAt, worldOf } from '../../runtime/worlds.ts';
import { filesOf, house } from './houses.ts';

const files = filesOf(house());
const model = (fields = {}) => ({
  id: 'house',
  kind: 'model',
  source: 'house.obj',
  technique: 'alpha-clip',
  atlasSize: 64,
  ...fields,
});
const blob = (id, position, size = [1, 1, 1]) => ({ id, kind: 'blob', parent: 'house', position, size });
const automatic = sceneOf([model({ pieces: 40 })], { files });
const blobbed = sceneOf([model(), blob('window', [0, 1, 0], [1, 1, 8])], { files });

/** Follows the frames, as a view does. */
function watch(world, scene) {
  const pieces = new Map();
  const events = [];
  const run = (seconds) => {
    for (let tick = 0; tick < seconds * 120; tick++) world.step();
    const frame = world.advance(0);
    events.push(...frame.events);
    if (frame.reset) pieces.clear();
    for (const id of frame.removedRubble) pieces.delete(id);
    for (const { id, part } of frame.addedRubble) pieces.set(id, { part });
    for (let at = 0; at < frame.rubblePoses.length; at += 8) {
      const [id, ...row] = frame.rubblePoses.slice(at, at + 8);
      const piece = pieces.get(id);
      const home = [...scene.assets[0].parts.centroids.slice(3 * piece.part, 3 * piece.part + 3)];
      piece.center = applyPose({ position: row.slice(0, 3), rotation: row.slice(3) } as any, home as any);
    }
  };
  return { pieces, events, run };
}

async function start(pending) {
  const scene = await pending;
  const world = await worldOf(scene);
  return { scene, world, ...watch(world, scene) };
}

const isOutside = ({ center: [x, , z] }) => Math.abs(x) > 4 || Math.abs(z) > 3;

describe('hits', () => {
  test('a shot breaks the chunk that it meets, which jumps out and stays; the next goes through the hole', async () => {
    const { scene, world, run, pieces, events } = await start(automatic);
    const { from, toward } = shotAt(-1, 2, 3);
    const [first] = pickScene(scene, from, [0, 0, -1]);
    expect(world.raycast(from, toward).point[2]).toBeCloseTo(3, 5);
    world.shoot({ from, toward });
    run(8);
    expect(breaksOf(events).map(({ part, role, pieces }) => [part, role, pieces])).toEqual([[first.part, 'chunk', 1]]);
    expect([...pieces.values()].map(isOutside)).toEqual([true]);
    expect(world.raycast(from, toward).point[2]).toBeLessThan(2.9);
  });

  test('a hit outside every blob breaks the closest chunk, however far', async () => {
    const { world, run } = await start(blobbed);
    expect(world.report('house')).toMatchObject({ parts: 1, standing: 1 });
    world.shoot(shotAt(3, 1.5, 3));
    run(0.1);
    expect(world.report('house').standing).toBe(0);
    expect(world.raycast([0, 1.5, 9], [0, 1.5, 0])).toBeUndefined();
    expect(world.raycast([0, 1.5, 0], [1, 1.5, 0]).point[0]).toBeCloseTo(0.5, 5);
  });

  test('no roof floats, and repair starts from the ground', async () => {
    const tower = filesOf(modelOf([box([-1, 0, -1], [1, 9, 1], { without: ['-y'] })]));
    const storeys = [2, 0, 1].map((i) => blob(`b${i}`, [0, 3 * i, 0], [3, 3, 3]));
    const { world, run, pieces, events } = await start(sceneOf([model(), ...storeys], { files: tower }));
    world.shoot(shotAt(0, 1));
    run(0.1);
    expect(breaksOf(events).map(({ cause }) => cause)).toEqual(['shot', 'collapse', 'collapse']);
    world.repair('house', 0.6);
    run(0.5);
    expect(world.report('house').bounds.max[1]).toBeCloseTo(6, 3);
    expect([...pieces.values()].map(({ part }) => part)).toEqual([0]);
  });

  test('out of view or over budget, chunks lie beside the building with no body, and the hash is the same', async () => {
    const [seen, unseen] = [await start(automatic), await start(automatic)];
    const thrifty = await start(sceneOf({ rubble: { max: 3 }, objects: [model({ pieces: 40 })] }, { files }));
    unseen.world.setVisibility(() => false);
    for (const { world, run } of [seen, unseen, thrifty]) {
      world.blast({ center: [0, 3, 3], radius: 3 });
      run(0.2);
    }
    const broken = 40 - seen.world.report('house').standing;
    expect(broken).toBeGreaterThan(5);
    expect([seen, unseen, thrifty].map(({ world }) => world.stats.peakRubble)).toEqual([broken, 0, 3]);
    expect([unseen.pieces.size, thrifty.pieces.size]).toEqual([broken, broken]);
    expect([...unseen.pieces.values()].every(isOutside)).toBe(true);
    expect(unseen.world.hash()).toBe(seen.world.hash());
  });
});

describe('demolish', () => {
  test('leaves no new rubble, in a saved game either, and a repair undoes it', async () => {
    const { scene, world, run, pieces } = await start(automatic);
    const intact = world.hash();
    world.shoot(shotAt(-1, 2, 3));
    world.demolish('house');
    run(0.1);
    expect([world.report('house').standing, pieces.size]).toEqual([0, 1]);

    const later = await start(loadScene(await exportScene(scene)));
    later.world.restoreDamage(world.saveDamage());
    later.run(0);
    expect([later.world.hash(), later.pieces.size]).toEqual([world.hash(), 1]);
    later.world.repair('house');
    later.run(0.1);
    expect([later.world.hash(), later.pieces.size]).toEqual([intact, 0]);
  });

  test('takes the surface in no blob too, for shots and for bodies', async () => {
    const { world, run } = await start(blobbed);
    const ballEndsAt = () => {
      world.throw({ from: [3, 2, 6], toward: [3, 2, 0], speed: 30 });
      run(0.4);
      return world.advance(0).balls.at(-2);
    };
    world.demolish('house');
    expect(ballEndsAt()).toBeLessThan(-3);
    expect(world.raycast([3, 2, 9], [3, 2, 0])).toBeUndefined();
    world.repair('house');
    expect(ballEndsAt()).toBeGreaterThan(3);
    expect(world.raycast([3, 2, 9], [3, 2, 0]).point[2]).toBeCloseTo(3, 5);
  });
});

describe('levels', () => {
  const load = (objects, source = files) => loadLevel({ spall: 1, objects }, { files: source });

  test('blob meshes change neither the height nor the base of the model', async () => {
    const marked = filesOf(modelOf([box([0, 0, 0], [1, 2, 1]), box([0.5, 1, -1], [5, 9, 2], { name: 'blob.001' })]));
    const { scene } = await load([model({ height: 4 })], marked);
    expect([scene.partCount, scene.objects[0].bounds]).toEqual([1, { min: [-1, 0, -1], max: [1, 4, 1] }]);
  });

  test('problems name a blob that touches nothing, and blobs on a static model', async () => {
    const { problems } = await load([
      model(),
      blob('on', [0, 1, 3]),
      blob('off', [0, 1, 9]),
      { id: 'pier', kind: 'model', source: 'house.obj', position: [20, 0, 0] },
      { id: 'lost', kind: 'blob', parent: 'pier' },
    ]);
    expect(problems.map(({ code, object }) => [code, object])).toEqual([
      ['empty-blob', 'off'],
      ['stray-blob', 'pier'],
    ]);
  });

  test('a new blob keeps the automatic ones, and wins over them when they are made editable', async () => {
    const { level } = addBlobs({ spall: 1, objects: [model()] }, 'house', [{ position: [0, 1, 3] }], 12);
    const before = await load(level.objects);
    const after = await load(
      placeAutomaticBlobs(level, 'house', editableBlobs(before.scene.assets[0].data as any)).objects,
    );
    expect([before.scene.partCount, after.scene.partCount, after.scene.entities.length]).toEqual([13, 13, 13]);
    expect(after.scene.assets[0].parts.volumes[0]).toBeCloseTo(0.5, 4);
  });
});
