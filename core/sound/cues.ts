import { boundsCenter, boundsSize } from '../geometry/bounds.ts';
import { clamp, distance, lerp, ZERO, type Vec3 } from '../geometry/vector.ts';
import type { Frame, Impact, Landing, WorldEvent } from '../runtime/frame.ts';
import type { Material } from '../structure/materials.ts';
import type { BakedScene } from '../structure/scene.ts';
import { timbreOf, TIMBRES, type Timbre } from './timbres.ts';
import type { Wave } from './waves.ts';

/** One sound, as it is where it happens. */
export interface Cue {
  readonly wave: Wave;
  readonly timbre?: Timbre;
  readonly point: Vec3;
  /** Its amplitude, heard from close by. */
  readonly level: number;
  /** How fast its wave is played. */
  readonly rate: number;
}

/** So many joules give a level of 1. */
const LOUD = 200_000;
/** From this many kilograms, what lands also throws small pieces. */
const CLATTERING = 15;
/** The ground rumbles once this many joules have landed within about this many seconds, and is given a new rumble as often. */
const RUMBLING = 20_000;
const RUMBLE_SECONDS = 0.5;
const GROAN_SECONDS = 1.6;
/** The breaks of a frame are judged by an even sample of about so many, and those within so many metres sound as one. */
const SAMPLED_BREAKS = 200;
const BREAKS_NEAR = 4;
/** A part fills about this share of its box, and is heard to give off so many J/kg as it breaks. */
const FILL = 0.4;
const BREAKING = 12;

/** Decides what each frame sounds like. It knows nothing of the listener or of Web Audio. */
export class Cues {
  readonly #materials = new Map<string | undefined, Material>();
  /** What has landed lately, and how much that was at the last rumble. */
  #fall = { energy: 0, point: ZERO, seconds: 0 };
  #rumble = { energy: 0, seconds: -Infinity };
  #groanedAt = -Infinity;

  constructor({ assets }: BakedScene) {
    // Cladding has its core's id, and comes after it.
    for (const { materials } of assets) for (const each of materials.toReversed()) this.#materials.set(each.id, each);
  }

  /** All that this scene's cues can have. */
  get timbres(): Set<Timbre> {
    return new Set([TIMBRES.earth, TIMBRES.ceramic, ...[...this.#materials.values()].map(timbreOf)]);
  }

  of(frame: Frame): Cue[] {
    if (frame.reset) {
      this.#fall = { energy: 0, point: ZERO, seconds: frame.seconds };
      this.#rumble.seconds = this.#groanedAt = -Infinity;
    }
    return [
      ...frame.impacts.flatMap((impact) => this.#impact(impact)),
      ...frame.landings.flatMap((landing) => this.#landing(landing)),
      ...this.#breaks(frame.events),
      ...this.#rumbling(frame),
      ...this.#groaning(frame),
    ];
  }

  /** What has no material is the ground, or scenery. */
  #timbreOf(id: string | undefined): Timbre {
    const material = this.#materials.get(id);
    return material ? timbreOf(material) : id === undefined ? TIMBRES.earth : TIMBRES.stone;
  }

  #impact({ cause, point, energy, material, radius = 1 }: Impact): Cue[] {
    const [timbre, level] = [this.#timbreOf(material), levelOf(energy)];
    if (cause === 'blast')
      return [
        { wave: 'blast', point, level: Math.max(1.5 * level, 1), rate: clamp(1.2 / Math.cbrt(radius), 0.6, 1.6) },
      ];
    // The weight of wreckage is heard in its landing, so a collision gives only the crack of what meets.
    if (cause === 'impact') return [{ wave: 'knock', timbre, point, level: level / 3, rate: rateOf(timbre, 10) }];
    return [
      { wave: 'shot', point, level: 1.5 * level, rate: 1 },
      { wave: 'knock', timbre, point, level, rate: rateOf(timbre, 0.5) },
    ];
  }

  #landing(landing: Landing): Cue[] {
    const { point, mass } = landing;
    const [timbre, level] = [this.#timbreOf(landing.material), levelOf(energyOf(landing))];
    const knock: Cue = { wave: 'knock', timbre, point, level, rate: rateOf(timbre, mass) };
    // Metal stays in one piece.
    if (mass < CLATTERING || timbre === TIMBRES.metal) return [knock];
    return [knock, { wave: 'clatter', timbre, point, level: 0.4 * level, rate: rateOf(timbre, mass / 30) }];
  }

  #breaks(events: readonly WorldEvent[]): Cue[] {
    const breaks = events.filter((event) => event.type === 'break');
    const stride = Math.ceil(breaks.length / SAMPLED_BREAKS);
    const places: { timbre: Timbre; point: Vec3; mass: number; count: number }[] = [];
    for (let at = 0; at < breaks.length; at += stride) {
      const { bounds, material, role } = breaks[at];
      const [point, [x, y, z]] = [boundsCenter(bounds), boundsSize(bounds)];
      const timbre = role === 'tile' ? TIMBRES.ceramic : this.#timbreOf(material);
      let place = places.find((each) => each.timbre === timbre && distance(each.point, point) < BREAKS_NEAR);
      if (!place) places.push((place = { timbre, point, mass: 0, count: 0 }));
      place.mass += stride * FILL * x * y * z * (this.#materials.get(material)?.density ?? 0);
      place.count += stride;
    }
    return places.map(({ timbre, point, mass, count }) => ({
      wave: timbre === TIMBRES.metal ? 'knock' : 'clatter',
      timbre,
      point,
      // A pane is light, and loud.
      level: levelOf(BREAKING * mass) * (timbre === TIMBRES.glass ? 2.5 : 1),
      rate: rateOf(timbre, mass / count / 4),
    }));
  }

  #rumbling({ landings, seconds }: Frame): Cue[] {
    if (landings.length === 0) return [];
    const fall = this.#fall;
    fall.energy *= Math.exp(-Math.abs(seconds - fall.seconds) / RUMBLE_SECONDS);
    fall.seconds = seconds;
    for (const landing of landings) {
      fall.energy += energyOf(landing);
      fall.point = lerp(fall.point, landing.point, energyOf(landing) / fall.energy || 0);
    }
    const isDue = seconds - this.#rumble.seconds >= RUMBLE_SECONDS || fall.energy > 4 * this.#rumble.energy;
    if (fall.energy < RUMBLING || !isDue) return [];
    this.#rumble = { energy: fall.energy, seconds };
    const rate = clamp((LOUD / fall.energy) ** 0.08, 0.75, 1.2);
    return [{ wave: 'rumble', point: fall.point, level: 0.45 * levelOf(fall.energy - RUMBLING / 2), rate }];
  }

  #groaning({ strains: [worst], seconds }: Frame): Cue[] {
    if (!worst || seconds - this.#groanedAt < GROAN_SECONDS) return [];
    this.#groanedAt = seconds;
    const { point, material, share } = worst;
    return [
      { wave: 'groan', timbre: this.#timbreOf(material), point, level: 0.45 * share ** 2, rate: 0.3 + 0.7 * share },
    ];
  }
}

function energyOf({ mass, speed }: Landing): number {
  return (mass * speed * speed) / 2;
}

/** Amplitude goes as the square root of energy. That would leave a chip unheard beside a tower, so the range is narrowed. */
function levelOf(joules: number): number {
  return Math.min((joules / LOUD) ** 0.27, 2);
}

/** Pitch goes as one over the size. That is narrowed too, to stay within what loudspeakers play. */
function rateOf({ deepest }: Timbre, kilograms: number): number {
  return clamp(kilograms ** (-1 / 6), deepest, 1.6);
}
