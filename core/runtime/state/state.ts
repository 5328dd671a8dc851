import { applyPose } from '../../geometry/pose.ts';
import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import {
  copyBody,
  poseOfBody,
  setMotion,
  SPIN,
  STATE_SIZE,
  stopBody,
  vectorOf,
  VELOCITY,
  type Body,
  type Mover,
} from '../../physics/body.ts';
import { BondKind, GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import { Trait } from '../../structure/parts.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import type { Blow, CollapseCause } from '../../techniques/behaviour.ts';
import { ChangeList, type Change } from './changes.ts';
import { FrozenIndex } from './frozen-index.ts';
import { Heaps, type Heap } from './heaps.ts';
import { createIsland, shrinkIsland, type Ball, type Island } from './islands.ts';
import { levelJoints, type Joint } from './joints.ts';
import { Effort, Pace } from './pace.ts';

/**
 * The damage record of a running scene. Anything may read it. Only the verbs below write it, and each notes its
 * change, so that nothing else has to remember what follows.
 */
export class State {
  readonly structure: Structure;
  readonly scene: BakedScene;
  /** Seconds in a tick. */
  readonly timeStep: number;
  tick = 0;
  /** Ticks in a row in which nothing has changed, moved or been under way. Any change starts the count again. */
  calmTicks = 0;
  readonly pace: Pace;
  /** By id, with gaps. */
  islands: (Island | undefined)[] = [];
  islandCount = 0;
  /** The same again: those that are awake or asleep, and those that are frozen. */
  free: Island[] = [];
  readonly frozen = new FrozenIndex();
  readonly levelJoints: readonly Joint[];
  /** Those across cracks in materials that hang or bend. */
  bars: Joint[] = [];
  balls: Ball[] = [];
  readonly heaps = new Heaps();
  /** What techniques keep for their objects, such as dents. */
  entries = new Map<number, Float32Array>();
  /** Charges that have gone off, triggers that have fired and joints that have torn, by entity index. */
  spent = new Set<number>();
  /** For the rule of support to take: standing parts that have lost a bond, and for each island those of its parts that have. */
  readonly shaken = new Map<number, CollapseCause>();
  readonly cracked = new Map<number, number[]>();
  /** A copy of the body that last lost a part, which serves all that it loses at once. */
  private carrier: Body | undefined;
  private readonly lists: ChangeList[] = [];

  constructor(scene: BakedScene) {
    this.scene = scene;
    this.structure = new Structure(scene);
    this.levelJoints = levelJoints(this.structure);
    this.timeStep = 1 / scene.settings.tickRate;
    this.pace = new Pace(this.timeStep);
  }

  /** A list that gets every change from now on. */
  follow(): ChangeList {
    this.lists.push(new ChangeList());
    return this.lists.at(-1)!;
  }

  /** For what changes no record, such as a noise. */
  note(change: Change): void {
    this.calmTicks = 0;
    for (let i = 0; i < this.lists.length; i++) this.lists[i].pending.push(change);
  }

  islandOf(part: number): Island | undefined {
    const holder = part === GROUND ? STANDING : this.structure.holders[part];
    return holder < 0 ? undefined : this.islands[holder];
  }

  /** Where a point of rest space is now, if it moves with this part. */
  placeOf(part: number, point: Vec3): Vec3 {
    const body = this.islandOf(part)?.body;
    return body ? applyPose(poseOfBody(body), point) : point;
  }

  /** The lowest ids that no island has. */
  freeIds(count: number): number[] {
    const { islands } = this;
    const ids: number[] = [];
    // With no gaps there is none to look for, as when thousands fall at once.
    for (let id = this.islandCount === islands.length ? islands.length : 0; ids.length < count; id++)
      if (!islands[id]) ids.push(id);
    return ids;
  }

  wear(part: number, joules: number): void {
    this.calmTicks = 0;
    this.structure.setDamage(part, joules);
  }

  /** Breaks the part and cuts its bonds. With no blow it leaves no trace. Gives the cladding that now hangs on nothing. */
  break(part: number, blow: Blow | undefined, cause: CollapseCause): number[] {
    const { structure } = this;
    const { cut, bondKinds, bondA } = structure;
    const object = structure.objectOf[part];
    const body = this.islandOf(part)?.body;
    if (body) this.shake(part, cause);
    const isCut = blow?.cause === 'shot' && !(structure.traits[part] & Trait.cladding);
    this.pace.spend(isCut ? Effort.cut : Effort.break);
    structure.setHolder(part, BROKEN);
    structure.setDamage(part, 0);
    const hangers: number[] = [];
    for (let at = structure.bondStarts[part]; at < structure.bondStarts[part + 1]; at++) {
      const bond = structure.bondsOfParts[at];
      if (cut[bond]) continue;
      this.cut(bond, cause);
      const tile = bondA[bond];
      if (bondKinds[bond] === BondKind.cladding && tile !== part && structure.bondsOf(tile).every((each) => cut[each]))
        hangers.push(tile);
    }
    if (
      body &&
      (this.carrier?.pivot !== body.pivot ||
        this.carrier.state.some((value, at) => value !== body.state[at]) ||
        this.carrier.center !== body.center)
    )
      this.carrier = copyBody(body);
    const carrier = body && this.carrier;
    const [standing, intact] = [structure.standingCounts[object], structure.intactCounts[object]];
    this.note(blow ? { type: 'broke', part, blow, carrier, standing, intact } : { type: 'vanished', part });
    return hangers;
  }

  /** With no cause, nothing is looked at again: for a bond that is known to carry nothing. */
  cut(bond: number, cause?: CollapseCause): void {
    const { structure } = this;
    if (structure.cut[bond]) return;
    structure.setCut(bond, true);
    if (cause) this.shake(structure.bondA[bond], cause);
    if (cause && structure.bondKinds[bond] === BondKind.weld) this.shake(structure.bondB[bond], cause);
  }

  /** Has the part's support, or its island, looked at again. */
  shake(part: number, cause: CollapseCause): void {
    this.calmTicks = 0;
    const holder = part === GROUND ? BROKEN : this.structure.holders[part];
    if (holder === STANDING) this.shaken.set(part, cause);
    else if (holder >= 0) (this.cracked.get(holder) ?? this.cracked.set(holder, []).get(holder)!).push(part);
  }

  /** Puts a part back where it stood, with no damage and no bonds. */
  mend(part: number): void {
    this.structure.setHolder(part, STANDING);
    this.structure.setDamage(part, 0);
    this.note({ type: 'mended', part });
  }

  mendBond(bond: number): void {
    this.structure.setCut(bond, false);
  }

  /** Gives a part to an island that is about to be formed. */
  move(part: number, island: number): void {
    this.structure.setHolder(part, island);
  }

  /** Of parts that have been moved to `id`. */
  form(id: number, parts: number[], parent?: Body): Island {
    this.pace.spend(Effort.freedPart * parts.length);
    return this.add(createIsland(this.structure, id, parts, parent));
  }

  /** The same from a row of the damage record. */
  formAt([id, ...row]: readonly number[], parts: number[]): Island {
    const island = createIsland(this.structure, id, parts, undefined, vectorAt(row, 0));
    for (let i = 0; i < STATE_SIZE; i++) island.body.state[i] = island.body.before[i] = row[3 + i];
    return this.add(island);
  }

  /** Lets go of the parts that have another holder now. */
  shed(island: Island): void {
    const { holders } = this.structure;
    const gone = island.parts.filter((part) => holders[part] !== island.id);
    if (gone.length === island.parts.length) return this.end(island);
    if (gone.length === 0) return;
    this.thaw(island);
    shrinkIsland(
      this.structure,
      island,
      island.parts.filter((part) => holders[part] === island.id),
      gone,
    );
    this.note({ type: 'shed', island, parts: gone });
  }

  end(island: Island): void {
    this.thaw(island);
    this.free.splice(this.free.lastIndexOf(island), 1);
    this.islands[island.id] = undefined;
    this.islandCount--;
    this.note({ type: 'ended', island });
  }

  /** Wakes it, at these velocities or its own. */
  push(
    moved: Island | Mover,
    velocity = vectorOf(moved.body.state, VELOCITY),
    spin = vectorOf(moved.body.state, SPIN),
  ): void {
    const island = 'id' in moved ? moved : undefined;
    if (island) this.thaw(island);
    setMotion(moved.body, velocity, spin);
    this.note({ type: 'moved', body: moved.body, island });
  }

  /** A sleeping body wakes when it is touched. A frozen one is fixed until a rule wakes it. */
  stop(stopped: Island | Mover, freeze: boolean): void {
    const island = 'id' in stopped ? stopped : undefined;
    stopBody(stopped.body);
    if (island && freeze) {
      island.body.frozen = true;
      this.free.splice(this.free.lastIndexOf(island), 1);
      this.frozen.add(island);
    }
    this.note({ type: 'moved', body: stopped.body, island });
  }

  /** Those that tie two bodies, or a body and something fixed. */
  joints(): Joint[] {
    const { holders } = this.structure;
    return [...this.levelJoints.filter(({ entity }) => !this.spent.has(entity!)), ...this.bars].filter(({ a, b }) => {
      const other = b === GROUND ? STANDING : holders[b];
      return holders[a] !== other && holders[a] !== BROKEN && other !== BROKEN;
    });
  }

  tie(joint: Joint): void {
    if (joint.entity === undefined) this.bars.push(joint);
    else this.spent.delete(joint.entity);
    this.note({ type: 'tied', joint });
  }

  tear(joint: Joint): void {
    if (joint.entity === undefined) this.bars = this.bars.filter((bar) => bar !== joint);
    else this.spent.add(joint.entity);
    this.note({ type: 'torn', joint });
  }

  addBall(ball: Ball): void {
    this.balls.push(ball);
    this.note({ type: 'thrown', ball });
  }

  dropOldestBall(): void {
    this.note({ type: 'gone', ball: this.balls.shift()! });
  }

  setEntry(object: number, entry: Float32Array | undefined, passing = false): void {
    if (entry) this.entries.set(object, entry);
    else this.entries.delete(object);
    this.note({ type: 'entry', object, passing });
  }

  /** `strata` must not be changed afterwards. */
  heap(cell: Heap, strata: number[]): void {
    const { depth } = cell;
    this.heaps.set(cell, strata);
    this.note({ type: 'heaped', cell, sank: depth - cell.depth });
  }

  spend(entity: number): void {
    this.spent.add(entity);
  }

  private thaw(island: Island): void {
    if (!island.body.frozen) return;
    island.body.frozen = false;
    this.frozen.delete(island);
    this.free.push(island);
  }

  private add(island: Island): Island {
    while (this.islands.length < island.id) this.islands.push(undefined);
    this.islands[island.id] = island;
    this.islandCount++;
    this.free.push(island);
    this.note({ type: 'formed', island, parts: island.parts });
    return island;
  }
}
