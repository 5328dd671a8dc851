import { expose, transfer } from 'comlink';
import type { Script, Vec3, WalkerInput } from '../../core/index.ts';
import { Player } from '../play/player.ts';
import { RecordedWorld, type Trigger } from '../play/recorded-world.ts';
import { sightTest } from '../play/sight.ts';
import { Variants, type Advances } from '../play/variants.ts';

let variants: Variants | undefined;
let player: Player | undefined;
let loading = Promise.resolve<string[]>([]);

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

async function load(exported: Uint8Array, script?: Script, pinned?: Uint8Array): Promise<string[]> {
  end();
  variants = new Variants(await RecordedWorld.load(exported), pinned && (await RecordedWorld.load(pinned)));
  player = new Player(variants.current);
  return script ? variants.replay(script) : [];
}

const api = {
  /** In turn, so that a run that was stopped while it loaded cannot take the place of the next. */
  start: (...run: Parameters<typeof load>) => (loading = loading.catch(() => []).then(() => load(...run))),
  advance: (seconds: number) => handOver(variants!.advance(seconds)),
  step: (ticks: number) => handOver(variants!.step(ticks)),
  seek: (seconds: number) => handOver(variants!.seek(seconds)),
  pull: (trigger: Trigger) => variants!.pull(trigger),
  release: () => variants!.release(),
  signal: (signal: string) => variants!.share([{ at: current().seconds, type: 'signal', signal }]),
  look(viewProjection: readonly number[]) {
    for (const { world } of variants!.all) world.setVisibility(sightTest(viewProjection));
  },
  standAt: (feet: Vec3 | undefined) => player!.standAt(feet),
  walk(input: WalkerInput, seconds: number) {
    const { eyes, actions } = player!.walk(input, seconds);
    variants!.share(actions);
    return { eyes, hasActed: actions.length > 0 };
  },
  script: () => current().script(),
  damage() {
    const { structure, simulation } = current().world;
    return { holders: structure.holders, cut: structure.cut, loads: simulation.rules.loads.standing() };
  },
  hash: () => current().world.hash(),
  report: (id: string) => current().world.report(id),
  stop() {
    const take = current().finish();
    end();
    return take;
  },
};

export type PlayApi = typeof api;
expose(api);
