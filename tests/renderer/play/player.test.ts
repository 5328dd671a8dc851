import { expect, onTestFinished, test } from 'vitest';
import { PerspectiveCamera } from 'three';
import { addFitting, boundsAround, DOOR, loadLevel, playScript, WINDOW } from '../../../core/authoring.ts';
import { createWorld } from '../../../core/index.ts';
import { Player } from '../../../renderer/play/player.ts';
import { RecordedWorld } from '../../../renderer/play/recorded-world.ts';
import { sightTest } from '../../../renderer/play/sight.ts';
import { Variants } from '../../../renderer/play/variants.ts';

async function start(objects, settings = {}) {
  const { scene } = await loadLevel({ spall: 1, ...settings, objects }, { checks: false });
  const run = new RecordedWorld(scene, await createWorld(scene));
  onTestFinished(() => run.world.dispose());
  return run;
}

function playerIn(run, feet) {
  const player = new Player(run);
  player.standAt(feet);
  onTestFinished(() => player.standAt(undefined));
  return player;
}

const WALL = { id: 'wall', kind: 'block', size: [3, 2, 0.3], pieces: 6 };
const NORTH = { velocity: [0, 0, -4] };

test('a thin trigger fires once in a slow frame, and the take replays it with nobody there', async () => {
  const run = await start([
    WALL,
    { id: 'wire', kind: 'trigger', position: [0, 0, 4.5], size: [2, 0.3, 0.1], signal: 'boom' },
    { id: 'mine', kind: 'charge', position: [0, 1, 0], radius: 3, delay: 0, signal: 'boom' },
  ]);
  const player = playerIn(run, [0, 0, 5]);
  run.step(10);
  for (const speed of [-4, 4]) run.join(player.walk({ velocity: [0, 0, speed] }, 0.25).actions);
  run.step(10);
  expect(run.script().actions).toMatchObject([{ at: 10 / 120, type: 'visit' }]);
  expect(run.world.report('wall').standing).toBe(0);
  expect((await playScript(run.scene, run.script())).hash).toBe(run.world.hash());
});

test.each([
  ['walker', 'ball'],
  ['ball', 'walker'],
])('a trigger that the %s has fired does not fire again for the %s', async (...order) => {
  const run = await start([{ id: 'door', kind: 'trigger', signal: 'ring' }]);
  const enter = {
    walker: () => playerIn(run, [0, 0, 1.5]).walk(NORTH, 0.25).actions,
    ball: () => [{ at: run.seconds, type: 'throw', from: [0, 1, 3], toward: [0, 1, 0], speed: 20 }],
  };
  const rings = order.map((who) => {
    run.join(enter[who]());
    return run.step(60).frame.events.filter(({ type }) => type === 'signal').length;
  });
  expect(rings).toEqual([1, 0]);
  expect((await playScript(run.scene, run.script())).hash).toBe(run.world.hash());
});

test('a wall that was removed stops the player again after a scrub back', async () => {
  const run = await start([WALL]);
  const player = playerIn(run, [0, 0, 1]);
  run.join([{ at: 0.1, type: 'remove', object: 'wall' }]);
  run.step(24);
  expect(player.walk(NORTH, 0.5).eyes[2]).toBeCloseTo(-1, 1);
  run.seek(0);
  expect(player.walk({ velocity: [0, 0, 4] }, 0.5).eyes[2]).toBeCloseTo(-0.45, 1);
});

test('each variant ends as the one script leaves it alone, whatever its tick rate', async () => {
  const [current, pinned] = [await start([WALL]), await start([{ ...WALL, position: [0, 0, 2] }], { tickRate: 60 })];
  const variants = new Variants(current, pinned);
  variants.step(12);
  variants.pull({ weapon: 'grenade', settings: {}, from: [0, 1, 9], toward: [0, 1, 0], atPinned: true });
  variants.step(48);
  expect([current.seconds, pinned.seconds]).toEqual([0.5, 0.5]);
  expect(current.world.report('wall').standing).toBe(6);
  expect(pinned.world.report('wall').standing).toBeLessThan(6);
  for (const run of variants.all) expect((await playScript(run.scene, current.script())).hash).toBe(run.world.hash());
  variants.seek(0.05);
  expect(pinned.world.report('wall').standing).toBe(6);
});

test('a camera sees what is ahead, or reaches into its view', () => {
  const sees = sightTest(new PerspectiveCamera(90).projectionMatrix.elements);
  const centers = [
    [0, 0, -5],
    [6, 0, -5],
    [9, 0, -5],
    [0, 0, 5],
  ];
  expect(centers.map((center) => sees({ bounds: boundsAround(center, 1) }))).toEqual([true, true, false, false]);
});

test.each([
  ['block', 1, false],
  ['wall', -1, false],
  ['block', -1, true],
])(
  'a player walks through the door in a %s along %i (arched: %s), and a shot shatters its window',
  async (kind, way, arched) => {
    let level = { spall: 1, objects: [{ id: 'wall', kind, size: [4, 3, 0.3] }] };
    level = addFitting(level, 'wall', { ...DOOR, height: arched ? 2.4 : 2.1, arched }, { x: 1 }).level;
    level = addFitting(level, 'wall', { ...WINDOW, arched }, { x: -1 }).level;
    expect((await loadLevel(level, {})).problems).toEqual([]);
    const run = await start(level.objects);
    const player = playerIn(run, [1, 0, -1.5 * way]);
    let eyes;
    for (let frame = 0; frame < 120; frame++) {
      const stride = player.walk({ velocity: [0, 0, 3.5 * way] }, 1 / 60);
      eyes = stride.eyes;
      run.join(stride.actions);
      run.step(2);
    }
    expect(eyes[2] * way).toBeGreaterThan(1.5);
    const lost = (id) => run.world.report(id).parts - run.world.report(id).standing;
    expect(['wall', 'frame-1', 'frame-2', 'pane-1'].map(lost)).toEqual([0, 0, 0, 0]);
    run.join([{ at: run.seconds, type: 'shot', from: [-1, 1.4, 5], toward: [-1, 1.4, 0] }]);
    run.step(10);
    expect(lost('pane-1')).toBeGreaterThan(run.world.report('pane-1').parts / 2);
    expect((await playScript(run.scene, run.script())).hash).toBe(run.world.hash());
  },
);
