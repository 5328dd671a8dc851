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
import { WEAPONS } from '../../../renderer/play/weapons.ts';

const objects = [
  { id: 'near', kind: 'pillar', size: [0.6, 1.2, 0.6] },
  { id: 'far', kind: 'block', position: [0, 0, -3], pieces: 6 },
];
const { scene } = await loadLevel({ spall: 1, objects }, { checks: false });
const exported = await exportScene(scene);

async function start() {
  const run = await RecordedWorld.load(exported);
  onTestFinished(() => run.world.dispose());
  const fire = (weapon, settings = {}) => {
    run.join(run.actionsOf({ weapon, settings, from: [0.07, 0.52, 4], toward: [0.07, 0.52, 0] }));
    run.step(20);
  };
  return { run, fire };
}

describe.each(WEAPONS.filter(({ id }) => id !== 'repair').map(({ id }) => id))('the %s tool', (weapon) => {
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
});

test('repair restores an object that is gone, not the one behind it', async () => {
  const { run, fire } = await start();
  fire('remove');
  expect(run.world.report('near').standing).toBe(0);
  fire('repair');
  expect(run.world.report('near').standing).toBe(run.world.report('near').parts);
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
