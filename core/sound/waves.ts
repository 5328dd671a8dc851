import type { Random } from '../geometry/random.ts';
import { clamp } from '../geometry/vector.ts';
import type { Timbre } from './timbres.ts';

/** Samples in a second. The browser converts it, as it does for every change of pitch. */
export const SAMPLE_RATE = 44_100;

type Samples = Float32Array<ArrayBuffer>;
type Recipe = (random: Random, timbre: Timbre) => Samples;

/** Every sound is one of these, played faster or slower. Each peaks at 1. */
export const WAVES = {
  /** One piece that hits something. */
  knock,

  /** Many pieces, ever fewer and smaller. */
  clatter(random, timbre) {
    const piece = knock(random, timbre);
    const samples = silence(0.7 + piece.length / SAMPLE_RATE);
    for (let count = 0; count < 28; count++) {
      const late = count === 0 ? 0 : random.next() ** 2;
      const [start, rate] = [Math.floor(0.65 * late * SAMPLE_RATE), random.between(1, 1.7 + late)];
      const level = random.between(0.3, 1) * Math.exp(-2.5 * late);
      for (let at = 0; at * rate < piece.length - 1; at++) {
        const [from, share] = [Math.floor(at * rate), (at * rate) % 1];
        samples[start + at] += level * (piece[from] + share * (piece[from + 1] - piece[from]));
      }
    }
    return finished(samples);
  },

  /** The crack of a bullet. */
  shot(random) {
    const [crack, body] = [lowNoise(random), lowNoise(random)];
    return sampled(0.3, (time) => crack(7000) * Math.exp(-time / 0.008) + 0.5 * body(500) * Math.exp(-time / 0.05));
  },

  /** A crack, a thump that falls in pitch, and a roar that grows duller. */
  blast(random) {
    const roar = lowNoise(random);
    return sampled(2.4, (time) => {
      const thump = Math.sin(2 * Math.PI * (38 * time - 4 * Math.exp(-time / 0.06))) * Math.exp(-time / 0.22);
      const fading = Math.exp(-time / 0.12) + 0.4 * Math.exp(-time / 0.55);
      return Math.tanh(thump + 0.6 * roar(130 + 5000 * Math.exp(-time / 0.07)) * fading);
    });
  },

  /** The ground, under a large fall. */
  rumble(random) {
    const [noise, swell] = [lowNoise(random), lowNoise(random)];
    return sampled(3.2, (time) => noise(65) * (1 + 0.3 * swell(5)) * Math.min(time / 0.05, 1) * Math.exp(-time / 1.1));
  },

  /** A joint that sticks and slips: a wavering run of clicks, which ring the long modes of a whole member. */
  groan(random, { pitch, modes, ring }) {
    const seconds = 2;
    const waver = lowNoise(random);
    const lowest = clamp(pitch / 4, 210, 420);
    const members = modes.map((ratio) => resonator(lowest * ratio, Math.min(0.02 + ring / 3, 0.08) / Math.sqrt(ratio)));
    let slip = 0;
    return sampled(seconds, (time) => {
      const effort = Math.sin((Math.PI * time) / seconds);
      slip += (16 + 40 * effort * effort + 7 * waver(3)) / SAMPLE_RATE;
      const click = slip >= 1 ? Math.sqrt(effort) * random.between(0.5, 1) : 0;
      if (slip >= 1) slip = random.between(0, 0.08);
      let sum = 0;
      for (let mode = 0; mode < modes.length; mode++) sum += members[mode](click) / modes[mode];
      return sum;
    });
  },
} as const satisfies Record<string, Recipe>;

export type Wave = keyof typeof WAVES;

/** What the surroundings give back of a click. */
export function echo(random: Random, sampleRate: number): Samples {
  let last = 0;
  return new Float32Array(Math.floor(1.2 * sampleRate)).map((_, at) => {
    const time = at / sampleRate;
    last += (random.between(-1, 1) - last) * (0.05 + 0.5 * Math.exp(-time / 0.15));
    return time < 0.02 ? 0 : last * Math.exp(-time / 0.22);
  });
}

function knock(random: Random, { pitch, modes, ring, crunch, grit }: Timbre): Samples {
  const ringing = modes.map((ratio) => resonator(pitch * ratio * random.between(0.95, 1.05), ring / Math.sqrt(ratio)));
  const levels = modes.map((ratio) => (random.between(0.5, 1) * (1 - grit)) / Math.sqrt(ratio));
  const noise = lowNoise(random);
  return sampled(5 * Math.max(ring, crunch), (time) => {
    let sum = 0.6 * grit * noise(2 * pitch) * Math.exp(-time / crunch);
    for (let mode = 0; mode < modes.length; mode++) sum += levels[mode] * ringing[mode](time === 0 ? 1 : 0);
    return sum;
  });
}

/** A click of 1 makes it ring with an amplitude of 1, which falls to a third in so many seconds. */
function resonator(pitch: number, seconds: number): (input: number) => number {
  const [angle, keep] = [(2 * Math.PI * pitch) / SAMPLE_RATE, Math.exp(-1 / (seconds * SAMPLE_RATE))];
  const [gain, feedback] = [Math.sin(angle), 2 * keep * Math.cos(angle)];
  // prettier-ignore
  let last = 0, before = 0;
  return (input) => {
    const next = gain * input + feedback * last - keep * keep * before;
    before = last;
    return (last = next);
  };
}

/** Gives the next sample of noise that lies below a pitch, and is about as strong whatever that is. */
function lowNoise(random: Random): (pitch: number) => number {
  // prettier-ignore
  let once = 0, twice = 0;
  return (pitch) => {
    const share = Math.min((2 * Math.PI * pitch) / SAMPLE_RATE, 0.9);
    once += share * (random.between(-1, 1) * Math.sqrt(12 / share) - once);
    return (twice += share * (once - twice));
  };
}

function silence(seconds: number): Samples {
  return new Float32Array(Math.ceil(seconds * SAMPLE_RATE));
}

function sampled(seconds: number, sampleAt: (time: number) => number): Samples {
  const samples = silence(seconds);
  for (let at = 0; at < samples.length; at++) samples[at] = sampleAt(at / SAMPLE_RATE);
  return finished(samples);
}

/** Its last quarter fades out, so that it ends with no click. */
function finished(samples: Samples): Samples {
  let peak = 0;
  for (const sample of samples) peak = Math.max(peak, Math.abs(sample));
  for (let at = 0; at < samples.length; at++) samples[at] *= Math.min(4 * (1 - at / samples.length), 1) / peak;
  return samples;
}
