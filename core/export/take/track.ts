import { normalizeRotation, type Pose, type Quat } from '../../geometry/pose.ts';
import { distance, lerp } from '../../geometry/vector.ts';

/** Frames in a second of a take. */
export const TAKE_RATE = 30;

/** A value at each of some frames, in rising order. It holds until the next. */
export class Track<Value> {
  readonly frames: number[] = [];
  readonly values: Value[] = [];

  /** A second value for the last frame replaces the first. */
  set(frame: number, value: Value): void {
    const index = this.frames.length - Number(this.frames.at(-1) === frame);
    this.frames[index] = frame;
    this.values[index] = value;
  }

  /** Undefined before its first frame. */
  at(frame: number): Value | undefined {
    let [low, high] = [0, this.frames.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.frames[middle] <= frame) low = middle + 1;
      else high = middle;
    }
    return this.values[low - 1];
  }

  map<Other>(change: (value: Value) => Other): Track<Other> {
    const changed = new Track<Other>();
    this.frames.forEach((frame, index) => changed.set(frame, change(this.values[index])));
    return changed;
  }

  /** Copies what `source` holds from frame `start` up to `end`. */
  follow(source: Track<Value>, start: number, end: number): void {
    source.frames.forEach((frame, index) => {
      const isCurrent = (source.frames[index + 1] ?? Infinity) > start;
      if (isCurrent && frame < end) this.set(Math.max(frame, start), source.values[index]);
    });
  }
}

/** A track that holds `first` at frame 0. */
export function trackFrom<Value>(first: Value): Track<Value> {
  const track = new Track<Value>();
  track.set(0, first);
  return track;
}

/**
 * The fewest keys, near enough, from which blending gives every frame of the track back (Ramer-Douglas-Peucker).
 * `miss` gives how far `value` lies from the blend at `share` between two keys, in units of the tolerance.
 */
export function reduceKeys<Value>(
  track: Track<Value>,
  miss: (from: Value, to: Value, share: number, value: Value) => number,
): Track<Value> {
  const held = new Track<Value>();
  track.frames.forEach((frame, index) => {
    if (index > 0) held.set(frame - 1, track.values[index - 1]);
    held.set(frame, track.values[index]);
  });
  const { frames, values } = held;
  const kept = new Set([0, frames.length - 1]);
  const spans = [[0, frames.length - 1]];
  for (const [first, last] of spans) {
    let [worst, most] = [-1, 1];
    for (let key = first + 1; key < last; key++) {
      const share = (frames[key] - frames[first]) / (frames[last] - frames[first]);
      const error = miss(values[first], values[last], share, values[key]);
      if (error > most) [worst, most] = [key, error];
    }
    if (worst < 0) continue;
    kept.add(worst);
    spans.push([first, worst], [worst, last]);
  }
  const reduced = new Track<Value>();
  frames.forEach((frame, key) => kept.has(key) && reduced.set(frame, values[key]));
  return reduced;
}

const agreement = (a: Quat, b: Quat): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];

/** The same rotation, on the side of the sphere that `before` is on. */
export function nearestSign(rotation: Quat, before: Quat): Quat {
  const [x, y, z, w] = rotation;
  return agreement(rotation, before) < 0 ? [-x, -y, -z, -w] : rotation;
}

/** Spherical, as glTF players blend. It halves the arc, as that needs no trigonometry and so is the same in every engine. */
function blendRotations(from: Quat, to: Quat, share: number): Quat {
  const mix = (a: Quat, b: Quat, t: number): Quat =>
    normalizeRotation([
      a[0] + (b[0] - a[0]) * t,
      a[1] + (b[1] - a[1]) * t,
      a[2] + (b[2] - a[2]) * t,
      a[3] + (b[3] - a[3]) * t,
    ]);
  if (agreement(from, to) > 0.9999) return mix(from, to, share);
  const middle = mix(from, to, 0.5);
  return share < 0.5 ? blendRotations(from, middle, 2 * share) : blendRotations(middle, to, 2 * share - 1);
}

/** How far, at most, a point within `radius` of a body's origin lies from where the blend of two poses puts it. */
export function poseMiss(from: Pose, to: Pose, share: number, pose: Pose, radius: number): number {
  const cosine = agreement(
    blendRotations(from.rotation, nearestSign(to.rotation, from.rotation), share),
    pose.rotation,
  );
  const turn = 2 * radius * Math.sqrt(Math.max(1 - cosine * cosine, 0));
  return distance(lerp(from.position, to.position, share), pose.position) + turn;
}
