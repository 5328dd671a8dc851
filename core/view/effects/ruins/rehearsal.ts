import { HEAP_ROW, Spill, SPILL_ROW, SpillKind, type Frame } from '../../../runtime/frame.ts';
import { stillFrame } from '../../../runtime/still-frame.ts';
import { HEAP_CELL } from '../../../structure/heap-field.ts';
import type { PartState } from '../../part-state.ts';

const SPILLS = 200;
const FRAMES = 40;
const KINDS = [SpillKind.burst, SpillKind.burst, SpillKind.piece, SpillKind.burst, SpillKind.strewn];

/**
 * Two seconds in which parts from all over the scene burst over their objects. They take every path that a real
 * collapse does, since the engine throws its compiled code away when it meets a new one.
 */
export function* rehearsalFrames(state: PartState): Generator<Frame> {
  const { partCount, objects } = state.scene;
  const rows = partCount > 0 ? SPILLS : 0;
  const still = stillFrame([]);
  for (let step = 0; step < FRAMES; step++) {
    const seconds = (step + 0.5) / 20;
    if (step % 10 > 0) {
      yield { ...still, seconds };
      continue;
    }
    const [spills, heaps] = [new Float64Array(SPILL_ROW * rows), new Float64Array(HEAP_ROW * rows)];
    for (let row = 0; row < rows; row++) {
      const [part, at] = [Math.floor((row * partCount) / rows), SPILL_ROW * row];
      const [x, y, z] = objects[state.objectOf(part)].bounds.max;
      spills[at + Spill.part] = part;
      spills[at + Spill.kind] = KINDS[row % KINDS.length];
      spills[at + Spill.share] = 0.9;
      spills[at + Spill.seconds] = seconds;
      spills[at + Spill.life] = Infinity;
      spills.set([x, y + 0.5, z], at + Spill.position);
      spills.set([0, 0, 0, 1], at + Spill.rotation);
      spills.set([-2.5, 0, -2.5], at + Spill.kick);
      const cell = [Math.round(x / HEAP_CELL) - (row % 4), Math.round(z / HEAP_CELL) - (row % 5)];
      heaps.set([...cell, 0.01, 0.3 - step / 200, 0], HEAP_ROW * row);
    }
    yield { ...still, seconds, spills, heaps };
  }
}
