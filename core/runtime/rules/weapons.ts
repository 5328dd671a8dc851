import { cubeRoot } from '../../geometry/portable-math.ts';
import { addScaled, distance, normalize, scale, subtract, ZERO } from '../../geometry/vector.ts';
import { AT_REST, createBody, motionAfter } from '../../physics/body.ts';
import { BUILT_IN_MATERIALS } from '../../structure/materials.ts';
import { NO_PART } from '../../structure/pick.ts';
import { BLAST_SPEED, SHOT_IMPULSE, SHOT_SPEED, type Blow } from '../../techniques/behaviour.ts';
import type { FullAction } from '../actions.ts';
import { markShot } from '../state/marking.ts';
import type { State } from '../state/state.ts';
import type { Rules } from './rules.ts';

type ActionOf<Type extends FullAction['type']> = Extract<FullAction, { type: Type }>;

/** A new ball takes the place of the oldest beyond this many. */
const MOST_BALLS = 32;
/** A shot gives the lightest of a game's bodies no more speed than this, in m/s. */
const FASTEST_KNOCK = 100;

export function shoot(rules: Rules, { from, toward, impulse, damage }: ActionOf<'shot'>): void {
  const { structure, state } = rules;
  if (distance(from, toward) === 0) return;
  const direction = normalize(subtract(toward, from));
  const hit = rules.queries.raycast(from, direction);
  const [games] = rules.queries.game?.hitsAlong(from, direction, hit?.distance ?? Infinity) ?? [];
  if (games) {
    const { collider } = games;
    const point = addScaled(from, direction, games.distance);
    const handles = { colliderHandle: collider.handle, bodyHandle: collider.parent()?.handle };
    rules.queries.game!.push(collider, point, scale(direction, impulse), FASTEST_KNOCK);
    state.note({ type: 'impact', impact: { cause: 'shot', point, direction, energy: damage } });
    state.note({ type: 'hit', hit: { cause: 'shot', ...handles, point, direction, energy: damage, impulse } });
  }
  if (games || !hit) return;
  const { part, object, normal } = hit;
  const point = addScaled(from, direction, hit.distance);
  const blow: Blow = {
    cause: 'shot',
    point,
    direction,
    damage,
    impulse,
    speed: Math.min(SHOT_SPEED * Math.sqrt(impulse / SHOT_IMPULSE), BLAST_SPEED),
  };
  state.note({
    type: 'impact',
    impact: {
      cause: 'shot',
      point,
      direction,
      energy: damage,
      material: part === NO_PART ? undefined : structure.materialOf(part).id,
    },
  });
  markShot(rules.queries, point, part, damage);
  if (part === NO_PART) {
    if (object >= 0) strikeScenery(rules, object, blow);
  } else rules.strike(part, blow);
  if (part !== NO_PART && structure.isBroken(part)) return;
  state.note({ type: 'puff', puff: { part, point, velocity: scale(normal, 2), chips: 5, radius: 0.12 } });
  const island = state.islandOf(part);
  if (island)
    state.push(
      island,
      ...motionAfter(
        island.body,
        island.inertia,
        point,
        scale(direction, Math.min(impulse, BLAST_SPEED * island.inertia.mass)),
      ),
    );
}

export function throwBall(state: State, { from, toward, mass, speed }: ActionOf<'throw'>): void {
  if (state.balls.length === MOST_BALLS) state.dropOldestBall();
  const velocity = distance(from, toward) > 0 ? scale(normalize(subtract(toward, from)), speed) : ZERO;
  const radius = cubeRoot((3 * mass) / (4 * Math.PI * BUILT_IN_MATERIALS.get('steel')!.density));
  state.addBall({ body: createBody(from, { ...AT_REST, velocity }), radius, mass });
}

/** A hit on scenery goes to the closest of its object's parts, such as the chunks of an alpha-clip building. */
function strikeScenery(rules: Rules, object: number, blow: Blow): void {
  const { structure, queries } = rules;
  if (structure.intactCounts[object] === 0) return;
  const { min, max } = structure.scene.objects[object].bounds;
  const nearest = queries.nearestPart(blow.point, distance(min, max), (part) => structure.objectOf[part] === object);
  if (nearest !== NO_PART) rules.damage(nearest, blow);
}
