import { Group, type Vector3 } from 'three';
import { Random } from '../../geometry/random.ts';
import { addScaled, clamp, distance, scale, subtract, ZERO, type Vec3 } from '../../geometry/vector.ts';
import { colorOf, lookOf } from '../../looks/looks.ts';
import type { Frame, Puff } from '../../runtime/frame.ts';
import type { Material } from '../../structure/materials.ts';
import type { PartState } from '../part-state.ts';
import { CHIP_CAPACITY, createChips } from './chips.ts';
import { createDust, dustColor, EARTH } from './dust.ts';
import type { Particles } from './particles.ts';

/** Clouds that one frame may start. */
const CLOUDS_AT_ONCE = 32;
/** Seconds in which a second cloud in the same place would add nothing. */
const CLOUD_MEMORY = 0.25;

/** They run on simulated time, and repeat exactly in a replay. */
export class ChipsAndDust extends Group {
  private readonly state: PartState;
  private readonly chips: Particles;
  private readonly dust: Particles;
  private readonly random = new Random(1);
  private clouds: { readonly point: Vec3; readonly radius: number; readonly at: number }[] = [];
  private now = 0;

  constructor(state: PartState) {
    super();
    this.state = state;
    this.chips = createChips(state);
    this.dust = createDust(state);
    this.add(this.chips, this.dust);
  }

  show(frame: Frame): void {
    this.now = frame.seconds;
    this.chips.setTime(frame.seconds);
    this.dust.setTime(frame.seconds);
    if (this.clouds.length > 0) this.clouds = this.clouds.filter(({ at }) => frame.seconds - at < CLOUD_MEMORY);
    if (frame.puffs.length > 0) this.puff(frame.puffs);
  }

  empty(): void {
    for (const each of [this.chips, this.dust]) each.empty();
    this.clouds = [];
    this.random.state = 1;
  }

  override dispose(): void {
    for (const each of [this.chips, this.dust]) each.dispose();
  }

  private toDrawingSpace(point: Vec3): Vec3 {
    return subtract(point, this.state.placements.origin.toArray());
  }

  /** A collapse asks for more than there is room for: all puffs then get a fair share, and the largest get the clouds. */
  private puff(puffs: readonly Puff[]): void {
    const { random } = this;
    const asked = puffs.reduce((sum, puff) => sum + puff.chips, 0);
    const share = Math.min(1, CHIP_CAPACITY / 4 / asked);
    for (const { part, point: worldPoint, velocity, chips, radius } of puffs.toSorted((a, b) => b.radius - a.radius)) {
      const point = this.toDrawingSpace(worldPoint);
      const material = this.state.materialOf(part);
      const fine = material !== undefined && lookOf(material, true).sheds === 'grains';
      const colors = material ? [colorOf(material, true), colorOf(material, fine)] : [EARTH, EARTH];
      for (let left = Math.floor((fine ? 3 : 1) * chips * share + random.next()); left > 0; left--) {
        this.chips.emit({
          point: addScaled(point, random.direction(), 0.3 * radius * random.next()),
          velocity: addScaled(scale(velocity, random.between(0.3, 1.3)), random.direction(), random.between(0.3, 2.2)),
          color: colors[Number(random.next() < 0.3)].clone().multiplyScalar(random.between(0.55, 1)),
          size: (fine ? 0.4 : 1) * clamp(0.09 * radius, 0.012, 0.13) * (0.35 + 1.1 * random.next() ** 3),
          life: random.between(2.5, 5),
        });
      }
      this.cloud(material, point, velocity, radius, 3);
    }
  }

  /** Hides a piece of rubble as it vanishes. */
  veil(part: number, point: Vector3, radius: number): void {
    this.cloud(this.state.materialOf(part), point.toArray(), ZERO, 1.4 * radius + 0.06, 1);
  }

  private cloud(material: Material | undefined, point: Vec3, velocity: Vec3, radius: number, sprites: number): void {
    const { random, clouds, now } = this;
    if (radius <= 0 || (material && lookOf(material, true).sheds === 'chips')) return;
    if (clouds.at(-CLOUDS_AT_ONCE)?.at === now) return;
    if (clouds.some((cloud) => cloud.radius > 0.7 * radius && distance(cloud.point, point) < 0.8 * cloud.radius))
      return;
    clouds.push({ point, radius, at: now });
    const color = dustColor(material);
    for (let sprite = 0; sprite < sprites; sprite++) {
      const outward = random.direction();
      this.dust.emit({
        point: addScaled(point, outward, 0.25 * radius),
        velocity: addScaled(
          scale(velocity, (0.9 * sprite) / sprites),
          outward,
          sprites > 1 ? (1.5 + radius) * Math.sqrt(radius) : 0,
        ),
        color: color.clone().multiplyScalar(random.between(0.7, 1.15)),
        size: radius * random.between(0.8, 1.4),
        life: random.between(0.8, 1.3) * Math.min(1.3 + 4 * radius, 8),
      });
    }
  }
}
