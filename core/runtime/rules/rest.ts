import { memoize } from '../../memoize.ts';
import { isQuiet, POSITION } from '../../physics/body.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { groundLevel, type BakedScene } from '../../structure/scene.ts';
import type { State } from '../state/state.ts';

/** A body that falls this far below the level, in metres, is left hanging there. */
const ABYSS = 200;

export const abyssOf = memoize((scene: BakedScene): number => {
  const floors = [objectTree(scene).bounds.min[1], groundLevel(scene)].filter(Number.isFinite);
  return (floors.length > 0 ? Math.min(...floors) : 0) - ABYSS;
});

/** Stops the bodies once all of them are quiet. */
export function bringToRest(state: State): void {
  const { islands, balls, timeStep } = state;
  const abyss = abyssOf(state.scene);
  let allQuiet = true;
  for (let pass = 0; pass < 2 && allQuiet; pass++) {
    for (let i = 0; i < islands.length + balls.length; i++) {
      const body = (i < islands.length ? islands[i] : balls[i - islands.length])?.body;
      if (!body?.awake) continue;
      if (pass === 1 || body.state[POSITION + 1] <= abyss) state.stop(body);
      else allQuiet &&= isQuiet(body, timeStep);
    }
  }
}
