import assert from 'node:assert/strict';
import { Session } from 'node:inspector/promises';
import { exportScene } from '../../core/authoring.ts';
import { createWorld, loadScene } from '../../core/index.ts';
import { sceneOf } from '../core/runtime/scenes.ts';
import { caseLevel, caseScene, copiesOf, hallShots, TICK } from './levels.ts';
import { benchmark, bytesInUse, sum, type Benchmark, type Pair } from './measure.ts';

export const partMemory = benchmark(
  {
    name: 'part-memory',
    work: 'A standing part with its share of the baked scene, of 100,224 in 18 halls and 10,000 in ten buildings',
    peer: 'the allowance',
    unit: 'bytes',
    atMost: 1,
  },
  async () => {
    const kept = [];
    const bytesOfPart = async (objects): Promise<number> => {
      const file = await exportScene(await sceneOf(objects));
      // The first world pays for the warm-up, and lets go of what the bake left.
      kept.push(file, await createWorld(await loadScene(file.slice())));
      const before = await bytesInUse();
      const scene = await loadScene(file.slice());
      const world = await createWorld(scene);
      world.advance(1);
      kept.push(world);
      return ((await bytesInUse()) - before) / scene.partCount;
    };
    const layered = await bytesOfPart(copiesOf('hall', 18, [12, 0, 0]));
    const shards = await bytesOfPart(copiesOf('five-storeys', 10, [12, 0, 0]));
    const note = `the worse of ${layered.toFixed(0)} B and ${shards.toFixed(0)} B`;
    return [{ spall: Math.max(layered, shards), peer: 1024, note }];
  },
);

/** What a step allocates on average in Spall's own functions, by V8's sampling heap profiler, and in which most. */
async function bytesOfStep(world, steps: number): Promise<Pair> {
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  runSteps(world, steps);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  session.disconnect();
  // Built-in functions have no file, and count for their caller.
  const bytes = new Map<string, number>();
  const gather = ({ callFrame: { url, functionName }, selfSize, children }, stepping: boolean, owner: string): void => {
    stepping ||= functionName === runSteps.name;
    if (url) owner = url === import.meta.url ? functionName || 'a closure' : '';
    if (stepping && owner) bytes.set(owner, (bytes.get(owner) ?? 0) + selfSize / steps);
    for (const child of children) gather(child, stepping, owner);
  };
  gather(profile.head, false, '');
  const most = [...bytes]
    .filter(([, size]) => size >= 1)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 5);
  return {
    spall: sum([...bytes.values()]),
    peer: 1,
    note: most.map(([name, size]) => `\`${name}\` ${size.toFixed(0)} B`).join(', '),
  };
}

function runSteps(world, steps: number): void {
  for (let step = 0; step < steps; step++) world.step();
}

export const allocation: Benchmark = {
  // Inlined, Rapier's bindings would count as Spall's.
  flags: ['--no-turbo-inlining'],
  // No object is smaller than 16 bytes, so less than one for each step is only the profiler's and compiler's own.
  rows: [
    {
      name: 'allocation-idle',
      work: 'Allocated in a step of a damaged level at rest',
      peer: 'none',
      unit: 'bytes',
      atMost: 1,
    },
  ],
  async measure() {
    const levels = ['hall', 'five-storeys', 'barrel'].flatMap((name) =>
      caseLevel(name).objects.map((object) => ({ ...object, parent: `${name}-group` })),
    );
    const groups = ['hall', 'five-storeys', 'barrel'].map((id, x) => ({
      id: `${id}-group`,
      kind: 'group',
      position: [20 * x, 0, 0],
    }));
    const world = await createWorld(await sceneOf([...groups, ...levels]));
    for (const shot of hallShots(40)) world.shoot(shot);
    world.advance(20);
    runSteps(world, 100_000);
    return { 'allocation-idle': [await bytesOfStep(world, 10_000)] };
  },
};

export const soak = benchmark(
  {
    name: 'ten-minutes',
    work: 'Memory after ten minutes of fire and repair in the hall',
    peer: 'after two',
    unit: 'bytes',
    atMost: 1.05,
  },
  async () => {
    const scene = await caseScene('hall');
    const world = await createWorld(scene);
    const levels = [];
    // Every half minute: five seconds of fire, time for the rubble to go, and repair.
    for (let cycle = 1; cycle <= 20; cycle++) {
      let breaks = 0;
      for (const shot of hallShots(100, cycle)) {
        world.shoot(shot);
        breaks += world.advance(6 * TICK).events.length;
      }
      world.advance(15);
      for (const { id } of scene.objects) world.repair(id);
      world.advance(10);
      assert(breaks > 100 && world.stats.bodies === 0);
      if (cycle === 4 || cycle === 20) levels.push(await bytesInUse());
    }
    assert.equal(world.tick, 600 / TICK);
    return [{ spall: levels[1], peer: levels[0] }];
  },
);
