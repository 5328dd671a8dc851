import assert from 'node:assert/strict';
import { createWorld } from '../../core/index.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { caseScene, caseScript, TICK } from './levels.ts';
import { benchmark, now } from './measure.ts';

const MOST_SECONDS = 60;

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

/** Times from the step that releases the first island until all islands sleep. */
async function topple(scene) {
  const rapier = await loadRapier('standard');
  const world = await createWorld(scene, { rapier });
  world.schedule(caseScript('five-storeys-topple'));
  const { stress, state } = world.simulation.rules;
  const [inRapier, inStress] = [stopwatch(rapier.PhysicsPipeline.prototype, 'step'), stopwatch(stress, 'step')];
  let [whole, steps] = [0, 0];
  while (steps === 0 || state.islands.some((island) => island?.body.awake)) {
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
    const pairs = [];
    for (let round = 0; round < 2; round++) {
      const { whole, steps, rapier, stress } = await topple(scene);
      pairs.push({ spall: whole - stress, peer: rapier, note: `${steps} steps, stress ${stress.toFixed(0)} ms more` });
    }
    return pairs;
  },
);
