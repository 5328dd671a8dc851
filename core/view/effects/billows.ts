import { Color, Group } from 'three';
import { Random } from '../../geometry/random.ts';
import { add, addScaled, clamp, lerp, normalize, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import type { Frame, Impact, Mark } from '../../runtime/frame.ts';
import type { PartState } from '../part-state.ts';
import { Cloud } from './cloud.ts';
import { dustColor } from './dust.ts';
import { fireballRadius } from './marks/flashes.ts';

/** A billow rises for each so many m³ that break, up to so many from one patch at once. Less than the least raises none. */
const VOLUME_A_BILLOW = 0.1;
const MOST_AT_ONCE = 6;
const LEAST_VOLUME = 0.04;
/** Billows a second, and how many may be saved up: so each lives out its life before a new one needs its place. */
const RATE = 18;
const MOST_SAVED = 80;
const LONGEST_LIFE = 10;
/** Past this many m³ broken in about the last second, there cannot be more billows, so they grow, up to so many times. */
const LARGE_COLLAPSE = 22;
const MOST_GROWTH = 3.5;
/** The share of billows that hang where they rose, and hide the middle. The rest sink, and roll out along the ground. */
const HANGING = 0.3;
/** Flames in one fireball, and in all those of a frame. */
const FLAMES = 10;
const MOST_FLAMES = 48;
const SMOKE = new Color(0x4d4842);

interface Source {
  readonly mark: Mark;
  /** The m³ that have broken since it last raised dust. */
  readonly volume: number;
}

/** Fireballs, and the dust of a collapse: large, slow clouds in proportion to what has broken. */
export class Billows extends Group {
  private readonly state: PartState;
  private readonly cloud = new Cloud();
  private readonly random = new Random(1);
  /** The volume of each patch of dust, by id. */
  private readonly known = new Map<number, number>();
  private saved = MOST_SAVED;
  private seconds = 0;
  /** The m³ that have broken lately, and their middle in world space. */
  private lately = 0;
  private middle = ZERO;

  constructor(state: PartState) {
    super();
    this.state = state;
    this.add(this.cloud);
  }

  show({ marks, erasedMarks, impacts, seconds, reset }: Frame): void {
    const passed = Math.max(seconds - this.seconds, 0);
    this.saved = Math.min(this.saved + RATE * passed, MOST_SAVED);
    this.lately *= Math.exp(-passed);
    this.seconds = seconds;
    for (const id of erasedMarks) this.known.delete(id);
    if (marks.length > 0) this.raiseDust(marks, reset);
    const blasts = impacts.filter(({ cause }) => cause === 'blast');
    for (const blast of blasts.slice(-MOST_FLAMES))
      this.ignite(blast, clamp(Math.floor(MOST_FLAMES / blasts.length), 1, FLAMES));
    this.cloud.setTime(seconds);
  }

  empty(): void {
    this.cloud.empty();
    this.known.clear();
    this.saved = MOST_SAVED;
    this.lately = 0;
    this.random.state = 1;
  }

  override dispose(): void {
    this.cloud.dispose();
  }

  /** A reset tells of a whole collapse at once, whose cloud is raised as of the times when its parts broke. */
  private raiseDust(marks: readonly Mark[], reset: boolean): void {
    const sources: Source[] = [];
    for (const mark of marks) {
      if (mark.kind !== 'dust') continue;
      const volume = mark.volume - (this.known.get(mark.id) ?? 0);
      this.known.set(mark.id, mark.volume);
      if (volume < LEAST_VOLUME || this.seconds - mark.seconds > LONGEST_LIFE) continue;
      sources.push({ mark, volume });
      this.lately += reset ? volume / 2 : volume;
      this.middle = lerp(this.middle, mark.point, Math.min(volume / this.lately, 1));
    }
    const wantOf = ({ volume }: Source): number => Math.min(volume / VOLUME_A_BILLOW, MOST_AT_ONCE);
    const allowed = (reset ? 1.5 : 0.4) * Math.max(this.saved, 0);
    const share = Math.min(allowed / sources.reduce((sum, source) => sum + wantOf(source), 0), 1);
    for (const source of sources)
      for (let left = Math.floor(share * wantOf(source) + this.random.next()); left > 0; left--) this.raise(source);
  }

  /** What falls drives the air out sideways, and air that is heavy with dust keeps to the ground. */
  private raise({ mark, volume }: Source): void {
    const { random, state } = this;
    const { origin } = state.placements;
    const [x, y, z] = random.direction();
    const growth = clamp(Math.sqrt(this.lately / LARGE_COLLAPSE), 1, MOST_GROWTH);
    const radius = growth * Math.min(1 + 1.4 * Math.sqrt(volume), 2.25) * random.between(0.7, 1.25);
    const from = addScaled(subtract(mark.point, origin.toArray()), [x, y / 2, z], 0.3 * radius);
    const floor = mark.floor - origin.y;
    const away = subtract(mark.point, this.middle);
    const outward = normalize(addScaled(normalize([away[0], 0, away[2]]), normalize([x, 0, z]), 1.1));
    const hangs = random.next() < HANGING;
    const vigour = Math.min(0.8 + Math.sqrt(this.lately) / 2, 2.6);
    const [toX, , toZ] = addScaled(from, outward, radius * (hangs ? 0.3 : vigour * random.between(0.4, 1.2)));
    const toY = hangs ? from[1] + 0.3 * radius : Math.max(floor + 0.25 * radius, from[1] - 3 * radius);
    this.saved--;
    this.cloud.raise({
      born: mark.seconds,
      life: LONGEST_LIFE * random.between(0.88, 1),
      from,
      to: [toX, toY, toZ],
      surge: random.between(1.4, 2.4),
      rise: radius * (hangs ? random.between(0.03, 0.16) : 0.01),
      radius,
      floor,
      color: dustColor(state.materialOf(mark.part)).multiplyScalar(random.between(0.8, 1)),
      turn: random.between(-Math.PI, Math.PI),
      fire: 0,
    });
  }

  private ignite({ point, energy }: Impact, flames: number): void {
    const { random, state } = this;
    const reach = fireballRadius(energy);
    const from = subtract(point, state.placements.origin.toArray());
    for (let flame = 0; flame < flames; flame++) {
      const [x, y, z] = random.direction();
      const outward: Vec3 = [reach * x, reach * (0.25 + 0.6 * y), reach * z];
      this.cloud.raise({
        born: this.seconds - 0.02,
        life: random.between(1.6, 3),
        from,
        to: add(from, outward),
        surge: 0.14,
        rise: reach * random.between(0.2, 0.7),
        radius: reach * random.between(0.6, 1),
        floor: Math.max(state.uniforms.groundHeight.value, from[1] - 2 * reach),
        color: SMOKE,
        turn: random.between(-Math.PI, Math.PI),
        fire: random.between(0.35, 0.7),
      });
    }
  }
}
