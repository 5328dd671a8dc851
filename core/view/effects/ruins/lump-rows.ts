import type { Quaternion, Vector3 } from 'three';
import { GRAVITY } from '../../../structure/materials.ts';
import type { ShaderPatch } from '../../part-shader.ts';

export const LUMP_ATTRIBUTES = ['launch', 'flight', 'turn', 'spin', 'body', 'origins', 'meeting'];

/** Where each quantity starts in a lump's row. It flies on one curve from `start` to `end`, in drawing space. Times are by the lumps' clock. */
export const Lump = {
  position: 0,
  start: 3,
  velocity: 4,
  end: 7,
  turn: 8,
  spin: 12,
  expires: 15,
  /** Half its sides. The least is along y. */
  halves: 16,
  paint: 19,
  part: 20,
  seed: 21,
  bounces: 22,
  /** What its curve ends on, or it lies on: a part, `ON_GROUND`, `ON_HEAP`, or NaN for nothing. Then the normal there. */
  floor: 24,
  normal: 25,
} as const;
export const LUMP_ROW = 4 * LUMP_ATTRIBUTES.length;

/** Stands in for Infinity in a shader, in seconds. */
export const NEVER = 2 ** 100;
/** The first value of a field that will hold fractions. After a whole number, the engine would recompile all that reads it. */
export const UNSET = NaN;
/** Seconds over which a piece of rubble shrinks away before it expires. */
export const FADE_SECONDS = 0.7;

// three.js's own `fromArray` and `toArray` see every kind of array, which makes them several times slower than these.

export function readVector(vector: Vector3, values: Float32Array, at: number): Vector3 {
  return vector.set(values[at], values[at + 1], values[at + 2]);
}

export function writeVector({ x, y, z }: Vector3, values: Float32Array, at: number): void {
  values[at] = x;
  values[at + 1] = y;
  values[at + 2] = z;
}

export function readTurn(turn: Quaternion, values: Float32Array, at: number): void {
  turn.set(values[at], values[at + 1], values[at + 2], values[at + 3]);
}

export function writeTurn({ x, y, z, w }: Quaternion, values: Float32Array, at: number): void {
  values[at] = x;
  values[at + 1] = y;
  values[at + 2] = z;
  values[at + 3] = w;
}

export const LUMP_FLIGHT: ShaderPatch = {
  vertexHead: `attribute vec4 launch, flight, turn, spin, body, origins; uniform float lumpSeconds;`,
  vertex: /* glsl */ `{
    float age = clamp(lumpSeconds, launch.w, flight.w) - launch.w;
    float left = clamp((spin.w - lumpSeconds) / ${FADE_SECONDS}, 0.0, 1.0);
    vec3 corner = lumpCorner(body.xyz, body.w, origins.y) * left * (2.0 - left);
    transformed = launch.xyz + flight.xyz * age + spun(spin.xyz * age, turned(turn, corner));
    transformed.y -= ${GRAVITY / 2} * age * age;
    objectNormal = spun(spin.xyz * age, turned(turn, normal));
  }`,
};
