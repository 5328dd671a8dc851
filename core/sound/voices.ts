import { Random } from '../geometry/random.ts';
import { echo } from './waves.ts';

/** A sound as it reaches the ear. */
export interface Heard {
  readonly gain: number;
  readonly rate: number;
  /** From -1 on the left to 1 on the right. */
  readonly pan: number;
  /** In seconds, and in Hz. */
  readonly delay: number;
  readonly cutoff: number;
}

interface Voice {
  readonly source: AudioBufferSourceNode;
  readonly volume: GainNode;
  readonly gain: number;
  readonly start: number;
  readonly end: number;
}

const MOST_VOICES = 32;
/** A voice that is cut short fades in this many seconds, or it would click. */
const FADE = 0.03;
/** The output never passes this, and bends towards it from inputs of up to so many times full scale. */
const CEILING = 0.9;
const HEADROOM = 4;
const ECHO = 0.3;

/** Plays a limited number of sounds at once, and never clips. */
export class Voices {
  readonly #context: BaseAudioContext;
  readonly #bus: GainNode;
  readonly #output: AudioNode;
  #playing: Voice[] = [];

  constructor(destination: AudioNode) {
    const context = (this.#context = destination.context);
    const echoes = [1, 2].map((seed) => echo(new Random(seed), context.sampleRate));
    const buffer = context.createBuffer(2, echoes[0].length, context.sampleRate);
    echoes.forEach((samples, side) => buffer.copyToChannel(samples, side));
    // Below 25 Hz nothing is heard, yet it would use up the range.
    const mix = new BiquadFilterNode(context, { type: 'highpass', frequency: 25 });
    this.#bus = new GainNode(context);
    this.#bus.connect(mix);
    this.#bus
      .connect(new ConvolverNode(context, { buffer }))
      .connect(new GainNode(context, { gain: ECHO }))
      .connect(mix);
    // A compressor lets the first milliseconds of a bang through, so a curve rounds off what is left.
    const curve = Float32Array.from({ length: 2049 }, (_, at) => CEILING * Math.tanh(HEADROOM * (at / 1024 - 1)));
    this.#output = mix
      .connect(new DynamicsCompressorNode(context, { threshold: -12, knee: 10, ratio: 4, attack: 0.004, release: 0.3 }))
      .connect(new GainNode(context, { gain: 1 / HEADROOM }))
      .connect(new WaveShaperNode(context, { curve }));
    this.#output.connect(destination);
  }

  /** Says whether a sound of this gain may start. If all voices are taken, it ends the one that has become quietest. */
  makeRoom(gain: number): boolean {
    const now = this.#context.currentTime;
    this.#playing = this.#playing.filter(({ end }) => end > now);
    if (this.#playing.length < MOST_VOICES) return true;
    const left = (voice: Voice): number => voice.gain * Math.min((voice.end - now) / (voice.end - voice.start), 1) ** 3;
    const quietest = this.#playing.reduce((least, voice) => (left(voice) < left(least) ? voice : least));
    if (left(quietest) >= gain) return false;
    this.#fade(quietest);
    this.#playing.splice(this.#playing.indexOf(quietest), 1);
    return true;
  }

  start(buffer: AudioBuffer, { gain, rate, pan, delay, cutoff }: Heard): void {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rate });
    const volume = new GainNode(context, { gain });
    source
      .connect(new BiquadFilterNode(context, { frequency: Math.min(cutoff, 0.45 * context.sampleRate), Q: -3 }))
      .connect(volume)
      .connect(new StereoPannerNode(context, { pan }))
      .connect(this.#bus);
    const start = context.currentTime + delay;
    source.start(start);
    this.#playing.push({ source, volume, gain, start, end: start + buffer.duration / rate });
  }

  stop(): void {
    for (const voice of this.#playing.splice(0)) this.#fade(voice);
  }

  dispose(): void {
    this.stop();
    this.#output.disconnect();
  }

  #fade({ source, volume }: Voice): void {
    const now = this.#context.currentTime;
    volume.gain.setTargetAtTime(0, now, FADE / 5);
    source.stop(now + FADE);
  }
}
