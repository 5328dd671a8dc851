import { mixSeed, Random } from '../../geometry/random.ts';
import { addScaled, clamp, length, normalize, scale, subtract, type Vec3 } from '../../geometry/vector.ts';
import { colorOf, lookOf, materialOf } from '../../looks/looks.ts';
import { Spill, SPILL_ROW, SpillKind, type Frame } from '../../runtime/frame.ts';
import type { Material } from '../../structure/materials.ts';
import type { PartState } from '../part-state.ts';
import { EARTH, POWDER } from './dust.ts';
import type { Particles } from './particles.ts';

/** Breaks within one cube of this side, in metres, raise their dust together. */
const CUBE = 3;
/** A billow rises for each so many m³ that break, up to so many from one cube. Less than the least raises none. */
const VOLUME_A_BILLOW = 0.1;
const MOST_AT_ONCE = 5;
const LEAST_VOLUME = 0.04;
/** A landing raises as much dust as a break of one m³ for each so many joules. */
const JOULES_A_VOLUME = 1.5e5;
/** Billows a second, and how many may be saved up: so each lives out its life before a new one needs its place. */
const RATE = 36;
const MOST_SAVED = 80;
/** Past this many m³ broken in about the last second, there cannot be more billows, so they grow, up to so many times. */
const LARGE_COLLAPSE = 30;
const MOST_GROWTH = 3.5;
/** A spill older than this, in seconds, was not seen to happen. */
const FRESH = 0.5;

interface Source {
  volume: number;
  readonly point: Vec3;
  readonly velocity: Vec3;
  readonly material?: Material;
}

/** The dust of a collapse: large, slow clouds that roll out along the ground, in proportion to what has broken. */
export class Billows {
  private readonly state: PartState;
  private readonly dust: Particles;
  private readonly random = new Random(1);
  private saved = MOST_SAVED;
  private seconds = 0;
  /** The m³ that have broken lately. */
  private lately = 0;

  constructor(state: PartState, dust: Particles) {
    this.state = state;
    this.dust = dust;
  }

  show({ spills, impacts, seconds }: Frame): void {
    const passed = Math.max(seconds - this.seconds, 0);
    this.saved = Math.min(this.saved + RATE * passed, MOST_SAVED);
    this.lately *= Math.exp(-passed);
    this.seconds = seconds;
    if (spills.length + impacts.length === 0) return;
    const origin = this.state.placements.origin.toArray();
    const landings = impacts
      .filter(({ cause }) => cause === 'impact')
      .map(({ point, energy }): Source => ({
        volume: energy / JOULES_A_VOLUME,
        point: subtract(point, origin),
        velocity: [0, 3, 0],
      }));
    const sources = [...this.gather(spills), ...landings].filter(({ volume }) => volume > LEAST_VOLUME);
    for (const { volume } of sources) this.lately += volume;
    if (this.saved < 1) return;
    const wantOf = ({ volume }: Source): number => Math.min(volume / VOLUME_A_BILLOW, MOST_AT_ONCE);
    const share = Math.min((0.6 * this.saved) / sources.reduce((sum, source) => sum + wantOf(source), 0), 1);
    for (const source of sources)
      for (let left = Math.floor(share * wantOf(source) + this.random.next()); left > 0; left--) this.raise(source);
  }

  empty(): void {
    this.saved = MOST_SAVED;
    this.lately = 0;
    this.random.state = 1;
  }

  private gather(spills: Float64Array): Source[] {
    const { scene, placements } = this.state;
    const vectorOf = (at: number): Vec3 => [spills[at], spills[at + 1], spills[at + 2]];
    const sources = new Map<number, Source>();
    for (let at = 0; at < spills.length; at += SPILL_ROW) {
      if (spills[at + Spill.kind] !== SpillKind.burst || this.seconds - spills[at + Spill.seconds] > FRESH) continue;
      const object = scene.objects[this.state.objectOf(spills[at + Spill.part])];
      const [asset, row] = [scene.assets[object.asset], spills[at + Spill.part] - object.firstPart];
      const material = materialOf(asset, row);
      if (lookOf(material, true).sheds === 'chips') continue;
      const point = vectorOf(at + Spill.position);
      const key = mixSeed(Math.floor(point[0] / CUBE), Math.floor(point[1] / CUBE), Math.floor(point[2] / CUBE));
      if (!sources.has(key)) {
        const velocity = addScaled(vectorOf(at + Spill.velocity), vectorOf(at + Spill.kick), 0.3);
        sources.set(key, { volume: 0, point: subtract(point, placements.origin.toArray()), velocity, material });
      }
      sources.get(key)!.volume += spills[at + Spill.share] * asset.parts.volumes[row];
    }
    return [...sources.values()];
  }

  /** What falls drives the air out sideways. */
  private raise({ volume, point, velocity, material }: Source): void {
    const { random } = this;
    const [x, y, z] = random.direction();
    const growth = clamp(Math.sqrt(this.lately / LARGE_COLLAPSE), 1, MOST_GROWTH);
    const size = growth * Math.min(1.4 + 2.2 * Math.sqrt(volume), 4.2) * random.between(0.8, 1.3);
    const surge = Math.sqrt(growth) * Math.min(1.5 + 0.5 * length(velocity), 6) * random.between(0.3, 1.2);
    this.saved--;
    this.dust.emit({
      point: addScaled(point, [x, y / 2, z], CUBE / 4),
      velocity: addScaled(scale(velocity, 0.15), normalize([x, 0.1, z]), surge),
      color: (material ? colorOf(material, true) : EARTH.clone())
        .lerp(POWDER, 0.62)
        .multiplyScalar(random.between(0.6, 1.05)),
      size,
      life: random.between(7, 10),
    });
  }
}
