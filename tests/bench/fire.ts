import assert from 'node:assert/strict';
import { Random } from '../../core/geometry/random.ts';
import { createWorld } from '../../core/index.ts';
import { loadRapier } from '../../core/physics/rapier.ts';
import { caseLevel, caseScene, hallShots, loadExport, saveExport, TICK } from './levels.ts';
import { benchmark, interleave, median, now, quantile, sum, timedAsync, type Benchmark } from './measure.ts';
import { seedMathRandom } from './peers/breaker.ts';
import { PillarRecipe } from './peers/pillar-recipe.ts';

const TICKS_A_SHOT = 6;

/** Fires 20 shots a second, and gives the time of each step with its shot. */
function underFire(shots, shoot: (shot) => void, step: () => void): number[] {
  return Array.from({ length: TICKS_A_SHOT * shots.length }, (_, tick) => {
    const start = now();
    if (tick % TICKS_A_SHOT === 0) shoot(shots[tick / TICKS_A_SHOT]);
    step();
    return now() - start;
  });
}

/** Each step includes the frame that a view would be given. */
async function fireAt(scene, shots, rapier?) {
  const [world, startUp] = await timedAsync(() => createWorld(scene, { rapier }));
  world.advance(0);
  const events = [];
  const times = underFire(
    shots,
    (shot) => world.shoot(shot),
    () => events.push(...world.advance(TICK).events),
  );
  const { peakRubble } = world.stats;
  const dent = world.report(scene.objects[0].id).dent;
  world.dispose();
  return { times, startUp, peakRubble, dent, breaks: events.filter(({ type }) => type === 'break') };
}

const fireInHall = benchmark(
  {
    name: 'hall-under-fire',
    work: '`hall.spall` under 20 shots a second, 99th-percentile step',
    peer: 'ConvexObjectBreaker and a collider per part, in the same build of Rapier',
    faster: 4,
  },
  async () => {
    const [scene, shots] = [await loadExport('hall'), hallShots(160)];
    const rapier = await loadRapier(scene.settings.physics);
    const pairs = await interleave(7, {
      async spall() {
        const { times, peakRubble, breaks } = await fireAt(scene, shots);
        return { times, peakRubble, cells: breaks.filter(({ role }) => role === 'cell').length };
      },
      peer() {
        seedMathRandom(1);
        const recipe = new PillarRecipe(rapier, scene);
        const times = underFire(
          shots,
          (shot) => recipe.shoot(shot),
          () => recipe.step(),
        );
        recipe.dispose();
        return { times, peakRubble: recipe.peakRubble, cells: recipe.broken.cell };
      },
    });
    return pairs.map(({ spall, peer }) => {
      assert.deepEqual([spall.peakRubble, peer.peakRubble], [150, 150]);
      assert(Math.abs(spall.cells / peer.cells - 1) < 0.2, `${spall.cells} cells broke, against ${peer.cells}`);
      const note = `${spall.cells} cells break, against ${peer.cells}`;
      return { spall: quantile(spall.times, 0.99), peer: quantile(peer.times, 0.99), note };
    });
  },
);

/** It plays an export, as a game does. */
export const hallUnderFire: Benchmark = {
  ...fireInHall,
  processes: 3,
  prepare: () => saveExport('hall', caseLevel('hall')),
};

const OTHER_BUILDS = ['simd', 'deterministic'] as const;

export const rapierBuilds: Benchmark = {
  rows: OTHER_BUILDS.map((build) => ({
    name: `rapier-${build}`,
    work: `The hall under fire with Rapier's \`${build}\` build, mean step`,
    peer: 'the standard build',
  })),
  async measure() {
    const [scene, shots] = [await caseScene('hall'), hallShots(60)];
    const meanStep = async (build) => {
      const { times, peakRubble } = await fireAt(scene, shots, await loadRapier(build));
      assert.equal(peakRubble, 150);
      return sum(times) / times.length;
    };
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

/** Along -z, at a square about this point. */
function shotsAround([x, y], spread: number) {
  const random = new Random(1);
  return Array.from({ length: 61 }, () => {
    const [across, up] = [x + random.between(-spread, spread), y + random.between(-spread, spread)];
    return { from: [across, up, 20], toward: [across, up, 0] };
  });
}

/** The first shot is quick because `createWorld` rehearses it, so the second row says what that costs. */
function firstShot(name: string, level: string, shots: () => unknown[]): Benchmark {
  const work = `The two steps from the first shot at \`${level}.spall\`, in a new process, after the warm-up`;
  return {
    rows: [
      { name, work, peer: 'the median shot', atMost: 3 },
      { name: `${name}-warm-up`, work: '`createWorld` for the same, with that warm-up', peer: 'a later one, without' },
    ],
    processes: 3,
    prepare: () => saveExport(level, caseLevel(level)),
    async measure() {
      const scene = await loadExport(level);
      await loadRapier(scene.settings.physics);
      const { times, startUp, breaks, dent } = await fireAt(scene, shots());
      assert(breaks[0]?.tick === 0 || dent > 0, 'the first shot did nothing');
      // Its rubble first moves in the step after.
      const costs = shots().map((_, shot) => times[TICKS_A_SHOT * shot] + times[TICKS_A_SHOT * shot + 1]);
      const [, later] = await timedAsync(() => createWorld(scene));
      return {
        [name]: [{ spall: costs[0], peer: median(costs) }],
        [`${name}-warm-up`]: [{ spall: startUp, peer: later }],
      };
    },
  };
}

export const firstShots = [
  firstShot('first-shot', 'hall', () => hallShots(61)),
  firstShot('first-shot-barrel', 'barrel', () => shotsAround([0, 0.45], 0.2)),
];
