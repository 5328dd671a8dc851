import { describe, expect, test } from 'vitest';
import { inspectScene, playScript } from '../../../../core/authoring.ts';
import { convexVolume } from '../../../../core/geometry/measure.ts';
import { applyPose } from '../../../../core/geometry/pose.ts';
import { distance } from '../../../../core/geometry/vector.ts';
import {
  breaksOf,
  caseLevel,
  caseScript,
  collapsesOf,
  cube,
  sceneOf,
  shootThrough,
  shotAt,
  worldOf,
} from '../../runtime/worlds.ts';

const LAYER = 3 / 16;
const pillar = (fields = {}) => ({ id: 'p', kind: 'pillar', ...fields });
const play = async (script) => playScript(await sceneOf(caseLevel('pillar')), caseScript(script));

describe('the known cases', () => {
  test('a pillar is 320 tiles and 144 cells that fill its box', async () => {
    const scene = await sceneOf(caseLevel('pillar'));
    expect(inspectScene(scene).p).toMatchObject({
      parts: 464,
      volume: expect.closeTo(1.08, 9),
      mass: expect.closeTo(2592, 6),
    });
    expect(scene.assets[0].parts.roles.filter((role) => role === 0)).toHaveLength(320);
    expect(scene.outerBonds.areas.reduce((sum, area) => sum + area)).toBeCloseTo(0.54 * 0.54, 9);
  });

  test('the hall has 5,568 parts in one shared bake', async () => {
    const scene = await sceneOf(caseLevel('hall'));
    expect([scene.partCount, scene.assets.length]).toEqual([5568, 1]);
  });

  test.each([
    ['pillar-tile', 1],
    ['pillar-corner', 4],
  ])('%s breaks %i tiles and no cell', async (script, tiles) => {
    const { events } = await play(script);
    expect(events.map((event) => event.role)).toEqual(Array(tiles).fill('tile'));
  });

  test('one band fails its layer at the sixth cell, and the top drops onto the stump', async () => {
    const { events, objects } = await play('pillar-one-band');
    const shot = breaksOf(events).filter((event) => event.cause === 'shot');
    expect(shot.map((event) => event.role)).toEqual([
      'tile',
      'cell',
      'cell',
      'tile',
      'cell',
      'cell',
      'tile',
      'cell',
      'cell',
    ]);
    for (const { pieces } of breaksOf(shot, 'cell')) expect(pieces >= 17 && pieces <= 27).toBe(true);
    expect([breaksOf(events, 'cell').length, breaksOf(events, 'tile').length]).toEqual([9, 32]);
    expect(collapsesOf(events)).toMatchObject([{ tick: 108, object: 'p', cause: 'count' }]);
    expect(objects.p.standing).toBe(8 * 9 + 10 * 16);
    expect(objects.p.bounds.max).toEqual([0.3, 3 - LAYER, 0.3].map((value) => expect.closeTo(value, 2)));
  });

  test('two bands of five cells fail no layer', async () => {
    const { events } = await play('pillar-two-bands');
    expect([breaksOf(events, 'cell').length, collapsesOf(events).length]).toEqual([10, 0]);
  });
});

test("a shot cell's pieces add up to it, and fly out", async () => {
  const world = await worldOf([pillar()]);
  world.shoot(shotAt(0.075, 1.575));
  world.advance(0.1);
  world.shoot(shotAt(0.075, 1.575));
  const frame = world.advance(1.5);
  expect(frame.addedRubble).toHaveLength(breaksOf(frame.events, 'cell')[0].pieces);
  expect(frame.addedRubble.reduce((sum, { shape }) => sum + convexVolume(shape), 0)).toBeCloseTo(
    0.18 * 0.18 * LAYER,
    12,
  );
  const heights = world.simulation.frames.rubble.pieces.state.moving.map(({ body }) => body.state[1]);
  expect(heights.filter((y) => y < 0.5).length).toBeGreaterThan(heights.length / 2);
});

test('the fallen top can still be shot, where it now is', async () => {
  const world = await worldOf([pillar()]);
  shootThrough(world);
  world.advance(2);
  expect(world.raycast([0.075, 2.9, 5], [0.075, 2.9, 0])).toBeUndefined();
  world.shoot(shotAt(0.075, 2.925 - LAYER));
  expect(breaksOf(world.advance(0.1).events)).toMatchObject([{ role: 'tile' }]);
});

test('rebar holds a top that is knocked off its stump, and does not stretch', async () => {
  const world = await worldOf([pillar({ toughness: 1 })]);
  shootThrough(world);
  world.advance(1);
  world.shoot({ ...shotAt(0, 2.7), damage: 0, impulse: 4000 });
  let [stretch, lowest] = [0, 3];
  for (let tick = 0; tick < 480; tick++) {
    world.step();
    const { structure, queries } = world.simulation.rules;
    const tethersOf = queries.formOf(0).tethers;
    const end = (part, point) => applyPose(queries.motionOf(structure.holders[part] ?? -1), point);
    expect(tethersOf(0).length).toBeGreaterThanOrEqual(4);
    for (const { a, b, from, to, length } of tethersOf(0))
      stretch = Math.max(stretch, distance(end(a, from), end(b, to)) - length);
    lowest = Math.min(lowest, world.report('p').bounds.min[2]);
  }
  expect(lowest).toBeLessThan(-0.6);
  expect(stretch).toBeLessThan(0.02);
});

test('a top that something else holds stays up', async () => {
  const anchor = { id: 'rock', kind: 'anchor', position: [0, 3.1, 0] };
  const world = await worldOf([pillar(), cube('roof', [0, 3, 0]), anchor]);
  shootThrough(world);
  expect(collapsesOf(world.advance(1).events)).toEqual([]);
  expect(world.report('p').standing).toBe(464 - 41);
});

test("a pillar's own top does not crush it, even cut at the foot", async () => {
  const world = await worldOf([pillar()]);
  shootThrough(world, 0, 0, 0.225);
  world.advance(0);
  expect(breaksOf(world.advance(3).events, 'cell')).toEqual([]);
});

test.each([
  [0, 2, undefined],
  [0.5, 2, undefined],
  [0, 2.5, 1],
])('a slab on four pillars that are shot through %f s apart, %f m out, ends below 1 m', async (pause, out, pieces) => {
  const corners = [-out, out].flatMap((z) => [-out, out].map((x) => [x, z]));
  const pillars = corners.map(([x, z], index) => pillar({ id: `p${index}`, position: [x, 0, z] }));
  const world = await worldOf({
    rubble: { max: 0 },
    objects: [...pillars, { id: 'slab', kind: 'block', position: [0, 3, 0], size: [6, 0.4, 6], pieces }],
  });
  expect(world.advance(1).events).toEqual([]);
  for (const [x, z] of corners) {
    shootThrough(world, x, z);
    world.advance(pause);
  }
  world.advance(8);
  expect(world.report('slab').center[1]).toBeLessThan(1);
});

test('irregular cells differ in size, fill the same box, and still fail by layers', async () => {
  const scene = await sceneOf([pillar({ irregular: true })]);
  expect(inspectScene(scene).p).toMatchObject({ parts: 464, volume: expect.closeTo(1.08, 9) });
  const cells = scene.assets[0].parts.volumes.slice(320);
  expect(Math.max(...cells) / Math.min(...cells)).toBeGreaterThan(1.5);
  const world = await worldOf(scene);
  for (let round = 0; round < 3; round++) shootThrough(world);
  expect(collapsesOf(world.advance(1).events).map((event) => event.cause)).toContain('count');
});

test('shattering whole gives 78 pieces on the first hit, with all the volume', async () => {
  const world = await worldOf([pillar({ mode: 'shatter' })]);
  world.shoot(shotAt(0.075, 1.575));
  const { events, addedRubble } = world.advance(0.1);
  expect(breaksOf(events)).toHaveLength(464);
  expect(breaksOf(events).reduce((sum, event) => sum + event.pieces, 0)).toBe(78);
  expect(addedRubble.reduce((sum, { shape }) => sum + convexVolume(shape), 0)).toBeCloseTo(1.08, 9);
});

test('a turned, scaled and mirrored pillar is shot where it stands', async () => {
  const world = await worldOf([pillar({ position: [9000, 0, -3], rotation: [0, 90, 0], scale: [-2, 1, 1] })]);
  expect(world.raycast([9000.075, 1.575, 5], [9000.075, 1.575, 0]).point[2]).toBeCloseTo(-2.4, 6);
  world.shoot(shotAt(9000.075, 1.575));
  expect(breaksOf(world.advance(0.1).events)).toMatchObject([{ role: 'tile' }]);
});

test.each([
  [{ size: [0.05, 3, 0.05] }, /no room for a core/],
  [{ size: [500, 500, 500] }, /limit is 50,000/],
])('%j is refused', (fields, message) => expect(sceneOf([pillar(fields)])).rejects.toThrow(message));
