import { describe, expect, onTestFinished, test } from 'vitest';
import {
  dot,
  exportScene,
  loadLevel,
  normalize,
  parseScript,
  playScript,
  stringifyScript,
  subtract,
} from '../../../core/authoring.ts';
import { spreadPellets } from '../../../renderer/play/pellets.ts';
import { RecordedWorld } from '../../../renderer/play/recorded-world.ts';
import { Variants } from '../../../renderer/play/variants.ts';
import { WEAPONS } from '../../../renderer/play/weapons.ts';

const objects = [
  { id: 'near', kind: 'pillar', size: [0.6, 1.2, 0.6] },
  { id: 'floor', kind: 'block', position: [5, 0, 0], size: [3, 0.2, 3], pieces: 1 },
  { id: 'post', kind: 'block', position: [5, 0.2, 0], size: [0.4, 1, 0.4], pieces: 1 },
  { id: 'far', kind: 'block', position: [0, 0, -3], pieces: 6 },
];
const { scene } = await loadLevel({ spall: 1, objects }, { checks: false });
const exported = await exportScene(scene);

async function start() {
  const run = await RecordedWorld.load(exported);
  onTestFinished(() => run.world.dispose());
  const aim = (weapon, toward = [0.07, 0.52, 0]) =>
    run.actionsOf({ weapon, settings: {}, from: [0.07, 0.52, 4], toward });
  const fire = (weapon) => {
    run.join(aim(weapon));
    run.step(20);
  };
  return { run, aim, fire };
}

describe.each(WEAPONS.filter(({ id }) => id !== 'repair' && id !== 'push').map(({ id }) => id))(
  'the %s tool',
  (weapon) => {
    test('damages what it points at, and its take replays to the same hash from the level', async () => {
      const { run, fire } = await start();
      run.advance(0.0371);
      fire(weapon);
      for (const seconds of [0.016, 0.05, 0.003]) run.advance(seconds);
      const { standing, parts } = run.world.report('near');
      expect(standing).toBeLessThan(parts);
      const replay = await playScript(scene, parseScript(stringifyScript(run.script()), 'take.json'));
      expect([replay.ticks, replay.hash]).toEqual([run.world.tick, run.world.hash()]);
    });
  },
);

test('a push that is held is one steady force, however often it is aimed, and its take replays', async () => {
  const objects = [
    { id: 'bob', kind: 'block', position: [0, 1, 0], pieces: 1, fixed: false },
    { id: 'rope', kind: 'rope', a: 'bob', position: [0, 1.5, 0], to: [0, 100, 0] },
  ];
  const hung = (await loadLevel({ spall: 1, objects }, { checks: false })).scene;
  const run = await RecordedWorld.load(await exportScene(hung));
  onTestFinished(() => run.world.dispose());
  const pull = { weapon: 'push', settings: { force: 2400 }, from: [0, 1.5, 4], toward: [0, 1.5, 0] } as const;
  for (let frame = 0; frame < 40; frame++) {
    for (let again = 0; again <= frame % 3; again++) run.join(run.actionsOf(pull));
    run.step(3);
  }
  // 2,400 N on 2,400 kg, for a second.
  expect(run.world.report('bob').center[2]).toBeCloseTo(-0.5, 1);
  const replay = await playScript(hung, parseScript(stringifyScript(run.script()), 'take.json'));
  expect(replay.hash).toBe(run.world.hash());
});

test.each([3, 30])('a held push is as strong at %i ticks a frame, is level on a side, and ends', async (ticks) => {
  const objects = [
    { id: 'bob', kind: 'block', position: [0, 1, 0], pieces: 1, fixed: false },
    { id: 'rope', kind: 'rope', a: 'bob', position: [0, 1.5, 0], to: [0, 100, 0] },
  ];
  const hung = (await loadLevel({ spall: 1, objects }, { checks: false })).scene;
  const run = await RecordedWorld.load(await exportScene(hung));
  onTestFinished(() => run.world.dispose());
  const variants = new Variants(run);
  variants.pull({ weapon: 'push', settings: { force: 1200 }, from: [0, 5.5, 4.5], toward: [0, 1.5, 0.5] });
  while (run.seconds < 1) variants.step(ticks);
  // 1,200 N on 2,400 kg, for a second.
  expect(run.world.report('bob').center[2]).toBeCloseTo(-0.25, 1);
  variants.release();
  variants.step(120);
  expect(run.script().actions.length).toBeLessThanOrEqual(11);
});

test('repair mends what is under the cursor, or else what stood there', async () => {
  const { run, aim } = await start();
  run.join(['near', 'post'].map((object) => ({ at: 0, type: 'remove', object })));
  run.step(1);
  const mends = (toward) => aim('repair', toward)[0]?.object;
  expect(mends([0.07, 0.52, 0]), 'the block behind the gap').toBe('far');
  expect(mends([0, 0, 0]), 'the ground where it stood').toBe('near');
  expect(mends([0, 1.1, 0]), 'the sky behind it').toBe('near');
  expect(mends([5, 0.2, 0]), 'the floor where it stood').toBe('post');
  expect(mends([5, 0.2, 1])).toBe('floor');
  expect(mends([0, 0, 2])).toBeUndefined();
});

test('watching a take stops at its end and makes no new one, until something is done', async () => {
  const { run, aim } = await start();
  run.replay({ seconds: 0.25, actions: [{ at: 0, type: 'remove', object: 'post' }] });
  for (let frame = 0; frame < 40; frame++) run.advance(0.0173);
  expect(run.step(5)).toMatchObject({ frame: { tick: 30 }, length: 0.25, isOver: true });
  expect(run.finish()).toBeUndefined();

  run.join(aim('rifle'));
  expect(run.step(30)).toMatchObject({ length: 0.5, isOver: false, isWatching: false });
  expect(run.finish().script.actions).toMatchObject([{ type: 'remove' }, { type: 'shot', at: 0.25 }]);
});

test('a shot fired in a pause is on the timeline at once, and in the take with its hash', async () => {
  const { run, aim } = await start();
  run.step(12);
  run.join(aim('rifle'));
  expect(run.step(0)).toMatchObject({ actions: [{ type: 'shot', at: 0.1 }], length: 13 / 120 });
  const { script, hash } = run.finish();
  const replay = await playScript(scene, script);
  expect(replay.events).not.toEqual([]);
  expect(hash).toBe(replay.hash);
});

test('a seek draws the demolitions and the dust of the unbroken run, whichever way it goes', async () => {
  const { run } = await start();
  const actions = [
    { at: 0.25, type: 'demolish', object: 'far' },
    { at: 0.5, type: 'repair', object: 'far' },
    { at: 1, type: 'demolish', object: 'far' },
    { at: 1.5, type: 'demolish', object: 'far' },
    { at: 2.25, type: 'shot', from: [0, 0.5, 4], toward: [0, 0.5, 0] },
    { at: 2.75, type: 'repair', object: 'far' },
  ];
  const puffsOf = (frames) => frames.flatMap(({ puffs }) => puffs);
  const { run: unbroken } = await start();
  unbroken.replay({ seconds: 3, actions });
  const frames = Array.from({ length: 180 }, () => unbroken.step(2).frame);
  expect(puffsOf(frames)).not.toEqual([]);

  run.replay({ seconds: 3, actions });
  for (const [seconds, demolishedAt] of [
    [2.5, [120]],
    [3, []],
    [2.5, [120]],
    [0.4, [30]],
    [0.1, []],
  ]) {
    const { leadUp, frame } = run.seek(seconds);
    expect(leadUp[0].reset).toBe(true);
    expect(leadUp[0].events.map(({ tick }) => tick)).toEqual(demolishedAt);
    expect(puffsOf([...leadUp, frame])).toEqual(puffsOf(frames.slice(0, 60 * seconds)));
  }
});

test('a take still replays after one of its objects was deleted', async () => {
  const { run } = await start();
  const actions = ['deleted', 'far'].map((object) => ({ at: 0, type: 'remove', object }));
  expect(run.replay({ seconds: 1, actions })).toEqual(['deleted']);
  run.step(1);
  expect(run.world.report('far').standing).toBe(0);
});

test('pellets fill their cone and stay inside it', () => {
  const aim = { from: [1, 2, 3], toward: [4, 2, 7], tick: 17 };
  const angles = spreadPellets(aim, 50, 10).map((toward) =>
    Math.acos(Math.min(1, dot(normalize(subtract(toward, aim.from)), [0.6, 0, 0.8]))),
  );
  expect((Math.max(...angles) * 180) / Math.PI).toBeCloseTo(4.95, 1);
  expect(Math.min(...angles)).toBeCloseTo(0);
});

test('a seek gives the run as it was at that time, also after more was added to the take', async () => {
  const { run, fire } = await start();
  const hashes = new Map();
  for (const weapon of ['rifle', 'rifle', 'grenade']) {
    fire(weapon);
    run.step(150);
    hashes.set(run.seconds, run.world.hash());
  }
  const [first, second, last] = hashes.keys();
  expect(new Set(hashes.values()).size).toBe(3);
  for (const seconds of [second, first, last, first]) {
    run.seek(seconds);
    expect(run.world.hash()).toBe(hashes.get(seconds));
  }

  fire('remove');
  run.seek(last);
  expect(run.world.hash()).not.toBe(hashes.get(last));
  expect(run.world.hash()).toBe((await playScript(scene, run.script())).hash);
});
