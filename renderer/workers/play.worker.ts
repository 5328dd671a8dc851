import { transfer } from 'comlink';
import type { Script, Vec3, WalkerInput, World } from '../../core/index.ts';
import { serveWorld } from '../../core/worker.ts';
import { Player } from '../play/player.ts';
import { RecordedWorld, type Trigger } from '../play/recorded-world.ts';
import { sightTest } from '../play/sight.ts';
import { Variants, type Advances } from '../play/variants.ts';

/** Only the poses: a seek reads the rest of a frame again. */
function handOver(advances: Advances): Advances {
  const frames = [advances.frame, advances.pinned?.frame ?? []].flat();
  return transfer(
    advances,
    frames.flatMap(({ islandPoses, rubblePoses }) => [islandPoses.buffer, rubblePoses.buffer]),
  );
}

/** What Play adds to a world: its take, a person on foot, and the pinned variant beside it. */
function commands(world: World) {
  const run = new RecordedWorld(world.scene, world);
  const player = new Player(run);
  let variants = new Variants(run);
  let pinned: RecordedWorld | undefined;
  return {
    async begin(script?: Script, exported?: Uint8Array): Promise<string[]> {
      pinned = exported && (await RecordedWorld.load(exported));
      variants = new Variants(run, pinned);
      return script ? variants.replay(script) : [];
    },
    advance: (seconds: number) => handOver(variants.advance(seconds)),
    step: (ticks: number) => handOver(variants.step(ticks)),
    seek: (seconds: number) => handOver(variants.seek(seconds)),
    pull: (trigger: Trigger) => variants.pull(trigger),
    release: () => variants.release(),
    signal: (signal: string) => variants.share([{ at: run.seconds, type: 'signal', signal }]),
    look(viewProjection: readonly number[]) {
      for (const each of variants.all) each.world.setVisibility(sightTest(viewProjection));
    },
    standAt: (feet: Vec3 | undefined) => player.standAt(feet),
    walk(input: WalkerInput, seconds: number) {
      const { eyes, actions } = player.walk(input, seconds);
      variants.share(actions);
      return { eyes, hasActed: actions.length > 0 };
    },
    script: () => run.script(),
    damage() {
      const { structure, simulation } = world;
      return { holders: structure.holders, cut: structure.cut, loads: simulation.rules.loads.standing() };
    },
    hash: () => world.hash(),
    report: (id: string) => world.report(id),
    finish: () => run.finish(),
    dispose() {
      player.standAt(undefined);
      pinned?.world.dispose();
    },
  };
}

export type PlayCommands = ReturnType<typeof commands>;
serveWorld({ commands });
