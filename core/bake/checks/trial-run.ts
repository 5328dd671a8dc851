// oxlint-disable-next-line no-restricted-imports -- the one place where a check asks the game what happens
import { createWorld } from '../../runtime/world.ts';
import type { BakedScene } from '../../structure/scene.ts';
import type { Loss } from '../bake-cache.ts';
import { contentKey } from '../digest.ts';
import { pacer } from '../pacer.ts';
import type { CheckOptions } from './check.ts';

/** In simulated seconds. Cracks spread for a while before anything gives; a step in which nothing does costs nothing. */
const PATIENCE = 5;
/** Once something gives, this is long enough to see what goes with it, and too short for the cost of a landing. */
const AFTERMATH = 0.25;
const STRIDE = 0.05;

async function play(scene: BakedScene, anyCause: boolean, { signal }: CheckOptions): Promise<Loss[]> {
  const pace = pacer({ signal });
  const world = await createWorld(scene, { warmUp: false });
  const losses = new Map<string, Loss>();
  try {
    for (let [seconds, end] = [0, PATIENCE]; seconds < end; seconds += STRIDE) {
      for (const event of world.advance(STRIDE).events) {
        if (event.type !== 'collapse' && event.type !== 'break') continue;
        if (!anyCause && event.cause !== 'stress') continue;
        losses.set(event.object, { object: event.object, standing: event.standing });
        end = Math.min(end, seconds + AFTERMATH);
      }
      await pace(0);
    }
  } finally {
    world.dispose();
  }
  return [...losses.values()];
}

/** Plays the scene as a game would, with no actions. Without `anyCause`, only what fails from stress counts. */
export async function lossesAtRest(scene: BakedScene, anyCause: boolean, options: CheckOptions): Promise<Loss[]> {
  const { settings, objects, entities, assetKeys, outerBonds, bedrock } = scene;
  const { a, b, kinds, strengths } = outerBonds;
  const content = [settings, objects, entities, assetKeys, ...[a, b, kinds, strengths, bedrock].map(String)];
  const key = contentKey(JSON.stringify(content));
  const shelf = options.cache?.trials;
  const losses = shelf?.get(key) ?? (await play(scene, anyCause, options));
  return shelf?.set(key, losses) ?? losses;
}
