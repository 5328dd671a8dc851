import type { Vec3 } from '../../../geometry/vector.ts';
import type { BakedScene } from '../../../structure/scene.ts';
import type { Level } from '../../level.ts';
import { levelPlot } from '../level-plot.ts';
import { ontoTerrain, terrainOf } from '../terrain.ts';

/** In metres. Snapping moves a corner a little way across a slope. */
const ON_THE_GROUND = 0.5;
/** A room that is placed sinks into a slope. One that is deeper than this, in metres, is a cellar. */
const DEEPEST = 3;

/** Levels the plot of a room, if `foot`, a point of the world at its base, is on terrain. One on a roof has no plot. */
export function levelPlotAt(level: Level, id: string, foot: Vec3, scene?: BakedScene): Level {
  const isOnTerrain = level.objects.some((object) => {
    const terrain = object.kind === 'terrain' && terrainOf(level, object.id, scene);
    if (!terrain) return false;
    const ground = ontoTerrain(terrain, foot);
    return foot[1] - ground[1] < ON_THE_GROUND && ground[1] - foot[1] < DEEPEST;
  });
  return isOnTerrain ? levelPlot(level, [id], scene) : level;
}
