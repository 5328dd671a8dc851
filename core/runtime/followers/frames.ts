import { lerp } from '../../geometry/vector.ts';
import { coasted, POSITION, vectorOf, writePoseRow, type Body } from '../../physics/body.ts';
import type { Rapier } from '../../physics/rapier.ts';
import type { DirtySet } from '../../structure/dirty-set.ts';
import { STANDING } from '../../structure/holders.ts';
import type { Structure } from '../../structure/structure.ts';
import { POSE_ROW, type BodyHit, type Frame } from '../frame.ts';
import type { ChangeList } from '../state/changes.ts';
import type { Heap } from '../state/heaps.ts';
import { stepsInto } from '../state/pace.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { Events } from './events.ts';
import { GroundChanges } from './ground/ground-changes.ts';
import { Landings } from './landings.ts';
import { Marks } from './marks.ts';
import { Rubble } from './rubble/rubble.ts';

/** Follows the state for a view and a game: it makes rubble and events of the changes, and gathers all into frames. */
export class Frames {
  readonly events: Events;
  readonly rubble: Rubble;
  readonly marks: Marks;
  readonly ground: GroundChanges;
  private readonly state: State;
  private readonly landings: Landings;
  private readonly changes: ChangeList;
  private readonly parts: DirtySet;
  /** Objects whose entry, and islands whose pose, the view has yet to get. */
  private readonly entries = new Set<number>();
  private readonly heaps = new Set<Heap>();
  private readonly moved = new Set<number>();
  private readonly bodyHits: BodyHit[] = [];
  private ropes = '';
  /** The first frame resets too, so that a view can be used again for another run. */
  private resetting = true;

  constructor(state: State, queries: Queries, rapier: Rapier) {
    this.state = state;
    this.changes = state.follow();
    this.parts = state.structure.watch();
    this.events = new Events(state);
    this.marks = new Marks(queries);
    this.ground = new GroundChanges(queries);
    this.landings = new Landings(state);
    this.rubble = new Rubble(state, queries, rapier, this.landings, (puff) => this.events.puff(puff));
  }

  follow(): void {
    const changes = this.changes.take();
    for (let i = 0; i < changes.length; i++) {
      const change = changes[i];
      this.landings.follow(change);
      this.events.follow(change, this.rubble.follow(change));
      this.marks.follow(change);
      this.ground.follow(change);
      if (change.type === 'entry') this.entries.add(change.object);
      else if (change.type === 'moved' && change.island) this.moved.add(change.island.id);
      else if (change.type === 'heaped') this.heaps.add(change.cell);
      else if (change.type === 'hit') this.bodyHits.push(change.hit);
      else if (change.type === 'everything') this.resetting = true;
    }
    this.rubble.shareOut();
    this.landings.gather();
  }

  /** After a checkpoint has replaced the state and the rubble. */
  restart(): void {
    for (const change of this.changes.take()) this.ground.follow(change);
    this.ground.restart();
    this.events.take();
    this.landings.clear();
    this.resetting = true;
  }

  /** `blend` is how far into the last tick the poses lie. */
  take(blend: number): Frame {
    const { state, moved, resetting: reset } = this;
    const { structure, tick, timeStep } = state;
    const { holders, damage } = structure;
    let parts = this.parts.take();
    if (reset) {
      parts = changedParts(structure);
      this.rubble.resend();
      this.resetting = false;
    }
    for (const part of parts) if (holders[part] >= 0) moved.add(holders[part]);
    for (const island of state.free) if (island.body.awake) moved.add(island.id);

    // Where physics has fallen behind, bodies are shown where they are heading.
    const inStep = stepsInto(state.pace.counts, blend);
    const shown = (body: Body): Body => (inStep > 1 ? coasted(body, (inStep - 1) * state.pace.stepSeconds) : body);
    const share = Math.min(inStep, 1);
    for (const id of moved) if (!state.islands[id]) moved.delete(id);
    const islandPoses = new Float64Array(POSE_ROW * moved.size);
    let row = 0;
    for (const id of moved) {
      const { body } = state.islands[id]!;
      writePoseRow(islandPoses, POSE_ROW * row++, id, shown(body), body.awake ? share : 1);
      if (!body.awake) moved.delete(id);
    }
    const balls = state.balls.flatMap(({ body, radius }) => {
      const { before, state: now } = shown(body);
      return [...lerp(vectorOf(before, POSITION), vectorOf(now, POSITION), share), radius];
    });
    const records = [...(reset ? state.entries.keys() : this.entries)].map((object) => ({
      object,
      entry: state.entries.get(object)?.slice(),
    }));
    const heaps = (reset ? state.heaps.field.cells() : [...this.heaps]).flatMap(shownHeap);
    this.entries.clear();
    this.heaps.clear();
    const [shownHolders, wear] = [new Int32Array(parts.length), new Float32Array(parts.length)];
    for (let at = 0; at < parts.length; at++) {
      shownHolders[at] = holders[parts[at]];
      if (damage[parts[at]] > 0) wear[at] = damage[parts[at]] / structure.strengthOf(parts[at]);
    }
    return {
      tick,
      seconds: Math.max(tick - 1 + blend, 0) * timeStep,
      reset,
      parts: new Uint32Array(parts),
      holders: shownHolders,
      wear,
      islandPoses,
      ...this.rubble.takeChanges(blend),
      balls: new Float64Array(balls),
      heaps: new Float64Array(heaps),
      ropes: this.takeRopes(reset),
      records,
      changed: this.ground.take(),
      bodyHits: this.bodyHits.splice(0),
      ...this.marks.take(reset),
      ...this.events.take(),
      ...this.landings.take(),
    };
  }

  private takeRopes(reset: boolean): Float64Array | undefined {
    const { levelJoints, spent, structure } = this.state;
    if (levelJoints.length === 0) return undefined;
    const rows = levelJoints
      .filter(
        ({ a, b, axis, entity }) => !axis && !spent.has(entity!) && !structure.isBroken(a) && !structure.isBroken(b),
      )
      .flatMap(({ a, b, from, to, length }) => [...this.state.placeOf(a, from), ...this.state.placeOf(b, to), length]);
    return this.ropes !== (this.ropes = rows.join()) || reset ? new Float64Array(rows) : undefined;
  }
}

function changedParts({ holders, damage }: Structure): number[] {
  const parts: number[] = [];
  for (let part = 0; part < holders.length; part++)
    if (holders[part] !== STANDING || damage[part] !== 0) parts.push(part);
  return parts;
}

function shownHeap({ x, z, base, depth, strata }: Heap): number[] {
  let most = 0;
  for (let at = 2; at < strata.length; at += 2) if (strata[at + 1] > strata[most + 1]) most = at;
  return [x, z, base, depth, strata[most] ?? 0];
}
