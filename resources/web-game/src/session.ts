import { createWorld, type BakedScene, type Script, type World } from 'spall';

/** What the game needs of a world, whether it runs here or on a server. */
export interface Session {
  readonly world: Pick<World, 'act' | 'raycast' | 'report' | 'hash' | 'createWalker' | 'dispose'>;
  readonly advance: World['advance'];
  readonly visit?: World['visit'];
  /** The player may walk and look, but changes nothing. */
  readonly isWatching?: () => boolean;
}

export async function playAlone(scene: BakedScene): Promise<Session> {
  const world = await createWorld(scene);
  return { world, advance: (seconds) => world.advance(seconds), visit: (point) => world.visit(point) };
}

/** Plays a script to its last tick, where the hash is that of `spall play`, and then hands over to the player. */
export async function watchTake(scene: BakedScene, take: Script, say: (status: string) => void): Promise<Session> {
  const world = await createWorld(scene);
  const { tickRate } = scene.settings;
  const lastTick = Math.round(take.seconds * tickRate);
  let isWatching = true;
  world.schedule(take);
  say('Playing the take…');
  return {
    world,
    isWatching: () => isWatching,
    visit: (point) => isWatching || world.visit(point),
    advance: (seconds) => {
      if (!isWatching) return world.advance(seconds);
      const frame = world.advance(Math.min(seconds, (lastTick - world.tick) / tickRate));
      isWatching = world.tick < lastTick;
      if (!isWatching) say(`The take has ended. Hash: ${world.hash()}`);
      return frame;
    },
  };
}
