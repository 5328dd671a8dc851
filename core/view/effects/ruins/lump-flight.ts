import { Quaternion, Vector3 } from 'three';
import type { Random } from '../../../geometry/random.ts';
import { STANDING } from '../../../structure/holders.ts';
import { hasTerrain, unburied } from '../../../structure/height-field.ts';
import { GRAVITY } from '../../../structure/materials.ts';
import { Lump, readTurn, readVector, writeTurn, writeVector } from './lump-rows.ts';
import type { Heaps } from './heaps.ts';
import { ON_HEAP, type Obstacles } from './obstacles.ts';
import type { PartState } from '../../part-state.ts';

/** A lump looks this many seconds ahead along a straight line, from which its curve strays by 8 cm. */
const HOP = 0.25;
/** The shares of its speed that a bounce leaves it, off the surface and along it. */
const REBOUND = 0.25;
const SKID = 0.45;
/** It lies still once it would leave a floor slower than this, in m/s, or has bounced so often. */
const SLOWEST = 0.5;
const MOST_BOUNCES = 5;
/** It lies on nothing steeper: the upward part of a normal. */
const LEVEL = 0.6;
/** It is kept this far off what it meets, in metres. */
const CLEARANCE = 0.003;
/** How far down a strewn one looks for a floor, in metres. */
const DEPTH = 200;
/** One that falls faster than this, in m/s, has missed the level. */
const FASTEST_FALL = 80;

const UP = new Vector3(0, 1, 0);
const [position, velocity, spin, foot, move, face] = Array.from({ length: 6 }, () => new Vector3());
const [turn, change] = [new Quaternion(), new Quaternion()];

/** What became of a lump. */
export type Fate = 'flying' | 'landed' | 'lost';

/** Works out a lump's path a hop at a time. Between hops its row is not touched, and a shader moves it. */
export class LumpFlight {
  private readonly state: PartState;
  private readonly heaps: Heaps;
  private readonly obstacles: Obstacles;
  private readonly random: Random;

  constructor(state: PartState, heaps: Heaps, obstacles: Obstacles, random: Random) {
    this.state = state;
    this.heaps = heaps;
    this.obstacles = obstacles;
    this.random = random;
  }

  /** Plans the next hop of a lump that has ended one. In free flight that only makes its curve longer. */
  hop(values: Float32Array, at: number): Fate {
    const { obstacles } = this;
    const floor = values[at + Lump.floor];
    if (floor < 0 || (floor >= 0 && this.state.holderOf(floor) === STANDING)) {
      this.catchUp(values, at);
      const fate = this.bounce(values, at);
      if (fate) return fate;
      this.write(values, at);
    }
    const age = values[at + Lump.end] - values[at + Lump.start];
    const burial =
      age === 0 ? obstacles.burial(readVector(foot, values, at + Lump.position), values[at + Lump.halves + 1]) : 0;
    if (burial > 0) values[at + Lump.position + 1] += burial + CLEARANCE;
    // Hops differ in length, so that the lumps of one blast do not all end theirs in one frame.
    const seconds = HOP * (0.6 + 0.6 * this.random.next());
    readVector(move, values, at + Lump.velocity);
    readVector(foot, values, at + Lump.position).addScaledVector(move, age);
    foot.y -= 0.5 * GRAVITY * age * age + values[at + Lump.halves + 1];
    move.y -= GRAVITY * (age + seconds / 2);
    if (move.y < -FASTEST_FALL) return 'lost';
    const isStopped = obstacles.cast(foot, move.multiplyScalar(seconds));
    values[at + Lump.floor] = isStopped ? obstacles.floor : NaN;
    if (isStopped) {
      writeVector(obstacles.normal, values, at + Lump.normal);
      this.catchUp(values, at);
      // Bent a little, so that the curve ends just where the line did.
      velocity.y -= 0.5 * GRAVITY * seconds * (1 - obstacles.share);
      this.write(values, at);
    }
    values[at + Lump.end] += obstacles.share * seconds;
    return 'flying';
  }

  /** Lays the lump on whatever is under it, at once. */
  lay(values: Float32Array, at: number): Fate {
    const { obstacles } = this;
    this.catchUp(values, at);
    if (!obstacles.cast(position, move.set(0, -DEPTH, 0))) return 'lost';
    position.y += values[at + Lump.halves + 1] - obstacles.share * DEPTH;
    values[at + Lump.floor] = obstacles.floor;
    this.clearFloor(values, at);
    return this.settle(values, at, face.copy(obstacles.normal));
  }

  private bounce(values: Float32Array, at: number): Fate | undefined {
    const { random } = this;
    const normal = readVector(face, values, at + Lump.normal);
    position.addScaledVector(normal, CLEARANCE);
    this.clearFloor(values, at);
    const closing = Math.max(-velocity.dot(normal), 0);
    const rebound = closing * REBOUND * (0.4 + random.next());
    const bounces = ++values[at + Lump.bounces];
    if (normal.y > LEVEL && (rebound < SLOWEST || bounces >= MOST_BOUNCES)) return this.settle(values, at, normal);
    // It is wedged.
    if (bounces > 4 * MOST_BOUNCES) return 'lost';
    velocity.addScaledVector(normal, closing).multiplyScalar(normal.y > LEVEL ? SKID : 1 - REBOUND);
    velocity.addScaledVector(normal, rebound + (normal.y > LEVEL ? 0 : SLOWEST));
    velocity.x += rebound * (random.next() - 0.5);
    velocity.z += rebound * (random.next() - 0.5);
    if (normal.y <= LEVEL) return undefined;
    // It rolls on to a flat face by the time that it comes down again.
    this.flatten(UP);
    const angle = 2 * Math.acos(Math.min(change.w, 1));
    spin.set(change.x, change.y, change.z).setLength((angle * GRAVITY) / (2 * rebound));
    spin.y += 6 * (random.next() - 0.5);
    return undefined;
  }

  /** A heap may have grown meanwhile, and a lump may have started under the ground. */
  private clearFloor(values: Float32Array, at: number): void {
    const height = values[at + Lump.halves + 1];
    position.y = Math.max(position.y, this.state.uniforms.groundHeight.value + height);
    const { scene, placements } = this.state;
    if (hasTerrain(scene)) {
      const { x, y, z } = placements.origin;
      const over = unburied(scene, [position.x + x, position.y + y, position.z + z])[1] - y;
      if (over > position.y + CLEARANCE) position.y = over + height;
    }
    const top = this.heaps.heightAt(position.x, position.y, position.z) + height;
    if (top <= position.y && (values[at + Lump.floor] !== ON_HEAP || top === -Infinity)) return;
    position.y = top + CLEARANCE;
    values[at + Lump.floor] = ON_HEAP;
  }

  private settle(values: Float32Array, at: number, normal: Vector3): Fate {
    const { random } = this;
    const lean =
      values[at + Lump.floor] === ON_HEAP
        ? 1.3
        : Math.min(values[at + Lump.halves + 1] / values[at + Lump.halves], 0.4);
    normal.x += lean * (random.next() - 0.5);
    normal.z += lean * (random.next() - 0.5);
    turn.premultiply(this.flatten(normal.normalize()));
    position.y -= 0.2 * values[at + Lump.halves + 1];
    velocity.setScalar(0);
    spin.setScalar(0);
    this.write(values, at);
    return 'landed';
  }

  /** The least turn that brings one of its flat faces on to a normal. */
  private flatten(normal: Vector3): Quaternion {
    move.copy(UP).applyQuaternion(turn);
    return change.setFromUnitVectors(move.dot(normal) < 0 ? move.negate() : move, normal);
  }

  /** Reads the lump as it is at the end of its curve. */
  private catchUp(values: Float32Array, at: number): void {
    const age = values[at + Lump.end] - values[at + Lump.start];
    readVector(velocity, values, at + Lump.velocity);
    readVector(position, values, at + Lump.position).addScaledVector(velocity, age).y -= 0.5 * GRAVITY * age * age;
    velocity.y -= GRAVITY * age;
    readTurn(turn, values, at + Lump.turn);
    const rate = readVector(spin, values, at + Lump.spin).length();
    if (rate * age > 0) turn.premultiply(change.setFromAxisAngle(face.copy(spin).divideScalar(rate), rate * age));
  }

  /** Starts a new curve where the last one ended. */
  private write(values: Float32Array, at: number): void {
    values[at + Lump.start] = values[at + Lump.end];
    writeVector(position, values, at + Lump.position);
    writeVector(velocity, values, at + Lump.velocity);
    writeVector(spin, values, at + Lump.spin);
    writeTurn(turn.normalize(), values, at + Lump.turn);
  }
}
