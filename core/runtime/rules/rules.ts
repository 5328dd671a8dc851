import { boundsAround, overlaps, type Bounds } from '../../geometry/bounds.ts';
import { boxConvex, type Convex } from '../../geometry/convex.ts';
import type { Pose } from '../../geometry/pose.ts';
import type { Vec3 } from '../../geometry/vector.ts';
import { POSITION, vectorOf } from '../../physics/body.ts';
import { StressSystem } from '../../structure/stress/stress-system.ts';
import type { Structure } from '../../structure/structure.ts';
import type { Behaviour, BehaviourHost, Blow, CollapseCause } from '../../techniques/behaviour.ts';
import { collapseBlow } from '../../techniques/collapse-blow.ts';
import { forEachAsset } from '../../techniques/list.ts';
import type { Queries } from '../state/queries.ts';
import type { State } from '../state/state.ts';
import { Agenda } from './agenda.ts';
import { Heaping } from './heaping.ts';
import { Support } from './support.ts';

/** The speed at which a part that has nothing left to hang on comes away, in m/s. */
const SHEDDING_SPEED = 0.8;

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
  /** One for each technique in the scene. */
  readonly behaviours: readonly Behaviour[];
  private readonly assetBehaviours: readonly Behaviour[];

  constructor(state: State, queries: Queries) {
    this.state = state;
    this.structure = state.structure;
    this.queries = queries;
    this.timeStep = state.timeStep;
    this.agenda = new Agenda(state);
    this.heaping = new Heaping(state, queries);
    this.assetBehaviours = forEachAsset(state.scene, (technique) => technique.behave?.(this) ?? {});
    this.behaviours = [...new Set(this.assetBehaviours)];
    this.support = new Support(state, (part) => this.shatter(part, collapseBlow(this, part, SHEDDING_SPEED)));
    this.support.settle();
    this.stress = new StressSystem(this.structure);
  }

  behaviourOf(object: number): Behaviour {
    return this.assetBehaviours[this.state.scene.objects[object].asset];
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

  /** After a save has replaced the state. */
  restart(): void {
    for (const behaviour of this.behaviours) behaviour.resume?.();
    this.stress.reset();
  }

  save() {
    const behaviours = this.behaviours.map((behaviour) => behaviour.checkpoint?.());
    return { agenda: this.agenda.entries, stress: this.stress.checkpoint(), behaviours };
  }

  load(saved: ReturnType<Rules['save']>): void {
    this.agenda.entries = saved.agenda;
    this.behaviours.forEach((behaviour, index) => behaviour.resume?.(saved.behaviours[index]));
    this.stress.resume(saved.stress);
  }
}
