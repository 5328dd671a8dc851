import { expose, transfer } from 'comlink';
import type { Script } from '../../core/index.ts';
import { RecordedWorld, type Advance, type Trigger } from '../play/recorded-world.ts';

let current: RecordedWorld | undefined;

function handOver(advance: Advance): Advance {
  const { islandPoses, rubblePoses } = advance.frame;
  return transfer(advance, [islandPoses.buffer, rubblePoses.buffer]);
}

function end(): void {
  current?.world.dispose();
  current = undefined;
}

const api = {
  async start(exported: Uint8Array, script?: Script) {
    const loaded = await RecordedWorld.load(exported);
    end();
    current = loaded;
    return script ? current.replay(script) : [];
  },
  advance: (seconds: number) => handOver(current!.advance(seconds)),
  step: (ticks: number) => handOver(current!.step(ticks)),
  seek: (seconds: number) => handOver(current!.seek(seconds)),
  pull: (trigger: Trigger) => current!.pull(trigger),
  script: () => current!.script(),
  damage: () => ({ holders: current!.world.structure.holders, cut: current!.world.structure.cut }),
  hash: () => current!.world.hash(),
  report: (id: string) => current!.world.report(id),
  stop() {
    const { world, seconds, length, isEventful } = current!;
    const take = { script: current!.script(), hash: seconds === length ? world.hash() : undefined, isEventful };
    end();
    return take;
  },
};

export type PlayApi = typeof api;
expose(api);
