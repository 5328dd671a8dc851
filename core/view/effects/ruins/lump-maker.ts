import { Quaternion, Vector3 } from 'three';
import { mixSeed, type Random } from '../../../geometry/random.ts';
import { clamp } from '../../../geometry/vector.ts';
import { materialOf } from '../../../looks/looks.ts';
import { Spill, SpillKind } from '../../../runtime/frame.ts';
import { BRICK } from '../../../structure/materials.ts';
import type { PartState } from '../../part-state.ts';
import { Lump, NEVER, UNSET, writeTurn, writeVector } from './lump-rows.ts';
import { Build, buildOf, type Paints } from './paints.ts';

/** A part bursts into a lump for each so many m³, which is about a brick, within these bounds. */
const LUMP_VOLUME = 0.002;
const FEWEST = 3;
const MOST = 48;
/** No lump is larger, in m³: nothing collides with it, and its mass is in a heap. */
const LARGEST = 0.06;
/** How far lumps stray from the way they are thrown, and lift, as shares of their speed. */
const SCATTER = 0.6;
const LIFT = 0.3;
/** Half of the lumps that are strewn lie within about this many metres of their heap's cell. */
const STREWN = 0.8;

const [room, point, velocity, luck] = Array.from({ length: 4 }, () => new Vector3());
const turn = new Quaternion();
/** Takes a lump's y to each axis of its part. */
const ONTO = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)].map((axis) =>
  new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis),
);

/** Gives the lumps of a spill their sizes, places and speeds. */
export class LumpMaker {
  /** The simulated time at which the lumps' clock reads 0. */
  epoch = UNSET;
  private readonly state: PartState;
  private readonly paints: Paints;
  private readonly random: Random;
  /** The one that is open, in drawing space. `size` is that of its part's box, and `flat` turns a lump to lie as the part did. */
  private readonly spill = {
    part: 0,
    isPiece: false,
    volume: UNSET,
    seconds: UNSET,
    life: UNSET,
    paint: 0,
    build: 0,
    thickness: UNSET,
    size: new Vector3(),
    position: new Vector3(),
    velocity: new Vector3(),
    kick: new Vector3(),
    rotation: new Quaternion(),
    flat: new Quaternion(),
  };

  constructor(state: PartState, paints: Paints, random: Random) {
    this.state = state;
    this.paints = paints;
    this.random = random;
  }

  /** The number of lumps that the spill which starts `at` would make with room to spare. */
  wanted(spills: Float64Array, at: number): number {
    if (spills[at + Spill.kind] === SpillKind.piece) return 1;
    const { asset, row } = this.state.locate(spills[at + Spill.part] | 0);
    const volume = spills[at + Spill.share] * asset.parts.volumes[row];
    return clamp(Math.round(volume / LUMP_VOLUME), FEWEST, MOST);
  }

  open(spills: Float64Array, at: number): void {
    const { spill, state } = this;
    const { size } = spill;
    const part = (spill.part = spills[at + Spill.part] | 0);
    const { asset, row } = state.locate(part);
    spill.isPiece = spills[at + Spill.kind] === SpillKind.piece;
    spill.volume = spills[at + Spill.share] * asset.parts.volumes[row];
    spill.seconds = spills[at + Spill.seconds] - this.epoch;
    spill.life = spills[at + Spill.life];
    spill.paint = this.paints.ofPart(asset, row);
    spill.build = buildOf(materialOf(asset, row));
    size.fromArray(asset.parts.bounds, 6 * row + 3).sub(point.fromArray(asset.parts.bounds, 6 * row));
    spill.thickness = Math.min(size.x, size.y, size.z);
    spill.position.fromArray(spills, at + Spill.position).sub(state.placements.origin);
    spill.velocity.fromArray(spills, at + Spill.velocity);
    spill.kick.fromArray(spills, at + Spill.kick);
    spill.rotation.fromArray(spills, at + Spill.rotation);
    spill.flat.copy(spill.rotation).multiply(ONTO[spill.thickness === size.y ? 1 : spill.thickness === size.x ? 0 : 2]);
    this.random.state = mixSeed(part, 1e6 * spills[at + Spill.share]) | 0;
  }

  /** Writes one of the `count` lumps of the open spill. */
  make(values: Float32Array, to: number, count: number, isStrewn: boolean): void {
    const { spill, random } = this;
    // Many are small and a few large, and their mean is 1.
    const portion = spill.isPiece ? 1 : 0.2 + 3.2 * this.seldomHigh();
    this.shape(values, to, Math.min((portion * spill.volume) / count, LARGEST));
    point.copy(spill.position);
    velocity.copy(spill.velocity);
    turn.copy(spill.flat);
    let spinning = Math.min(velocity.length(), 4);
    if (isStrewn) {
      const away = 2 * STREWN * (1 / Math.sqrt(1 - 0.98 * random.next()) - 1);
      point.add(this.roll().setY(0).setLength(away)).y += 0.3;
      turn.set(0, random.next() - 0.5, 0, random.next() - 0.5).normalize();
    } else if (spill.isPiece) {
      // It may be thicker than the piece was, and would fall through a floor that it started in.
      point.y += values[to + Lump.halves + 1];
    } else {
      room
        .copy(spill.size)
        .subScalar(2 * values[to + Lump.halves + 1])
        .clampScalar(0, Infinity);
      point.add(this.roll().multiply(room).multiplyScalar(0.42).applyQuaternion(spill.rotation));
      // Most of a wall only slumps, and a little of it flies far.
      const share = 0.12 + 0.9 * this.seldomHigh();
      const speed = share * spill.kick.length();
      velocity.addScaledVector(spill.kick, share).addScaledVector(this.roll(), SCATTER * speed + 0.5).y += LIFT * speed;
      spinning = Math.min(2 + 2 * speed, 12);
    }
    writeVector(point, values, to + Lump.position);
    writeVector(velocity, values, to + Lump.velocity);
    writeVector(this.roll().multiplyScalar(spinning), values, to + Lump.spin);
    writeTurn(turn, values, to + Lump.turn);
    values[to + Lump.start] = values[to + Lump.end] = spill.seconds;
    values[to + Lump.expires] = Math.min(spill.seconds + spill.life * random.between(0.85, 1), NEVER);
    values[to + Lump.paint] = spill.paint;
    values[to + Lump.part] = spill.part;
    values[to + Lump.seed] = random.integer(0, 65_535);
    values[to + Lump.bounces] = 0;
    values[to + Lump.floor] = NaN;
  }

  /** Its sides hold `volume`, and it is no thicker than its part. */
  private shape(values: Float32Array, to: number, volume: number): void {
    const { random } = this;
    const { build, thickness } = this.spill;
    const side = Math.cbrt(volume);
    let height = Math.min(side * (build === Build.splinter ? 0.4 : random.between(0.55, 0.85)), thickness);
    let stretch = build === Build.splinter ? random.between(4, 9) : random.between(1, 1.7);
    if (build === Build.brick && volume < 2 * LUMP_VOLUME) {
      height = Math.min(height, BRICK.course - BRICK.joint);
      stretch = clamp(volume / height / 0.01, 1, 2.2);
    }
    const width = Math.sqrt(volume / height / stretch);
    values[to + Lump.halves] = (width * stretch) / 2;
    values[to + Lump.halves + 1] = height / 2;
    values[to + Lump.halves + 2] = width / 2;
  }

  /** From 0 to 1, with a mean of a quarter. */
  private seldomHigh(): number {
    const value = this.random.next();
    return value * value * value;
  }

  /** A point in the cube from -1 to 1. */
  private roll(): Vector3 {
    const { random } = this;
    return luck.set(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1));
  }
}
