import { boundsOfPoints, boundsSize, grow, overlaps, poseBounds, type Bounds } from '../../geometry/bounds.ts';
import { conjugate, multiplyRotations } from '../../geometry/pose.ts';
import { clamp, distance, scale, subtract } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import { centerOfBody, POSITION, rotationOf, vectorOf, VELOCITY, type Body, type Mover } from '../../physics/body.ts';
import { objectTree } from '../../structure/asset-trees.ts';
import { HEAP_CELL } from '../../structure/heap-field.ts';
import { groundLevel, type BakedScene } from '../../structure/scene.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import type { Change, ChangeList } from '../state/changes.ts';
import { boundsOfIsland, isProp, type Ball, type Island } from '../state/islands.ts';
import type { Joint } from '../state/joints.ts';
import type { PhysicsPort } from '../state/port.ts';
import { asIsland, gatherBearings } from './force/bearings.ts';
import { ON_GROUND, ON_PARTS, type Watch } from './force/watches.ts';
import type { Rules } from './rules.ts';

/** A body that falls this far below the level, in metres, is left hanging there. */
const ABYSS = 200;
/** Bodies are judged at the end of each spell of this many seconds, and stop after so many calm ones. */
const SPELL = 0.25;
const CALM_SPELLS = 2;
/** In a calm spell a body moves less than this, in metres. One that has been slow for long may jitter by more. */
const CALM = 0.006;
const SLOW = 0.3;
/** Real wreckage locks together where boxes would creep. It drags by this much more with each slow spell, up to a limit. */
const DRAG = 1.5;
const MOST_DRAG = 9;
/** As a collapse dies down, drag and patience grow this many times as fast. */
const LOCKING = 3;
/** In metres. */
const TALL = 4;
/** Less than this is noise, and no sign of toppling. */
const NOISE = 0.0002;
/** What lay on a body wakes once that has moved this far; things touch within this, in metres. */
const STRAYED = 0.06;
const TOUCHING = 0.1;
/** A rough collider may let a corner sink into the ground. Deeper than this, it is crushed, in metres. */
const SUNK = 0.03;

export const abyssOf = memoize((scene: BakedScene): number => {
  const floors = [objectTree(scene).bounds.min[1], groundLevel(scene)].filter(Number.isFinite);
  return (floors.length > 0 ? Math.min(...floors) : 0) - ABYSS;
});

/** Freezes each piece of wreckage once it is in balance, and wakes it when it loses what it lies on. */
export class Rest {
  private readonly rules: Rules;
  readonly changes: ChangeList;

  constructor(rules: Rules) {
    this.rules = rules;
    this.changes = rules.state.follow();
  }

  /** After each step. */
  judge(physics: PhysicsPort): void {
    const { state, watches } = this.rules;
    for (const island of state.free) if (island.body.awake) this.noticeStraying(island, watches.of(island));
    if (!state.pace.hasPassed(SPELL, state.tick)) return;
    const movers = physics.movers();
    const awake = [...state.free, ...state.balls].filter(({ body }) => body.awake);
    const tied = this.tiedIslands();
    for (const moving of awake) this.endSpell(moving, watches.of(moving), tied.has(moving as Island));
    this.rules.bars.slacken((island) => watches.of(island).slow > 1 && watches.of(island).isBorne);
    const sleepy = new Set<Island | Mover>();
    for (const moving of awake) {
      const [watch, island] = [watches.of(moving), asIsland(moving)];
      if (moving.body.state[POSITION + 1] < abyssOf(state.scene)) state.stop(moving, true);
      else if (watch.calm < CALM_SPELLS || !watch.isSound) continue;
      else if (island && !this.sleeps(island, tied)) this.freeze(island);
      else if (!island || this.rules.loads.pushesOn(island).length === 0) sleepy.add(moving);
    }
    this.lull(sleepy, physics);
    const present = new Set(movers.map(({ body }) => body));
    for (const [body, { key }] of watches.state.all) if (key < 0 && !present.has(body)) this.forget(body);
  }

  /** Bodies that touch sleep together or not at all: Rapier lets one that is awake sink through one that was put to sleep. */
  private lull(sleepy: Set<Island | Mover>, physics: PhysicsPort): void {
    const { state } = this.rules;
    const neighbours = new Map<Island | Mover, (Island | Mover)[]>();
    for (const moving of sleepy) {
      const { bearings } = gatherBearings(state, moving, physics.contactsOf(moving.body).contacts);
      neighbours.set(
        moving,
        bearings.flatMap(({ partner }) => (partner?.body.awake ? [partner] : [])),
      );
    }
    const keepAwake = (moving: Island | Mover): void => {
      if (sleepy.delete(moving)) neighbours.get(moving)!.forEach(keepAwake);
    };
    for (const [moving, others] of neighbours) if (others.some((other) => !sleepy.has(other))) keepAwake(moving);
    for (const moving of sleepy) state.stop(moving, false);
  }

  /** From the ground up; on a support that is only calm, as where two lean on each other, a spell later. Says whether it did. */
  freeze(island: Island): boolean {
    const { state, watches } = this.rules;
    const watch = watches.of(island);
    const isFirm = (key: number): boolean => {
      const support = state.islands[key];
      return !support?.body.awake || (watches.of(support).calm > 0 && watch.calm > CALM_SPELLS);
    };
    if (!watch.supports?.every(isFirm) || this.bed(island)) return false;
    state.stop(island, true);
    watch.restedAt = { state: island.body.state.slice(0, VELOCITY), bounds: boundsOfIsland(island) };
    return true;
  }

  /** After a save is restored. Nothing is known of what each lies on, so any change near it wakes it. */
  freezeStill(): void {
    const { state, watches } = this.rules;
    const tied = this.tiedIslands();
    for (const island of state.free.filter(({ body }) =>
      body.state.every((value, at) => at < VELOCITY || value === 0),
    )) {
      // What has only just come loose is still too.
      const hasMoved = distance(vectorOf(island.body.state, POSITION), island.body.pivot) > 0;
      if (!hasMoved || this.sleeps(island, tied)) continue;
      state.stop(island, true);
      watches.of(island).restedAt = { state: island.body.state.slice(0, VELOCITY), bounds: boundsOfIsland(island) };
    }
  }

  /** Props, and what hangs or touches a game's bodies, must answer the lightest touch, so they sleep and never freeze. */
  sleeps(island: Island, tied: ReadonlySet<Island>): boolean {
    const { structure, watches, queries, loads } = this.rules;
    const { supports, touchesGuest } = watches.of(island);
    const isTethered = (object: number): boolean => Boolean(queries.formOf(object).tethers?.(object).length);
    return (
      isProp(structure, island) ||
      tied.has(island) ||
      touchesGuest ||
      supports?.length === 0 ||
      island.objects.some(isTethered) ||
      loads.pushesOn(island).length > 0
    );
  }

  /** Those that a hinge or a rope holds. */
  tiedIslands(): Set<Island> {
    const { state } = this.rules;
    return new Set(
      state
        .joints()
        .flatMap(({ a, b, entity }) =>
          entity === undefined ? [] : [a, b].flatMap((part) => state.islandOf(part) ?? []),
        ),
    );
  }

  /** What a heap has buried stays there. In a crowd, only a player's doing wakes anything. */
  mayWake(island: Island | undefined, isByPlayer: boolean): boolean {
    if (!island?.body.frozen) return false;
    const center = centerOfBody(island.body);
    const { share, isLocking } = this.rules.crowding;
    return (isByPlayer || (share < 0.7 && !isLocking)) && this.rules.state.heaps.field.heightAt(center) < center[1];
  }

  /** Follows the changes: wakes what has lost its support, and forgets what has ended. */
  wake(): void {
    const changes = this.changes.take();
    if (changes.length > 0) this.follow(changes);
  }

  private follow(changes: readonly Change[]): void {
    const { state, structure, watches, queries } = this.rules;
    const holes: number[] = [];
    const isAnyAtRest = state.frozen.size > 0 || state.free.some(({ body }) => !body.awake);
    for (const change of changes) {
      if (change.type === 'shed' || change.type === 'ended') {
        const watch = watches.of(change.island);
        this.wakeAround(watch.restedAt?.bounds, watch.key);
        Object.assign(watch, { restedAt: undefined, isSound: false, calm: 0 });
        if (change.type === 'ended') this.forget(change.island.body);
      } else if (change.type === 'vanished' || (change.type === 'broke' && !change.carrier)) holes.push(change.part);
      else if (change.type === 'torn') this.wakeEnds(change.joint);
      else if (change.type === 'undermined') this.wakeAround(change.bounds, ON_GROUND, true);
      else if (change.type === 'entry' && !change.passing) {
        const { razed = false } = queries.shapeOf(change.object);
        if (!isAnyAtRest && !razed) continue;
        const { bounds } = state.scene.objects[change.object];
        this.wakeAround(bounds, ON_PARTS);
        this.wakeAround(bounds, ON_GROUND, razed);
      } else if (change.type === 'heaped' && change.sank > (isAnyAtRest ? 0 : TOUCHING))
        this.wakeAround(boundsOfSinking(change), ON_GROUND, change.sank > TOUCHING);
      else if (change.type === 'fell' && isAnyAtRest) this.wakeAround(change.bounds, ON_PARTS);
    }
    const lost = new Set(holes);
    if (lost.size > 0)
      for (const joint of state.levelJoints) if (lost.has(joint.a) || lost.has(joint.b)) this.wakeEnds(joint);
    if (!isAnyAtRest && !state.free.some((island) => this.isAboutToRest(island))) return;
    for (const [object, parts] of structure.groupByObject(holes))
      this.wakeAround(poseBounds(state.scene.objects[object].pose, structure.boxOfParts(parts)), ON_PARTS);
  }

  private wakeEnds({ a, b }: Joint): void {
    for (const part of [a, b]) {
      const island = this.rules.state.islandOf(part);
      if (island && (island.body.frozen || !island.body.awake || this.isAboutToRest(island))) this.rouse(island);
    }
  }

  /** Its spell may end too soon for it to show, by falling, that it has just lost its hold. */
  private isAboutToRest(island: Island): boolean {
    return island.body.awake && this.rules.watches.of(island).calm >= CALM_SPELLS - 1;
  }

  /** Wakes those that lie on that support, and those whose loads on what stands include it. Where it `isGone`, also those that are about to rest. */
  private wakeAround(bounds: Bounds | undefined, key: number, isGone = key === ON_PARTS): void {
    const { state, watches, stress } = this.rules;
    if (!bounds) return;
    const near = grow(bounds, TOUCHING);
    // Physics wakes a sleeping body when another moves, but not when something fixed is taken from under it.
    const asleep = state.free.filter(
      (island) =>
        (!island.body.awake || (isGone && this.isAboutToRest(island))) && overlaps(near, boundsOfIsland(island)),
    );
    for (const island of [...state.frozen.overlapping(near), ...asleep]) {
      const { supports, carries } = watches.of(island);
      if (!supports || supports.includes(key) || (carries.includes(key) && stress.loads.has(island.id)))
        this.rouse(island);
    }
  }

  private rouse(island: Island): void {
    this.rules.state.push(island);
    Object.assign(this.rules.watches.of(island), { calm: 0, isSound: false });
  }

  private noticeStraying(island: Island, watch: Watch): void {
    if (
      !watch.restedAt ||
      sizeOf(driftOf(watch.restedAt.state, island.body.state, island.reach)) <
        STRAYED * (this.rules.crowding.isLocking ? 6 : clamp(watch.slow, 1, 6))
    )
      return;
    const { bounds } = watch.restedAt;
    watch.restedAt = undefined;
    watch.calm = 0;
    this.wakeAround(bounds, watch.key);
  }

  /** A body that topples starts slowly, so one that gathers speed is never calm, however little it has moved. */
  private endSpell(moving: Island | Ball, watch: Watch, isTied: boolean): void {
    const { state } = moving.body;
    const island = asIsland(moving);
    const drift = watch.pose ? driftOf(watch.pose, state, island?.reach ?? 0) : [];
    const [size, before] = [watch.pose ? sizeOf(drift) : Infinity, sizeOf(watch.drift)];
    const onward = drift.reduce((sum, value, at) => sum + value * (watch.drift[at] ?? 0), 0);
    const isGathering = size > NOISE && size > 1.05 * before && onward > 0.9 * size * before;
    watch.slow = size < SLOW && !isGathering ? watch.slow + 1 : Math.floor(watch.slow / 2);
    // A pendulum is slow at the end of each swing.
    const locking = this.rules.crowding.isLocking ? LOCKING : 1;
    const isTall = island !== undefined && mayTopple(island);
    const patience = isTied ? 1 : 1 + (isTall ? watch.slow : locking * watch.slow * watch.slow) / 2;
    watch.calm = size < Math.min(CALM * patience, SLOW) && !isGathering ? watch.calm + 1 : 0;
    const isWreckage = island && !isTied && !isProp(this.rules.structure, island);
    const isSkidding =
      watch.wasJolted &&
      Math.abs(drift[1]) < size / 3 &&
      island &&
      island.inertia.mass < 3 * this.rules.crowding.leastMass;
    const grinding =
      size < SLOW && watch.isBorne ? Math.min(locking * DRAG * watch.slow, isTall ? DRAG : MOST_DRAG) : 0;
    const drag = isWreckage ? Math.max(grinding, isSkidding ? DRAG : 0) : 0;
    watch.wasJolted = false;
    if (island && drag !== watch.drag) this.rules.state.note({ type: 'dragged', island, drag });
    watch.drag = drag;
    watch.pose = state.slice(0, VELOCITY);
    watch.drift = drift;
    if (island && watch.calm > 0) watch.restedAt ??= { state: watch.pose, bounds: boundsOfIsland(island) };
  }

  /** Says whether it crushed anything. */
  private bed(island: Island): boolean {
    const { rules } = this;
    const floor = groundLevel(rules.state.scene) - SUNK;
    const { min, max } = boundsOfIsland(island);
    if (min[1] >= floor) return false;
    const low = island.objects.flatMap((object) =>
      rules.queries.partsWithin(object, island.id, { min, max: [max[0], floor, max[2]] }),
    );
    // What was built into the ground has always been there.
    const sunk = low.filter(
      (part) =>
        !rules.structure.isUnbreakable(part) &&
        rules.structure.boundsOf(part).min[1] > floor &&
        rules.queries.boundsOf(part).min[1] < floor,
    );
    for (const part of sunk) rules.shatter(part, collapseBlow(rules, part, 0.5));
    return sunk.length > 0;
  }

  private forget(body: Body): void {
    const { watches, loads } = this.rules;
    loads.set(watches.state.all.get(body)!.key, []);
    watches.state.all.delete(body);
  }
}

/** Round the room that a heap's cell had before it sank. */
function boundsOfSinking({ cell: { x, z, base, depth }, sank }: Extract<Change, { type: 'heaped' }>): Bounds {
  const column = [base, base + depth + sank].flatMap((y) => [x * HEAP_CELL, y, z * HEAP_CELL]);
  return grow(boundsOfPoints(column), HEAP_CELL);
}

/** Much drag would hold such a body at a slant, creeping so slowly that it passed for calm. */
function mayTopple(island: Island): boolean {
  const [x, y, z] = boundsSize(boundsOfIsland(island));
  return y > TALL && y > 2 * Math.max(x, z);
}

/** How far its origin has moved, and its rim has turned, in metres. */
function driftOf(from: readonly number[], to: readonly number[], reach: number): number[] {
  const [x, y, z, w] = multiplyRotations(rotationOf(to), conjugate(rotationOf(from)));
  return [
    ...subtract(vectorOf(to, POSITION), vectorOf(from, POSITION)),
    ...scale([x, y, z], w < 0 ? -2 * reach : 2 * reach),
  ];
}

function sizeOf(drift: readonly number[]): number {
  return Math.sqrt(drift.reduce((sum, value) => sum + value * value, 0));
}
