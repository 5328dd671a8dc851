import { expose, transfer } from 'comlink';
import type { Script, Vec3, WalkerInput } from '../../core/index.ts';
import { Player } from '../play/player.ts';
import { RecordedWorld, type Trigger } from '../play/recorded-world.ts';
import { sightTest } from '../play/sight.ts';
import { Variants, type Advances } from '../play/variants.ts';

let variants: Variants | undefined;
let player: Player | undefined;

const current = (): RecordedWorld => variants!.current;

function handOver(advances: Advances): Advances {
  const frames = [advances.frame, advances.pinned?.frame ?? []].flat();
  return transfer(
    advances,
    frames.flatMap(({ islandPoses, rubblePoses }) => [islandPoses.buffer, rubblePoses.buffer]),
  );
}

function end(): void {
  player?.standAt(undefined);
  for (const { world } of variants?.all ?? []) world.dispose();
  variants = player = undefined;
}

const api = {
  async start(exported: Uint8Array, script?: Script, pinned?: Uint8Array) {
    const loaded = new Variants(await RecordedWorld.load(exported), pinned && (await RecordedWorld.load(pinned)));
    end();
    variants = loaded;
    player = new Player(loaded.current);
    return script ? loaded.replay(script) : [];
  },
  advance: (seconds: number) => handOver(variants!.advance(seconds)),
  step: (ticks: number) => handOver(variants!.step(ticks)),
  seek: (seconds: number) => handOver(variants!.seek(seconds)),
  pull: (trigger: Trigger) => variants!.pull(trigger),
  signal: (signal: string) => variants!.share([{ at: current().seconds, type: 'signal', signal }]),
  look(viewProjection: readonly number[]) {
    for (const { world } of variants!.all) world.setVisibility(sightTest(viewProjection));
  },
  standAt: (feet: Vec3 | undefined) => player!.standAt(feet),
  walk(input: WalkerInput, seconds: number) {
    const { eyes, signals } = player!.walk(input, seconds);
    variants!.share(signals);
    return eyes;
  },
  script: () => current().script(),
  damage: () => ({ holders: current().world.structure.holders, cut: current().world.structure.cut }),
  hash: () => current().world.hash(),
  report: (id: string) => current().world.report(id),
  stop() {
    const { world, seconds, length, isEventful } = current();
    const take = { script: current().script(), hash: seconds === length ? world.hash() : undefined, isEventful };
    end();
    return take;
  },
};

export type PlayApi = typeof api;
expose(api);
