import type { DeformableData } from './data.ts';
import { edgesOf } from './edges.ts';
import type { Push } from './push.ts';

/** The solver keeps its own rate, so that a dent is the same in a world of any tick rate. */
export const SOLVER_RATE = 120;
/** Each step spends this share of what is left of the push, but moves no vertex by more than a share of the spacing. */
const SPENT = 0.4;
const LONGEST_STEP = 0.15;
/** It freezes once no vertex has this share of the spacing left to go, or this many steps after the last hit. */
const SETTLED = 0.015;
const MOST_STEPS = 30;
/** The stiffness and the hardness at which half of a step's bending or stretching is undone. */
export const HALF_STIFFNESS = 60;
export const HALF_HARDNESS = 30;
export const LIMIT_PASSES = 24;
/** Overshooting each correction carries it across the surface in far fewer passes. */
export const OVERSHOOT = 1.6;
/** The passes converge slowly, so they aim for this share of the allowed stretch. */
const LIMIT_AIM = 0.8;
const BACK_OFF = 0.6;
const MOST_BACK_OFFS = 8;

/** What a skeleton in motion has beyond its offsets. Plain data. */
export interface Motion {
  /** How far each vertex is still to be pushed. */
  readonly pending: Float32Array;
  /** 1 for each vertex that may move. The others hold the dent in place, and cost nothing. */
  readonly awake: Uint8Array;
  stepsLeft: number;
}

/** Shortens the move of one vertex, which starts at `at` in both rows of points, so that it keeps clear of things. */
export type Collide = (from: Float64Array, to: Float64Array, at: number) => void;

/** A skeleton from a hit until it freezes: position-based cloth that takes each step's shape as its new rest. */
export class Denting {
  readonly motion: Motion;
  private readonly data: DeformableData;
  readonly offsets: Float32Array;
  private readonly before: Float64Array;
  private readonly points: Float64Array;
  private readonly sums: Float64Array;
  private readonly counts: Uint16Array;
  /** The awake vertices; and for each edge that has one, its two ends and its length at rest. */
  private vertices: number[] = [];
  private ends: number[] = [];
  private lengths: number[] = [];

  /** Changes `offsets` in place. */
  constructor(data: DeformableData, offsets: Float32Array, motion?: Motion) {
    const count = data.pinned.length;
    this.data = data;
    this.offsets = offsets;
    this.motion = motion ?? { pending: new Float32Array(3 * count), awake: new Uint8Array(count), stepsLeft: 0 };
    this.points = new Float64Array(3 * count);
    for (let i = 0; i < offsets.length; i++) this.points[i] = data.skeleton.positions[i] + offsets[i];
    this.before = this.points.slice();
    this.sums = new Float64Array(3 * count);
    this.counts = new Uint16Array(count);
    if (motion) this.listAwake();
  }

  push({ moves, reached }: Push): void {
    const { pending, awake } = this.motion;
    for (let i = 0; i < moves.length; i++) pending[i] += moves[i];
    for (let vertex = 0; vertex < awake.length; vertex++) awake[vertex] |= reached[vertex];
    this.motion.stepsLeft = MOST_STEPS;
    this.listAwake();
  }

  /** False once it has frozen. After every step, no edge is longer than `maxStretch` allows. */
  step(collide?: Collide): boolean {
    const { points, before, vertices, motion } = this;
    const { stiffness, hardness } = this.data.metal;
    const left = this.spendPush();
    this.resistBending(stiffness / (stiffness + HALF_STIFFNESS));
    this.resistStretching(hardness / (hardness + HALF_HARDNESS));
    for (let pass = 0; pass < LIMIT_PASSES && this.shortenLongEdges(); pass++);
    for (const vertex of vertices) {
      this.limitTravel(3 * vertex);
      collide?.(before, points, 3 * vertex);
      this.commit(3 * vertex);
    }
    this.backOffLongEdges();
    before.set(points);
    return --motion.stepsLeft > 0 && left > SETTLED * this.data.spacing;
  }

  /** Returns the most that any vertex has left to go. */
  private spendPush(): number {
    const { pending } = this.motion;
    let most = 0;
    for (let i = 0; i < pending.length; i++) most = Math.max(most, Math.abs(pending[i]));
    const share = Math.min(SPENT, (LONGEST_STEP * this.data.spacing) / most);
    for (let i = 0; i < pending.length; i++) {
      this.points[i] += share * pending[i];
      pending[i] *= 1 - share;
    }
    return (1 - share) * most;
  }

  private listAwake(): void {
    const { awake } = this.motion;
    const { ends, lengths } = edgesOf(this.data.skeleton);
    this.vertices = [];
    this.ends = [];
    this.lengths = [];
    for (let vertex = 0; vertex < awake.length; vertex++) if (awake[vertex]) this.vertices.push(vertex);
    for (let edge = 0; edge < lengths.length; edge++) {
      if (!awake[ends[2 * edge]] && !awake[ends[2 * edge + 1]]) continue;
      this.ends.push(ends[2 * edge], ends[2 * edge + 1]);
      this.lengths.push(lengths[edge]);
    }
  }

  /** Neighbours that move differently bend or shear the surface: draws each move towards the mean of those around it. */
  private resistBending(share: number): void {
    const { points, before, sums, counts, ends } = this;
    sums.fill(0);
    counts.fill(0);
    for (let end = 0; end < ends.length; end++) {
      const own = 3 * ends[end];
      const other = 3 * ends[end ^ 1];
      counts[ends[end]]++;
      for (let k = 0; k < 3; k++)
        sums[own + k] += points[other + k] - before[other + k] - points[own + k] + before[own + k];
    }
    for (const vertex of this.vertices) {
      for (let i = 3 * vertex; i < 3 * vertex + 3; i++) points[i] += (share * sums[i]) / (counts[vertex] || 1);
    }
  }

  private resistStretching(share: number): void {
    const { ends, points, before } = this;
    for (let end = 0; end < ends.length; end += 2) {
      const now = Math.sqrt(squaredLength(points, ends[end], ends[end + 1]));
      const growth = now - Math.sqrt(squaredLength(before, ends[end], ends[end + 1]));
      if (growth > 0) this.drawTogether(ends[end], ends[end + 1], (share * growth) / now);
    }
  }

  /** False if there was nothing to do. */
  private shortenLongEdges(): boolean {
    const { ends, lengths, points } = this;
    const { maxStretch } = this.data.metal;
    let tooLong = false;
    for (let edge = 0; edge < lengths.length; edge++) {
      const aim = lengths[edge] * (1 + LIMIT_AIM * maxStretch);
      const squared = squaredLength(points, ends[2 * edge], ends[2 * edge + 1]);
      if (squared <= aim * aim) continue;
      const now = Math.sqrt(squared);
      tooLong ||= now > lengths[edge] * (1 + maxStretch);
      this.drawTogether(ends[2 * edge], ends[2 * edge + 1], (OVERSHOOT * (now - aim)) / now);
    }
    return tooLong;
  }

  /** Shortens an edge by a share of its length. */
  private drawTogether(a: number, b: number, share: number): void {
    const { points } = this;
    const { awake } = this.motion;
    const each = share / (awake[a] + awake[b]);
    for (let k = 0; k < 3; k++) {
      const pull = each * (points[3 * b + k] - points[3 * a + k]);
      points[3 * a + k] += awake[a] * pull;
      points[3 * b + k] -= awake[b] * pull;
    }
  }

  private limitTravel(at: number): void {
    const { points } = this;
    const { skeleton, travel } = this.data;
    const rest = skeleton.positions;
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const share = (points[at + k] - rest[at + k]) / travel[k];
      squared += share * share;
    }
    if (squared <= 1) return;
    for (let i = at; i < at + 3; i++) points[i] = rest[i] + (points[i] - rest[i]) / Math.sqrt(squared);
  }

  /** Rounds the vertex as the damage record stores it, so that the limit is checked on what is kept. */
  private commit(at: number): void {
    const rest = this.data.skeleton.positions;
    for (let i = at; i < at + 3; i++) {
      this.offsets[i] = this.points[i] - rest[i];
      this.points[i] = rest[i] + this.offsets[i];
    }
  }

  /**
   * The guarantee. Every edge was within its limit before the step, so taking back more and more of the step at the
   * ends of those that are not, and at last all of it, must end with none over.
   */
  private backOffLongEdges(): void {
    const { ends, lengths, points, before, counts } = this;
    const allowed = 1 + this.data.metal.maxStretch;
    counts.fill(0);
    for (let changed = true; changed;) {
      changed = false;
      for (let edge = 0; edge < lengths.length; edge++) {
        const most = allowed * lengths[edge];
        if (squaredLength(points, ends[2 * edge], ends[2 * edge + 1]) <= most * most) continue;
        for (let end = 2 * edge; end < 2 * edge + 2; end++) {
          const vertex = ends[end];
          if (!this.motion.awake[vertex] || counts[vertex] >= MOST_BACK_OFFS) continue;
          const kept = ++counts[vertex] < MOST_BACK_OFFS ? BACK_OFF : 0;
          for (let i = 3 * vertex; i < 3 * vertex + 3; i++) points[i] = before[i] + kept * (points[i] - before[i]);
          this.commit(3 * vertex);
          changed = true;
        }
      }
    }
  }
}

function squaredLength(points: Float64Array, a: number, b: number): number {
  const x = points[3 * b] - points[3 * a];
  const y = points[3 * b + 1] - points[3 * a + 1];
  const z = points[3 * b + 2] - points[3 * a + 2];
  return x * x + y * y + z * z;
}
