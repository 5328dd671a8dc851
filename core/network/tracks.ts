import { multiplyRotations, normalizeRotation, rotate, type Quat } from '../geometry/pose.ts';
import { add, addScaled, dot, scale, subtract, vectorAt, type Vec3 } from '../geometry/vector.ts';
import { POSITION, rotationOf, SPIN, vectorOf, VELOCITY } from '../physics/body.ts';
import { malformedMessage } from './messages.ts';

// A server and its clients must predict alike to the last bit, so this file uses only arithmetic and `sqrt`.

/** How an island moves on from one moment, if nothing touches it. */
export interface Track {
  /** On the server's clock. */
  readonly seconds: number;
  /** The point that it turns about: from its pivot in rest space, and where that is in the world. */
  readonly center: Vec3;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly velocity: Vec3;
  readonly spin: Vec3;
  /** Its acceleration downwards, in m/s². */
  readonly fall: number;
}

/** An island's new track, and the one that it was predicted from. */
interface Correction {
  readonly id: number;
  readonly track: Track;
  readonly known: Track | undefined;
}

/** What each number is rounded to: the position, rotation, velocity, spin, fall and centre. The rarest to change come last. */
const STEPS = [
  ...Array<number>(3).fill(1 / 1024),
  ...Array<number>(4).fill(1 / 8192),
  ...Array<number>(3).fill(1 / 64),
  ...Array<number>(3).fill(1 / 256),
  9.81 / 4,
  ...Array<number>(3).fill(1 / 64),
];
const NOTHING = STEPS.map(() => 0);
/** No island is farther out, or faster, than this. */
const LARGEST = 1e9;

export function trackOf(state: readonly number[], center: Vec3, seconds: number, fall = 0): Track {
  const rotation = rotationOf(state);
  const position = add(vectorOf(state, POSITION), rotate(rotation, center));
  const [velocity, spin] = [vectorOf(state, VELOCITY), vectorOf(state, SPIN)];
  return { seconds, center, position, rotation, velocity, spin, fall };
}

/** As a body has it. */
export function stateOf({ center, position, rotation, velocity, spin }: Track): number[] {
  return [...subtract(position, rotate(rotation, center)), ...rotation, ...velocity, ...spin];
}

/** The same track, from an earlier or a later moment. */
export function predict(track: Track, seconds: number): Track {
  const elapsed = seconds - track.seconds;
  const gained: Vec3 = [0, -track.fall * elapsed, 0];
  const quarter = scale(track.spin, elapsed / 4);
  // Half of the turn, with two terms of the tangent's series.
  const half: Quat = [...scale(quarter, 1 + dot(quarter, quarter) / 3), 1];
  return {
    ...track,
    seconds,
    position: addScaled(track.position, addScaled(track.velocity, gained, 0.5), elapsed),
    rotation: normalizeRotation(multiplyRotations(multiplyRotations(half, half), track.rotation)),
    velocity: add(track.velocity, gained),
  };
}

function countsOf({ position, rotation, velocity, spin, fall, center }: Track): number[] {
  const values = [...position, ...rotation, ...velocity, ...spin, fall, ...center];
  return values.map((value, at) => Math.round(value / STEPS[at]));
}

function trackFrom(counts: readonly number[], seconds: number): Track {
  const values = counts.map((count, at) => count * STEPS[at]);
  const [velocity, spin, center] = [7, 10, 14].map((at) => vectorOf(values, at));
  const position = vectorAt(values, 0);
  return { seconds, center, position, rotation: rotationOf(values), velocity, spin, fall: values[13] };
}

/** Appends an island's id, a bit for each number that its known track gets wrong, and by how many steps. Gives the track that clients will read. */
export function writeCorrection(bytes: number[], { id, track, known }: Correction): Track {
  const put = (whole: number): void => {
    for (; whole > 127; whole = Math.floor(whole / 128)) bytes.push(128 + (whole % 128));
    bytes.push(whole);
  };
  const counts = countsOf(track);
  const expected = known ? countsOf(predict(known, track.seconds)) : NOTHING;
  const misses = counts.map((count, at) => count - expected[at]);
  put(2 * id + (known ? 1 : 0));
  put(misses.reduce((mask, miss, at) => (miss ? mask | (1 << at) : mask), 0));
  for (const miss of misses) if (miss) put(miss > 0 ? 2 * miss - 1 : -2 * miss);
  return trackFrom(counts, track.seconds);
}

/** The centre is rounded before the position is taken at it, so that its rounding moves nothing. */
export function roundedCenter(center: Vec3): Vec3 {
  const step = STEPS.at(-1)!;
  const [x, y, z] = center.map((value) => Math.round(value / step) * step);
  return [x, y, z];
}

/** By island. Throws for bytes that no server would write. */
export function readCorrections(
  bytes: Uint8Array,
  seconds: number,
  knownOf: (id: number) => Track | undefined,
): Map<number, Track> {
  let next = 0;
  const take = (): number => {
    for (let whole = 0, unit = 1; next < bytes.length && unit < 2 ** 49; unit *= 128) {
      whole += (bytes[next] % 128) * unit;
      if (bytes[next++] < 128) return whole;
    }
    throw malformedMessage();
  };
  const tracks = new Map<number, Track>();
  while (next < bytes.length) {
    const [head, mask] = [take(), take()];
    const id = Math.floor(head / 2);
    const known = head % 2 ? knownOf(id) : undefined;
    const counts = (known ? countsOf(predict(known, seconds)) : NOTHING).map((expected, at) => {
      const code = mask & (1 << at) ? take() : 0;
      return expected + (code % 2 ? (code + 1) / 2 : -code / 2);
    });
    const values = counts.map((count, at) => count * STEPS[at]);
    const turn = values.slice(3, 7).reduce((sum, value) => sum + value * value, 0);
    if (!(Math.abs(turn - 1) < 0.01 && values.every((value) => Math.abs(value) < LARGEST))) throw malformedMessage();
    tracks.set(id, trackFrom(counts, seconds));
  }
  return tracks;
}

/** The farthest that two tracks of one moment put any point of an island apart, in metres. */
export function gapBetween(a: Track, b: Track, reach: number): number {
  const apart = subtract(add(b.position, rotate(b.rotation, subtract(a.center, b.center))), a.position);
  const alike = a.rotation.reduce((sum, value, at) => sum + value * b.rotation[at], 0);
  return Math.sqrt(dot(apart, apart)) + 2 * reach * Math.sqrt(Math.max(1 - alike * alike, 0));
}
