import assert from 'node:assert/strict';
import { distance } from '../../core/geometry/vector.ts';
import { createWorld } from '../../core/index.ts';
import { sceneOf } from '../core/runtime/scenes.ts';
import { benchmark, now } from './measure.ts';

const [BAY, STOREY, SLAB] = [4, 3.25, 0.25];
const FRAME = 1 / 60;
/** A frame has started to fall once its roof has moved this far, in metres. */
const MOVED = 0.1;
const ALLOWED_SECONDS = 2;
const MOST_SECONDS = 20;

const block = (id: string, position: number[], size: number[], pieces: number) =>
  ({ id, kind: 'block', material: 'reinforced-concrete', position, size, pieces }) as const;

/** Built as `tower.spall` is, on a square of `side` × `side` columns. */
function concreteFrame(side: number, storeys: number, slabPieces: number) {
  const width = BAY * (side - 1);
  return Array.from({ length: storeys }, (_, storey) => [
    ...Array.from({ length: side * side }, (_, column) => {
      const [x, z] = [column % side, Math.floor(column / side)].map((line) => BAY * line - width / 2);
      return block(`column-${storey}-${column}`, [x, STOREY * storey, z], [0.6, STOREY - SLAB, 0.6], 8);
    }),
    block(`slab-${storey}`, [0, STOREY * (storey + 1) - SLAB, 0], [width + 1, SLAB, width + 1], slabPieces),
  ]).flat();
}

function timeToFall(parts: number, side: number, storeys: number, slabPieces: number) {
  const row = {
    name: `falls-${parts}`,
    work: `Time of play until a frame of ${storeys} storeys, left on one row of its ${side * side} columns, starts to fall`,
    peer: 'the allowance',
    atMost: 1,
  };
  return benchmark(row, async () => {
    const scene = await sceneOf({ tickRate: 60, objects: concreteFrame(side, storeys, slabPieces) });
    assert(Math.abs(scene.partCount / parts - 1) < 0.05, `it has ${scene.partCount} parts`);
    const world = await createWorld(scene);
    assert.deepEqual(world.advance(1).events, [], 'it does not stand');
    const roof = () => world.report(`slab-${storeys - 1}`).center!;
    const atRest = roof();
    for (let column = side; column < side * side; column++) world.remove(`column-0-${column}`);
    let [frames, worst] = [0, 0];
    for (; distance(roof(), atRest) < MOVED; frames++) {
      assert(frames * FRAME < MOST_SECONDS, `it still stands after ${MOST_SECONDS} s`);
      const start = now();
      world.advance(FRAME);
      worst = Math.max(worst, now() - start);
    }
    const note = `${scene.partCount.toLocaleString('en')} parts, and a worst frame of ${worst.toFixed(0)} ms`;
    return [{ spall: 1000 * frames * FRAME, peer: 1000 * ALLOWED_SECONDS, note }];
  });
}

export const largeFrames = [
  timeToFall(9000, 6, 13, 400),
  timeToFall(19_000, 6, 28, 400),
  timeToFall(50_000, 10, 25, 1200),
];
