import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { playScript } from '../../core/runtime/play-script.ts';
import { createWorld } from '../../core/runtime/world.ts';
import { CUBE_OBJ, load } from '../core/level/levels.ts';
import { CASES, exportGodot, makeProject, runGodot, sceneAt, scriptAt, SHARED } from './godot-project.ts';

const CHECK = ['--path', '.', '--script', 'res://check.gd'];
const ODD_ID = 'a"]\n[node name="x" type="Node"]\\ %s é:/@';

const shot = (at, x, y) => ({ at, type: 'shot', from: [x, y, 5], toward: [x, y, 0] });
const look = (at) => ({ at, type: 'look' });
const shell = (at, x) => ({ at, type: 'shot', from: [x, 30, 1], toward: [x, 0, 1], damage: 1e6 });
const known = (name) => scriptAt(join(CASES, `${name}.json`));

const YARD = [
  { id: 'shed', kind: 'group' },
  { id: 'post', kind: 'block', parent: 'shed', size: [0.5, 2, 0.5], pieces: 1 },
  { id: 'cap', kind: 'block', parent: 'shed', position: [0, 2, 0], size: [1, 0.4, 1], pieces: 6 },
  { id: ODD_ID, name: ODD_ID, kind: 'block', position: [4, 0, 0], size: [2, 1, 0.2], pieces: 60 },
  { id: 'wall', kind: 'wall', position: [14, 0, 0], rotation: [0, 20, 0], size: [2, 1.5, 0.3] },
  { id: 'pillar', kind: 'pillar', position: [20, 0, 0], scale: [-1, 1, 1] },
  { id: 'mine', kind: 'charge', position: [14.1, 1.45, 0.2], radius: 0.45, delay: 0.2, signal: 'go' },
  { id: 'plate', kind: 'trigger', position: [30, 0, 0], size: [2, 1, 2], signal: 'go' },
];

/** A terrace 2 m high, with a cap on a post. */
const TERRACE = [
  { id: 'land', kind: 'terrain', heights: Array(2).fill([0.25, 0.25]) },
  { id: 'post', kind: 'block', position: [1, 1.5, 2], size: [0.5, 2.5, 0.5], pieces: 1 },
  { id: 'cap', kind: 'block', position: [1, 4, 2], size: [1, 0.4, 1], pieces: 1, toughness: 100 },
];
const WELL_HOUSE = [
  { id: 'wall', kind: 'block', size: [2, 1, 1.6], pieces: 1 },
  { id: 'roof', kind: 'roof', style: 'hip', position: [0, 1, 0], size: [2.4, 1, 2] },
];
const act = (at, type, object) => ({ at, type, object });
/** Only one corner of the rooftop level's hut can break, and a crate stands on the rest. Each is played in both, and leaves the crate standing or not, with its middle at this height. */
const ON_THE_ROOF = {
  untouched: [[], 1, 3.3],
  removed: [[act(0.1, 'remove', 'hut')], 0, 0.3],
  demolished: [[act(0.1, 'demolish', 'hut')], 0, 0.3],
  crateMended: [[act(0.1, 'remove', 'hut'), act(0.3, 'repair', 'crate')], 0, 0.3],
  bothMended: [[act(0.1, 'remove', 'hut'), act(0.2, 'repair', 'hut'), act(0.3, 'repair', 'crate')], 1, 3.3],
} as const;
const roofRuns = Object.entries(ON_THE_ROOF).map(([name, [actions]]) => [name, ['rooftop', { seconds: 2.5, actions }]]);

/** Levels and scripts that both runtimes play. Each is written out, or is a path from this folder. */
const { levels: SHARED_LEVELS, cases } = scriptAt(join(import.meta.dirname, 'godot-cases.json'));
const SHARED_CASES: any[] = cases.map((each) => ({
  ...(each.script && scriptAt(join(import.meta.dirname, each.script))),
  ...each,
}));
const sharedRuns = SHARED_CASES.map(({ name, level, seconds, actions }) => [name, [level, { seconds, actions }]]);
const [TILES, ONE_BAND, TWO_BANDS] = [
  'a shot pops tiles',
  'the count rule fails a layer',
  'the count rule spares two layers',
];

const [tether, repair] = [known('pillar-one-band').actions, scriptAt(join(SHARED, 'cases/castle-repair.json'))];
const OTHERS = {
  dent: ['barrel', { seconds: 60, actions: [...known('barrel-shot').actions, look(1)] }],
  mended: ['barrel', { seconds: 0.5, actions: [shot(0.1, 0, 0.45), { at: 0.3, type: 'repair', object: 'barrel' }] }],
  take: [
    'storeys',
    {
      seconds: 8,
      actions: [
        look(0),
        { at: 0, type: 'take' },
        look(0.4),
        look(5.9),
        look(6.2),
        ...[-2, 0, 2].map((x) => shell(6.3, x)),
      ],
    },
  ],
  repair: ['castle', repair],
  rebuilt: ['pillar', { seconds: 2, actions: [...tether, { at: 1.5, type: 'repair', object: 'p' }] }],
  tether: ['pillar', { seconds: 4, actions: [...tether, { ...shot(1.5, 0.07, 2.6), impulse: 4000, damage: 0 }] }],
  tiled: ['well', { seconds: 1.5, actions: [shot(0.1, 0.2, 1.5), act(0.2, 'remove', 'wall')] }],
  island: ['yard', { seconds: 2, actions: [{ at: 0.1, type: 'remove', object: 'post' }] }],
  terrace: ['terrace', { seconds: 2, actions: [act(0.1, 'remove', 'post')] }],
  budget: ['yard', { seconds: 5, actions: [{ at: 0.1, type: 'demolish', object: 'pillar' }] }],
  trigger: ['yard', { seconds: 1.5, actions: [30, 0].map((x) => ({ at: 0, type: 'drop', from: [x, 3.2, 0] })) }],
} as const;

/** A block that becomes a heap, and a slab that falls from its post. */
const QUARRY = [
  { id: 'rock', kind: 'block', size: [3, 1, 3], pieces: 30 },
  { id: 'post', kind: 'block', position: [6, 0, 0], size: [0.5, 1, 0.5], pieces: 1 },
  { id: 'slab', kind: 'block', position: [6, 1, 0], size: [2, 0.2, 2], pieces: 1, toughness: 100 },
];
const QUARRYING = { seconds: 4, actions: [act(0, 'demolish', 'rock'), act(0, 'remove', 'post')] };
const PROBES = [-1.3, -0.4, 0.2, 0.9, 6, 12].map((x) => [x, 5, 0.3]);
const probe = (at) => ({ at, type: 'probe', points: PROBES });
const take = { at: 0, type: 'take' };
const RUINS = {
  ruin: [
    'quarry',
    { seconds: 5, actions: [take, probe(4.3), act(4.4, 'repair', 'rock'), act(4.5, 'remove', 'rock'), probe(4.7)] },
  ],
  earlier: ['quarry', { seconds: 4.5, earlier: true, actions: [take, probe(4.3)] }],
  walk: ['quarry', { seconds: 9, actions: [take, { at: 4.3, type: 'walk', from: [-4, 0.1, 0.3], pace: [1.8, 0, 0] }] }],
} as const;

const scenes: Record<string, any> = {};
const played: Record<string, any> = {};
const files = new Map<string, Uint8Array>();
beforeAll(async () => {
  for (const [name, level] of Object.entries(SHARED_LEVELS)) {
    scenes[name] = Array.isArray(level)
      ? (await load(level, {}, { 'hut.obj': CUBE_OBJ })).scene
      : await sceneAt(join(import.meta.dirname, level as string));
  }
  scenes.storeys = await sceneAt(join(CASES, 'five-storeys.spall'));
  scenes.yard = (await load(YARD, { rubble: { max: 40, seconds: 2 } })).scene;
  scenes.terrace = (await load(TERRACE, { groundPlane: false })).scene;
  scenes.well = (await load(WELL_HOUSE)).scene;
  scenes.quarry = (await load(QUARRY)).scene;
  const topple = { ...known('five-storeys-topple'), seconds: 6 };
  for (const [name, scene] of Object.entries(scenes)) {
    for (const file of await exportGodot(scene, name, { storeys: topple, quarry: QUARRYING }[name])) files.set(...file);
  }
  for (const [name, [level, script]] of [...sharedRuns, ...roofRuns])
    played[name] = await playScript(scenes[level], script);
  played.dent = await playScript(scenes.barrel, known('barrel-shot'));
  played.take = await playScript(scenes.storeys, topple);
  const world = await createWorld(scenes.quarry);
  world.schedule(QUARRYING as any);
  while (world.tick < QUARRYING.seconds * scenes.quarry.settings.tickRate) world.step();
  played.floors = PROBES.map(([x, y, z]) => world.raycast([x, y, z], [x, 0, z])!.point[1]);
  world.dispose();
});

function runsJson(folder: string, placement = {}) {
  const runs = [...sharedRuns, ...Object.entries({ ...OTHERS, ...RUINS }), ...roofRuns].map(
    ([name, [level, script]]) => [name, { scene: `res://${folder}/${level}.tscn`, ...script, ...placement }],
  );
  return ['runs.json', JSON.stringify(Object.fromEntries(runs))] as const;
}

/** It has no settings, so Godot Physics and not Jolt; its levels lie in another folder, and are moved and turned. */
function anotherProject() {
  const copied = [...files].flatMap(([path, bytes]) =>
    /^(addons|levels)\//.test(path) ? [[path.replace(/^levels/, 'world/ruins'), bytes] as const] : [],
  );
  const runs = runsJson('world/ruins', { position: [30, 2, -10], turn: 0.7 });
  return [['project.godot', 'config_version=5\n'] as const, ...copied, runs];
}

describe.each([
  ['the exported project', () => [...files, runsJson('levels')]],
  ['another project', anotherProject],
])('in %s', (title, contents) => {
  let log, ran;
  const events = (run, name) => ran[run].events.filter(([each]) => each === name).map(([, ...details]) => details);
  beforeAll(async () => {
    ({ log, result: ran } = await runGodot(makeProject(title, contents(), 'godot-play.gd'), CHECK));
  });

  test('Godot reports no error or warning', () => {
    expect(log).toBe('');
  });

  test.each(SHARED_CASES)('as in `spall play`: $name', ({ name, rests = [], lands = [] }) => {
    const [ours, theirs] = [played[name].objects, ran[name].objects];
    const breaks = played[name].events.filter(({ type }) => type === 'break');
    const dented = Object.keys(ours).filter((id) => ours[id].dent > 0);
    expect(breaks.length + dented.length + rests.length + lands.length).toBeGreaterThan(0);
    expect(new Set(events(name, 'part_broken').map(([object, role, part]) => `${object} ${role} ${part}`))).toEqual(
      new Set(breaks.map(({ object, role, part }) => `${object} ${role} ${part}`)),
    );
    for (const id in ours) expect(theirs[id].standing).toBe(ours[id].standing);
    for (const id of dented) expect(Math.abs(theirs[id].dent / ours[id].dent - 1)).toBeLessThan(0.25);
    for (const id of rests) expect(theirs[id].center).toEqual(ours[id].center.map((x) => expect.closeTo(x, 1)));
    for (const id of lands) for (const each of [ours, theirs]) expect(each[id].center[1]).toBeLessThan(0.6);
  });

  test('what is built to hang on a hinge has not collapsed', () => {
    expect(events('hinges hold at their limits, and a prop drops', 'collapsed')).toEqual([]);
  });

  test('a roof loses a patch of tiles to a shot, and falls without its wall', () => {
    expect(events('tiled', 'part_broken')[0].slice(0, 2)).toEqual(['roof', 'tile']);
    expect(ran.tiled.objects.roof.standing).toBe(0);
    expect(ran.tiled.top).toBeLessThan(1.2);
  });

  test('the sixth cell fails its layer: the top drops by one layer, and the rebar shows', () => {
    expect(events(ONE_BAND, 'collapsed')).toEqual([['p', 'count']]);
    expect(events(TWO_BANDS, 'collapsed')).toEqual([]);
    expect(ran[ONE_BAND].top).toBeCloseTo(3 - 3 / 16, 1);
    expect([ran[TILES].rods, ran[ONE_BAND].rods > 0]).toEqual([0, true]);
  });

  test('rebar holds the top to its stump against a blow that would throw it off', () => {
    const [x, y, z] = ran.tether.objects.p.center;
    expect(Math.hypot(x, z)).toBeLessThan(0.4);
    expect(y).toBeGreaterThan(1.1);
  });

  test('repair restores a pillar and every chunk of the castle', () => {
    expect(ran.rebuilt).toMatchObject({ objects: { p: { standing: 464 } }, rods: 0, rubble: 0 });
    expect(events('repair', 'part_broken').length).toBeGreaterThan(20);
    expect(ran.repair).toMatchObject({ objects: { castle: { standing: 150 } }, rubble: 0 });
  });

  test('what loses its support falls as one island', () => {
    expect(events('island', 'collapsed')).toEqual([['cap', 'unsupported']]);
    expect(ran.island.objects.shed).toMatchObject({ parts: 7, standing: 0 });
    expect(ran.island.objects.cap.center[1]).toBeCloseTo(0.2, 1);
  });

  test.each(Object.entries(ON_THE_ROOF))(
    'scenery goes with its building, and drops what it bore: %s',
    (run, [, standing, y]) => {
      for (const { objects } of [played[run], ran[run]])
        expect([objects.crate.standing, objects.crate.center[1]]).toEqual([standing, expect.closeTo(y, 1)]);
    },
  );

  test('wreckage lands on terrain', () => {
    expect(ran.terrace.objects.cap.center[1]).toBeCloseTo(2.2, 1);
  });

  test('rubble keeps to its budget and its lifetime', () => {
    expect(events('budget', 'part_broken')).toHaveLength(464);
    expect([ran.budget.peakRubble, ran.budget.rubble]).toEqual([40, 0]);
  });

  test("the game's own bodies land on parts, and fire a trigger and its charge", () => {
    expect(ran.trigger.balls[1][1]).toBeCloseTo(2.4 + 0.5, 1);
    expect(events('trigger', 'signal_fired')).toEqual([['go']]);
    expect(events('trigger', 'blasted')).toHaveLength(1);
  });

  test('a dent is about as deep as in `spall play`, is there a minute later, and can be repaired', () => {
    const { dent } = ran.dent.objects.barrel;
    expect(Math.abs(dent / played.dent.objects.barrel.dent - 1)).toBeLessThan(0.25);
    expect(ran.dent.looks[0].objects.barrel.dent).toBe(dent);
    expect(events('mended', 'dented')).toHaveLength(1);
    expect(ran.mended.objects.barrel.dent).toBe(0);
  });

  test('the five storeys fall by their take, and the ruin is then live where `spall play` leaves it', () => {
    const [intact, before, last, ruin] = ran.take.looks;
    expect(before.top).toBeCloseTo(intact.top, 2);
    expect(last.top).toBeLessThan(0.8 * intact.top);
    expect(events('take', 'take_finished')).toHaveLength(1);
    const objects = Object.entries<any>(played.take.objects);
    for (const [id, { standing }] of objects) expect(ruin.objects[id].standing).toBe(standing);
    const strays = objects
      .filter(([, { center }]) => center)
      .map(([id, { center }]) => Math.hypot(...center.map((value, axis) => value - ruin.objects[id].center[axis])));
    expect(strays.sort((a, b) => a - b)[strays.length >> 1]).toBeLessThan(0.2);
  });

  test('the ruin can be shot, and does not fly apart', () => {
    const { top } = ran.take.looks.at(-1);
    expect(events('take', 'part_broken').length).toBeGreaterThan(0);
    expect(ran.take.top).toBeLessThan(top + 0.3);
  });

  test("a take's heap and wreckage stop rays where they do in Spall, and the heap goes with a repair", () => {
    const [ruin, repaired] = ran.ruin.probes;
    expect(Math.max(...played.floors.slice(0, 4))).toBeGreaterThan(0.4);
    expect(ruin).toEqual(played.floors.map((y) => Array(2).fill(expect.closeTo(y, 1))));
    expect(repaired.map(([y]) => y)).toEqual([0, 0, 0, 0, 0.2, 0].map((y) => expect.closeTo(y, 1)));
  });

  test('a level that was exported with no heaps or hinges still plays its take', () => {
    expect(ran.earlier.probes[0].map(([y]) => y)).toEqual([0, 0, 0, 0, 0.2, 0].map((y) => expect.closeTo(y, 1)));
  });

  test("a character walks over a take's heap", () => {
    expect(ran.walk.climbs[0]).toBeGreaterThan(Math.max(...played.floors) - 0.1);
    expect(ran.walk.balls[0][0]).toBeGreaterThan(3);
  });

  test('names stay text', () => {
    expect(ran.island.labels).toContainEqual([ODD_ID, ODD_ID]);
  });
});
