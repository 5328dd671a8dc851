import type { Impact } from 'spall';
import { Vector3 } from 'three';

/** Each is a burst of noise below a pitch, in Hz, that dies away in so many seconds. */
const VOICES = {
  shot: { pitch: 3500, seconds: 0.18 },
  impact: { pitch: 600, seconds: 0.35 },
  blast: { pitch: 260, seconds: 1.8 },
};
const MOST_IN_A_FRAME = 3;

/** Makes a frame's impacts heard. Browsers allow that only after a click or a key. */
export class Sounds {
  isMuted = false;
  readonly #context = new AudioContext();
  readonly #noise = this.#context.createBuffer(1, 2 * this.#context.sampleRate, this.#context.sampleRate);
  readonly #output = new DynamicsCompressorNode(this.#context);

  constructor() {
    this.#noise.copyToChannel(
      this.#noise.getChannelData(0).map(() => 2 * Math.random() - 1),
      0,
    );
    this.#output.connect(this.#context.destination);
  }

  play(impacts: readonly Impact[], ear: Vector3): void {
    if (this.isMuted) return;
    const context = this.#context;
    for (const { cause, energy, point } of impacts.toSorted((a, b) => b.energy - a.energy).slice(0, MOST_IN_A_FRAME)) {
      const { pitch, seconds } = VOICES[cause];
      const volume = Math.min(Math.cbrt(energy) / 8 / Math.max(ear.distanceTo(new Vector3(...point)), 3), 2);
      const gain = new GainNode(context, { gain: volume });
      gain.gain.setTargetAtTime(0, context.currentTime, seconds / 5);
      const source = new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true });
      source
        .connect(new BiquadFilterNode(context, { frequency: pitch }))
        .connect(gain)
        .connect(this.#output);
      source.start(0, Math.random());
      source.stop(context.currentTime + seconds);
    }
  }
}
