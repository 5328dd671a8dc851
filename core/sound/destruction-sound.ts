import { Vector3, type Object3D } from 'three';
import { Random } from '../geometry/random.ts';
import { memoize } from '../memoize.ts';
import type { Frame } from '../runtime/frame.ts';
import type { BakedScene } from '../structure/scene.ts';
import { Cues, type Cue } from './cues.ts';
import { TIMBRES, type Timbre } from './timbres.ts';
import { Voices, type Heard } from './voices.ts';
import { SAMPLE_RATE, WAVES, type Wave } from './waves.ts';

/** In m/s. */
const SPEED_OF_SOUND = 343;
/** In metres: where a sound has half its amplitude, and where the air has left half its range of pitch. */
const HALF_LEVEL = 10;
const HALF_RANGE = 20;
const HIGHEST = 20_000;
/** Even a sound at one side reaches the other ear. */
const WIDEST_PAN = 0.85;
const FAINTEST = 0.001;
const MOST_IN_A_FRAME = 10;
/** Each wave is made in so many ways, and its pitch strays by this share, so that no two hits are alike. */
const VARIANTS: Readonly<Record<Wave, number>> = { knock: 3, clatter: 2, groan: 1, shot: 2, blast: 1, rumble: 1 };
const DETUNE = 0.08;

/** They serve every scene and context. */
const buffersOf = memoize<Timbre, Map<Wave, AudioBuffer[]>>(() => new Map());

/** Makes a scene's frames heard, through Web Audio. Like the view, it never holds a world. */
export class DestructionSound {
  /** How fast the game runs the world. Slow motion deepens and lengthens what is played. */
  speed = 1;
  readonly #cues: Cues;
  readonly #voices: Voices;
  readonly #random = new Random(1);

  constructor(scene: BakedScene, destination: AudioNode) {
    this.#cues = new Cues(scene);
    this.#voices = new Voices(destination);
    // Now, or the first blast would wait for them.
    for (const wave of ['shot', 'blast', 'rumble'] as const) variantsOf(wave);
    for (const timbre of this.#cues.timbres)
      for (const wave of ['knock', 'clatter', 'groan'] as const) variantsOf(wave, timbre);
  }

  /** `listener` is usually the camera. */
  play(frame: Frame, listener: Object3D): void {
    if (frame.reset) this.stop();
    const cues = this.#cues.of(frame);
    if (cues.length === 0 || !(this.speed > 0)) return;
    const loudest = cues
      .map((cue) => ({ cue, heard: this.#hear(cue, listener) }))
      .filter(({ heard }) => heard.gain > FAINTEST)
      .sort((a, b) => b.heard.gain - a.heard.gain);
    // One of each kind comes before any second, or glass and groans would be lost among the stones.
    const firsts = loudest.filter(
      ({ cue }, at) =>
        at === loudest.findIndex((other) => other.cue.wave === cue.wave && other.cue.timbre === cue.timbre),
    );
    for (const { cue, heard } of [...new Set([...firsts, ...loudest])].slice(0, MOST_IN_A_FRAME)) {
      const variants = variantsOf(cue.wave, cue.timbre);
      if (this.#voices.makeRoom(heard.gain))
        this.#voices.start(variants[this.#random.integer(0, variants.length - 1)], heard);
    }
  }

  /** Ends all that is sounding. */
  stop(): void {
    this.#voices.stop();
  }

  dispose(): void {
    this.#voices.dispose();
  }

  #hear({ point, level, rate }: Cue, listener: Object3D): Heard {
    const seen = listener.worldToLocal(new Vector3(...point));
    const metres = seen.length();
    return {
      gain: level / (1 + metres / HALF_LEVEL),
      // By less than the world is slowed, which would leave only a rumble.
      rate: rate * Math.sqrt(this.speed) * (1 + this.#random.between(-DETUNE, DETUNE)),
      pan: (WIDEST_PAN * seen.x) / Math.max(metres, 1),
      delay: metres / SPEED_OF_SOUND / this.speed,
      cutoff: HIGHEST / (1 + metres / HALF_RANGE),
    };
  }
}

function variantsOf(wave: Wave, timbre: Timbre = TIMBRES.stone): AudioBuffer[] {
  const known = buffersOf(timbre);
  const make = (_: unknown, variant: number): AudioBuffer => {
    const samples = WAVES[wave](new Random(variant + 1), timbre);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    return buffer;
  };
  if (!known.has(wave)) known.set(wave, Array.from({ length: VARIANTS[wave] }, make));
  return known.get(wave)!;
}
