import { boundsAround, boundsAt, boundsVolume } from '../../geometry/bounds.ts';
import { cubeRoot } from '../../geometry/portable-math.ts';
import { applyPose, rotate, unapplyPose } from '../../geometry/pose.ts';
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
  UP,
  vectorAt,
  ZERO,
  type Vec3,
} from '../../geometry/vector.ts';
import { groupBy } from '../../group-by.ts';
import { memoize } from '../../memoize.ts';
import { motionAfter, poseOfBody } from '../../physics/body.ts';
import type { GameCollider, GameTarget } from '../../physics/game-port.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import type { Asset } from '../../structure/asset.ts';
import { STANDING } from '../../structure/holders.ts';
import { NO_PART } from '../../structure/pick.ts';
import { BLAST_SPEED } from '../../techniques/behaviour.ts';
import type { FullAction } from '../actions.ts';
import { boxed, type BoxedIsland, type Island } from '../state/islands.ts';
import { markBlast } from '../state/marking.ts';
import { Effort } from '../state/pace.ts';
import type { Rules } from './rules.ts';

/** A blast that names no damage leaves this much in each cubic metre at its centre, in joules, and this share of it at its rim. */
export const BLAST_DENSITY = 1e6;
export const RIM_SHARE = 0.4;
/** A blast pushes what lies within this many radii. */
export const PUSH_REACH = 2;
/** Its impulse on a square metre at the centre, in N·s for each metre of radius. */
export const BLAST_PRESSURE = 700;
/** The least and the most by which a blast's own damage scales its push. */
export const LEAST_FORCE = 0.25;
export const MOST_FORCE = 3;
/** A ray starts this far from the centre, in metres, so that the surface that a charge lies on shields only what is behind it. */
const CLEARANCE = 0.02;
/** This much of a heap on the way stops a blast, as a wall of sandbags would; the way is tried in such steps. In metres. */
const SHELTERING_HEAP = 0.4;
const HEAP_STEP = 0.1;
/** Through less rubble than this overhead, in metres, a blast blows clear. */
const LEAST_COVER = 0.1;
/** A lone thing is pushed this share of the way from its middle to its nearest point. */
export const OFF_CENTER = 0.3;
/** A collider of the game's counts as a cube of at least this side, in metres. */
const LEAST_SIDE = 0.02;

interface Blast {
  readonly center: Vec3;
  readonly radius: number;
  /** In J/m³ at the centre, and as a factor on its push. */
  readonly density: number;
  readonly force: number;
  /** The islands that it reaches, before and then after it has cut any loose. */
  islands: readonly BoxedIsland[];
  /** The game's colliders that it reaches. */
  readonly guests: ReadonlyMap<GameCollider, GameTarget>;
}

interface Target {
  readonly part: number;
  /** Its nearest point and its centre of mass, in world space. */
  readonly point: Vec3;
  readonly middle: Vec3;
  readonly apart: number;
}

/** From 1 at the centre to 0 where the push ends. */
const nearness = ({ radius }: Blast, apart: number): number => Math.max(1 - apart / (PUSH_REACH * radius), 0);
const speedAt = (blast: Blast, apart: number): number =>
  blast.force * BLAST_SPEED * nearness(blast, apart) * nearness(blast, apart);
/** In N·s on a square metre. */
const pressureAt = (blast: Blast, apart: number): number =>
  (BLAST_PRESSURE * blast.radius * speedAt(blast, apart)) / BLAST_SPEED;

/** In J/m³. */
const densityAt = ({ density, radius }: Blast, apart: number): number =>
  apart > radius ? 0 : density * (1 - ((1 - RIM_SHARE) * apart) / radius);

/** The area that a part shows a blast: that of a cube as large as its box. */
const areasOf = memoize(({ parts }: Asset) =>
  Float32Array.from({ length: parts.count }, (_, row) => cubeRoot(boundsVolume(boundsAt(parts.bounds, row)))).map(
    (side) => side * side,
  ),
);

/** Blasts break what is near, from the centre out. What survives one, a heap too, shields what lies behind it. */
export class Blasts {
  private readonly rules: Rules;
  /** Those of this tick, which have yet to push. */
  private readonly fresh: Blast[] = [];

  constructor(rules: Rules) {
    this.rules = rules;
  }

  explode({ center, radius, damage }: Extract<FullAction, { type: 'blast' }>): void {
    const { rules } = this;
    const { structure, state } = rules;
    const volume = (4 / 3) * Math.PI * radius * radius * radius;
    const density = damage === undefined ? BLAST_DENSITY : damage / volume;
    const guests = new Map(
      rules.queries.game?.targetsNear(center, PUSH_REACH * radius).map((each) => [each.collider, each]),
    );
    const blast: Blast = {
      center,
      radius,
      density,
      force: clamp(Math.sqrt(density / BLAST_DENSITY), LEAST_FORCE, MOST_FORCE),
      islands: rules.queries.islandsNear(boundsAround(center, PUSH_REACH * radius)).map(boxed),
      guests,
    };
    this.fresh.push(blast);
    state.pace.spend(Effort.blast);
    const plain = { center, radius };
    state.note({ type: 'impact', impact: { cause: 'blast', point: center, radius, energy: density * volume } });
    state.note({ type: 'puff', puff: { part: NO_PART, point: center, velocity: ZERO, chips: 30, radius } });
    state.note({ type: 'gust', center, reach: PUSH_REACH * radius, speed: speedAt(blast, 0) });
    rules.heaping.scoop(center, radius);

    const near = objectTree(state.scene).overlapping(boundsAround(center, PUSH_REACH * radius));
    let hasShield = near.some((object) => structure.assetOfObject(object).scenery);
    for (const target of this.targetsOf(blast, near).sort((a, b) => a.apart - b.apart || a.part - b.part)) {
      const { part, point, middle, apart } = target;
      const exposed = this.exposureOf(blast, target, hasShield || apart > radius);
      const area = Math.min(areasOf(structure.assetOf(part))[structure.rowOf(part)], 4 * radius * radius);
      if (exposed > 0)
        rules.strike(part, {
          cause: 'blast',
          point,
          direction: normalize(subtract(apart > 0 ? point : middle, center)),
          damage: exposed * densityAt(blast, apart) * structure.volumeOf(part),
          impulse: exposed * area * pressureAt(blast, apart),
          speed: speedAt(blast, (distance(middle, center) + apart) / 2),
          blast: plain,
        });
      hasShield ||= !structure.isBroken(part);
    }
    markBlast(rules.queries, center, radius);
  }

  /** Once support is settled, so that what a blast has cut loose is pushed too. */
  push(): void {
    while (this.fresh.length > 0) {
      const blast = this.fresh.shift()!;
      blast.islands = this.rules.queries.islandsNear(boundsAround(blast.center, PUSH_REACH * blast.radius)).map(boxed);
      for (const { island } of blast.islands) this.pushIsland(blast, island);
      for (const targets of groupBy([...blast.guests.values()], ({ body, collider }) => body ?? collider).values())
        this.pushGuest(blast, targets);
    }
  }

  /** The parts within its radius; and out to where its push ends, those that dent and never break. */
  private targetsOf({ center, radius, islands }: Blast, standing: readonly number[]): Target[] {
    const { queries, structure } = this.rules;
    const targets: Target[] = [];
    const gather = (object: number, holder: number): void => {
      const { parts } = structure.assetOfObject(object);
      const reach = parts.strengths[0] === Infinity ? PUSH_REACH * radius : radius;
      const pose = queries.placeOf(object, holder);
      const own = unapplyPose(pose, center);
      for (const part of queries.partsIn(object, holder, boundsAround(own, reach))) {
        const at = 6 * structure.rowOf(part);
        const onBox: Vec3 = [
          clamp(own[0], parts.bounds[at], parts.bounds[at + 3]),
          clamp(own[1], parts.bounds[at + 1], parts.bounds[at + 4]),
          clamp(own[2], parts.bounds[at + 2], parts.bounds[at + 5]),
        ];
        if (distance(onBox, own) > reach) continue;
        const centroid = vectorAt(parts.centroids, at / 6);
        // The box serves, unless it alone would bring a large part within reach.
        const isClose = distance(centroid, own) <= reach || distance(centroid, onBox) < reach / 8;
        const point = isClose && parts.count > 1 ? applyPose(pose, onBox) : queries.nearestPoint(part, center);
        const apart = distance(point, center);
        if (apart <= reach) targets.push({ part, point, middle: applyPose(pose, centroid), apart });
      }
    };
    for (const object of standing) if (structure.standingCounts[object] > 0) gather(object, STANDING);
    for (const { island } of islands) for (const object of island.objects) gather(object, island.id);
    return targets;
  }

  /** The share of two rays, to its nearest point and to its middle, that no heap or cover of the game's stops, nor with `hasShield` a nearer part or scenery. */
  private exposureOf(
    { center, guests, islands }: Blast,
    { part, point, middle, apart }: Target,
    hasShield: boolean,
    isOwn = (other: number) => other === part,
    own: readonly GameTarget[] = [],
  ): number {
    const { queries, structure } = this.rules;
    const isCover = (collider: GameCollider): boolean => {
      const guest = guests.get(collider);
      return guest !== undefined && !guest.holdsCenter && !own.includes(guest);
    };
    const isClear = (end: Vec3): boolean => {
      const way = normalize(subtract(end, center));
      if (this.isUnderHeap(center, way, apart)) return false;
      const [start, reach] = [addScaled(center, way, CLEARANCE), apart - 2 * CLEARANCE];
      if (guests.size > 0 && reach > 0 && queries.game!.isCovered(start, way, reach, isCover)) return false;
      if (!hasShield || reach <= 0) return true;
      this.rules.state.pace.spend(Effort.ray);
      const hit = queries.raycast(start, way, reach, 'solid', { islands });
      return (
        !hit || hit.object < 0 || (hit.part === NO_PART ? hit.object === structure.objectOf[part] : isOwn(hit.part))
      );
    };
    return (Number(isClear(point)) + Number(isClear(middle))) / 2;
  }

  private isUnderHeap(from: Vec3, way: Vec3, reach: number): boolean {
    const { field } = this.rules.state.heaps;
    // A huge blast is tried in longer steps.
    const step = Math.max(HEAP_STEP, reach / 40);
    for (let along = step / 2, covered = 0; along < reach && !field.isEmpty; along += step) {
      const point = addScaled(from, way, along);
      if (field.heightAt(point) > point[1] + LEAST_COVER && (covered += step) >= SHELTERING_HEAP) return true;
    }
    return false;
  }

  /** The colliders of one of the game's bodies, each of which takes what a part of its size would. */
  private pushGuest(blast: Blast, targets: readonly GameTarget[]): void {
    const { queries, state } = this.rules;
    const { center, radius } = blast;
    const shares = targets.map((target) => {
      const apart = distance(target.point, center);
      const exposed =
        apart > 0 ? this.exposureOf(blast, { ...target, part: NO_PART, apart }, true, () => false, targets) : 1;
      // A mesh has no volume to speak of, and the ground has no end.
      const side = clamp(cubeRoot(target.volume) || 0, LEAST_SIDE, 2 * radius);
      const energy = exposed * densityAt(blast, apart) * side * side * side;
      return { ...target, apart, energy, impulse: exposed * side * side * pressureAt(blast, apart) };
    });
    const total = shares.reduce((sum, { impulse }) => sum + impulse, 0);
    const fastest = speedAt(blast, Math.min(...shares.map(({ apart }) => apart)));
    for (const { collider, body, mass, point, middle, energy, impulse: whole } of shares) {
      if (whole === 0) continue;
      const impulse = whole * Math.min((fastest * mass) / total, 1);
      const direction = distance(middle, center) > 0 ? normalize(subtract(middle, center)) : UP;
      queries.game!.push(collider, lerp(middle, point, OFF_CENTER), scale(direction, impulse), fastest);
      state.note({
        type: 'hit',
        hit: { cause: 'blast', colliderHandle: collider.handle, bodyHandle: body, point, direction, energy, impulse },
      });
    }
  }

  private pushIsland(blast: Blast, island: Island): void {
    const { queries, structure, state } = this.rules;
    const { body, inertia, id } = island;
    const motion = poseOfBody(body);
    state.pace.spend(Effort.push);
    let [impulse, nearest, least] = [ZERO, NO_PART, Infinity];
    for (const object of island.objects) {
      const { pose, firstPart } = state.scene.objects[object];
      const asset = structure.assetOfObject(object);
      const [own, areas] = [unapplyPose(pose, unapplyPose(motion, blast.center)), areasOf(asset)];
      // prettier-ignore
      let x = 0, y = 0, z = 0;
      for (const part of queries.partsIn(object, id, boundsAround(own, PUSH_REACH * blast.radius))) {
        const [row, { centroids }] = [part - firstPart, asset.parts];
        const [dx, dy, dz] = [
          centroids[3 * row] - own[0],
          centroids[3 * row + 1] - own[1],
          centroids[3 * row + 2] - own[2],
        ];
        const away = Math.sqrt(dx * dx + dy * dy + dz * dz);
        const apart = Math.max(away - Math.sqrt(areas[row]) / 2, 0);
        const push = (Math.min(areas[row], 4 * blast.radius * blast.radius) * pressureAt(blast, apart)) / (away || 1);
        [x, y, z] = [x + push * dx, y + push * dy, z + push * dz];
        if (apart < least) [nearest, least] = [part, apart];
      }
      impulse = add(impulse, rotate(pose.rotation, [x, y, z]));
    }
    if (length(impulse) === 0) return;
    const point = queries.nearestPoint(nearest, blast.center);
    const target = {
      part: nearest,
      point,
      middle: state.placeOf(nearest, structure.centroidOf(nearest)),
      apart: distance(point, blast.center),
    };
    const share =
      this.exposureOf(blast, target, true, (other) => structure.holders[other] === id) *
      Math.min((speedAt(blast, least) * inertia.mass) / length(impulse), 1);
    // Every push lies on a line through the blast's centre. A lone part is pushed a little off it, so that it tumbles.
    const at = island.parts.length === 1 ? lerp(target.middle, point, OFF_CENTER) : blast.center;
    if (share > 0)
      state.push(island, ...motionAfter(body, inertia, at, rotate(motion.rotation, scale(impulse, share))));
  }
}
