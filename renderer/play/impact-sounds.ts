import { clamp, distance, dot, normalize, subtract } from '../../core/authoring.ts';
import type { Impact } from '../../core/index.ts';
import { rememberedStore } from '../state/store.ts';
import { rig } from '../viewport/camera-rig.ts';
import { onFrame, usePlay } from './play-state.ts';

/** Noise through one resonance: its pitch in Hz, how sharply it rings, and for how many seconds. */
type Voice = readonly [pitch: number, resonance: number, seconds: number];

const STONE: Voice = [900, 1, 0.16];
const EARTH: Voice = [260, 0.8, 0.14];
const BLAST: Voice = [90, 0.5, 1.6];
/** By outer surface, which a level's own materials have too. */
const VOICES: Readonly<Record<string, Voice>> = {
  tile: [3000, 5, 0.14],
  glass: [5200, 12, 0.45],
  steel: [1300, 40, 0.6],
  wood: [420, 5, 0.13],
  sacking: EARTH,
};

const MOST_IN_A_FRAME = 4;
/** An impact of this energy, this far away, plays at full volume. */
const LOUD_JOULES = 20_000;
const LOUD_METRES = 6;
const SILENCE = 0.002;

export const useSound = rememberedStore('sound', { muted: false });

let mixer: { context: AudioContext; noise: AudioBuffer; output: AudioNode } | undefined;

/** All sounds pass through `output`. A browser allows them only once the user has done something. */
export function openMixer(): NonNullable<typeof mixer> {
  if (mixer) return mixer;
  const context = new AudioContext();
  const noise = context.createBuffer(1, 2 * context.sampleRate, context.sampleRate);
  noise.copyToChannel(
    Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1),
    0,
  );
  const output = new DynamicsCompressorNode(context);
  output.connect(context.destination);
  return (mixer = { context, noise, output });
}

export function soundImpacts(): void {
  onFrame(({ impacts }) => {
    if (useSound.getState().muted) return;
    const loudest = impacts.toSorted((a, b) => volumeOf(b) - volumeOf(a)).slice(0, MOST_IN_A_FRAME);
    for (const impact of loudest) if (volumeOf(impact) > SILENCE) sound(impact);
  });
}

function volumeOf({ energy, point }: Impact): number {
  return Math.min(1, (Math.cbrt(energy / LOUD_JOULES) * LOUD_METRES) / Math.max(distance(point, rig.eye), 1));
}

function voiceOf({ cause, material }: Impact): Voice {
  if (cause === 'blast') return BLAST;
  if (material === undefined) return EARTH;
  const found = usePlay
    .getState()
    .scene?.assets.flatMap(({ materials }) => materials)
    .find(({ id }) => id === material);
  return VOICES[found?.outer ?? ''] ?? STONE;
}

function sound(impact: Impact): void {
  const { context, noise, output } = openMixer();
  const [pitch, Q, lasts] = voiceOf(impact);
  // Slow motion deepens and lengthens a sound, though less than it slows the world, which would leave only a rumble.
  const pace = Math.sqrt(usePlay.getState().speed);
  const heft = impact.cause === 'impact' ? clamp(Math.cbrt(impact.energy / LOUD_JOULES), 1, 4) : 1;
  const frequency = (pitch * pace * (0.85 + 0.3 * Math.random())) / heft;
  const end = context.currentTime + (lasts * heft) / pace;

  // A narrow or low band lets less of the noise through.
  const loudness = new GainNode(context, { gain: 0 });
  loudness.gain.setValueAtTime(volumeOf(impact) * Math.sqrt((4000 * Q) / frequency), context.currentTime);
  loudness.gain.exponentialRampToValueAtTime(SILENCE, end);
  const pan = clamp(dot(normalize(subtract(impact.point, rig.eye)), rig.right), -1, 1);
  const source = new AudioBufferSourceNode(context, { buffer: noise, loop: true });
  source
    .connect(new BiquadFilterNode(context, { type: 'bandpass', frequency, Q }))
    .connect(loudness)
    .connect(new StereoPannerNode(context, { pan }))
    .connect(output);
  source.start(0, Math.random() * noise.duration);
  source.stop(end);
}
