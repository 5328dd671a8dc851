import { nearestInBounds } from '../../geometry/bounds.ts';
import { mixSeed } from '../../geometry/random.ts';
import { distance, DOWN, type Vec3 } from '../../geometry/vector.ts';
import { NO_PART } from '../../structure/pick.ts';
import type { Frame, Mark } from '../frame.ts';
import type { Change } from '../state/changes.ts';
import type { Queries } from '../state/queries.ts';

/** Past any of these, the oldest go: holes and scorches, the parts that they lie on in all, and patches of dust. */
export const MARK_BUDGET = { marks: 1024, parts: 32_768, dust: 1024 } as const;
/** What breaks within one cube of this side raises one patch of dust, which settles this far round. In metres. */
const CUBE = 3;
const DUST_REACH = 8;
/** A landing raises as much dust as a break of one m³ for each so many joules. */
const JOULES_A_VOLUME = 1.5e5;
/** Less than this, in m³, raises none. */
const LEAST_VOLUME = 0.04;
/** Metres that dust sinks where there is no ground under it. */
const FREE_FALL = 3;

interface Patch {
  readonly id: number;
  readonly point: Vec3;
  readonly floor: number;
  part: number;
  volume: number;
  seconds: number;
}

const partsUnder = ({ sites }: Mark): number => sites.reduce((sum, { parts }) => sum + parts.length, 0);

/** Keeps the holes, scorch and dust that damage leaves. They are only drawn: no rule reads them, and no save holds them. */
export class Marks {
  private readonly queries: Queries;
  /** `marks` is by id and `patches` by cube, both oldest first. A landing's dust is that of `lastPart` to break. */
  private kept = {
    marks: new Map<number, Mark>(),
    patches: new Map<number, Patch>(),
    parts: 0,
    ids: 0,
    lastPart: NO_PART,
  };
  private readonly fresh = new Set<Mark>();
  private readonly grown = new Set<Patch>();
  private erased: number[] = [];

  constructor(queries: Queries) {
    this.queries = queries;
  }

  follow(change: Change): void {
    const { structure } = this.queries;
    if (change.type === 'marked') {
      const { kind, point, radius, part, sites } = change;
      this.add({ id: this.kept.ids++, kind, point, radius, seconds: this.seconds, part, sites, volume: 0, floor: 0 });
    } else if (change.type === 'broke') {
      const { inner } = structure.materialOf(change.part);
      if (inner === 'glass' || inner === 'steel') return;
      this.kept.lastPart = change.part;
      this.raise(change.blow.point, structure.volumeOf(change.part));
    } else if (change.type === 'impact' && change.impact.cause === 'impact') {
      const volume = change.impact.energy / JOULES_A_VOLUME;
      if (volume > LEAST_VOLUME) this.raise(change.impact.point, volume);
    } else if (change.type === 'acted' && change.action === 'repair') this.clean(change.object);
    else if (change.type === 'everything') {
      this.kept = { ...this.kept, marks: new Map(), patches: new Map(), parts: 0 };
    }
  }

  /** After a reset it tells them all. */
  take(reset: boolean): Pick<Frame, 'marks' | 'erasedMarks'> {
    const { kept, erased } = this;
    const marks = [...(reset ? kept.marks.values() : this.fresh)];
    for (const patch of reset ? kept.patches.values() : this.grown)
      if (patch.volume > LEAST_VOLUME) marks.push({ ...patch, kind: 'dust', radius: DUST_REACH, sites: [] });
    this.fresh.clear();
    this.grown.clear();
    this.erased = [];
    return { marks, erasedMarks: reset ? [] : erased };
  }

  save(): Marks['kept'] {
    return this.kept;
  }

  load(saved: Marks['kept']): void {
    this.kept = saved;
  }

  private get seconds(): number {
    return this.queries.state.tick * this.queries.state.timeStep;
  }

  private add(mark: Mark): void {
    const { kept } = this;
    kept.marks.set(mark.id, mark);
    kept.parts += partsUnder(mark);
    this.fresh.add(mark);
    for (const oldest of kept.marks.values()) {
      if (kept.marks.size <= MARK_BUDGET.marks && kept.parts <= MARK_BUDGET.parts) break;
      this.erase(oldest);
    }
  }

  private erase(mark: Mark): void {
    this.kept.marks.delete(mark.id);
    this.kept.parts -= partsUnder(mark);
    if (!this.fresh.delete(mark)) this.erased.push(mark.id);
  }

  private raise(point: Vec3, volume: number): void {
    const { kept } = this;
    const cube = mixSeed(Math.floor(point[0] / CUBE), Math.floor(point[1] / CUBE), Math.floor(point[2] / CUBE));
    let patch = kept.patches.get(cube);
    if (!patch) {
      if (kept.patches.size === MARK_BUDGET.dust) this.sweep(kept.patches.keys().next().value!);
      // From a little higher, as a landing lies in the ground itself.
      const drop = this.queries.groundDistance([point[0], point[1] + 0.5, point[2]], DOWN, Infinity) - 0.5;
      const floor = point[1] - (drop < Infinity ? drop : FREE_FALL);
      kept.patches.set(cube, (patch = { id: kept.ids++, point, floor, part: NO_PART, volume: 0, seconds: 0 }));
    }
    patch.part = kept.lastPart;
    patch.volume += volume;
    patch.seconds = this.seconds;
    this.grown.add(patch);
  }

  private sweep(cube: number): void {
    const patch = this.kept.patches.get(cube)!;
    this.kept.patches.delete(cube);
    this.grown.delete(patch);
    this.erased.push(patch.id);
  }

  /** A mark goes whole, from the ground and the neighbours too, or it would show the outline of what was mended. */
  private clean(object: number): void {
    const { structure } = this.queries;
    const { bounds } = structure.scene.objects[object];
    const reaches = (point: Vec3, radius: number): boolean => distance(nearestInBounds(bounds, point), point) < radius;
    for (const mark of this.kept.marks.values())
      if (mark.sites.some((site) => site.object === object) || reaches(mark.point, mark.radius)) this.erase(mark);
    for (const [cube, { part, point }] of this.kept.patches)
      if (structure.objectOf[part] === object || reaches(point, CUBE)) this.sweep(cube);
  }
}
