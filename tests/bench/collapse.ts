import assert from 'node:assert/strict';
import { createWorld } from '../../core/index.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { caseScene, caseScript, TICK } from './levels.ts';
import { benchmark, now, type Benchmark } from './measure.ts';

const MOST_SECONDS = 60;
/** The first four seconds, in which it falls and breaks up. */
const FALL_STEPS = 480;

/** Adds up the time spent in a method. */
function stopwatch(owner, method: string) {
  const original = owner[method];
  const watch = { total: 0, remove: () => void (owner[method] = original) };
  owner[method] = function (...values) {
    const start = now();
    const result = original.apply(this, values);
    watch.total += now() - start;
    return result;
  };
  return watch;
}

/** Times from the step that releases the first island until all islands sleep, or for this many steps. */
async function topple(scene, build, mostSteps = Infinity) {
  const rapier = await loadRapier(build);
  const world = await createWorld(scene, { rapier });
  world.schedule(caseScript('five-storeys-topple'));
  const { stress, bodies } = world.simulation;
  const [inRapier, inStress] = [stopwatch(rapier.PhysicsPipeline.prototype, 'step'), stopwatch(stress, 'step')];
  let [whole, steps] = [0, 0];
  while (steps === 0 || (steps < mostSteps && bodies.islands.all.some((island) => island?.body.awake))) {
    assert(world.tick < MOST_SECONDS / TICK, 'it never came to rest');
    const start = now();
    world.step();
    if (world.stats.islands === 0) inRapier.total = inStress.total = 0;
    else [whole, steps] = [whole + now() - start, steps + 1];
  }
  inRapier.remove();
  assert(world.stats.islands > 10 && world.report('slab-4').standing === 0, 'it did not fall and break up');
  world.dispose();
  return { whole, steps, rapier: inRapier.total, stress: inStress.total };
}

export const collapse = benchmark(
  {
    name: 'collapse',
    work: '`five-storeys.spall` from its first island until rest, all steps',
    peer: "inside Rapier's step",
    atMost: 1.5,
  },
  async () => {
    const scene = await caseScene('five-storeys');
    await topple(scene, 'standard', FALL_STEPS);
    const pairs = [];
    for (let round = 0; round < 2; round++) {
      const { whole, steps, rapier, stress } = await topple(scene, 'standard');
      pairs.push({ spall: whole - stress, peer: rapier, note: `${steps} steps, stress ${stress.toFixed(0)} ms more` });
    }
    return pairs;
  },
);

const OTHER_BUILDS = ['simd', 'deterministic'];

/** Builds may round differently, and then each has a collapse of its own. */
export const rapierBuilds: Benchmark = {
  rows: OTHER_BUILDS.map((build) => ({
    name: `rapier-${build}`,
    work: `Its first four seconds with Rapier's \`${build}\` build, mean step`,
    peer: 'the standard build',
  })),
  async measure() {
    const scene = await caseScene('five-storeys');
    const meanStep = (build) => topple(scene, build, FALL_STEPS).then(({ whole, steps }) => whole / steps);
    const samples = Object.fromEntries(OTHER_BUILDS.map((build) => [`rapier-${build}`, []]));
    for (let round = 0; round <= 2; round++) {
      const peer = await meanStep('standard');
      for (const build of OTHER_BUILDS) {
        const spall = await meanStep(build);
        if (round > 0) samples[`rapier-${build}`].push({ spall, peer });
      }
    }
    return samples;
  },
};
