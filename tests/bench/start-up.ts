import assert from 'node:assert/strict';
import { createWorld } from '../../core/index.ts';
import { caseLevel, loadExport, saveExport } from './levels.ts';
import { timedAsync, type Benchmark } from './measure.ts';
import { pileMs } from './pile.ts';

const STREETS = 10;
const HOUSES = 30 * STREETS;
/** Between one street and the next, in metres. */
const APART = 200;

function town() {
  const street = caseLevel('street');
  const objects = Array.from({ length: STREETS }, (_, copy) =>
    street.objects.map((object) => {
      const [x, y, z] = object.position as number[];
      return { ...object, id: `${object.id}-${copy}`, position: [x, y, z + APART * copy] };
    }),
  );
  return { ...street, objects: objects.flat() };
}

export const startUp: Benchmark = {
  rows: [
    {
      name: 'start-up',
      work: `\`createWorld\` and the first frame of ${HOUSES} houses, in a new process`,
      peer: `${HOUSES} piles`,
      atMost: 1,
    },
  ],
  processes: 3,
  prepare: () => saveExport('town', town()),
  async measure() {
    const scene = await loadExport('town');
    const [world, spall] = await timedAsync(async () => {
      const started = await createWorld(scene);
      started.advance(1 / 60);
      return started;
    });
    assert.deepEqual([world.advance(1).events, world.stats.islands], [[], 0], 'the town does not stand');
    const note = `${scene.partCount.toLocaleString('en')} parts`;
    return { 'start-up': [{ spall, peer: HOUSES * (await pileMs()), note }] };
  },
};
