import { clamp, scale, ZERO, type Vec3 } from '../../../geometry/vector.ts';
import { centerOfBody, SPIN, VELOCITY, type Body, type Mover } from '../../../physics/body.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import { budgetsOf } from '../../../structure/scene.ts';
import { isProp, type Island } from '../../state/islands.ts';
import type { Joint } from '../../state/joints.ts';
import type { PhysicsPort } from '../../state/port.ts';
import type { Rules } from '../rules.ts';
import { CROWDED } from '../crowding.ts';
import { balance } from './balance.ts';
import { asIsland, gatherBearings, massOfMoving, type Reading } from './bearings.ts';
import { restrain } from './restraint.ts';
import type { Watch } from './watches.ts';
import { weigh } from './weighing.ts';

/** A body whose speed changes by more than this in a step, gravity aside, has hit something, in m/s. */
const JOLT = 0.4;
/** A force of less than this share of a body's weight is rounding. */
const UNFELT = 0.001;
/** A body's steady load is read this often, in seconds. */
const STEADY_SECONDS = 0.1;
/** The share of the budget that blows must leave to steady loads, and how many seconds of it may be saved up. */
const STEADY_SHARE = 0.3;
const SAVED_SECONDS = 0.03;

/** In a crowd, a jolt is passed over unless it is as much as the least island that matters stopping from this speed, in m/s. */
const SLIGHT_JOLT = 2;
/** So many of the hardest jolts are read whatever is left of the budget. */
const ALWAYS_READ = 2;

/** Reads contacts under a counted budget, the hardest blows first, and hands them to the rules of force. */
export class Contacts {
  /** Plain data, for checkpoints: pairs that may be read, and the last force on the `a` end of each joint. */
  state = { blows: 0, steady: 0, pulls: new Map<number | Joint, Vec3>() };
  private readonly rules: Rules;

  constructor(rules: Rules) {
    this.rules = rules;
  }

  read(physics: PhysicsPort): void {
    const { rules, state: credit } = this;
    const { state, watches, impacts, timeStep } = rules;
    const { stepSeconds, counts } = state.pace;
    const rate = budgetsOf(state.scene).contacts;
    const renewed = (left: number, share: number): number =>
      clamp(left + share * rate * stepSeconds, -share * rate * SAVED_SECONDS, share * rate * SAVED_SECONDS);
    [credit.blows, credit.steady] = [renewed(credit.blows, 1 - STEADY_SHARE), renewed(credit.steady, STEADY_SHARE)];
    rules.cracking.renew();

    const [jolted, due]: { moving: Island | Mover; rank: number }[][] = [[], []];
    const consider = (moving: Island | Mover): void => {
      if (!moving.body.awake) return;
      const [jolt, watch, mass] = [joltOf(moving, stepSeconds), watches.of(moving), massOfMoving(moving)];
      if (jolt > JOLT || watch.ticks * timeStep > 2 * STEADY_SECONDS) restartMean(watch);
      for (let at = 0; at < 6; at++)
        watch.gained[at] += moving.body.state[VELOCITY + at] - moving.body.before[VELOCITY + at];
      watch.ticks += counts.span;
      watch.wasJolted ||= jolt > JOLT;
      // What a player drives, throws or pushes is never left out.
      const favour = 'parts' in moving && !isProp(state.structure, moving) ? 1 : 1e9;
      if (jolt > JOLT) jolted.push({ moving, rank: favour * mass * jolt * jolt });
      // A slight piece that is still on the move loads nothing that matters.
      else if (watch.due <= state.tick && (favour > 1 || watch.slow > 0 || mass > rules.crowding.leastMass))
        due.push({
          moving,
          rank:
            favour *
            Math.sqrt(mass) *
            (1 + Math.min(state.tick - watch.due, 200)) *
            (watch.calm > 0 && !watch.isSound ? 8 : 1),
        });
    };
    state.free.forEach(consider);
    physics.movers().forEach(consider);
    if (jolted.length + due.length === 0) return;

    const joints = this.jointsByIsland();
    const readingOf = (moving: Island | Mover, account: 'blows' | 'steady'): Reading => {
      const island = asIsland(moving);
      const own = (island && joints.get(island)) ?? [];
      const { contacts, pairs } = isFalling(moving.body, stepSeconds)
        ? { contacts: [], pairs: 0.25 }
        : physics.contactsOf(moving.body);
      const reading = gatherBearings(state, moving, contacts);
      credit[account] -= pairs;
      const watch = watches.of(moving);
      const mean = watch.gained.map((sum) => (counts.span * sum) / watch.ticks);
      restartMean(watch);
      const known = (joint: Joint): Vec3 | undefined =>
        this.tells(island!, joint) ? undefined : (credit.pulls.get(joint.entity ?? joint) ?? ZERO);
      const needsBalance =
        own.length > 0 ||
        reading.bearings.some(({ isOnParts }) => isOnParts) ||
        (island && contacts.length > 0 && rules.cracking.canCrack(island));
      if (island && needsBalance) balance(state, reading, own, known, mean);
      return reading;
    };
    const weighed: Reading[] = [];
    const capped: [Island, Vec3[]][] = [];
    const slight = SLIGHT_JOLT * SLIGHT_JOLT * rules.crowding.leastMass;
    for (const [place, { moving, rank }] of jolted.sort((a, b) => b.rank - a.rank).entries()) {
      const reading =
        rank > slight && (credit.blows > 0 || place < ALWAYS_READ) ? readingOf(moving, 'blows') : undefined;
      restartMean(watches.of(moving));
      const isBlow = reading && !reading.isForced && impacts.take(reading);
      // A body that is driven at something is jolted in every step, and so gives a steady load too.
      if (reading && (!isBlow || !reading.island) && watches.of(moving).due <= state.tick) weighed.push(reading);
      const island = asIsland(moving);
      if (island && !joints.has(island) && !reading?.isForced)
        capped.push([island, reading?.bearings.map(({ theirs }) => theirs) ?? []]);
    }
    for (const { moving } of due.sort((a, b) => b.rank - a.rank)) {
      if (credit.steady + Math.max(credit.blows, 0) <= 0) break;
      weighed.push(readingOf(moving, credit.steady > 0 ? 'steady' : 'blows'));
    }
    for (const [island, others] of capped) restrain(state, island, others);
    impacts.crack();
    for (const reading of weighed) this.weigh(reading);
  }

  private weigh(reading: Reading): void {
    const { state, watches, crowding, timeStep } = this.rules;
    const watch = watches.of(reading.owner);
    // The first reading counts for nothing, so the second follows soon.
    const isUrgent = watch.force < 0 || reading.pulls.length > 0;
    // What is still tumbling in a crowd has no steady load to speak of.
    const isTumbling = watch.slow === 0 && crowding.share > CROWDED;
    watch.due = state.tick + Math.round(((isTumbling ? 2 : 1) * STEADY_SECONDS) / timeStep / (isUrgent ? 2 : 1));
    for (const { joint, part, impulse } of reading.pulls) {
      if (this.tells(reading.island!, joint))
        this.state.pulls.set(
          joint.entity ?? joint,
          scale(impulse, (part === joint.a ? 1 : -1) / state.pace.stepSeconds),
        );
    }
    weigh(this.rules, reading, watch);
  }

  /** Whether this end of a joint tells its force. Things hang downward, so the lower end has less else to explain. */
  private tells(island: Island, { a, b }: Joint): boolean {
    const { state } = this.rules;
    const other = state.islandOf(a) === island ? state.islandOf(b) : state.islandOf(a);
    return (
      !other?.body.awake || (centerOfBody(island.body)[1] - centerOfBody(other.body)[1] || island.id - other.id) < 0
    );
  }

  private jointsByIsland(): Map<Island, Joint[]> {
    const { state } = this.rules;
    const joints = new Map<Island, Joint[]>();
    const all = state.joints();
    for (const joint of all) {
      for (const island of [state.islandOf(joint.a), state.islandOf(joint.b)])
        if (island) joints.set(island, [...(joints.get(island) ?? []), joint]);
    }
    const live = new Set(all.map((joint) => joint.entity ?? joint));
    for (const key of this.state.pulls.keys()) if (!live.has(key)) this.state.pulls.delete(key);
    return joints;
  }
}

function restartMean(watch: Watch): void {
  watch.gained.fill(0);
  watch.ticks = 0;
}

/** Whether nothing but gravity has acted on it in the last step. */
function isFalling({ state, before }: Body, seconds: number): boolean {
  let change = 0;
  for (let axis = 0; axis < 3; axis++)
    change += Math.abs(state[VELOCITY + axis] - before[VELOCITY + axis] + (axis === 1 ? GRAVITY * seconds : 0));
  return change < UNFELT * GRAVITY * seconds;
}

function joltOf(moving: Island | Mover, seconds: number): number {
  const { state, before } = moving.body;
  const reach = asIsland(moving)?.reach ?? 0;
  let change = 0;
  for (let axis = 0; axis < 3; axis++) {
    const pushed = state[VELOCITY + axis] - before[VELOCITY + axis];
    // Weight that rests on something is no jolt, and neither is free fall.
    change += axis === 1 ? Math.min(Math.abs(pushed), Math.abs(pushed + GRAVITY * seconds)) : Math.abs(pushed);
    change += reach * Math.abs(state[SPIN + axis] - before[SPIN + axis]);
  }
  return change;
}
