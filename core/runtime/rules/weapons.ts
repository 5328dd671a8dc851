import { boundsAround, boundsSize } from '../../geometry/bounds.ts';
import { spinFrom } from '../../geometry/inertia.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { applyPose, conjugate, rotate, unapplyPose } from '../../geometry/pose.ts';
import {
  add,
  addScaled,
  clamp,
  cross,
  distance,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  ZERO,
  type Vec3,
} from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { AT_REST, centerOfBody, createBody, rotationOf, SPIN, vectorOf, VELOCITY } from '../../physics/body.ts';
import { STANDING } from '../../structure/holders.ts';
import { BUILT_IN_MATERIALS } from '../../structure/materials.ts';
import { NO_PART } from '../../structure/pick.ts';
import { BLAST_SPEED, SHOT_SPEED, type Blow } from '../../techniques/behaviour.ts';
import type { FullAction } from '../actions.ts';
import type { Island } from '../state/islands.ts';
import type { State } from '../state/state.ts';
import type { Rules } from './rules.ts';

type ActionOf<Type extends FullAction['type']> = Extract<FullAction, { type: Type }>;

/** A blast that names no damage leaves this much in each cubic metre at its centre, in joules, and this share of it at its rim. */
const BLAST_DENSITY = 1e6;
const RIM_SHARE = 0.4;
/** A blast pushes what lies within this many radii. */
const PUSH_REACH = 2;
/** Its impulse on a square metre at the centre, in N·s for each metre of radius. */
const BLAST_PRESSURE = 700;
/** A new ball takes the place of the oldest beyond this many. */
const MOST_BALLS = 32;

export function shoot(rules: Rules, { from, toward, impulse, damage }: ActionOf<'shot'>): void {
  const { structure, state } = rules;
  if (distance(from, toward) === 0) return;
  const direction = normalize(subtract(toward, from));
  const hit = rules.queries.raycast(from, direction);
  if (!hit) return;
  const { part, object, normal } = hit;
  const point = addScaled(from, direction, hit.distance);
  const blow: Blow = {
    cause: 'shot',
    point,
    direction,
    damage,
    impulse,
    speed: Math.min(SHOT_SPEED * Math.sqrt(impulse / 10), BLAST_SPEED),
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
  if (part === NO_PART) {
    if (object >= 0) strikeScenery(rules, object, blow);
  } else rules.strike(part, blow);
  if (part !== NO_PART && structure.isBroken(part)) return;
  state.note({ type: 'puff', puff: { part, point, velocity: scale(normal, 2), chips: 5, radius: 0.12 } });
  const island = state.islandOf(part);
  if (island) pushIsland(state, island, point, scale(direction, Math.min(impulse, BLAST_SPEED * island.inertia.mass)));
}

export function blast(rules: Rules, { center, radius, damage }: ActionOf<'blast'>): void {
  const { structure, queries, state } = rules;
  const volume = (4 / 3) * Math.PI * radius * radius * radius;
  const density = damage === undefined ? BLAST_DENSITY : damage / volume;
  const force = clamp(Math.sqrt(density / BLAST_DENSITY), 0.25, 3);
  /** From 1 at the centre to 0 where the push ends. */
  const nearness = (apart: number): number => Math.max(1 - apart / (PUSH_REACH * radius), 0);
  const speedAt = (apart: number): number => force * BLAST_SPEED * nearness(apart) * nearness(apart);

  const struck = queries
    .partsNear(boundsAround(center, PUSH_REACH * radius))
    .map((part) => {
      const point = queries.nearestPoint(part, center);
      return { part, point, apart: distance(point, center) };
    })
    .filter(({ apart }) => nearness(apart) > 0)
    .sort((a, b) => a.apart - b.apart || a.part - b.part)
    .map(({ part, point, apart }) => {
      const middle = applyPose(queries.motionOf(structure.holders[part]), structure.centroidOf(part));
      const side = Math.min(
        cubeRoot(boundsSize(structure.boxOf(part)).reduce((product, each) => product * each)),
        2 * radius,
      );
      const pressure = force * BLAST_PRESSURE * radius * nearness(apart) * nearness(apart);
      const blow: Blow = {
        cause: 'blast',
        point,
        direction: normalize(subtract(apart > 0 ? point : middle, center)),
        damage: apart > radius ? 0 : density * (1 - ((1 - RIM_SHARE) * apart) / radius) * structure.volumeOf(part),
        impulse: pressure * side * side,
        speed: speedAt(distance(middle, center) * 0.5 + apart * 0.5),
        blast: { center, radius },
      };
      return { part, blow, middle };
    });

  state.note({ type: 'impact', impact: { cause: 'blast', point: center, radius, energy: density * volume } });
  state.note({ type: 'puff', puff: { part: NO_PART, point: center, velocity: ZERO, chips: 30, radius } });
  state.note({ type: 'gust', center, reach: PUSH_REACH * radius, speed: speedAt(0) });
  rules.heaping.scoop(center, radius);
  for (const { part, blow } of struck) rules.strike(part, blow);

  // What the blast has cut loose is pushed too.
  rules.support.settle();
  for (const [island, pushed] of groupBy(struck, ({ part }) => state.islandOf(part))) {
    if (!island) continue;
    const impulses = pushed.map(({ blow, middle }): Vec3 => scale(normalize(subtract(middle, center)), blow.impulse));
    const share = Math.min((pushed[0].blow.speed * island.inertia.mass) / length(impulses.reduce(add, ZERO)), 1) || 0;
    pushed.forEach(({ blow, middle }, index) =>
      pushIsland(state, island, lerp(middle, blow.point, 0.3), scale(impulses[index], share)),
    );
  }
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
  const asset = structure.assetOfObject(object);
  let nearest = NO_PART;
  let least = 5 * asset.reach;
  for (const part of queries.partsIn(
    object,
    STANDING,
    boundsAround(unapplyPose(structure.scene.objects[object].pose, blow.point), least),
  )) {
    const gap = distance(blow.point, queries.nearestPoint(part, blow.point));
    if (gap < least) [nearest, least] = [part, gap];
  }
  if (nearest !== NO_PART) rules.damage(nearest, blow);
}

/** An impulse at a point, both in world space. */
function pushIsland(state: State, { body, inertia }: Island, point: Vec3, impulse: Vec3): void {
  const rotation = rotationOf(body.state);
  const turning = rotate(conjugate(rotation), cross(subtract(point, centerOfBody(body)), impulse));
  const spin = add(vectorOf(body.state, SPIN), rotate(rotation, spinFrom(inertia, turning)));
  state.push(body, addScaled(vectorOf(body.state, VELOCITY), impulse, 1 / inertia.mass), spin);
}
