import { boundsCenter, boundsSize } from '../geometry/bounds.ts';
import { flipPatch, patchAt } from '../geometry/patch.ts';
import { Random } from '../geometry/random.ts';
import { addScaled, length, normalize } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { Rapier } from '../physics/rapier.ts';
import { BondKind, GROUND, packBonds, type BondDraft } from '../structure/bonds.ts';
import type { BakedScene, SceneObject } from '../structure/scene.ts';
import { actionSchema } from './actions.ts';
import { Simulation } from './simulation.ts';
import { runTick } from './tick.ts';

const SHOTS = 24;
const TICKS_A_SHOT = 2;
/** Shots land in groups of this many on one spot, so that later ones reach what the first lays bare. */
const GROUP = 3;
/** The stand-in is the object whose count of parts is nearest this. One with far more would slow loading. */
const BEST_PARTS = 100;
const MOST_PARTS = 2000;
const MOST_RUBBLE = 24;

const warmedWith = memoize<Rapier, Set<string>>(() => new Set());

/**
 * Engines compile a function, Rapier's too, when it first runs, which would make the first shot fifty times slower
 * than the rest. So the first world to use a technique shoots at a copy of one of its objects, and throws that away.
 */
export function warmUp(scene: BakedScene, rapier: Rapier): void {
  const warmed = warmedWith(rapier);
  const unfitness = ({ asset }: SceneObject): number => Math.abs(scene.assets[asset].parts.count - BEST_PARTS);
  const candidates = scene.objects.filter(({ asset, unbreakable }) => {
    const { technique, parts } = scene.assets[asset];
    return !warmed.has(technique) && !unbreakable && parts.count > 0 && parts.count <= MOST_PARTS;
  });
  for (const object of candidates.sort((a, b) => unfitness(a) - unfitness(b))) {
    const { technique } = scene.assets[object.asset];
    if (warmed.has(technique)) continue;
    warmed.add(technique);
    shootAt(sceneOfOne(scene, object), rapier);
  }
}

/** The ground holds the object wherever anything did. */
function sceneOfOne(scene: BakedScene, object: SceneObject): BakedScene {
  const { outerBonds } = scene;
  const asset = scene.assets[object.asset];
  const owns = (part: number): boolean => part >= object.firstPart && part < object.firstPart + asset.parts.count;
  const footings: BondDraft[] = [];
  outerBonds.a.forEach((a, row) => {
    if (!owns(a) && !owns(outerBonds.b[row])) return;
    const [part, patch] = owns(a)
      ? [a, patchAt(outerBonds, row)]
      : [outerBonds.b[row], flipPatch(patchAt(outerBonds, row))];
    footings.push({ a: part - object.firstPart, b: GROUND, kind: BondKind.weld, patch });
  });
  return {
    settings: { ...scene.settings, rubble: { ...scene.settings.rubble, max: MOST_RUBBLE } },
    assets: [asset],
    assetKeys: [scene.assetKeys[object.asset]],
    objects: [{ ...object, asset: 0, firstPart: 0 }],
    partCount: asset.parts.count,
    outerBonds: packBonds(footings),
    bedrock: scene.bedrock.filter(owns).map((part) => part - object.firstPart),
    entities: [],
  };
}

function shootAt(scene: BakedScene, rapier: Rapier): void {
  const simulation = new Simulation(scene, rapier);
  const { bounds } = scene.objects[0];
  const size = length(boundsSize(bounds));
  for (let shot = 0; shot < SHOTS; shot++) {
    const random = new Random(Math.floor(shot / GROUP));
    const [x, , z] = random.direction();
    const toward = addScaled(boundsCenter(bounds), random.direction(), size / 20);
    const action = actionSchema.parse({ type: 'shot', from: addScaled(toward, normalize([x, 0, z]), size), toward });
    simulation.rules.agenda.add([{ tick: simulation.state.tick, action }]);
    for (let tick = 0; tick < TICKS_A_SHOT; tick++) {
      runTick(simulation);
      simulation.frames.take(0);
    }
  }
  simulation.dispose();
}
