import assert from 'node:assert/strict';
import { createWorld, DestructionView, Stage } from '../../core/index.ts';
import { caseScene, caseScript } from './levels.ts';
import { now, sum, type Benchmark } from './measure.ts';
import { pileMs } from './pile.ts';

const MOST_CALLS = 30;

/** With nothing culled. What casts a shadow is drawn twice. */
function drawCalls(root): number {
  let calls = 0;
  root.traverseVisible((child) => (calls += child.material ? 1 + Number(child.castShadow) : 0));
  return calls;
}

export const streetDrawing: Benchmark = {
  rows: [
    {
      name: 'street-draw-calls',
      work: 'The most draw calls while `street.spall` comes down, with shadows, sky and ground',
      peer: 'the allowance',
      unit: 'count',
      atMost: 1,
    },
    {
      name: 'street-show',
      work: '`view.show` in the worst second of the same, mean frame',
      peer: 'a pile',
      atMost: 0.3,
    },
  ],
  async measure() {
    const [scene, script] = [await caseScene('street'), caseScript('street-collapse')];
    const [world, view] = [await createWorld(scene), new DestructionView(scene)];
    await view.warmUp({ render() {} } as any, undefined, undefined);
    world.schedule(script);
    const times = [];
    let [calls, flying] = [0, 0];
    for (let frame = 0; frame < 60 * script.seconds; frame++) {
      const shown = world.advance(1 / 60);
      const start = now();
      view.show(shown);
      times.push(now() - start);
      calls = Math.max(calls, drawCalls(view));
      flying = Math.max(flying, view.getObjectByName('flying lumps').rowCount);
    }
    assert(flying >= 5000 && view.getObjectByName('heaps').visible, 'it left no ruin');
    const worst = Math.max(...times.map((_, frame) => sum(times.slice(frame, frame + 60)) / 60));
    return {
      'street-draw-calls': [{ spall: calls + drawCalls(new Stage()), peer: MOST_CALLS }],
      'street-show': [{ spall: worst, peer: await pileMs(), note: `up to ${flying} lumps in the air` }],
    };
  },
};
