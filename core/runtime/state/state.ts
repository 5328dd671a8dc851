import { vectorAt, type Vec3 } from '../../geometry/vector.ts';
import { setMotion, STATE_SIZE, stopBody, type Body } from '../../physics/body.ts';
import { BondKind, GROUND } from '../../structure/bonds.ts';
import { BROKEN, STANDING } from '../../structure/holders.ts';
import type { BakedScene } from '../../structure/scene.ts';
import { Structure } from '../../structure/structure.ts';
import type { Blow, CollapseCause } from '../../techniques/behaviour.ts';
import { ChangeList, type Change } from './changes.ts';
import { Heaps, type Heap } from './heaps.ts';
import { createIsland, shrinkIsland, type Ball, type Island } from './islands.ts';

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
  /** By id, with gaps. */
  islands: (Island | undefined)[] = [];
  islandCount = 0;
  balls: Ball[] = [];
  readonly heaps = new Heaps();
  /** What techniques keep for their objects, such as dents. */
  entries = new Map<number, Float32Array>();
  /** Charges that have gone off and triggers that have fired, by entity index. */
  spent = new Set<number>();
  /** For the rule of support to take: standing parts that have lost a bond, in order, and islands that have. */
  shaken: { part: number; cause: CollapseCause }[] = [];
  readonly cracked = new Set<number>();
  private readonly lists: ChangeList[] = [];

  constructor(scene: BakedScene) {
    this.scene = scene;
    this.structure = new Structure(scene);
    this.timeStep = 1 / scene.settings.tickRate;
  }

  /** A list that gets every change from now on. */
  follow(): ChangeList {
    this.lists.push(new ChangeList());
    return this.lists.at(-1)!;
  }

  /** For what changes no record, such as a noise. */
  note(change: Change): void {
    for (let i = 0; i < this.lists.length; i++) this.lists[i].pending.push(change);
  }

  islandOf(part: number): Island | undefined {
    const holder = part === GROUND ? STANDING : this.structure.holders[part];
    return holder < 0 ? undefined : this.islands[holder];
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
    this.structure.setDamage(part, joules);
  }

  /** Breaks the part and cuts its bonds. With no blow it leaves no trace. Gives the cladding that now hangs on nothing. */
  break(part: number, blow: Blow | undefined, cause: CollapseCause): number[] {
    const { structure } = this;
    const { cut, bondKinds, bondA } = structure;
    const object = structure.objectOf[part];
    const body = this.islandOf(part)?.body;
    this.shake(part, cause);
    structure.setHolder(part, BROKEN);
    structure.setDamage(part, 0);
    const hangers: number[] = [];
    for (const bond of structure.bondsOf(part)) {
      if (cut[bond]) continue;
      this.cut(bond, cause);
      const tile = bondA[bond];
      if (bondKinds[bond] === BondKind.cladding && tile !== part && structure.bondsOf(tile).every((each) => cut[each]))
        hangers.push(tile);
    }
    const carrier = body && { ...body, state: body.state.slice() };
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
    const holder = part === GROUND ? BROKEN : this.structure.holders[part];
    if (holder === STANDING) this.shaken.push({ part, cause });
    else if (holder >= 0) this.cracked.add(holder);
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
    if (gone.length > 0)
      shrinkIsland(
        this.structure,
        island,
        island.parts.filter((part) => holders[part] === island.id),
      );
    this.note({ type: 'shed', island, parts: gone });
  }

  end(island: Island): void {
    this.islands[island.id] = undefined;
    this.islandCount--;
    this.note({ type: 'ended', island });
  }

  /** Wakes it. */
  push(body: Body, velocity: Vec3, spin: Vec3): void {
    setMotion(body, velocity, spin);
    this.note({ type: 'pushed', body });
  }

  stop(body: Body): void {
    stopBody(body);
    this.note({ type: 'stopped', body });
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
    this.heaps.set(cell, strata);
    this.note({ type: 'heaped', cell });
  }

  spend(entity: number): void {
    this.spent.add(entity);
  }

  private add(island: Island): Island {
    while (this.islands.length < island.id) this.islands.push(undefined);
    this.islands[island.id] = island;
    this.islandCount++;
    this.note({ type: 'formed', island, parts: island.parts });
    return island;
  }
}
