import { fork } from 'node:child_process';
import { once } from 'node:events';
import { parentPort } from 'node:worker_threads';
import { program } from 'commander';
import { runErrand } from '../../core/authoring.ts';
import { atlasMarking, castleBake } from './alpha-clip.ts';
import { dent } from './dent.ts';
import { streetDrawing } from './drawing.ts';
import { editMove } from './editing.ts';
import { firstShots, hallUnderFire, rapierBuilds } from './fire.ts';
import { cellCut, voronoiWalls } from './fracture.ts';
import { frameCosts } from './frame-cost.ts';
import { apartmentBake } from './graph-model.ts';
import { growth } from './growth.ts';
import { largeFrames } from './large-frames.ts';
import { useCpuTime, type Benchmark, type Samples } from './measure.ts';
import { allocation, partMemory, soak } from './memory.ts';
import { lineOf, machine, resultOf, writeTable, type Result } from './report.ts';
import { networkBytes, streetFile } from './sizes.ts';
import { startUp } from './start-up.ts';
import { stresses } from './stress.ts';
import { idleStep, islandSearch } from './structure.ts';

/** In the order of the table, which starts with what a player feels. */
const BENCHMARKS: Benchmark<unknown>[] = [
  ...frameCosts,
  streetDrawing,
  hallUnderFire,
  ...firstShots,
  startUp,
  ...largeFrames,
  idleStep,
  islandSearch,
  ...stresses,
  cellCut,
  ...voronoiWalls,
  dent,
  atlasMarking,
  castleBake,
  apartmentBake,
  ...editMove,
  networkBytes,
  streetFile,
  rapierBuilds,
  partMemory,
  soak,
  allocation,
  ...growth,
];
/** These count bytes or ticks, or compare Spall with itself, so two run at a time. The longest come first. */
const SURVEYS: Benchmark<unknown>[] = [
  ...growth.toReversed(),
  ...largeFrames.toReversed(),
  soak,
  partMemory,
  networkBytes,
  allocation,
];

program
  .name('npm run bench --')
  .argument('[filter...]', 'run only the rows whose names hold one of these words')
  .option('--json', 'print a list of { name, ratio, target, met }')
  .option('--write', 'put the figures in docs/performance.md')
  .option('--cpu', "count the thread's processor time, which is steadier on a busy machine (Linux only)")
  .option('--quick', 'use one process where a row takes the least or the median of several')
  .option('--profile', 'leave a .cpuprofile of each benchmark in test-results/bench')
  .parse();
const options = program.opts();

/** A process for each, so that none inherits another's compiled code or garbage. */
async function measureApart(benchmark: Benchmark<unknown>): Promise<Samples> {
  const profiling = options.profile ? ['--cpu-prof', '--cpu-prof-dir=test-results/bench'] : [];
  const runs = [];
  await benchmark.prepare?.();
  const processes = (options.quick ? 1 : (benchmark.processes ?? 1)) * (benchmark.sides ?? 1);
  for (let run = 0; run < processes; run++) {
    const child = fork(process.argv[1], process.argv.slice(2), {
      execArgv: ['--expose-gc', ...profiling, ...(benchmark.flags ?? [])],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.once('message', (result) => runs.push(result));
    child.send([BENCHMARKS.indexOf(benchmark), run]);
    if ((await once(child, 'close'))[0] !== 0) return {};
  }
  return (
    benchmark.summarise?.(runs) ??
    Object.fromEntries(benchmark.rows.map(({ name }) => [name, runs.flatMap((samples) => samples[name])]))
  );
}

async function runAll(filters: string[]): Promise<void> {
  const wanted = ({ name }) => filters.length === 0 || filters.some((word) => name.includes(word.toLowerCase()));
  const chosen = BENCHMARKS.filter(({ rows }) => rows.some(wanted));
  const names = BENCHMARKS.flatMap(({ rows }) => rows.map(({ name }) => name));
  if (chosen.length === 0) program.error(`No benchmark has such a name. There are: ${names.join(', ')}.`);
  if (options.write && options.quick) program.error('--write needs steady figures. Leave out --quick.');
  const results: Result[] = [];
  const runEach = async (queue: Benchmark<unknown>[]): Promise<void> => {
    for (let benchmark = queue.shift(); benchmark; benchmark = queue.shift()) {
      const samples = await measureApart(benchmark).catch((error): Samples => (console.error(error), {}));
      for (const row of benchmark.rows.filter(wanted)) {
        results.push(resultOf(row, samples[row.name] ?? []));
        if (!samples[row.name]) process.exitCode = 1;
        (options.json ? console.error : console.log)(lineOf(results.at(-1)!));
      }
    }
  };
  await runEach(chosen.filter((each) => !SURVEYS.includes(each)));
  const surveys = SURVEYS.filter((each) => chosen.includes(each));
  await Promise.all([runEach(surveys), runEach(surveys)]);
  results.sort((a, b) => names.indexOf(a.row.name) - names.indexOf(b.row.name));
  const list = results.map(({ row: { name }, ratio, target, met }) => ({ name, ratio, target, met }));
  console.log(options.json ? JSON.stringify(list, null, 2) : `\n${machine(options.cpu)}`);
  if (options.write) await writeTable(results, names, machine(options.cpu));
}

if (parentPort) parentPort.on('message', async (errand) => parentPort!.postMessage(await runErrand(errand)));
else if (process.send) {
  if (options.cpu) useCpuTime();
  const [[index, run]] = await once(process, 'message');
  process.send(await BENCHMARKS[index].measure(run), () => process.exit());
} else await runAll(program.args);
