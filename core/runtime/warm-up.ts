import { boundsCenter, boundsSize } from '../geometry/bounds.ts';
import { Random } from '../geometry/random.ts';
import { addScaled, length, normalize, UP, vectorAt } from '../geometry/vector.ts';
import { memoize } from '../memoize.ts';
import type { Rapier } from '../physics/rapier.ts';
import { GROUND } from '../structure/bonds.ts';
import type { BakedScene } from '../structure/scene.ts';
import { readAction, type Action, type FullAction } from './actions.ts';
import { actionOf } from './rules/agenda.ts';
import { Simulation } from './simulation.ts';
import { buildingAmong, countOf, firstBuildingOf, MOST_PARTS, sceneOf } from './stand-ins.ts';
import { runTick } from './tick.ts';

const VOLLEYS = 24;
const TICKS_A_VOLLEY = 2;
/** Volleys land in groups of this many on one spot, so that later ones reach what the first lays bare. */
const GROUP = 3;
/** An object of one part makes next to no rubble, so it can take enough shots to have all of a shot's code compiled. */
const SHOTS_AT_ONE_PART = 3;
/** The copy is repaired after so many volleys, since the real first shot meets a whole object too. */
const VOLLEYS_A_REPAIR = 6;
/** The stand-in for shots is the object whose count of parts is nearest this. */
const BEST_PARTS = 100;
const BLASTS = 12;
/** In the level itself: how long a building falls, without charges to follow and with them; how many charges go off, and how far apart. */
const LONE_FALL_SECONDS = 6;
const FALL_SECONDS = 2;
const SPREAD_CHARGES = 16;
const FIRST_CHARGES = 10;
const CHARGE_SECONDS = 0.25;
/** A level of more parts than this takes too long to copy whole. */
const MOST_STAGED = 40_000;
/** So does one whose charges could wreck far more than a building: by their number, or by their radii cubed, in m³. */
const MOST_CHARGES = 300;
const MOST_BLASTED = 3000;
/** The building falls alone in each of these worlds, for so many ticks. Code that has met only one world would be fitted to that one. */
const SHORT_FALLS = [
  { tickRate: 120, ticks: 16, side: 0.7 },
  { tickRate: 120, ticks: 30, side: 0.7 },
  { tickRate: 120, ticks: 12, side: 0.7 },
  { tickRate: 120, ticks: 12, side: 0.7 },
] as const;
/** For a level that is not wrecked in place. */
const LONG_FALL = { tickRate: 60, ticks: 130, side: 1 } as const;

const warmedWith = memoize<Rapier, Set<string>>(() => new Set());

/**
 * Engines compile a function, Rapier's too, when it first runs, which would make the first shot fifty times slower
 * than the rest. So the first world to use a technique shoots at a copy of one of its objects, and the first with a
 * building blasts a copy of that. The copies are thrown away.
 */
export function warmUp(scene: BakedScene, rapier: Rapier): void {
  const warmed = warmedWith(rapier);
  const unfitness = (object: number): number => Math.abs(countOf(scene, object) - BEST_PARTS);
  const candidates = [...scene.objects.keys()].filter(
    (object) =>
      !scene.objects[object].unbreakable && countOf(scene, object) > 0 && countOf(scene, object) <= MOST_PARTS,
  );
  const building = warmed.has('collapse') ? [] : buildingAmong(scene, candidates);
  for (const object of candidates.sort((a, b) => unfitness(a) - unfitness(b))) {
    const { technique } = scene.assets[scene.objects[object].asset];
    if (warmed.has(technique)) continue;
    warmed.add(technique);
    rehearse(sceneOf(scene, [object], 60), rapier, shootAt);
  }
  if (building.length === 0) return;
  warmed.add('collapse');
  const isStaged = isQuickToStage(scene);
  const [wreck, wreckAgain] = isStaged ? scriptsInPlace(scene, building) : [];
  if (wreck) rehearse(scene, rapier, wreck);
  for (const { tickRate, ticks, side } of isStaged ? SHORT_FALLS : [LONG_FALL, ...SHORT_FALLS])
    rehearse(sceneOf(scene, building, tickRate), rapier, (copy, play) => play(blastsAt(copy, side), ticks));
  if (wreckAgain) rehearse(scene, rapier, wreckAgain);
}

/**
 * For the level itself, with its terrain, props, joints and triggers. Its own charges reach what the game will see fall:
 * some from all over it, and in a second world the first few, which are likely to start the game's wrecking too.
 */
function scriptsInPlace(scene: BakedScene, near: readonly number[]): Rehearsal[] {
  const { tickRate } = scene.settings;
  const blasts = blastsAt(sceneOf(scene, firstBuildingOf(scene, near), tickRate), 1);
  const charges = chargesOf(scene);
  if (charges.length === 0) return [(_, play) => play(blasts, LONE_FALL_SECONDS * tickRate)];
  const spread = charges.filter((_, at) => at % Math.ceil(charges.length / SPREAD_CHARGES) === 0);
  const script =
    (first: readonly Action[], following: readonly Action[]): Rehearsal =>
    (_, play) => {
      play(first, FALL_SECONDS * tickRate);
      for (const charge of following) play([charge], CHARGE_SECONDS * tickRate);
    };
  return [script(blasts, spread), script([], charges.slice(0, FIRST_CHARGES))];
}

function isQuickToStage(scene: BakedScene): boolean {
  const radii = chargesOf(scene).flatMap((action) => (action.type === 'blast' ? action.radius : []));
  const blasted = radii.reduce((sum, radius) => sum + radius * radius * radius, 0);
  return scene.partCount <= MOST_STAGED && radii.length <= MOST_CHARGES && blasted <= MOST_BLASTED;
}

/** Does these actions, and then runs so many ticks. */
type Play = (actions: readonly Action[], ticks: number) => void;
type Rehearsal = (scene: BakedScene, play: Play) => void;

function rehearse(scene: BakedScene, rapier: Rapier, script: Rehearsal): void {
  const simulation = new Simulation(scene, rapier);
  script(scene, (actions, ticks) => {
    simulation.rules.agenda.add(
      actions.map((action) => ({ tick: simulation.state.tick, action: readAction(action).data! })),
    );
    for (let tick = 0; tick < ticks; tick++) {
      runTick(simulation);
      simulation.frames.take(0);
    }
  });
  simulation.dispose();
}

function shootAt({ objects: [{ id, bounds }], partCount }: BakedScene, play: Play): void {
  const size = length(boundsSize(bounds));
  for (let volley = 0; volley < VOLLEYS; volley++) {
    const random = new Random(Math.floor(volley / GROUP));
    const [x, , z] = random.direction();
    const toward = addScaled(boundsCenter(bounds), random.direction(), size / 20);
    const shot: Action = { type: 'shot', from: addScaled(toward, normalize([x, 0, z]), size), toward };
    play(Array<Action>(partCount === 1 ? SHOTS_AT_ONE_PART : 1).fill(shot), TICKS_A_VOLLEY);
    if (volley % VOLLEYS_A_REPAIR === GROUP - 1) play([{ type: 'repair', object: id }], 1);
  }
}

/** At that share of the footings, from one side. */
function blastsAt({ outerBonds }: BakedScene, share: number): Action[] {
  const footings = [...outerBonds.b.keys()]
    .filter((row) => outerBonds.b[row] === GROUND)
    .map((row) => vectorAt(outerBonds.centroids, row));
  const side = footings.sort((a, b) => a[0] - b[0]).slice(0, Math.ceil(share * footings.length));
  return side
    .filter((_, at) => at % Math.ceil(side.length / BLASTS) === 0)
    .map((foot): Action => ({ type: 'blast', center: addScaled(foot, UP, 1), radius: 2.5 }));
}

function chargesOf({ entities }: BakedScene): FullAction[] {
  return entities.filter(({ kind }) => kind === 'charge').map(actionOf);
}
