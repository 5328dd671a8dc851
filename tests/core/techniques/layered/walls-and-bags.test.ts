import { describe, expect, test } from 'vitest';
import { inspectScene } from '../../../../core/authoring.ts';
import { measureConvexes } from '../../../../core/geometry/measure.ts';
import { Random } from '../../../../core/geometry/random.ts';
import { Structure } from '../../../../core/structure/structure.ts';
import { layeredForm } from '../../../../core/techniques/layered/form.ts';
import { breaksOf, collapsesOf, sceneOf, shotAt, worldOf } from '../../runtime/worlds.ts';

const WINDOW = { x: 0.3, y: 1, width: 1.1, height: 0.9 };

describe('walls', () => {
  test.each([false, true])('an opening is empty and the rest is full (irregular: %s)', async (irregular) => {
    const scene = await sceneOf([{ id: 'w', kind: 'wall', openings: [WINDOW], irregular }]);
    expect(inspectScene(scene).w.volume).toBeCloseTo((12 - 1.1 * 0.9) * 0.3, 9);
    const world = await worldOf(scene);
    expect(world.advance(0.1).events).toEqual([]);
    expect(world.raycast([0.3, 1.5, 5], [0.3, 1.5, 0])).toBeUndefined();
  });

  test('a wall that shatters whole leaves no pieces in its arched doorway', async () => {
    const door = { x: 0, y: 0, width: 2, height: 2.5, arched: true };
    const scene = await sceneOf([{ id: 'w', kind: 'wall', mode: 'shatter', openings: [door] }]);
    const form = layeredForm({ structure: new Structure(scene), dataOf: () => scene.assets[0].data });
    const pieces = form.remains({ part: 0, impact: [1.5, 1, 0], isFirst: true, random: new Random(1) }).cut();
    expect(measureConvexes(pieces).volume).toBeCloseTo(0.3 * (4 * 3 - 2 * 1.5 - Math.PI / 2), 1);
  });

  test('shots pass through the hole that they make', async () => {
    const world = await worldOf([
      { id: 'w', kind: 'wall' },
      { id: 'p', kind: 'pillar', position: [0, 0, -3] },
    ]);
    for (let shot = 0; shot < 4; shot++) world.shoot(shotAt(0.03, 1.58));
    const struck = breaksOf(world.advance(0.1).events).map(({ object, role }) => `${object} ${role}`);
    expect(struck.filter((each, index) => each !== struck[index - 1])).toEqual([
      'w tile',
      'w cell',
      'w tile',
      'p tile',
    ]);
  });

  test('a row shot away fails by no count, and the piece that is cut loose falls', async () => {
    const world = await worldOf([{ id: 'w', kind: 'wall', size: [1.8, 3, 0.18], tileThickness: 0 }]);
    for (let column = 0; column < 9; column++) world.shoot(shotAt(-0.81 + 0.18 * column, 1.6));
    expect(collapsesOf(world.advance(0.5).events)).toEqual([]);
    world.shoot(shotAt(0.81, 1.6));
    expect(collapsesOf(world.advance(1).events)).toMatchObject([{ cause: 'unsupported' }]);
    expect(world.report('w')).toMatchObject({ standing: 80 });
    expect(world.report('w').bounds.max[1]).toBeLessThan(2.85);
  });

  test('a piece that is cut loose hangs on the mesh when it is pushed over', async () => {
    const world = await worldOf([{ id: 'w', kind: 'wall', size: [1.8, 3, 0.18], tileThickness: 0 }]);
    for (let column = 0; column < 10; column++) world.shoot(shotAt(-0.81 + 0.18 * column, 1.6));
    world.advance(1);
    world.push({ point: [0, 2.5, 0], force: [0, 0, -6000], seconds: 1 });
    world.advance(3);
    const [top] = world.simulation.state.islands.filter(Boolean);
    // Its edge is still within the length of bare bar from the stump's, which is 1.5 m up.
    expect(Math.max(...top.parts.map((part) => world.simulation.queries.boundsOf(part).max[1]))).toBeGreaterThan(1.2);
    expect(world.report('w').bounds.min[2]).toBeLessThan(-0.15);
  });
});

describe('sandbags', () => {
  const stack = { id: 's', kind: 'sandbags', size: [2, 0.51, 0.25] };

  test('courses are laid in bond', async () => {
    expect(inspectScene(await sceneOf([stack])).s).toMatchObject({
      parts: 4 + 5 + 4,
      volume: expect.closeTo(0.255, 9),
    });
  });

  test('a shot bag spills and sags before it bursts', async () => {
    const world = await worldOf([stack]);
    world.shoot(shotAt(0.25, 0.42));
    const [early, later] = [world.advance(0.1), world.advance(0.5)];
    expect(breaksOf([...early.events, ...later.events])).toEqual([]);
    expect(later.wear[0]).toBeGreaterThan(early.wear[0]);
    expect(later.puffs.length).toBeGreaterThan(3);
    expect(breaksOf(world.advance(0.5).events)).toMatchObject([{ role: 'bag' }]);
  });

  test('a bag drops once both the bags under it are gone, and not before', async () => {
    // With ruins, the first bag's sand would stop the second shot.
    const world = await worldOf({ ruins: false, objects: [stack] });
    world.shoot(shotAt(0.25, 0.08));
    expect(collapsesOf(world.advance(2).events)).toEqual([]);
    world.shoot(shotAt(-0.25, 0.08));
    expect(collapsesOf(world.advance(3).events)).toMatchObject([{ object: 's', cause: 'unsupported' }]);
    expect(world.report('s').standing).toBe(13 - 3);
    expect(world.raycast([0, 0.08, 5], [0, 0.08, 0])).toMatchObject({ object: 's' });
  });
});
