import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { exportScene, loadLevel, parseLevel, parseScript } from '../../core/authoring.ts';
import { diskFiles } from '../../core/cli/disk-files.ts';
import { createWorld, type Script } from '../../core/index.ts';
import { reportMass } from '../../core/runtime/state/report.ts';
import { caseLevel, caseScript, exportPath, loadExport, saveExport } from './levels.ts';
import { leastOf, mean, now, type Benchmark } from './measure.ts';
import { pileSteps } from './pile.ts';

const FRAMES_A_SECOND = 60;
const RUNS = 3;
const AT_REST = 0.02;

/** In milliseconds. */
interface Run {
  readonly frames: number[];
  readonly pile: number[];
}

/** As a game would play it: an exported scene, at its own settings, in a process that has done nothing else. */
async function play(exported: string, script: Script): Promise<number[]> {
  const world = await createWorld(await loadExport(exported));
  world.schedule(script);
  const frames = Array.from({ length: FRAMES_A_SECOND * script.seconds }, () => {
    const start = now();
    world.advance(1 / FRAMES_A_SECOND);
    return now() - start;
  });
  const { standing, total } = reportMass(world.structure);
  assert(standing < total / 2, `${exported} did not come down`);
  return frames;
}

/** Every run does the same work in each frame, so what one took beyond the least is the machine's noise. */
function costOf(runs: readonly number[][]) {
  const frames = leastOf(runs);
  const seconds = frames
    .slice(FRAMES_A_SECOND - 1)
    .map((_, first) => mean(frames.slice(first, first + FRAMES_A_SECOND)));
  const [worstSecond, worstFrame] = [Math.max(...seconds), Math.max(...frames)];
  const when = (frame: number) => `${(frame / FRAMES_A_SECOND).toFixed(2)} s`;
  return {
    'worst-second': { spall: worstSecond, note: `from ${when(seconds.indexOf(worstSecond))}` },
    'worst-frame': { spall: worstFrame, note: `at ${when(frames.indexOf(worstFrame))}` },
    'last-second': { spall: seconds.at(-1)! },
  };
}

/** A level, and the script that brings it down. */
interface Collapse {
  readonly level: string;
  prepare(): Promise<void>;
  script(): Script;
}

function ofCase(level: string, script: string): Collapse {
  return { level, prepare: () => saveExport(level, caseLevel(level)), script: () => caseScript(script) };
}

const SAMPLES = 'resources/samples';

const TOWN: Collapse = {
  level: 'town',
  async prepare() {
    const level = parseLevel(readFileSync(`${SAMPLES}/town.spall`), 'town.spall');
    const { scene } = await loadLevel(level, { files: diskFiles(SAMPLES), checks: false });
    writeFileSync(exportPath('town'), await exportScene(scene));
  },
  script: () => parseScript(readFileSync(`${SAMPLES}/town.json`), 'town.json'),
};

function frameCost({ level, prepare, script }: Collapse, worstSecond: number, worstFrame: number): Benchmark<Run> {
  const row = (key: string, work: string, atMost: number) => ({
    name: `cost-${level}-${key}`,
    work,
    peer: 'a pile',
    atMost,
  });
  return {
    rows: [
      row('worst-second', `The mean frame in the worst second while \`${level}.spall\` comes down`, worstSecond),
      row('worst-frame', 'The worst frame of the same', worstFrame),
      row('last-second', 'The mean frame in the last second of the same', AT_REST),
    ],
    processes: RUNS,
    prepare,
    measure: async () => ({ frames: await play(level, script()), pile: await pileSteps() }),
    summarise(runs) {
      const peer = mean(leastOf(runs.map(({ pile }) => pile)));
      return Object.fromEntries(
        Object.entries(costOf(runs.map(({ frames }) => frames))).map(([key, cost]) => [
          `cost-${level}-${key}`,
          [{ ...cost, peer }],
        ]),
      );
    },
  };
}

const tenfoldTower: Benchmark<number[]> = {
  rows: [
    {
      name: 'cost-tenfold',
      work: 'The mean frame in the worst second of the tower, cut into ten times the parts',
      peer: '`tower.spall`',
      atMost: 2,
    },
  ],
  processes: 2,
  sides: 2,
  async prepare() {
    const tower = caseLevel('tower');
    const objects = tower.objects.map((object) => ({ ...object, pieces: 10 * Number(object.pieces) }));
    await saveExport('tower', tower);
    await saveExport('tower-tenfold', { ...tower, objects });
  },
  measure: (run) => play(run % 2 ? 'tower-tenfold' : 'tower', caseScript('tower-collapse')),
  summarise(runs) {
    const [plain, fine] = [0, 1].map((side) => costOf(runs.filter((_, run) => run % 2 === side)));
    const note = `its worst frame is ${(fine['worst-frame'].spall / plain['worst-frame'].spall).toFixed(1)} times the other's`;
    return { 'cost-tenfold': [{ spall: fine['worst-second'].spall, peer: plain['worst-second'].spall, note }] };
  },
};

export const frameCosts = [
  frameCost(ofCase('house', 'house-collapse'), 0.5, 1.5),
  frameCost(ofCase('five-storeys', 'five-storeys-topple'), 0.5, 1.5),
  frameCost(ofCase('tower', 'tower-collapse'), 1, 2),
  frameCost(ofCase('street', 'street-collapse'), 1, 2),
  frameCost(TOWN, 1, 2),
  tenfoldTower,
];
