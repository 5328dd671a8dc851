import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BROKEN } from '../../../../core/structure/holders.ts';
import { Assemblies } from '../../../../core/structure/stress/assemblies.ts';
import { FullSolve } from '../../../../core/structure/stress/full-solve.ts';
import { reportBonds } from '../../../../core/structure/stress/report-bonds.ts';
import { StressSystem } from '../../../../core/structure/stress/stress-system.ts';
import { StressSurvey } from '../../../../core/structure/stress/survey.ts';
import { Structure } from '../../../../core/structure/structure.ts';
import { BLOCK } from '../../../../core/techniques/graph/kinds.ts';
import { bakeBlocks } from '../../techniques/graph/scenes.ts';

const objectsOf = (name) =>
  JSON.parse(readFileSync(new URL(`../../../cases/${name}.spall`, import.meta.url), 'utf8')).objects;
const peakShare = (scene) => Math.max(...new StressSurvey(new Structure(scene)).read().parts.shares);

async function report(objects, level) {
  const rows = reportBonds(await bakeBlocks(objects, level));
  return (a, b) => rows.find((row) => row.a === a && row.b === b);
}

function remove(structure, pattern, broken = true) {
  structure.scene.objects.forEach(({ id }, object) => {
    for (const part of pattern.test(id) ? structure.partsOf(object) : []) {
      structure.setHolder(part, broken ? BROKEN : -1);
      for (const bond of structure.bondsOf(part)) structure.setCut(bond, broken);
    }
  });
}

/** Cuts what fails, as the world does, and lists it. */
function run(structure, system, ticks, rate = 120) {
  const failures = [];
  for (let tick = 1; tick <= ticks; tick++) {
    const bonds = Object.values(system.step(1 / rate, 240e6) ?? {}).flat();
    for (const bond of bonds) structure.setCut(bond, true);
    if (bonds.length) failures.push({ time: tick / rate, bonds: [...bonds] });
  }
  return failures;
}

/** Whole cubes in a row from an anchored one. With n free, the root has 70,632 n² Pa of tension. */
const cantilever = (free, z = 0, fields = {}) => [
  { id: `rock${z}`, kind: 'anchor', position: [0, 3, z], size: [0.5, 0.5, 0.5] },
  ...Array.from({ length: free + 1 }, (_, x) => ({ id: `c${z}-${x}`, position: [x, 3, z], pieces: 1, ...fields })),
];

describe('the bond report', () => {
  test('column', async () =>
    expect((await report(objectsOf('column')))('c0', 'ground').compression).toBeCloseTo(117_720, 0));

  test('cantilever', async () => {
    const root = (await report(objectsOf('cantilever')))('c0', 'c1');
    expect(root.tension).toBeCloseTo(4 * 23_544 * 2 * 6, 0);
    expect(root.shear).toBeCloseTo(4 * 23_544, 0);
  });

  test('pier', async () => {
    const row = await report(objectsOf('pier'));
    expect(row('pier', 'slab').force / 47_088).toBeCloseTo(1 / 1.02, 4);
    expect(row('left', 'slab').force / 47_088).toBeCloseTo(0.01, 3);
  });

  test('a light part passes on a heavy one', async () => {
    const materials = { light: { base: 'concrete', density: 10 }, heavy: { base: 'concrete', density: 1000 } };
    const row = await report([{ material: 'light' }, { material: 'heavy', position: [0, 1, 0] }], { materials });
    expect(row('b0', 'ground').force).toBeCloseTo(9908.1, 0);
  });

  test("a pillar's core carries its tiles", async () => {
    const row = (await report(objectsOf('pillar')))('p', 'ground');
    expect(row.force).toBeCloseTo(2592 * 9.81, 0);
    expect(row.area).toBeCloseTo(0.54 * 0.54, 3);
  });
});

describe('failure', () => {
  async function failuresOf(objects, ticks = 30, rate = 120) {
    const structure = new Structure(await bakeBlocks(objects));
    const ids = (bond) => structure.scene.objects[structure.objectOf[structure.bondA[bond]]].id;
    return run(structure, new StressSystem(structure), ticks, rate).map(({ time, bonds }) => ({
      time,
      at: bonds.map(ids),
    }));
  }

  test('a beam stands at 85 % of its limit and fails at 115 %', async () => {
    expect(await failuresOf(cantilever(6))).toEqual([]);
    expect((await failuresOf(cantilever(7))).map(({ at }) => at)).toEqual([['c0-0']]);
  });

  test('only bonds within 75 % of the worst fail together', async () => {
    // 12², 11² and 10² are 100, 84 and 69 % of the worst; all three are past the limit.
    expect((await failuresOf(cantilever(12))).map(({ at }) => at)).toEqual([['c0-0', 'c0-1']]);
  });

  test('unbreakable objects, and pillars that fail by count, never do', async () => {
    expect(await failuresOf(cantilever(12, 0, { unbreakable: true }))).toEqual([]);
    const loaded = (failure) => [
      { kind: 'pillar', failure },
      { position: [0, 3, 0], size: [0.5, 900, 0.5], material: 'steel', pieces: 1, unbreakable: true },
    ];
    expect((await failuresOf(loaded('stress'))).length).toBeGreaterThan(0);
    const tilted = [{ kind: 'pillar', size: [0.6, 12, 0.6], rotation: [0, 0, 60] }];
    expect(await failuresOf(tilted)).toEqual([]);
  });

  test('a repair during a solve calls its verdict off', async () => {
    const structure = new Structure(await bakeBlocks(objectsOf('five-storeys')));
    const assemblies = new Assemblies(structure);
    const verdictAfter = (meanwhile) => {
      remove(structure, /column-0-[01]/);
      const solve = new FullSolve(structure, assemblies, 0);
      solve.begin(assemblies.loadingOf(0));
      meanwhile();
      solve.advance(Infinity);
      return solve.conclude();
    };
    expect(verdictAfter(() => {}).length).toBeGreaterThan(0);
    expect(verdictAfter(() => remove(structure, /column-0-[01]/, false))).toEqual([]);
  });
});

describe('five storeys', async () => {
  const scene = await bakeBlocks(objectsOf('five-storeys'));
  const undermine = () => {
    const structure = new Structure(scene);
    const system = new StressSystem(structure);
    remove(structure, /column-0-[01]/);
    return { structure, system };
  };

  test('stand for a minute, asleep', () => {
    const structure = new Structure(scene);
    const system = new StressSystem(structure);
    expect(scene.partCount).toBe(1000);
    expect(run(structure, system, 7200)).toEqual([]);
    expect(system.operations).toBe(0);
  });

  test('start to fail within 0.25 s of losing six columns, at the same times at 60 and 120 Hz, then settle', () => {
    const [slow, fast] = [60, 120].map((rate) => {
      const { structure, system } = undermine();
      const failures = run(structure, system, 2 * rate, rate);
      expect(system.settled).toBe(true);
      expect(Math.max(...new StressSurvey(structure).read().parts.shares.subarray(200))).toBe(0);
      return failures;
    });
    expect(fast[0].time).toBeLessThanOrEqual(0.25);
    expect(slow).toEqual(fast);
  });

  test('still fail in time under steady fire', () => {
    const { structure, system } = undermine();
    const failures = Array.from({ length: 30 }, (_, tick) => {
      structure.setCut(structure.bondsOf(900 + tick)[0], true);
      return run(structure, system, 1);
    });
    expect(failures.flat().length).toBeGreaterThan(0);
  });

  test.each([0, 3, 14, 21, 26])('a run resumed at tick %i equals the unbroken one', (tick) => {
    const { structure, system } = undermine();
    run(structure, system, tick);
    const checkpoint = structuredClone(system.checkpoint());
    const twin = new Structure(scene);
    const resumed = new StressSystem(twin);
    twin.cut.set(structure.cut);
    twin.holders.set(structure.holders);
    resumed.resume(checkpoint);
    const before = system.operations;
    expect(run(twin, resumed, 120)).toEqual(run(structure, system, 120));
    expect(resumed.operations).toBe(system.operations - before);
  });

  test('a survey follows damage', () => {
    const structure = new Structure(scene);
    const survey = new StressSurvey(structure);
    const intact = survey.read();
    expect(intact.failing).toEqual([]);
    expect(survey.read()).toBe(intact);
    remove(structure, /column-0-[01]/);
    expect(survey.read().failing.length).toBeGreaterThan(0);
  });
});

test('a Voronoi column carries two fifths of its strength in compression, and not six fifths', async () => {
  const shareUnder = async (pascals) => {
    const materials = { load: { base: 'steel', density: pascals / 9.81 / 4 } };
    return peakShare(
      await bakeBlocks(
        [
          { size: [1, 3, 1], pieces: 50 },
          { position: [0, 3, 0], size: [1, 4, 1], pieces: 1, material: 'load' },
        ],
        { materials },
      ),
    );
  };
  expect(await shareUnder(12e6)).toBeLessThan(1);
  expect(await shareUnder(36e6)).toBeGreaterThan(1.2);
});

describe('nothing ordinary crumbles at rest', () => {
  const sashes = [-1.5, 1.5].map((x) => ({ x, y: 0.9, width: 1.2, height: 1.2 }));
  const storey = (y) => [
    ...[-2.89, 2.89].flatMap((side) => [
      { size: [6, 3, 0.22], material: 'brick', position: [0, y, side], openings: sashes },
      { size: [5.56, 3, 0.22], material: 'brick', position: [side, y, 0], rotation: [0, 90, 0], openings: sashes },
    ]),
    ...sashes.map(({ x }) => ({ size: [1.2, 1.2, 0.01], material: 'glass', position: [x, y + 0.9, 2.89] })),
    { size: [6, 0.2, 6], position: [0, y + 3, 0], material: 'reinforced-concrete' },
  ];
  const windows = [-2.5, 0, 2.5].map((x) => ({ x, y: x ? 0.9 : 0, width: 1.4, height: x ? 1.3 : 2.2 }));
  test.each([
    ['five storeys', objectsOf('five-storeys')],
    ...['brick', 'voronoi'].map((pattern) => [
      `a ${pattern} wall with windows`,
      [{ size: [8, 3, 0.22], material: 'brick', pattern, openings: windows }],
    ]),
    [
      'a glazed wall',
      [
        { size: [8, 3, 0.22], material: 'brick', openings: windows },
        { size: [1.4, 1.3, 0.01], position: [2.5, 0.9, 0], material: 'glass' },
      ],
    ],
    ['a glazed brick house of two storeys', [0, 3.2].flatMap(storey)],
    ...BLOCK.presets.map(({ title, fields }) => [title, [fields]]),
  ])('%s', async (_, objects) => {
    for (let seed = 1; seed <= 3; seed++) expect(peakShare(await bakeBlocks(objects, { seed }))).toBeLessThan(0.8);
  });
});
