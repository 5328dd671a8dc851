import { boundsAround, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../geometry/convex.ts';
import type { Pose } from '../../geometry/pose.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { POSITION, vectorOf } from '../../physics/body.ts';
import { budgetsOf } from '../../structure/scene.ts';
import { StressSystem } from '../../structure/stress/stress-system.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Behaviour, BehaviourHost, Blow, CollapseCause } from '../../techniques/behaviour.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import { forEachAsset } from '../../techniques/list.ts';
import { Effort } from '../state/pace.ts';
import type { Queries } from '../state/queries.ts';
import type { Fuse, IslandLoads } from '../state/record.ts';
import type { State } from '../state/state.ts';
import { Agenda } from './agenda.ts';
import { Blasts } from './blasts.ts';
import { Crowding } from './crowding.ts';
import { Bars } from './force/bars.ts';
import { Contacts } from './force/contacts.ts';
import { Cracking } from './force/cracking.ts';
import { Impacts } from './force/impacts.ts';
import { Loads } from './force/loads.ts';
import { Watches } from './force/watches.ts';
import { Heaping } from './heaping.ts';
import { Rest } from './rest.ts';
import { Support } from './support.ts';

/** The speed at which a part that has nothing left to hang on comes away, in m/s. */
export const SHEDDING_SPEED = 0.8;

/** What the rules share: the state, and the ways in which a part is damaged. Techniques see it as their host. */
export class Rules implements BehaviourHost {
  readonly state: State;
  readonly structure: Structure;
  readonly queries: Queries;
  readonly timeStep: number;
  readonly agenda: Agenda;
  readonly support: Support;
  readonly heaping: Heaping;
  readonly stress: StressSystem;
  readonly blasts = new Blasts(this);
  readonly contacts = new Contacts(this);
  readonly impacts = new Impacts(this);
  readonly cracking = new Cracking(this);
  readonly loads = new Loads(this);
  readonly crowding = new Crowding(this);
  readonly watches = new Watches();
  readonly bars: Bars;
  readonly rest: Rest;
  /** One for each technique in the scene. */
  readonly behaviours: readonly Behaviour[];
  private readonly assetBehaviours: readonly Behaviour[];

  constructor(state: State, queries: Queries) {
    this.state = state;
    this.structure = state.structure;
    this.queries = queries;
    this.timeStep = state.timeStep;
    this.agenda = new Agenda(state);
    this.bars = new Bars(state);
    this.rest = new Rest(this);
    this.heaping = new Heaping(state, queries);
    this.assetBehaviours = forEachAsset(state.scene, (technique) => technique.behave?.(this) ?? {});
    this.behaviours = [...new Set(this.assetBehaviours)];
    this.support = new Support(
      state,
      (part) => this.shatter(part, collapseBlow(this, part, SHEDDING_SPEED)),
      () => this.crowding.roomForSheathing,
    );
    this.support.settle();
    this.stress = new StressSystem(this.structure, (part, share) => state.note({ type: 'strained', part, share }));
  }

  behaviourOf(object: number): Behaviour {
    return this.assetBehaviours[this.state.scene.objects[object].asset];
  }

  /** Cuts what fails under the loads on what stands. It gets less of the budget while much is moving, and none while physics catches up. */
  strain(): void {
    if (this.state.pace.isCatchingUp) return void this.stress.keepBeat(this.timeStep);
    const rate = 1e6 * budgetsOf(this.state.scene).stress * (1 - 0.7 * Math.min(2 * this.crowding.share, 1));
    const before = this.stress.operations;
    const failures = this.stress.step(this.timeStep, rate);
    this.state.pace.spend(Effort.operation * (this.stress.operations - before));
    if (failures) this.cracking.fail(failures, true);
  }

  /** Works out what falls and how islands split, after any bond was cut. */
  settle(): void {
    if (this.support.settle()) this.bars.tie();
  }

  /** Lets the part's technique answer a blow. */
  strike(part: number, blow: Blow): void {
    if (this.structure.isBroken(part)) return;
    const behaviour = this.behaviourOf(this.structure.objectOf[part]);
    if (behaviour.struck) behaviour.struck(part, blow);
    else this.damage(part, blow);
  }

  damage(part: number, blow: Blow): void {
    const { structure } = this;
    const strength = structure.strengthOf(part);
    if (structure.isBroken(part) || blow.damage <= 0 || strength === Infinity) return;
    const total = structure.damage[part] + blow.damage;
    if (total >= strength * (1 - 1e-9)) this.shatter(part, blow);
    else this.state.wear(part, total);
  }

  shatter(part: number, blow: Blow, cause: CollapseCause = 'unsupported'): void {
    const { structure } = this;
    if (structure.isBroken(part) || structure.isUnbreakable(part)) return;
    this.heaping.deposit(part, blow);
    for (const hanger of this.state.break(part, blow, cause))
      this.shatter(hanger, collapseBlow(this, hanger, SHEDDING_SPEED));
    this.behaviourOf(structure.objectOf[part]).broken?.(part, blow);
  }

  crack(bond: number, hangs: boolean): void {
    this.cracking.fail({ cracked: [bond], crushed: [] }, hangs);
  }

  loosen(part: number, velocity: Vec3): void {
    this.support.loosen(part, velocity);
  }

  dataOf(object: number): unknown {
    return this.queries.dataOf(object);
  }

  entryOf(object: number): Float32Array | undefined {
    return this.queries.entryOf(object);
  }

  setEntry(object: number, entry: Float32Array | undefined, passing?: boolean): void {
    this.state.setEntry(object, entry, passing);
  }

  poseOf(part: number): Pose {
    return this.queries.poseOf(part);
  }

  groundDistance(origin: Vec3, direction: Vec3, reach: number): number {
    return this.queries.groundDistance(origin, direction, reach);
  }

  obstacles(bounds: Bounds, except: number): Convex[] {
    const { objectOf } = this.structure;
    const parts = this.queries.partsNear(bounds).filter((part) => objectOf[part] !== objectOf[except]);
    // The cube of a ball's volume stands in for it.
    const balls = this.state.balls.map(({ body, radius }) =>
      boundsAround(vectorOf(body.state, POSITION), 0.8 * radius),
    );
    return [
      ...parts.flatMap((part) => this.queries.hullsOf(part)),
      ...balls.filter((ball) => overlaps(ball, bounds)).map((ball) => boxConvex(ball)),
    ];
  }

  puff(part: number, point: Vec3, velocity: Vec3, chips: number, radius = 0.08): void {
    this.state.note({ type: 'puff', puff: { part, point, velocity, chips, radius } });
  }

  /** After a save has replaced the state. Wreckage that was still is frozen again, with the loads that it gave. */
  restart(fuses: readonly Fuse[] | undefined, loads: readonly IslandLoads[]): void {
    const { state } = this;
    for (const behaviour of this.behaviours) behaviour.resume?.();
    if (fuses) this.agenda.relight(fuses);
    this.rest.wake();
    this.stress.reset();
    this.bars.cracks.clear();
    for (const [island, list] of loads) if (state.islands[island]) this.stress.setLoads(island, list);
    this.heaping.restart([...state.heaps.floors.keys()].filter((floor) => floor >= 0));
    this.rest.freezeStill();
  }

  save() {
    const { share, leastMass, peak, lull } = this.crowding;
    return {
      agenda: this.agenda.entries,
      stress: this.stress.checkpoint(),
      behaviours: this.behaviours.map((behaviour) => behaviour.checkpoint?.()),
      reloaded: [...this.heaping.reloaded],
      contacts: this.contacts.state,
      credit: this.cracking.credit,
      pushes: this.loads.pushes,
      crowding: { share, leastMass, peak, lull },
      watches: this.watches.state,
      cracks: this.bars.cracks,
      unread: this.rest.changes.pending,
    };
  }

  load(saved: ReturnType<Rules['save']>): void {
    this.agenda.entries = saved.agenda;
    this.stress.resume(saved.stress);
    this.behaviours.forEach((behaviour, index) => behaviour.resume?.(saved.behaviours[index]));
    this.heaping.restart(saved.reloaded);
    this.contacts.state = saved.contacts;
    this.cracking.credit = saved.credit;
    this.loads.pushes = saved.pushes;
    Object.assign(this.crowding, saved.crowding);
    this.watches.state = saved.watches;
    this.bars.cracks = saved.cracks;
    this.rest.changes.pending = saved.unread;
  }
}
