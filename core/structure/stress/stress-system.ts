import { ZERO, type Vec3 } from '../../geometry/vector.ts';
import { memoize } from '../../memoize.ts';
import type { Asset } from '../asset.ts';
import { STANDING } from '../holders.ts';
import { GRAVITY } from '../materials.ts';
import { Trait } from '../parts.ts';
import type { Structure } from '../structure.ts';
import { Assemblies, canFail, massOn } from './assemblies.ts';
import { FullSolve, overloadedBonds } from './full-solve.ts';
import { glance } from './glance.ts';
import { onBearer, type Load } from './loads.ts';
import { weakerEnd, type Verdict } from './verdict.ts';

/** Solves start and end on these beats whatever the tick rate, so that a chain of failures takes the same time at any. */
const BEATS_PER_SECOND = 60;
/** A settled assembly keeps its factor this long, in case more damage follows. */
const KEPT_BEATS = 10 * BEATS_PER_SECOND;
/** After a glance that found nothing, the next waits at least this many beats. */
const PAUSE_BEATS = 6;
/** A first glance comes on this beat, so that it does not share a frame with the blast that called for it. */
const FIRST_BEAT = 2;
/** A solve of every part is left out where the assembly is larger than this, or less than this share of it stands. */
const MOST_SOLVED = 12_000;
const LEAST_STANDING = 0.3;
/** What a beat of this many operations finds fails in the next, so that the solve and the fall do not share a frame. */
const DEAR_BEAT = 500_000;
const MOST_FOCI = 8;
/** A bond that bears this share of its limit is worth a warning. */
const NEAR_LIMIT = 0.7;

/** An assembly that was disturbed not long ago. */
export interface Watch {
  readonly assembly: number;
  /** Some of the parts that have changed or been loaded since its last glance. */
  disturbed: number[];
  /** Where its last glance found something near its limit, which the next looks at closely. */
  hot: Vec3[] | undefined;
  /** Something failed in its last verdict. */
  isFailing: boolean;
  /** Its last glance found nothing, and a solve of every part has yet to begin. */
  isInDoubt: boolean;
  /** Since its last glance; it may have another at 0. */
  beats: number;
}

/** Bonds that crack, and bonds whose weaker parts are crushed. */
export type Failures = Pick<Verdict, 'cracked' | 'crushed'>;

/** Hears of the part that would give way first, whenever a solve finds it near its limit or past it. */
type Warning = (part: number, share: number) => void;

/** Finds the bonds that fail under the weight of what stands and the loads on it, within a counted budget. */
export class StressSystem {
  /** Multiply-adds spent in `step` so far. */
  operations = 0;
  private readonly structure: Structure;
  private readonly warn: Warning | undefined;
  private readonly assemblies: Assemblies;
  /** For each assembly: whether any of its bonds can fail. The others are never solved. */
  private readonly fallible: Uint8Array;
  private readonly solves = new Map<number, FullSolve>();
  private readonly watched = new Map<number, Watch>();
  /** Plain data, for checkpoints. */
  private state = {
    /** In the order in which they are served. */
    watches: [] as Watch[],
    /** By a key of the caller's. */
    loads: new Map<number, readonly Load[]>(),
    /** The share of the current beat that has passed. */
    phase: 0,
    /** Operations that may be spent. A glance is never cut short, so it may leave a debt. */
    credit: 0,
    isFresh: true,
    /** What the last beat found to fail, where it has been held over. */
    held: undefined as Failures | undefined,
  };

  constructor(structure: Structure, warn?: Warning) {
    const assemblies = new Assemblies(structure);
    this.structure = structure;
    this.warn = warn;
    this.assemblies = assemblies;
    this.fallible = new Uint8Array(assemblies.count).map((_, assembly) =>
      Number(assemblies.bondsOf(assembly).some((bond) => canFail(structure, bond))),
    );
    overloadedBonds(structure.scene);
    structure.changes.take();
  }

  /** Nothing is being solved, or waiting to be. */
  get settled(): boolean {
    this.takeChanges();
    return !this.state.held && this.state.watches.every((watch) => !this.isBusy(watch));
  }

  /** Nothing is even watched, so a step would only keep the beat. */
  get isIdle(): boolean {
    const { held, isFresh, watches } = this.state;
    return !held && !isFresh && watches.length === 0 && this.structure.changes.size === 0;
  }

  /** What lies, leans or hangs on standing parts, by its source. */
  get loads(): ReadonlyMap<number, readonly Load[]> {
    return this.state.loads;
  }

  /** In place of what that source gave before. */
  setLoads(source: number, loads: readonly Load[]): void {
    const borne = loads.flatMap((load) => onBearer(this.structure, load) ?? []);
    for (const { part } of [...(this.state.loads.get(source) ?? []), ...borne]) this.disturb(part);
    if (borne.length > 0) this.state.loads.set(source, borne);
    else this.state.loads.delete(source);
  }

  /** Forgets all work and loads: for after a damage record has been restored. What it changed is looked at again. */
  reset(): void {
    const { loads } = this.state;
    for (const source of loads.keys()) this.setLoads(source, []);
    this.solves.clear();
    for (const watch of this.state.watches) this.disturb(this.assemblies.partsOf(watch.assembly)[0]);
    for (const bond of overloadedBonds(this.structure.scene)) this.disturb(this.structure.bondA[bond]);
    this.state.isFresh = false;
    this.state.held = undefined;
  }

  /** Says whether a beat falls in this tick. It stands in for `step` while the system is idle. */
  keepBeat(timeStep: number): boolean {
    const { state } = this;
    state.phase += timeStep * BEATS_PER_SECOND;
    if (state.phase < 0.999) return false;
    state.phase = 0;
    return true;
  }

  /** `rate` is the operations that it may spend in a second. Gives what fails in this tick, for the caller to cut. */
  step(timeStep: number, rate: number): Failures | undefined {
    const { state } = this;
    if (!this.keepBeat(timeStep)) return undefined;
    this.takeChanges();
    const { held } = state;
    state.held = undefined;
    if (held || (!state.isFresh && state.watches.length === 0)) return held;
    const before = this.operations;
    const failures = this.beat(rate / BEATS_PER_SECOND);
    if (this.operations - before < DEAR_BEAT || failures.cracked.length + failures.crushed.length === 0)
      return failures;
    state.held = failures;
    return undefined;
  }

  checkpoint() {
    this.takeChanges();
    return {
      ...this.state,
      solves: [...this.solves].map(([assembly, solve]) => [assembly, solve.checkpoint()] as const),
    };
  }

  /** Call it once the structure is as it was at the checkpoint. */
  resume({ solves, ...state }: ReturnType<StressSystem['checkpoint']>): void {
    this.structure.changes.take();
    this.state = state;
    this.solves.clear();
    this.watched.clear();
    for (const watch of state.watches) this.watched.set(watch.assembly, watch);
    for (const [assembly, saved] of solves)
      this.solves.set(assembly, new FullSolve(this.structure, this.assemblies, assembly, saved));
  }

  private beat(allowance: number): Failures {
    const { state } = this;
    const failures: Failures = {
      cracked: state.isFresh ? [...overloadedBonds(this.structure.scene)] : [],
      crushed: [],
    };
    state.isFresh = false;
    state.credit = Math.min(state.credit + allowance, allowance);
    // Those that have waited longest go first.
    for (const watch of state.watches.sort((a, b) => b.beats - a.beats)) {
      if (++watch.beats >= 0 && (watch.hot || watch.disturbed.length > 0) && state.credit > 0)
        this.glanceAt(watch, failures, allowance);
    }
    for (const watch of state.watches) if (state.credit > 0) this.solveInFull(watch, failures);
    state.watches = state.watches.filter((watch) => {
      if (watch.beats <= KEPT_BEATS || this.isBusy(watch)) return true;
      this.solves.delete(watch.assembly);
      return !this.watched.delete(watch.assembly);
    });
    return failures;
  }

  private glanceAt(watch: Watch, failures: Failures, allowance: number): void {
    const { structure } = this;
    const all = this.assemblies.partsOf(watch.assembly);
    const standing: number[] = [];
    for (let at = 0; at < all.length; at++) if (structure.holders[all[at]] === STANDING) standing.push(all[at]);
    const step = Math.ceil(watch.disturbed.length / MOST_FOCI);
    const isClose = watch.hot !== undefined;
    const foci =
      watch.hot ?? watch.disturbed.filter((_, at) => at % step === 0).map((part) => structure.centroidOf(part));
    if (!isClose) watch.disturbed = [];
    watch.hot = undefined;
    watch.isInDoubt = false;
    if (standing.length === 0) return void this.solves.delete(watch.assembly);

    const isFinal = all.length > MOST_SOLVED || standing.length < LEAST_STANDING * all.length;
    const verdict = glance(structure, standing, this.allLoads().concat(this.claddingOn(standing)), {
      foci,
      isClose,
      isFailing: watch.isFailing,
      isFinal,
    });
    this.spend(verdict.operations);
    if (verdict.isNear) return void (watch.hot = verdict.hot);
    watch.isFailing = verdict.cracked.length + verdict.crushed.length > 0;
    watch.isInDoubt = !watch.isFailing && !verdict.isExact && !isFinal;
    // A rough look may be wrong by a factor of three, so its figure is passed on only where it is acted on.
    if (watch.isFailing || verdict.isExact || (isFinal && isClose)) this.report(verdict);
    // Steady fire must leave some of the budget to the full solve.
    watch.beats = watch.isFailing ? 0 : -Math.max(PAUSE_BEATS, Math.ceil((2 * verdict.operations) / allowance));
    if (watch.isFailing || isFinal) this.solves.delete(watch.assembly);
    for (const bond of verdict.cracked) failures.cracked.push(bond);
    for (const bond of verdict.crushed) failures.crushed.push(bond);
  }

  /** Later damage waits for the next solve, so that steady fire cannot put off every verdict. */
  private solveInFull(watch: Watch, failures: Failures): void {
    const { assembly } = watch;
    let solve = this.solves.get(assembly);
    if (watch.isInDoubt && !solve?.isUnderWay) {
      this.solves.set(assembly, (solve ??= new FullSolve(this.structure, this.assemblies, assembly)));
      solve.begin(this.assemblies.loadingOf(assembly, this.allLoads()));
      watch.isInDoubt = false;
    }
    if (!solve?.isUnderWay) return;
    this.spend(solve.advance(this.state.credit));
    const failing = solve.conclude();
    if (failing) this.report(solve.peak);
    for (const bond of failing ?? []) failures.cracked.push(bond);
    if (failing?.length) Object.assign(watch, { isFailing: true, beats: 0 });
  }

  private report({ worst, worstBond }: FullSolve['peak']): void {
    if (worst >= NEAR_LIMIT) this.warn?.(weakerEnd(this.structure, worstBond!), Math.min(worst, 1));
  }

  allLoads(): Load[] {
    return [...this.state.loads.values()].flat();
  }

  /** The weight of the tiles that hang on these parts. */
  private claddingOn(parts: readonly number[]): Load[] {
    const { structure } = this;
    const loads: Load[] = [];
    for (const part of parts) {
      if (!isClad(structure.assetOf(part))) continue;
      loads.push({ part, force: [0, GRAVITY * (structure.massOf(part) - massOn(structure, part)), 0], moment: ZERO });
    }
    return loads;
  }

  private spend(operations: number): void {
    this.operations += operations;
    this.state.credit -= operations;
  }

  private isBusy({ assembly, disturbed, hot, isInDoubt }: Watch): boolean {
    return disturbed.length > 0 || hot !== undefined || isInDoubt || this.solves.get(assembly)?.isUnderWay === true;
  }

  private takeChanges(): void {
    if (this.structure.changes.size > 0) for (const part of this.structure.changes.take()) this.disturb(part);
  }

  private disturb(part: number): void {
    this.assemblies.affectedBy(part, (assembly) => {
      if (!this.fallible[assembly]) return;
      let watch = this.watched.get(assembly);
      if (!watch) {
        watch = { assembly, disturbed: [], hot: undefined, isFailing: false, isInDoubt: false, beats: -FIRST_BEAT };
        this.watched.set(assembly, watch);
        this.state.watches.push(watch);
      }
      // What still stands is where the strain will be.
      if (watch.disturbed.length === 0 || this.structure.holders[part] === STANDING) watch.disturbed.push(part);
    });
  }
}

const isClad = memoize(({ parts }: Asset) => parts.traits.some((traits) => traits & Trait.cladding));
