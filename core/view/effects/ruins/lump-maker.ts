import { Quaternion, Vector3 } from 'three';
import { mixSeed, type Random } from '../../../geometry/random.ts';
import { clamp } from '../../../geometry/vector.ts';
import { materialOf } from '../../../looks/looks.ts';
import { Spill, SpillKind } from '../../../runtime/frame.ts';
import type { Asset } from '../../../structure/asset.ts';
import { BRICK } from '../../../structure/materials.ts';
import type { PartState } from '../../part-state.ts';
import { Lump, NEVER } from './lump-rows.ts';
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

const [size, point, velocity, kick, luck] = Array.from({ length: 5 }, () => new Vector3());
const [partTurn, turn] = [new Quaternion(), new Quaternion()];
/** Takes a lump's y to each axis of its part. */
const ONTO = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)].map((axis) =>
  new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), axis),
);

/** Gives the lumps of a spill their sizes, places and speeds. */
export class LumpMaker {
  /** The simulated time at which the lumps' clock reads 0. */
  epoch = 0;
  private readonly state: PartState;
  private readonly paints: Paints;
  private readonly random: Random;
  private spills: Float64Array = new Float64Array(0);
  private at = 0;
  private asset!: Asset;
  private row = 0;
  private volume = 0;

  constructor(state: PartState, paints: Paints, random: Random) {
    this.state = state;
    this.paints = paints;
    this.random = random;
  }

  /** Turns to the spill that starts `at`, and gives the number of lumps that it would make with room to spare. */
  open(spills: Float64Array, at: number): number {
    const { scene } = this.state;
    const part = spills[at + Spill.part];
    const { asset, firstPart } = scene.objects[this.state.objectOf(part)];
    this.spills = spills;
    this.at = at;
    this.asset = scene.assets[asset];
    this.row = part - firstPart;
    this.volume = spills[at + Spill.share] * this.asset.parts.volumes[this.row];
    this.random.state = mixSeed(part, 1e6 * spills[at + Spill.share]);
    return spills[at + Spill.kind] === SpillKind.piece ? 1 : clamp(Math.round(this.volume / LUMP_VOLUME), FEWEST, MOST);
  }

  /** Writes one of the `count` lumps of the open spill. */
  make(values: Float32Array, to: number, count: number, isStrewn: boolean): void {
    const { spills, at, random, asset, row } = this;
    const { bounds } = asset.parts;
    const isPiece = spills[at + Spill.kind] === SpillKind.piece;
    size.fromArray(bounds, 6 * row + 3).sub(point.fromArray(bounds, 6 * row));
    const thickness = Math.min(size.x, size.y, size.z);
    // Many are small and a few large, and their mean is 1.
    const portion = isPiece ? 1 : 0.2 + 3.2 * random.next() ** 3;
    this.shape(values, to, Math.min((portion * this.volume) / count, LARGEST), thickness);

    partTurn.fromArray(spills, at + Spill.rotation);
    point.fromArray(spills, at + Spill.position).sub(this.state.placements.origin);
    velocity.fromArray(spills, at + Spill.velocity);
    turn.copy(partTurn).multiply(ONTO[thickness === size.y ? 1 : thickness === size.x ? 0 : 2]);
    let spinning = Math.min(velocity.length(), 4);
    if (isStrewn) {
      const away = STREWN * (1 / Math.sqrt(1 - 0.98 * random.next()) - 1) * 2;
      point.add(this.roll().setY(0).setLength(away)).y += 0.3;
      turn.set(0, random.next() - 0.5, 0, random.next() - 0.5).normalize();
    } else if (isPiece) {
      // It may be thicker than the piece was, and would fall through a floor that it started in.
      point.y += values[to + Lump.halves + 1];
    } else {
      size.subScalar(2 * values[to + Lump.halves + 1]).clampScalar(0, Infinity);
      point.add(this.roll().multiply(size).multiplyScalar(0.42).applyQuaternion(partTurn));
      // Most of a wall only slumps, and a little of it flies far.
      kick.fromArray(spills, at + Spill.kick).multiplyScalar(0.12 + 0.9 * random.next() ** 3);
      const speed = kick.length();
      velocity.add(kick).addScaledVector(this.roll(), SCATTER * speed + 0.5).y += LIFT * speed;
      spinning = Math.min(2 + 2 * speed, 12);
    }
    point.toArray(values, to + Lump.position);
    velocity.toArray(values, to + Lump.velocity);
    turn.toArray(values, to + Lump.turn);
    this.roll()
      .multiplyScalar(spinning)
      .toArray(values, to + Lump.spin);
    const seconds = spills[at + Spill.seconds] - this.epoch;
    values[to + Lump.start] = values[to + Lump.end] = seconds;
    values[to + Lump.expires] = Math.min(seconds + spills[at + Spill.life] * random.between(0.85, 1), NEVER);
    values[to + Lump.paint] = this.paints.ofPart(asset, row);
    values[to + Lump.part] = spills[at + Spill.part];
    values[to + Lump.seed] = random.integer(0, 65_535);
    values[to + Lump.bounces] = 0;
    values[to + Lump.floor] = NaN;
  }

  /** Its sides hold `volume`, and it is no thicker than its part. */
  private shape(values: Float32Array, to: number, volume: number, thickness: number): void {
    const { random } = this;
    const build = buildOf(materialOf(this.asset, this.row));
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

  /** A point in the cube from -1 to 1. */
  private roll(): Vector3 {
    const { random } = this;
    return luck.set(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1));
  }
}
