import { PerspectiveCamera } from 'three';
import { DestructionSound } from '../../core/sound/destruction-sound.ts';

const RATE = 44_100;
const QUIET = { reset: false, events: [], impacts: [], landings: [], strains: [] };

/** The share of the power that passes a filter. */
async function shareThrough(buffer, type, frequency) {
  const context = new OfflineAudioContext(2, buffer.length, RATE);
  const source = new AudioBufferSourceNode(context, { buffer });
  const [first, second] = [0, 1].map(() => new BiquadFilterNode(context, { type, frequency, Q: -3 }));
  source.connect(first).connect(second).connect(context.destination);
  source.start();
  return powerOf((await context.startRendering()).getChannelData(0)) / powerOf(buffer.getChannelData(0));
}

const powerOf = (samples) => samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;

/** Plays each frame at its time, to a listener who looks along -z, and measures what comes out. */
async function hear(scene, frames, { seconds = 2, from = [0, 0, 0], speed = 1 } = {}) {
  const context = new OfflineAudioContext(2, seconds * RATE, RATE);
  const sound = Object.assign(new DestructionSound(scene, context.destination), { speed });
  const camera = new PerspectiveCamera();
  camera.position.fromArray(from);
  const voices = { most: 0 };
  const { start } = AudioBufferSourceNode.prototype;
  const spans: { end: number }[] = [];
  AudioBufferSourceNode.prototype.start = function (when) {
    const span = { end: when! + this.buffer!.duration / this.playbackRate.value };
    this.stop = (end) => AudioBufferSourceNode.prototype.stop.call(this, (span.end = Math.min(span.end, end!)));
    spans.push(span);
    start.call(this, when);
  };
  for (const frame of frames) {
    void context.suspend(frame.seconds).then(() => {
      sound.play({ ...QUIET, ...frame }, camera);
      // Those that are fading out have given up their place.
      voices.most = Math.max(voices.most, spans.filter(({ end }) => end > context.currentTime + 0.031).length);
      return context.resume();
    });
  }
  const buffer = await context.startRendering();
  AudioBufferSourceNode.prototype.start = start;
  const [left, right] = [0, 1].map((side) => buffer.getChannelData(side));
  const peak = [...left, ...right].reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const slope = powerOf(left.map((sample, at) => sample - (left[at - 1] ?? 0)));
  Object.assign(globalThis, { lastHeard: left });
  return {
    peak,
    voices: voices.most,
    power: powerOf(left) + powerOf(right),
    rightward: powerOf(right) / powerOf(left),
    /** The root-mean-square frequency, in Hz. */
    pitch: (RATE / Math.PI) * Math.asin(Math.sqrt(slope / powerOf(left)) / 2),
    low: await shareThrough(buffer, 'lowpass', 120),
    onset: left.findIndex((sample) => Math.abs(sample) > peak / 100) / RATE,
    end: left.findLastIndex((sample) => Math.abs(sample) > peak / 30) / RATE,
  };
}

Object.assign(globalThis, { hear });
