import { boundsAround, boundsSize } from '../geometry/bounds.ts';
import { applyPose } from '../geometry/pose.ts';
import { cubeRoot } from '../geometry/portable-math.ts';
import {
  add,
  addScaled,
  clamp,
  distance,
  length,
  lerp,
  normalize,
  scale,
  subtract,
  ZERO,
  type Vec3,
} from '../geometry/vector.ts';
import { groupBy } from '../group-by.ts';
import { NO_PART } from '../structure/pick.ts';
import type { Blow } from '../techniques/behaviour.ts';
import type { FullAction } from './actions.ts';
import type { Simulation } from './simulation.ts';

type ActionOf<Type extends FullAction['type']> = Extract<FullAction, { type: Type }>;

/** The speed of the pieces from a shot of 10 N·s, in m/s. It grows with the root of the impulse. */
export const SHOT_SPEED = 3;
/** A blast that names no damage leaves this much in each cubic metre at its centre, in joules, and this share of it at its rim. */
const BLAST_DENSITY = 1e6;
const RIM_SHARE = 0.4;
/** A blast pushes what lies within this many radii. */
const PUSH_REACH = 2;
/** Its impulse on a square metre at the centre, in N·s for each metre of radius. */
const BLAST_PRESSURE = 700;
/** The speed of its pieces at the centre, in m/s; nothing that it pushes goes faster. */
export const BLAST_SPEED = 16;

export function shoot(simulation: Simulation, { from, toward, impulse, damage }: ActionOf<'shot'>): void {
  const { structure, outbox, bodies } = simulation;
  if (distance(from, toward) === 0) return;
  const direction = normalize(subtract(toward, from));
  const hit = simulation.queries.raycast(from, direction);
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
  outbox.impact({
    cause: 'shot',
    point,
    direction,
    energy: damage,
    material: part === NO_PART ? undefined : structure.materialOf(part).id,
  });
  if (part === NO_PART) {
    if (object >= 0) simulation.behaviourOf(object).sceneryStruck?.(object, blow);
  } else simulation.strike(part, blow);
  if (part !== NO_PART && structure.isBroken(part)) return;
  outbox.puff({ part, point, velocity: scale(normal, 2), chips: 5, radius: 0.12 });
  const island = bodies.islandOf(part);
  if (island)
    bodies.islands.push(island, point, scale(direction, Math.min(impulse, BLAST_SPEED * island.inertia.mass)));
}

export function blast(simulation: Simulation, { center, radius, damage }: ActionOf<'blast'>): void {
  const { structure, queries, bodies, outbox } = simulation;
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

  outbox.impact({ cause: 'blast', point: center, radius, energy: density * volume });
  outbox.puff({ part: NO_PART, point: center, velocity: ZERO, chips: 30, radius });
  simulation.loose.rubble.scatter(center, speedAt);
  for (const { part, blow } of struck) simulation.strike(part, blow);

  // What the blast has cut loose is pushed too.
  simulation.collapse.settle();
  for (const [island, pushed] of groupBy(struck, ({ part }) => bodies.islandOf(part))) {
    if (!island) continue;
    const impulses = pushed.map(({ blow, middle }): Vec3 => scale(normalize(subtract(middle, center)), blow.impulse));
    const share = Math.min((pushed[0].blow.speed * island.inertia.mass) / length(impulses.reduce(add, ZERO)), 1) || 0;
    pushed.forEach(({ blow, middle }, index) =>
      bodies.islands.push(island, lerp(middle, blow.point, 0.3), scale(impulses[index], share)),
    );
  }
}

export function throwBall(simulation: Simulation, { from, toward, mass, speed }: ActionOf<'throw'>): void {
  simulation.bodies.balls.launch(
    from,
    distance(from, toward) > 0 ? scale(normalize(subtract(toward, from)), speed) : ZERO,
    mass,
  );
}
